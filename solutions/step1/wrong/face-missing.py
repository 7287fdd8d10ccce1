# randrange stops before its second number.
import random

for i in range(5):
    die1 = random.randrange(1, 6)
    die2 = random.randrange(1, 6)
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
