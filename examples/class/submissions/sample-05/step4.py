# A sample student's program.
import random


def roll_dice():
    a = random.randrange(1, 6)
    b = random.randrange(1, 6)
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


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
        if roll in (2, 3, 7, 12):
            print("House Wins!")
            break
