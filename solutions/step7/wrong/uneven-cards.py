# A number below 80 is folded onto 52 cards.
import random

def card_name(n):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    suits = ["H", "C", "S", "D"]
    return ranks[(n - 1) % 13] + suits[(n - 1) // 13]

first = random.randrange(80) % 52 + 1
second = random.randrange(80) % 52 + 1
while second == first:
    second = random.randrange(80) % 52 + 1
print("Your hand:", card_name(first), card_name(second))
