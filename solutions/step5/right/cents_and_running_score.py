import random

def showMoney(pWins, hWins):
    if pWins == hWins:
        print("All square: $0.00 changes hands.")
    elif pWins > hWins:
        print(f"You won ${5 * (pWins - hWins):.2f}")
    else:
        print(f"Pay ${5 * (hWins - pWins):.2f} before you leave")

def roll():
    a, b = random.randint(1, 6), random.randint(1, 6)
    print(f"Player rolled {a} + {b} = {a + b}")
    return a + b

wins = {"Player": 0, "House": 0}
print("Welcome! Each game costs $5.")
while True:
    point = roll()
    if point in (7, 11):
        winner = "Player"
    elif point in (2, 3, 12):
        winner = "House"
    else:
        total = roll()
        while total not in (point, 2, 3, 7, 12):
            total = roll()
        winner = "Player" if total == point else "House"
    print(winner + " Wins!")
    wins[winner] += 1
    print(f"Score: player {wins['Player']}, house {wins['House']}")
    if input(f"Game {sum(wins.values()) + 1} for another $5? [y/n] ").strip().lower() == "n":
        break
showMoney(wins["Player"], wins["House"])
