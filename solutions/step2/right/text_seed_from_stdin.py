import random
import sys
import time

sys.stdout.write("Seed (0 = clock): ")
sys.stdout.flush()
seed = sys.stdin.readline().strip()
random.seed(time.time() if seed == "0" else seed)
FACES = [1, 2, 3, 4, 5, 6]
for roll in range(5):
    one = random.choice(FACES)
    two = random.choice(FACES)
    sys.stdout.write("Player rolled %d + %d = %d\n" % (one, two, one + two))
sys.exit(0)
