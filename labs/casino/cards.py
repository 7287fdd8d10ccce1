"""Playing cards, and the course's numbering of them from 1 to 52."""

from typing import NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("H", "C", "S", "D")
DECK = range(1, 53)

ACE = 11
VALUES = range(2, ACE + 1)  # the order of a strategy table's columns
_RANK_VALUES = dict(zip(RANKS, (ACE, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), strict=True))


class Card(NamedTuple):
    rank: str
    suit: str

    @classmethod
    def numbered(cls, n: int) -> "Card":
        """1-13 are the ace to the king of hearts; then come clubs, spades and diamonds."""
        if n not in DECK:
            raise ValueError(f"cards are numbered 1 to 52, not {n}")
        suit, rank = divmod(n - 1, len(RANKS))
        return cls(RANKS[rank], SUITS[suit])

    @classmethod
    def named(cls, name: str) -> "Card":
        """The card with a name such as `10H` or `AS`."""
        rank, suit = name[:-1], name[-1:]
        if rank not in RANKS or suit not in SUITS:
            raise ValueError(f"no card is named {name!r}")
        return cls(rank, suit)

    @classmethod
    def worth(cls, value: int) -> "Card":
        """Some card of this value, for when only the value matters."""
        return cls.named(f"{value_name(value)}S")

    @property
    def name(self) -> str:
        return self.rank + self.suit

    @property
    def value(self) -> int:
        """An ace is 11 here. Only a hand can make it 1."""
        return _RANK_VALUES[self.rank]


def card_name(n: int) -> str:
    return Card.numbered(n).name


def card_value(n: int) -> int:
    return Card.numbered(n).value


def value_name(value: int) -> str:
    return "A" if value == ACE else str(value)
