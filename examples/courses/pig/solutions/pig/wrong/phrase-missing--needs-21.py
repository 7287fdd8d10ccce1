import random


def play_turn():
    points = 0
    while True:
        face = random.randint(1, 6)
        print("You rolled", face)
        if face == 1:
            return 0
        points += face
        if input("Roll or hold? (r/h) ") == "h":
            return points


score = 0
while score <= 20:
    score += play_turn()
    print("Score:", score)
print("You win!")
