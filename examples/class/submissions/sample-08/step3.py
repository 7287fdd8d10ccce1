# A sample student's program.
import random


def roll_dice():
    a = random.randint(1, 6)
    b = random.randint(1, 6)
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


total = roll_dice()
while total not in [2, 3, 7, 11, 12]:
    print("No Winner : Roll again")
    total = roll_dice()
print("Player Wins!" if total in [7, 11] else "House Wins!")
