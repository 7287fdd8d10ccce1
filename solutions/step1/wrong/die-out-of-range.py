# The + 1 is missing.
from cstdlib import rand

for i in range(5):
    die1 = rand() % 6
    die2 = rand() % 6
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
