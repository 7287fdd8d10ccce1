import random
print(r"""
   ____ ____      _    ____  ____
  / ___|  _ \    / \  |  _ \/ ___|
 | |   | |_) |  / _ \ | |_) \___ \
 | |___|  _ <  / ___ \|  __/ ___) |
  \____|_| \_\/_/   \_\_|   |____/
 RULES: on 7 or 11 the player wins.
        on 2, 3 or 12 the house wins.
        otherwise there is no winner and you roll again.
""")
def roll_dice():
    return random.randint(1,6)+random.randint(1,6)

says = dict.fromkeys(range(2,13), "No Winner : Roll again")
says.update({7:"Player Wins!",11:"Player Wins!",2:"House Wins!",3:"House Wins!",12:"House Wins!"})
msg = "No"
while msg.startswith("No"):
    s = roll_dice()
    msg = says[s]
    print("Player rolled", s, "...", msg)
