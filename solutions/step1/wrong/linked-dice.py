# sample never picks the same number twice, so there are no doubles.
import random

for i in range(5):
    die1, die2 = random.sample(range(1, 7), 2)
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
