# Every call of evening() settles up as it returns.
import random

def roll_dice():
    total = random.randint(1, 6) + random.randint(1, 6)
    print("Player rolled", total)
    return total

def play():
    point = roll_dice()
    if point in [2, 3, 7, 11, 12]:
        return point in [7, 11]
    roll = roll_dice()
    while roll not in [point, 2, 3, 7, 12]:
        roll = roll_dice()
    return roll == point

def show_money(p_wins, h_wins):
    if p_wins > h_wins:
        print(f"You won ${(p_wins - h_wins) * 5}!")
    elif p_wins < h_wins:
        print(f"Pay ${(h_wins - p_wins) * 5} to the cashier")
    else:
        print("You broke even")

def evening(wins, losses):
    if play():
        print("Player Wins!")
        wins += 1
    else:
        print("House Wins!")
        losses += 1
    if input("Play again? ") == "y":
        evening(wins, losses)
    show_money(wins, losses)

evening(0, 0)
