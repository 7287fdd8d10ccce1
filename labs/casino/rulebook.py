"""The part of the game that steps 9 and 10 teach, as an object that can be replaced."""

from labs.casino.chance import Chance
from labs.casino.hands import Hand
from labs.casino.money import Money, payout
from labs.casino.rules import Rules
from labs.casino.shoe import CardSource, Shoe


class Rulebook:
    """Answers a table's questions about hands, and supplies its shoe.

    A `Table`, its rounds and the console game never judge a hand themselves: they ask here. So
    a subclass that passes the questions on to a student's code runs the whole game on that code,
    right or wrong: `Table(TheirRulebook(UK))`. Such a subclass should go by `hand.cards` and
    `hand.splits` only, and may raise `InputError` to end the game with a message.

    The table keeps for itself the order of play, the pot, the limit on the number of hands, the
    one card for a split ace, and the total at which the dealer stands.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def new_shoe(self, chance: Chance) -> CardSource:
        return Shoe(self.rules.decks, chance)

    def value(self, hand: Hand) -> int:
        """Asked of any hand of one card or more, the dealer's included."""
        return hand.total

    def is_soft(self, hand: Hand) -> bool:
        return hand.soft

    def is_natural(self, hand: Hand) -> bool:
        return hand.natural

    def payout(self, hand: Hand, dealer: Hand, bet: Money) -> Money:
        """All that comes back, the bet included. Against a bust or a natural the dealer does
        not play on, so `dealer` may be short of 17."""
        return payout(hand, dealer, bet)

    def may_double(self, hand: Hand) -> bool:
        return self.rules.may_double(hand)

    def may_split(self, hand: Hand) -> bool:
        return self.rules.may_split(hand)
