# A sample student's program.
from random import choice


def roll_dice():
    a = choice([1, 2, 3, 4, 5, 6])
    b = choice([1, 2, 3, 4, 5, 6])
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


while True:
    roll = roll_dice()
    if roll == 7 or roll == 11:
        print("Player Wins!")
        break
    if roll == 2 or roll == 3 or roll == 12:
        print("House Wins!")
        break
    print("No Winner : Roll again")
