# As a C++ student would: camel case, a running total, card numbers, and Fisher and Yates.
from time import time
from cstdlib import rand, srand

srand(int(time()))
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class Card:
    def __init__(this, r, s):
        this.name = r + s
        this.value = 11 if r == "A" else min(RANKS.index(r) + 1, 10)


class Hand:
    total = 0
    highAces = 0
    size = 0
    first = last = None

    def __init__(self, n):
        self.n = n

    def add(self, c):
        print("adding", c.name)
        if self.size == 0:
            self.first = c.value
        self.last = c.value
        self.size += 1
        self.total += c.value
        self.highAces += c.value == 11
        while self.total > 21 and self.highAces > 0:
            self.total -= 10
            self.highAces -= 1

    def value(self):
        return self.total

    def canDouble(self):
        if self.size == 2 and self.total > 8 and self.total < 12:
            return 1
        return 0

    def canSplit(self):
        if self.size != 2 or self.first != self.last or self.first == 5 or self.first == 10:
            return 0
        return int(self.n < (1 if self.first == 11 else 2))


class Shoe:
    def __init__(self, decks):
        self.numbers = [i % 52 for i in range(52 * decks)]
        self.next = 0
        for i in range(len(self.numbers) - 1, 0, -1):
            j = rand() % (i + 1)
            self.numbers[i], self.numbers[j] = self.numbers[j], self.numbers[i]

    def deal(self):
        n = self.numbers[self.next]
        self.next += 1
        return Card(RANKS[n % 13], "HCSD"[n // 13])

    def cardsLeft(self):
        return len(self.numbers) - self.next


shoe = Shoe(1)
print(shoe.deal().name)
