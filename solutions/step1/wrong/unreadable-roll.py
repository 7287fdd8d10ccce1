# The roll is in the student's own words.
import random

for i in range(5):
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    print("Dice:", die1, "and", die2, "make", die1 + die2)
