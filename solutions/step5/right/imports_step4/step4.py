import random

def roll_dice():
    a = random.randrange(6) + 1
    b = random.randrange(6) + 1
    print(f"Player rolled {a} + {b} = {a + b}")
    return a + b

def play():
    point = total = roll_dice()
    won = total in (7, 11)
    if total not in (2, 3, 7, 11, 12):
        while (total := roll_dice()) not in (point, 2, 3, 7, 12):
            pass
        won = total == point
    print("Player Wins!" if won else "House Wins!")
    return won

if __name__ == "__main__":
    play()
