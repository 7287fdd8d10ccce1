# A sample student's program.
from random import choice


def roll_dice():
    a = choice([1, 2, 3, 4, 5, 6])
    b = choice([1, 2, 3, 4, 5, 6])
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b


setpoint = 0
result = ""
while result == "":
    total = roll_dice()
    if setpoint == 0 and total in (7, 11):
        result = "Player Wins!"
    elif setpoint == 0 and total in (2, 3, 12):
        result = "House Wins!"
    elif setpoint == 0:
        setpoint = total
    elif total == setpoint:
        result = "Player Wins!"
    elif total in (2, 3, 7, 12):
        result = "House Wins!"
print(result)
