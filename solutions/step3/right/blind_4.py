from random import *

def roll_dice():
    first, second = randint(1,6), randint(1,6)
    print("Player rolled", first, "+", second, "=", first+second)
    return first+second

def check(t):
    if t in [7,11]: return "Player Wins!"
    if t in [2,3,12]: return "House Wins!"
    return ""

text = check(roll_dice())
while not text:
    input("No Winner : Roll again ")
    text = check(roll_dice())
print(text)
