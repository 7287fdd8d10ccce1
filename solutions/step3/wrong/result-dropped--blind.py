import random

def roll_dice():
    return random.randint(1, 6) + random.randint(1, 6)

def did_i_win():
    amount = roll_dice()
    print("Player rolled " + str(amount))
    if amount == 7 or amount == 11:
        return True
    elif amount == 2 or amount == 3 or amount == 12:
        return False
    else:
        print("No Winner : Roll again")
        did_i_win()

if did_i_win():
    print("Player Wins!")
else:
    print("House Wins!")
