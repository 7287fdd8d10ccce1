# The text "0" never equals the number 0.
import time
from cstdlib import rand, srand

seed = input("Seed: ")
if seed == 0:
    srand(int(time.time()))
else:
    srand(int(seed))
for i in range(5):
    die1 = rand() % 6 + 1
    die2 = rand() % 6 + 1
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
