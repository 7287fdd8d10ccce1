import random


def prize(rolls):
    return max(7 - rolls, 0)


while True:
    face = random.randint(2, 6)
    print("Die shows", face)
    if face == 6:
        break
