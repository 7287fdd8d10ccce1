# The loop adds to the very list that it walks through.
import random

lines = ["-" * 1000]
for line in lines:
    lines.append(line + "-")
for i in range(5):
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
