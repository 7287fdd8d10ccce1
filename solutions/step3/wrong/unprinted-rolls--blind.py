from cstdlib import *
from time import *

def roll_dice():
    return (rand()%6+1)+(rand()%6+1)

srand(int(time()))
winner=None
while winner==None:
    print("Player rolled",roll_dice())
    x=roll_dice()
    if x==7 or x==11: winner="Player"
    elif x==2 or x==3 or x==12: winner="House"
    else: print("No Winner : Roll again")
print(winner,"Wins!")
