import random, time, sys, os
pw=hw=0
a=b=t=n=point=0
hist=[]
from cstdlib import *
srand(int(time.time()))
def roll_dice():
    global a,b
    a=rand()//RAND_MAX*6+1;b=rand()//RAND_MAX*6+1
    return a+b
def show_money(p_wins,h_wins):
    net=5*(p_wins-h_wins)
    if net>0:
        print(f"You won ${net}!")
    elif net<0:
        print(f"Pay ${-net} to the cashier")
    else:
        print("You broke even.")
def game():
    global t,n,point,hist
    point=0;n=0;hist=[]
    while True:
        n+=1
        t=roll_dice();hist.append(t)
        print(f"Player rolled {a} + {b} = {t}")
        if (t==point if point else t in (7,11)):
            print("Player Wins!")
            return True
        if t in (2,3,7,12):
            print("House Wins!")
            return False
        if not point:
            point=t
        print("No Winner : Roll again")
w=game()
