# The seed is written into the program.
import time
from cstdlib import rand, srand

seed = 42
if seed == 0:
    seed = int(time.time())
srand(seed)
for i in range(5):
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
