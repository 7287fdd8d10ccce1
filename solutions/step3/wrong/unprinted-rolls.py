# Each test throws dice of its own.
import time
from cstdlib import rand, srand

def roll_dice():
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    return die1 + die2

srand(int(time.time()))
while True:
    print("Player rolled", roll_dice())
    if roll_dice() in [7, 11]:
        print("Player Wins!")
        break
    elif roll_dice() in [2, 3, 12]:
        print("House Wins!")
        break
    else:
        print("No Winner : Roll again")
