from labs.authoring import Step, call

step = Step(__name__, "Winning streaks")


@step.cases(points=4, keeps_arguments=True)
def balances(rng):
    """balances() gives the balance after each game."""
    yield call("balances", [5, -2, 10])
    for size in range(30):
        yield call("balances", [rng.randint(-20, 20) for _ in range(size)])


@step.cases(points=5, keeps_arguments=True)
def longest_streak(rng):
    """longest_streak() counts the most wins in a row."""
    yield call("longest_streak", [5, 1, 0, 2, -3])
    for size in range(40):
        yield call("longest_streak", [rng.randint(-1, 3) for _ in range(size)])


step.must_not_use("itertools", points=1)
