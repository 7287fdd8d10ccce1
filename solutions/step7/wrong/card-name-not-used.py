# The names are made a second time, without card_name.
import random

def card_name(n):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    suits = ["H", "C", "S", "D"]
    return ranks[(n - 1) % 13] + suits[(n - 1) // 13]

deck = [rank + suit for suit in "HCSD" for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split()]
random.shuffle(deck)
print("Your hand:", deck[0], deck[1])
