"""Soft aces and stakes: what a hand is worth, and what it is paid."""

from labs.authoring import Step, Trial
from labs.steps.shared import hand_values
from labs.steps.shared.hand_values import HAND_VALUE, IS_NATURAL, IS_SOFT
from labs.steps.step9 import payouts
from labs.steps.step9.payouts import PAYOUT

step = Step(__name__, "Soft aces and stakes", functions=[HAND_VALUE, IS_SOFT, IS_NATURAL, PAYOUT])


@step.check(points=2)
def hard_hands(trial: Trial) -> None:
    """hand_value() adds up hands with no ace."""
    hand_values.check_hard_hands(trial)


@step.check(points=2, explained_by=[hard_hands])
def aces(trial: Trial) -> None:
    """It counts each ace as 11 or 1."""
    hand_values.check_aces(trial)


@step.check(points=2, explained_by=[hard_hands, aces])
def soft(trial: Trial) -> None:
    """is_soft() knows when an ace counts 11."""
    hand_values.check_softness(trial)


@step.check(points=1, explained_by=[hard_hands, aces])
def natural(trial: Trial) -> None:
    """is_natural() knows a two-card 21."""
    hand_values.check_naturals(trial)


@step.check(points=2, explained_by=[hard_hands, aces, soft, natural])
def ordinary_payouts(trial: Trial) -> None:
    """payout() settles wins, losses, pushes and busts."""
    payouts.check_ordinary_payouts(trial)


@step.check(points=1, explained_by=[hard_hands, aces, soft, natural, ordinary_payouts])
def natural_payouts(trial: Trial) -> None:
    """It settles naturals, on either side."""
    payouts.check_natural_payouts(trial)
