import random

print("I will say if your guess is too low or too high.")
secret, tries = random.randint(1, 100), 1
guess = int(input("First guess? "))
while guess != secret:
    side = "low" if guess < secret else "high"
    guess = int(input(f"Not correct: {guess} is too {side}. Guess {tries + 1}? "))
    tries += 1
print(f"CORRECT, in {tries} tries")
input("Press Enter to exit")
