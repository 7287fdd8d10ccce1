# A sample student's program.
from time import time

from cstdlib import rand, srand


def roll_dice():
    a = rand() % 6 + 1
    b = rand() % 6 + 1
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


srand(int(time()))
point = roll_dice()
if point == 7 or point == 11:
    print("Player Wins!")
elif point == 2 or point == 3 or point == 12:
    print("House Wins!")
else:
    print("Your setpoint is", point)
    while True:
        roll = roll_dice()
        if roll == point:
            print("Player Wins!")
            break
        if roll == 7:
            print("House Wins!")
            break
