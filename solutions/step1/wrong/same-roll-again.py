# The dice are rolled before the loop.
import random

die1 = random.randint(1, 6)
die2 = random.randint(1, 6)
for i in range(5):
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
