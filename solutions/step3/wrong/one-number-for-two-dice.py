# One number from 2 to 12 stands for two dice.
import random

def roll_dice():
    total = random.randint(2, 12)
    print("Player rolled", total)
    return total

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
