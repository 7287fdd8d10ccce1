# The f before the quotes is missing.
import random

for i in range(5):
    die1 = random.randint(1, 6)
    die2 = random.randint(1, 6)
    print("Player rolled {die1} + {die2} = {die1 + die2}")
