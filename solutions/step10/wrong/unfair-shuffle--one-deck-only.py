# Fair for one deck, but stops after 52 cards.
import random

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = ["H", "C", "S", "D"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    def name(self):
        return self.rank + self.suit

    def value(self):
        if self.rank == "A":
            return 11
        if self.rank in ["J", "Q", "K"]:
            return 10
        return int(self.rank)


class Hand:
    def __init__(self, splits):
        self.cards = []
        self.splits = splits

    def add(self, card):
        self.cards.append(card)

    def value(self):
        total = 0
        for card in self.cards:
            total += card.value()
        for card in self.cards:
            if card.rank == "A" and total > 21:
                total -= 10
        return total

    def can_double(self):
        return len(self.cards) == 2 and 9 <= self.value() <= 11

    def can_split(self):
        if len(self.cards) != 2 or self.splits == 2:
            return False
        first, second = self.cards
        if first.rank == "A" and self.splits > 0:
            return False
        return first.value() == second.value() and first.value() not in [5, 10]


class Shoe:
    def __init__(self, decks):
        self.cards = []
        for _ in range(decks):
            for suit in SUITS:
                for rank in RANKS:
                    self.cards.append(Card(rank, suit))
        for i in range(52):
            j = random.randrange(i, len(self.cards))
            self.cards[i], self.cards[j] = self.cards[j], self.cards[i]

    def deal(self):
        return self.cards.pop()

    def cards_left(self):
        return len(self.cards)
