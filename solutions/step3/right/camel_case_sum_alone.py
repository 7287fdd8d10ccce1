import random

def rollDice():
    return random.randint(1, 6) + random.randint(1, 6)

done = False
while not done:
    roll = rollDice()
    print("Player rolled", roll, end=" ")
    if roll == 7 or roll == 11:
        print("You win")
        done = True
    elif roll == 2 or roll == 3 or roll == 12:
        print("You lose")
        done = True
    else:
        print("no winner, roll again")
