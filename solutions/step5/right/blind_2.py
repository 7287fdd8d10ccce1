from random import *
BET = 5.00

def show_money(p_wins, h_wins):
    print("------- RECEIPT -------")
    print("Games played:", p_wins + h_wins)
    cash = BET * p_wins - BET * h_wins
    if cash > 0:
        print("You won $%.2f!" % cash)
    elif cash < 0:
        print("Pay $%.2f to the cashier (window 3)." % -cash)
    else:
        print("Balance: $0.00")
    print("-----------------------")

def game():
    point = None
    n = 0
    while True:
        n += 1
        dice = choices([1,2,3,4,5,6], k=2)
        s = sum(dice)
        print("Roll #%d: Player rolled %d + %d = %d" % (n, dice[0], dice[1], s))
        if point is None:
            if s == 7 or s == 11: return 1
            if s < 4 or s == 12: return 0
            point = s
        elif s == point: return 1
        elif s < 4 or s == 7 or s == 12: return 0

def main():
    p = h = 0
    while True:
        print("\n=== Game %d ===" % (p + h + 1))
        if game():
            p += 1; print("Player Wins!")
        else:
            h += 1; print("House Wins!")
        if p > h: print("So far you have won $%d" % (5 * (p - h)))
        elif h > p: print("So far you owe $%d" % (5 * (h - p)))
        print("What now?\n  y) play again\n  n) cash out")
        if input() == "n": break
    show_money(p, h)

if __name__ == "__main__":
    main()
