# Rounding gives 1 and 6 half the chance of the others.
import random

for i in range(5):
    die1 = round(random.uniform(1, 6))
    die2 = round(random.uniform(1, 6))
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
