"""Beat the dealer: Thorp's tables, decision by decision."""

from labs.checking.step import Step
from labs.checking.trial import Trial
from labs.steps.referees.decisions import CHOOSE_MOVE, check_decisions

step = Step(__name__, "Beat the dealer", functions=[CHOOSE_MOVE])


@step.check(points=3)
def hard_hands(trial: Trial) -> None:
    """choose_move() stands or hits on hard hands."""
    check_decisions(trial, lambda cell: not (cell.soft or cell.can_double or cell.can_split))
    trial.note(
        "See what your strategy earns: labs simulate blackjack --rules reno --strategy step12.py"
    )


@step.check(points=2, explained_by=[hard_hands])
def soft_hands(trial: Trial) -> None:
    """It stands or hits on soft hands."""
    check_decisions(trial, lambda cell: cell.soft and not (cell.can_double or cell.can_split))


@step.check(points=2, explained_by=[hard_hands, soft_hands])
def doubling(trial: Trial) -> None:
    """It doubles by the tables, when that is allowed."""
    check_decisions(trial, lambda cell: cell.can_double and not (cell.can_split or cell.starred))


@step.check(points=2, explained_by=[hard_hands, soft_hands, doubling])
def splitting(trial: Trial) -> None:
    """It splits by the table, before anything else."""
    check_decisions(trial, lambda cell: cell.can_split and not cell.starred)


@step.check(points=1, explained_by=[hard_hands, soft_hands, doubling, splitting])
def starred_cells(trial: Trial) -> None:
    """It follows the three starred cells."""
    check_decisions(trial, lambda cell: cell.starred)
