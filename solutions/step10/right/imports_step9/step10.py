# Leans on step 9, keeps only names, and draws each card at random as it is dealt.
import secrets

from step9 import hand_value


class Card:
    def __init__(self, rank, suit):
        self.text = rank + suit

    def name(self):
        return self.text

    def value(self):
        return hand_value([self.text])


class Hand:
    def __init__(self, splits=0):
        self.splits = splits
        self.names = ()

    def add(self, card):
        self.names += (card.name(),)
        return self

    def value(self):
        return hand_value(self.names)

    def has_choice(self):
        return len(self.names) == 2 and not (self.splits and self.names[0][0] == "A")

    def can_double(self):
        return self.has_choice() and self.value() in range(9, 12)

    def can_split(self):
        values = {hand_value([name]) for name in self.names}
        return self.has_choice() and self.splits < 2 and len(values) == 1 and not values & {5, 10}


class Shoe:
    def __init__(self, decks=6):
        ranks = list("A23456789JQK") + ["10"]
        self.left = [(rank, suit) for rank in ranks for suit in "SHDC"] * decks

    def deal(self):
        return Card(*self.left.pop(secrets.randbelow(len(self.left))))

    def cards_left(self):
        return len(self.left)
