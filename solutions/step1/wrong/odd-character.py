# A dash pasted from a slide stands for the minus sign.
import random

for i in range(6 – 1):
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
