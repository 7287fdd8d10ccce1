import random

generator = random.Random()

def roll_dice():
    a = generator.randrange(1, 7)
    b = generator.randrange(1, 7)
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b
