# A named tuple, a hand that is a list, and a shoe sorted by random keys.
import random
from collections import namedtuple


class Card(namedtuple("Card", "rank suit")):
    def name(self):
        return "".join(self)

    def value(self):
        return 11 if self.rank == "A" else 10 if self.rank in "JQK" else int(self.rank)


class Pile(list):
    def add(self, *cards):
        self.extend(cards)

    def cards_left(self):
        return len(self)


class Hand(Pile):
    def __init__(self, splits):
        super().__init__()
        self.splits = splits

    def value(self):
        high = sum(map(Card.value, self))
        totals = [high - 10 * n for n in range(1 + sum(c.rank == "A" for c in self))]
        return next((total for total in totals if total <= 21), totals[-1])

    def can_double(self):
        return len(self) == 2 and abs(self.value() - 10) <= 1

    def can_split(self):
        ranks = [card.rank for card in self]
        allowed = ["A2346789", "2346789", ""][self.splits]
        return any(ranks == [rank, rank] for rank in allowed)


class Shoe(Pile):
    def __init__(self, decks):
        for suit in "HCSD" * decks:
            self.add(*(Card(str(rank), suit) for rank in [*range(2, 11), *"JQKA"]))
        self.sort(key=lambda card: random.random())

    deal = list.pop
