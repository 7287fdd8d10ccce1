# It is randint, with no capital.
import random

for i in range(5):
    die1 = random.randInt(1, 6)
    die2 = random.randInt(1, 6)
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
