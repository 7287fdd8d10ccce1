# It asks for the seed before every roll.
import random

for i in range(5):
    random.seed(int(input("Seed: ")) or None)
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
