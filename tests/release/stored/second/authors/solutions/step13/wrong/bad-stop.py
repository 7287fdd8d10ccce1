import random


def prize(rolls):
    return max(7 - rolls, 0)


while True:
    face = random.randint(1, 6)
    print("Die shows", face)
    if face >= 5:
        break
