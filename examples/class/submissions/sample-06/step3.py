# A sample student's program.
import random


def roll_dice():
    a = random.randint(1, 6)
    b = random.randint(1, 6)
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


while True:
    roll = roll_dice()
    if roll == 7 or 11:
        print("Player Wins!")
        break
    if roll == 2 or roll == 3 or roll == 12:
        print("House Wins!")
        break
    print("No Winner : Roll again")
