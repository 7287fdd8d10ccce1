# It seeds before every roll.
import time
from cstdlib import rand, srand

seed = int(input("Seed: "))
if seed == 0:
    seed = int(time.time())
for i in range(5):
    srand(seed)
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
