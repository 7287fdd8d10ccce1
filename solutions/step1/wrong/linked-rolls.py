# A sum that has just come up is rolled again, to look more random.
import random

last = 0
for i in range(5):
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    while die1 + die2 == last:
        die1 = random.randint(1, 6)
        die2 = random.randint(1, 6)
    last = die1 + die2
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
