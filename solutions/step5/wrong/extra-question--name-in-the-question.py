# It asks for a name, and repeats it in a question that comes before the first game too.
import random, time

def dice():
    n = random.randint(1, 6) + random.randint(1, 6)
    print("You rolled", n)
    return n

def winner():
    p = dice()
    if p in [7, 11]: return "Player"
    if p in [2, 3, 12]: return "House"
    while True:
        n = dice()
        if n == p: return "Player"
        if n in [2, 3, 7, 12]: return "House"

def show_money(p_wins, h_wins):
    if p_wins == h_wins:
        print("You broke even.")
    elif p_wins > h_wins:
        print("You won $%d!" % ((p_wins - h_wins) * 5))
    else:
        print("Pay $%d to the cashier" % ((h_wins - p_wins) * 5))

random.seed(time.time())
name = input("Who's playing today? ")
score = {"Player": 0, "House": 0}
while input(name + ", play a game for $5? (y/n) ") == "y":
    w = winner()
    print(w, "Wins!")
    score[w] += 1
show_money(score["Player"], score["House"])
