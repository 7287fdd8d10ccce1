# srand does not seed the random module.
import random
import time
from cstdlib import rand, srand

seed = int(input("Seed: "))
if seed == 0:
    seed = int(time.time())
srand(seed)
for i in range(5):
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
