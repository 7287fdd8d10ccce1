from labs.authoring import Step, run

step = Step(__name__, "Tip the dealer")


@step.cases(points=10)
def tip(rng):
    """The program prints the tip, and what is left."""
    yield run(80, 15)
    for _ in range(44):
        yield run(rng.randint(100, 50_000) / 100, rng.randint(0, 30))
