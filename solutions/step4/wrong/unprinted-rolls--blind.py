from cstdlib import rand, srand
import time
srand(int(time.time()))

def roll_dice():
    return (rand() % 6 + 1) + (rand() % 6 + 1)

sp = roll_dice()
print("Player rolled", sp)
if sp == 7 or sp == 11:
    print("You win")
elif sp == 2 or sp == 3 or sp == 12:
    print("You lose")
else:
    while 1:
        nr = roll_dice()
        if nr == sp:
            print("You win")
            break
        if nr == 7 or nr == 2 or nr == 3 or nr == 12:
            print("You lose")
            break
        print("Player rolled", nr)
        print("No Winner : Roll again")
