from labs.authoring import Step, run

step = Step(__name__, "Place your bet")


@step.cases(points=10)
def bet(rng):
    """The program asks until it gets a bet that the table takes."""
    yield run("ten", 2, 25)
    yield from (run(4, 5), run(501, 500), run("", "7.5", -10, 100))
    for _ in range(40):
        refused = rng.choices(["all in", rng.randint(-9, 4), rng.randint(501, 900)], k=3)
        yield run(*refused[: rng.randint(0, 3)], rng.randint(5, 500))
