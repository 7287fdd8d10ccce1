"""House rules. Every rule is an option, and a table is a named set of them."""

from collections.abc import Collection
from typing import NamedTuple

from labs.casino.cards import ACE, VALUES
from labs.casino.hands import BLACKJACK, Hand

DEALER_STANDS = 17


class Rules(NamedTuple):
    name: str
    decks: int
    shuffle_at: int  # shuffle between rounds when this many cards or fewer remain
    hole_card: bool  # the dealer opens with two cards, and checks for a natural
    hits_soft_17: bool
    double_totals: Collection[int]
    double_after_split: bool
    split_values: Collection[int]
    split_depth: int  # how many splits may lead to one hand
    max_hands: int
    insurance: bool
    currency: str = "$"
    hit_word: str = "hit"
    stand_word: str = "stand"

    def dealer_hits(self, total: int, soft: bool) -> bool:
        return total < DEALER_STANDS or (total == DEALER_STANDS and soft and self.hits_soft_17)

    def may_double(self, hand: Hand) -> bool:
        """Whether the rules allow it. The table also asks for the money."""
        if hand.splits and (hand.split_ace or not self.double_after_split):
            return False
        return len(hand.cards) == 2 and hand.total in self.double_totals

    def may_split(self, hand: Hand) -> bool:
        """Whether the rules allow it. The table also asks for the money, and counts the hands."""
        if hand.splits >= self.split_depth or hand.split_ace:
            return False
        return hand.pair in self.split_values

    def with_fresh_shoe(self) -> "Rules":
        """The same table, shuffling after every round."""
        return self._replace(shuffle_at=self.decks * 52)


UK = Rules(
    "uk",
    decks=6,
    shuffle_at=78,
    hole_card=False,
    hits_soft_17=False,
    double_totals=(9, 10, 11),
    double_after_split=True,
    split_values=(2, 3, 4, 6, 7, 8, 9, ACE),
    split_depth=2,
    max_hands=4,
    insurance=False,
    currency="£",
    hit_word="twist",
    stand_word="stick",
)
RENO = Rules(
    "reno",
    decks=1,
    shuffle_at=6,
    hole_card=True,
    hits_soft_17=True,
    double_totals=(10, 11),
    double_after_split=False,
    split_values=VALUES,
    split_depth=3,
    max_hands=4,
    insurance=True,
)
VEGAS = Rules(
    "vegas",
    decks=6,
    shuffle_at=78,
    hole_card=True,
    hits_soft_17=False,
    double_totals=range(4, BLACKJACK),
    double_after_split=True,
    split_values=VALUES,
    split_depth=3,
    max_hands=4,
    insurance=True,
)
RULES = {rules.name: rules for rules in (UK, RENO, VEGAS)}
