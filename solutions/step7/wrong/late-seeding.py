# The seeding comes after the first card.
import time
from cstdlib import rand, srand

def card_name(n):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    suits = ["H", "C", "S", "D"]
    return ranks[(n - 1) % 13] + suits[(n - 1) // 13]

first = rand() % 52 + 1
srand(int(time.time()))
second = rand() % 52 + 1
while second == first:
    second = rand() % 52 + 1
print("Your hand:", card_name(first), card_name(second))
