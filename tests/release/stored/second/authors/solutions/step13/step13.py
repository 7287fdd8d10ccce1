import random


def prize(rolls):
    return max(7 - rolls, 0)


def greet():
    print("Good luck!")


greet()
while True:
    face = random.randint(1, 6)
    print("Die shows", face)
    if face == 6:
        break
