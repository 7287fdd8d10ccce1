import random

def roll_dice():
    a,b = random.randint(1,6),random.randint(1,6)
    print("Player rolled {} + {} = {}".format(a,b,a+b))
    return a+b

def chase(goal):
    print(f"   Remember: roll {goal} and you win. Roll 2, 3, 7 or 12 and the house wins.")
    now = roll_dice()
    if now == goal: return "Player"
    if now in (2,3,7,12): return "House"
    return chase(goal)

opening = roll_dice()
champ = {7:"Player",11:"Player",2:"House",3:"House",12:"House"}.get(opening) or chase(opening)
print("*** %s Wins! ***" % champ)
