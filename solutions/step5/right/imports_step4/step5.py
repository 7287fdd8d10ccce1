import random
from step4 import play

def show_money(p_wins, h_wins):
    net = 5 * (p_wins - h_wins)
    print(f"You won ${net}!" if net > 0 else f"Pay ${-net} to the cashier" if net else "Even!")

random.seed()
counts = [0, 0]
answer = ""
while answer != "n":
    counts[play()] += 1
    answer = input("y = again, n = stop: ")
show_money(h_wins=counts[False], p_wins=counts[True])
