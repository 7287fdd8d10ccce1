# =+ sets the counter to 1 every time.
import random

count = 0
while count < 5:
    count =+ 1
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    print("Player rolled", die1, "+", die2, "=", die1 + die2)
