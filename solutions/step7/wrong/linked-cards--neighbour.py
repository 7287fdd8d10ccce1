# The second card is always the next one in the deck.
import random

def card_name(n):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    suits = ["H", "C", "S", "D"]
    return ranks[(n - 1) % 13] + suits[(n - 1) // 13]

first = random.randint(1, 52)
second = first % 52 + 1
print("Your hand:", card_name(first), card_name(second))
