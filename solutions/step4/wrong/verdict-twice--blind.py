import random
def roll_dice():
    dice1=random.randint(1,6)
    dice2=random.randint(1,6)
    print("Player rolled",dice1,"+",dice2,"=",dice1+dice2)
    return dice1+dice2
status="playing"
point=roll_dice()
if point in(7,11):
    status="won"
    print("Player Wins!")
elif point in(2,3,12):
    status="lost"
while status=="playing":
    again=roll_dice()
    if again==point:status="won"
    elif again in(2,3,7,12):status="lost"
if status=="won":
    print("Player Wins!")
else:
    print("House Wins!")
