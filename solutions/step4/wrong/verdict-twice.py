# A first roll of 7 is announced by two separate tests.
import time
from cstdlib import rand, srand

def roll_dice():
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
    return die1 + die2

srand(int(time.time()))
point = roll_dice()
if point == 7:
    print("Player Wins!")
if point == 7 or point == 11:
    print("Player Wins!")
elif point == 2 or point == 3 or point == 12:
    print("House Wins!")
else:
    while True:
        roll = roll_dice()
        if roll == point:
            print("Player Wins!")
            break
        if roll in [2, 3, 7, 12]:
            print("House Wins!")
            break
