# A sample student's program.
import random


def roll_dice():
    a = random.randint(1, 6)
    b = random.randint(1, 6)
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


winners = [7, 11]
losers = [2, 3, 12]
total = roll_dice()
if total not in winners + losers:
    winners = [total]
    losers = [2, 3, 7, 12]
    total = roll_dice()
    while total not in winners + losers:
        total = roll_dice()
print("You win" if total in winners else "You lose")
