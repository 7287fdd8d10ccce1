from labs.authoring import Step, run

step = Step(__name__, "A house of cards")


@step.cases(points=10)
def tower(rng):
    """The program draws a house of that many floors."""
    yield from (run(3), run(1))
    for _ in range(20):
        yield run(rng.randint(2, 35))
