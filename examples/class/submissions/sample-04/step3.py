# A sample student's program.
from random import choice


def roll_dice():
    a = choice([1, 2, 3, 4, 5, 6])
    b = choice([1, 2, 3, 4, 5, 6])
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


total = roll_dice()
while total not in [2, 3, 7, 11, 12]:
    print("No Winner : Roll again")
    total = roll_dice()
print("Player Wins!" if total in [7, 11] else "House Wins!")
