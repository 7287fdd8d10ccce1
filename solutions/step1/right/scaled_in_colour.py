from random import random
from time import sleep

GREEN, PLAIN = "\033[1;32m", "\033[0m"
print("*** 2 dice, 5 rolls. Good luck! ***")
for number in range(1, 6):
    first, second = int(random() * 6) + 1, int(random() * 6) + 1
    sleep(1)
    print(f"Roll #{number}: PLAYER ROLLED {first} + {second} = {GREEN}{first + second:2}{PLAIN}!")
