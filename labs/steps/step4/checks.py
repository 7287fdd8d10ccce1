"""The point: an undecided first roll must be rolled again before a losing sum."""

from labs.authoring import DICE, RUNS, SEEDING, Step, Trial
from labs.steps.shared.craps import FIRST_ROLL, LATER_ROLLS
from labs.steps.shared.roll_function import ROLL_DICE, check_roll_dice, check_use, one_game

referee = one_game(lambda house: house.point_game)
step = Step(
    __name__, "The point", referee=referee, functions=[ROLL_DICE], signs=["rolled", "win", "point"]
)


@step.check(points=1)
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
def first_roll(trial: Trial) -> None:
    """The first roll wins, loses, or becomes the setpoint."""
    trial.require(FIRST_ROLL)


@step.check(points=4, explained_by=[roll_dice, runs, uses_roll_dice, first_roll])
def later_rolls(trial: Trial) -> None:
    """After that, the setpoint wins, and {{later_loses}} loses."""
    trial.require(LATER_ROLLS)
