import random

bet = input("Your bet: ")
ball = random.randrange(37)
print(f"The ball lands on {ball}.")
word = "odd" if ball % 2 == 1 else "even"
print("You win!" if bet == word else "You lose.")
