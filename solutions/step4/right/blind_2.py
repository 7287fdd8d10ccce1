import random, time
def roll_dice():
    global shown
    dice = sorted([random.choice((1,2,3,4,5,6)), random.choice((1,2,3,4,5,6))])
    shown = dice
    return dice[0] + dice[1]

print("""HOW TO PLAY
-----------
First roll:   7 or 11    -> Player wins
              2, 3, 12   -> House wins
Later rolls:  setpoint   -> Player wins
              2,3,7,12   -> House wins
Good luck!
""")
log = []
while True:
    time.sleep(0.5)
    log.append(roll_dice())
    print("Player rolled", log[-1])
    if len(log) == 1:
        win = log[0] in (7, 11); lose = log[0] in (2, 3, 12)
    else:
        win = log[-1] == log[0]; lose = log[-1] in (2, 3, 7, 12)
    if win or lose: break
    print("No Winner : Roll again")
print("\nPlayer Wins!" * win + "\nHouse Wins!" * lose)
