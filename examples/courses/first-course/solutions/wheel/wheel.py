import random

bet = input("Odd or even? ")
ball = random.randint(0, 36)
print("The ball lands on", ball)
if ball != 0 and (ball % 2 == 1) == (bet == "odd"):
    print("You win")
else:
    print("You lose")
