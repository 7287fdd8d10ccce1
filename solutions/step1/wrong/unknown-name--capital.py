# Die1 is not die1.
import random

for i in range(5):
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    print("Player rolled", Die1, "+", die2, "=", die1 + die2)
