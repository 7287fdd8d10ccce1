# A sample student's program.
from cstdlib import rand


def roll_dice():
    a = rand() % 6 + 1
    b = rand() % 6 + 1
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


total = roll_dice()
while total not in [2, 3, 7, 11, 12]:
    print("No Winner : Roll again")
    total = roll_dice()
print("Player Wins!" if total in [7, 11] else "House Wins!")
