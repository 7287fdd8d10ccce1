import random
roll_dice = lambda: random.choice([i+j for i in range(1,7) for j in range(1,7)])
tries=0
while (n:=roll_dice()) in {4,5,6,8,9,10}:
    tries+=1
    print(f"player rolled {n}\nno winner: roll again")
    if tries%2==0: print("  (reminder: you need a 7 or 11 to win, and you lose on 2, 3 or 12)")
else:
    print(f"player rolled {n}\n"+["you lose :(","you win :)"][n in(7,11)])
