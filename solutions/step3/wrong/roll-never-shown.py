# A 12 is quietly rolled again.
import time
from cstdlib import rand, srand

def roll_dice():
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    return die1 + die2

srand(int(time.time()))
while True:
    total = roll_dice()
    if total == 12:
        continue
    print("Player rolled", total)
    if total == 7 or total == 11:
        print("Player Wins!")
        break
    elif total == 2 or total == 3:
        print("House Wins!")
        break
    else:
        print("No Winner : Roll again")
