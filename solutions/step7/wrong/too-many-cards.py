# It deals five hands, as step 1 made five rolls.
import random

def card_name(n):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    suits = ["H", "C", "S", "D"]
    return ranks[(n - 1) % 13] + suits[(n - 1) // 13]

for i in range(5):
    first, second = random.sample(range(1, 53), 2)
    print("Your hand:", card_name(first), card_name(second))
