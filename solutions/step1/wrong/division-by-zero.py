# The remainder is taken by the loop's counter, which starts at 0.
from cstdlib import rand

for i in range(5):
    die1 = rand() % i + 1
    die2 = rand() % i + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
