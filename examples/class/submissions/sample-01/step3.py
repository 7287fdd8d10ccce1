# A sample student's program.
from time import time

from cstdlib import rand, srand


def roll_dice():
    a = rand() % 6 + 1
    b = rand() % 6 + 1
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


srand(int(time()))
while True:
    roll = roll_dice()
    if roll == 7 or roll == 11:
        print("Player Wins!")
        break
    if roll == 2 or roll == 3 or roll == 12:
        print("House Wins!")
        break
    print("No Winner : Roll again")
