from labs.authoring import Step, call

step = Step(__name__, "Who is up?")
PLAYERS = ["North", "East", "South", "West"]


@step.cases(points=10)
def totals(rng):
    """totals() adds up each player's results."""
    yield call("totals", [("North", 5), ("East", -2), ("North", 3)])
    for size in range(30):
        yield call("totals", [(rng.choice(PLAYERS), rng.randint(-9, 9)) for _ in range(size)])
