import random


def throw_dice():
    total = random.randint(1, 6) + random.randint(1, 6)
    print("Player rolled", total)
    return total


point = throw_dice()
won = point in (7, 11)
if point not in (2, 3, 7, 11, 12):
    total = throw_dice()
    while total not in (point, 7, 12):
        total = throw_dice()
    won = total == point
print("Player Wins!" if won else "The bank takes it")
