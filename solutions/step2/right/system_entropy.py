import os
from cstdlib import RAND_MAX, rand, srand

def die():
    limit = RAND_MAX - RAND_MAX % 6
    while True:
        n = rand()
        if n < limit:
            return n % 6 + 1

srand(int(input("Enter seed: ")) or int.from_bytes(os.urandom(4), "big"))
for _ in range(5):
    a = die()
    b = die()
    print("Player rolled ", a, " + ", b, " = ", end="")
    print(a + b)
