# The module is called, not its function.
import random

for i in range(5):
    die1 = int(random() * 6) + 1
    die2 = int(random() * 6) + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
