"""Money is exact: a whole number or a fraction, never a float."""

from fractions import Fraction

from labs.casino.hands import Hand, Outcome, outcome

Money = int | Fraction

STARTING_POT = 200
MINIMUM_BET = 1

_COMES_BACK: dict[Outcome, Money] = {
    "natural": Fraction(5, 2),
    "win": 2,
    "push": 1,
    "loss": 0,
    "bust": 0,
}


def payout(hand: Hand, dealer: Hand, bet: Money) -> Money:
    """All that comes back to the player for a finished hand, the bet included."""
    return bet * _COMES_BACK[outcome(hand, dealer)]
