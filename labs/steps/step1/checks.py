"""Roll: five rolls of two fair dice."""

from labs.authoring import DICE, QUESTION, RUNS, SEEDING, Game, Plan, Step, Trial, playing
from labs.steps.shared.five_rolls import FIVE, POSSIBLE, FiveRolls, roll_five_times
from labs.steps.shared.seeds import typing_a_seed


def play(game: Game) -> None:
    if game.sees(QUESTION):  # where every other step asks for a seed, this one may too
        game.asks("for a seed")
        game.allows_pauses = True
    roll_five_times(game)


# No seeding is asked for, so the checker picks where the generator starts.
referee = playing(play, plan=typing_a_seed(Plan.shifted), runs=(600, 4000), audits=[FiveRolls])
step = Step(__name__, "Roll", referee=referee, signs=["rolled"])


@step.check(points=2)
def runs(trial: Trial) -> None:
    """The program runs, and prints its rolls."""
    trial.require(RUNS)


@step.check(points=2, explained_by=[runs])
def five_rolls(trial: Trial) -> None:
    """There are five rolls."""
    trial.require(FIVE)


@step.check(points=3, explained_by=[runs])
def possible_rolls(trial: Trial) -> None:
    """Each die is a random number from 1 to 6, and the two add up."""
    trial.require(POSSIBLE)


@step.check(points=3, explained_by=[runs, possible_rolls])
def fair_dice(trial: Trial) -> None:
    """The dice are fair and independent."""
    trial.forbid(SEEDING)
    trial.require(DICE)
