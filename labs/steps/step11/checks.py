"""Counting: the running count, the index, the bet and insurance."""

from labs.authoring import Step, Trial
from labs.steps.step11 import counting
from labs.steps.step11.counting import BET_SIZE, HIGH_LOW_INDEX, RUNNING_COUNT, SHOULD_INSURE

step = Step(
    __name__, "Counting", functions=[RUNNING_COUNT, HIGH_LOW_INDEX, BET_SIZE, SHOULD_INSURE]
)


@step.check(points=3)
def running_count(trial: Trial) -> None:
    """running_count() counts the cards seen."""
    counting.check_running_count(trial)


@step.check(points=2)
def positive_index(trial: Trial) -> None:
    """high_low_index() is right when the count is 0 or more."""
    counting.check_index(trial, sign=1)


@step.check(points=2, explained_by=[positive_index])
def negative_index(trial: Trial) -> None:
    """It is right when the count is below 0."""
    counting.check_index(trial, sign=-1)


@step.check(points=2)
def bet(trial: Trial) -> None:
    """bet_size() bets half the index, and at least 1."""
    counting.check_bets(trial)


@step.check(points=1)
def insurance(trial: Trial) -> None:
    """should_insure() insures above 8."""
    counting.check_insurance(trial)
