from labs.authoring import Step, run

step = Step(__name__, "Change into chips")


@step.cases(points=8)
def chips(rng):
    """The program pays an amount in the fewest chips."""
    yield from (run(args=[131]), run(args=[25]))
    for _ in range(40):
        yield run(args=[rng.randint(1, 999)])


@step.cases(points=2)
def usage():
    """It refuses anything but one whole amount."""
    yield from (run(), run(args=[5, 5]), run(args=["ten"]))
