import random


def prize(rolls):
    return 6


while True:
    face = random.randint(1, 6)
    print("Die shows", face)
    if face == 6:
        break
