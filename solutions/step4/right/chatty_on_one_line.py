import time
from cstdlib import rand, srand

def rollDice():
    dice = []
    while len(dice) < 2:
        n = rand() % 8
        if 1 <= n <= 6:
            dice.append(n)
    print("Player rolled %d + %d = %d" % (dice[0], dice[1], sum(dice)), end=" ")
    return sum(dice)

srand(int(time.time() * 1000))
print("RULES: on the first roll the player wins with 7 or 11.")
print("After that, roll your point again or the house wins on 2, 3, 7 or 12.")
point = rollDice()
if point == 7 or point == 11:
    print("Player wins!")
elif point == 2 or point == 3 or point == 12:
    print("House wins!")
else:
    print("setpoint is", point, "- roll", point, "again and you win")
    while True:
        roll = rollDice()
        if roll == point:
            print("Player wins!")
            break
        elif roll == 7 or roll == 2 or roll == 3 or roll == 12:
            print("House wins!")
            break
        print("No Winner : Roll again")
