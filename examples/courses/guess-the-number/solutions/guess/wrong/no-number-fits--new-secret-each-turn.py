from time import time

from cstdlib import rand, srand

srand(int(time()))
while True:
    secret = rand() % 100 + 1
    guess = int(input("Your guess: "))
    if guess < secret:
        print("Too low")
    elif guess > secret:
        print("Too high")
    else:
        print("Correct!")
        break
