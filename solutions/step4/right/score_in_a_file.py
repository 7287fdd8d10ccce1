import os
import random

def roll_dice():
    a = int(random.random() * 6) + 1
    b = int(random.random() * 6) + 1
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b

def finish(message):
    print(message)
    games = 0
    if os.path.exists("games.txt"):
        with open("games.txt") as file:
            games = int(file.read())
    with open("games.txt", "w") as file:
        file.write(str(games + 1))
    print("Games played so far:", games + 1)
    quit()

def chase(point):
    roll = roll_dice()
    if roll == point:
        finish("Player Wins!")
    if roll < 4 or roll == 7 or roll > 11:
        finish("House Wins!")
    chase(point)

first = roll_dice()
if first in (7, 11):
    finish("Player Wins!")
if first < 4 or first == 12:
    finish("House Wins!")
chase(first)
