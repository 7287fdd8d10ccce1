from labs.authoring import Step, call

step = Step(__name__, "Count the ways")


@step.cases(points=7)
def ways(rng):
    """ways() counts the throws that make a total."""
    yield from (call("ways", 2, 7), call("ways", 0, 0), call("ways", 0, 3))
    for _ in range(40):
        dice = rng.randint(1, 5)
        yield call("ways", dice, rng.randint(dice - 1, 6 * dice + 1))


step.must_use("recursion", points=3)
