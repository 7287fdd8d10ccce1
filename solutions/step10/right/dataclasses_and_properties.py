# A frozen dataclass, properties in place of methods, and a generator of the shoe's own.
from dataclasses import dataclass, field
from itertools import product
from random import Random


@dataclass(frozen=True)
class Card:
    rank: str
    suit: str

    @property
    def name(self) -> str:
        return f"{self.rank}{self.suit}"

    @property
    def value(self) -> int:
        return {"A": 11, "J": 10, "Q": 10, "K": 10}.get(self.rank) or int(self.rank)


@dataclass
class Hand:
    splits: int = 0
    values: list = field(default_factory=list)

    def add(self, card: Card) -> None:
        self.values.append(card.value)

    @property
    def value(self) -> int:
        low = sum(self.values) - 10 * self.values.count(11)
        return low + 10 if 11 in self.values and low <= 11 else low

    @property
    def can_double(self) -> bool:
        return len(self.values) == 2 and self.value in {9, 10, 11}

    @property
    def can_split(self) -> bool:
        match self.values:
            case [11, 11]:
                return self.splits == 0
            case [a, b] if a == b and a % 5:
                return self.splits <= 1
        return False


class Shoe:
    DECK = [Card(*pair) for pair in product("2 3 4 5 6 7 8 9 10 J Q K A".split(), "CDHS")]

    def __init__(self, decks: int) -> None:
        self._cards = Random().sample(self.DECK * decks, 52 * decks)

    def __len__(self) -> int:
        return len(self._cards)

    cards_left = property(__len__)

    def deal(self) -> Card:
        return self._cards.pop(0)
