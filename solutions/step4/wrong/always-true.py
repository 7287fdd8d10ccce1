# Every roll differs from 7 or from 12.
import time
from cstdlib import rand, srand

def roll_dice():
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
    return die1 + die2

srand(int(time.time()))
point = roll_dice()
if point == 7 or point == 11:
    print("Player Wins!")
elif point == 2 or point == 3 or point == 12:
    print("House Wins!")
else:
    roll = roll_dice()
    while roll != point and (roll != 2 or roll != 3 or roll != 7 or roll != 12):
        roll = roll_dice()
    print("Player Wins!" if roll == point else "House Wins!")
