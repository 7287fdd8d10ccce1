# The running score uses the very words of a verdict.
import random

def show_money(p_wins, h_wins):
    if p_wins > h_wins:
        print("You won $" + str((p_wins - h_wins) * 5) + "!")
    elif h_wins > p_wins:
        print("Pay $" + str((h_wins - p_wins) * 5) + " to the cashier ...")
    else:
        print("You neither won nor lost anything.")

def play(p_wins, h_wins):
    point = None
    while True:
        total = random.randint(1, 6) + random.randint(1, 6)
        print("Player rolled", total)
        if total in ((7, 11) if point is None else (point,)):
            print("Player Wins!")
            return p_wins + 1, h_wins
        if total in (2, 3, 7, 12):
            print("House Wins!")
            return p_wins, h_wins + 1
        point = point or total

score = (0, 0)
while True:
    score = play(*score)
    print("Player wins: %d   House wins: %d" % score)
    print("Balance: $%d" % (5 * (score[0] - score[1])))
    if not input("Another (y/n)? ").lower().startswith("y"):
        show_money(*score)
        break
