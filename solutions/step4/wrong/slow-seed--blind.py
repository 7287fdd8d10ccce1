from time import time
from cstdlib import rand, srand

HOUSE_NUMBERS = [2, 3, 12]

def roll_dice():
    d = [rand() % 6 + 1, rand() % 6 + 1]
    print("Player rolled", d[0], "+", d[1], "=", d[0] + d[1])
    return d[0] + d[1]

clock = int(time()) // 3600   # make the number smaller
srand(clock)

aim = roll_dice()
last = aim
if aim not in HOUSE_NUMBERS + [7, 11]:
    HOUSE_NUMBERS.append(7)
    last = roll_dice()
    while last != aim and last not in HOUSE_NUMBERS:
        last = roll_dice()
if last in HOUSE_NUMBERS:
    print("House Wins!")
else:
    print("Player Wins!")
