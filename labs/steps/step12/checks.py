"""Beat the dealer: Thorp's tables, decision by decision."""

from labs.authoring import Step, Trial
from labs.steps.step12.decisions import CHOOSE_MOVE, check_decisions

step = Step(__name__, "Beat the dealer", functions=[CHOOSE_MOVE])


@step.check(points=2)
def hard_hands(trial: Trial) -> None:
    """choose_move() stands or hits on hard hands."""
    check_decisions(trial, "hard")
    trial.note("See what your strategy earns: labs simulate blackjack --strategy step12.py")


@step.check(points=2, explained_by=[hard_hands])
def soft_hands(trial: Trial) -> None:
    """It stands or hits on soft hands."""
    check_decisions(trial, "soft")


@step.check(points=2, explained_by=[hard_hands, soft_hands])
def doubling(trial: Trial) -> None:
    """It doubles by the tables, when that is allowed."""
    check_decisions(trial, "doubling")


@step.check(points=2, explained_by=[hard_hands, soft_hands, doubling])
def splitting(trial: Trial) -> None:
    """It splits by the table, before anything else."""
    check_decisions(trial, "splitting")


@step.check(points=1, explained_by=[hard_hands, soft_hands, doubling, splitting])
def at_the_number(trial: Trial) -> None:
    """It is right when the index equals the number in a cell."""
    check_decisions(trial, "at the number")


@step.check(points=1, explained_by=[hard_hands, soft_hands, doubling, splitting, at_the_number])
def starred_cells(trial: Trial) -> None:
    """It follows the three starred cells."""
    check_decisions(trial, "starred")
