from time import time
from cstdlib import rand, srand

p = 0
h = 0

def roll_dice():
    total = rand() % 6 + rand() % 6 + 2
    print("Player rolled", total)
    return total

def show_money(p_wins, h_wins):
    money = p_wins * 5 - h_wins * 5
    if money > 0:
        print("You won $", money, "!")
    if money < 0:
        print("Pay $", abs(money), "to the cashier, or wash the dishes for 3 hours")
    if money == 0:
        print("It's a tie, nobody pays.")

def game():
    global p, h
    point = 0
    while True:
        r = roll_dice()
        if r == point or (point == 0 and (r == 7 or r == 11)):
            print("You win")
            p = p + 1
            return
        if r == 2 or r == 3 or r == 12 or r == 7:
            print("You lose")
            h = h + 1
            return
        if point == 0:
            point = r
        print("No Winner : Roll again")

srand(time())
game()
print("Again?")
while input() == "y":
    game()
    print("Again?")
show_money(p, h)
exit()
