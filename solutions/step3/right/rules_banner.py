import sys
import time
from cstdlib import rand, srand

def roll_dice():
    a = rand() % 6 + 1
    b = rand() % 6 + 1
    print("debug: a =", a, "b =", b, file=sys.stderr)
    print(f"Player rolled {a} + {b} = {a + b}")
    return a + b

srand(int(time.time()))
print("=========== CRAPS ===========")
print("Roll 7 or 11 and you win!")
print("On 2, 3 or 12 the house wins.")
print("Anything else: no winner, roll again.")
print("=============================")
while True:
    input("Press Enter to roll")
    result = roll_dice()
    time.sleep(0.5)
    if result in [7, 11]:
        print("*** PLAYER WINS!!! ***")
        exit()
    if result in [2, 3, 12]:
        print("*** HOUSE WINS!!! ***")
        exit()
    print("No Winner : Roll again")
