"""Guess the number."""

from time import time

from cstdlib import rand, srand

srand(int(time()))
secret = rand() % 100 + 1
while True:
    guess = int(input("Your guess: "))
    if guess < secret:
        print("Too low")
    elif guess > secret:
        print("Too high")
    else:
        print("Correct!")
        break
