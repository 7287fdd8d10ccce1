# The clock is read as a date in words.
import time
from cstdlib import rand, srand

seed = int(input("Seed: "))
if seed == 0:
    seed = int(time.ctime())
srand(seed)
for i in range(5):
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
