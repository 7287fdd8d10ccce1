# The dice become text before they are added.
import random

for i in range(5):
    die1 = str(random.randint(1, 6))
    die2 = str(random.randint(1, 6))
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
