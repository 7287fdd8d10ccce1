# The seed is the day of the month.
import time
from cstdlib import rand, srand

def roll_dice():
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
    return die1 + die2

srand(time.localtime().tm_mday)
while True:
    total = roll_dice()
    if total == 7 or total == 11:
        print("Player Wins!")
        break
    elif total == 2 or total == 3 or total == 12:
        print("House Wins!")
        break
    else:
        print("No Winner : Roll again")
