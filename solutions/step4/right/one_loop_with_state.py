from random import randint

def roll_dice():
    return randint(1, 6) + randint(1, 6)

point = None
winner = None
while winner is None:
    roll = roll_dice()
    print("Player rolled", roll)
    if roll in (2, 3, 12):
        winner = "House"
    elif point is None and roll in (7, 11):
        winner = "Player"
    elif point is None:
        point = roll
    elif roll == point:
        winner = "Player"
    elif roll == 7:
        winner = "House"
print(winner, "Wins!")
