"""Craps: every roll wins, loses, or is rolled again."""

from labs.authoring import DICE, RUNS, SEEDING, Step, Trial
from labs.steps.shared.craps import DECIDING, UNDECIDED
from labs.steps.shared.roll_function import ROLL_DICE, check_roll_dice, check_use, one_game

referee = one_game(lambda house: house.plain_game)
step = Step(__name__, "Craps", referee=referee, functions=[ROLL_DICE], signs=["rolled", "win"])


@step.check(points=2)
def roll_dice(trial: Trial) -> None:
    """roll_dice() rolls two fair dice, and returns their sum."""
    check_roll_dice(trial)


@step.check(points=1, explained_by=[roll_dice])
def runs(trial: Trial) -> None:
    """The game runs, and prints its rolls."""
    trial.require(RUNS)


@step.check(points=1, explained_by=[roll_dice, runs])
def new_game(trial: Trial) -> None:
    """Each run plays a new game."""
    trial.require(SEEDING)
    if "uses_roll_dice" not in trial.checks:
        trial.require(DICE)


@step.check(points=1, explained_by=[roll_dice, runs], goes_with=roll_dice)
def uses_roll_dice(trial: Trial) -> None:
    """Every roll comes from roll_dice()."""
    check_use(trial)


@step.check(points=2, explained_by=[roll_dice, runs, uses_roll_dice])
def deciding_rolls(trial: Trial) -> None:
    """{{first_wins}} wins; {{first_loses}} loses; and the game ends there."""
    trial.require(DECIDING)


@step.check(points=3, explained_by=[roll_dice, runs, uses_roll_dice, deciding_rolls])
def undecided_rolls(trial: Trial) -> None:
    """Any other sum is rolled again."""
    trial.require(UNDECIDED)
