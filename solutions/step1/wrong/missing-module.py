# The module's name is misspelt.
from cstlib import rand

for i in range(5):
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
