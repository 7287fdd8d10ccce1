import secrets

def show_money(player, house):
    print("-" * 30)
    print(f"Games: {player + house} (player {player}, house {house})")
    dollars = 5 * abs(player - house)
    if dollars == 0:
        print("You won $0!")
    else:
        print(f"You won ${dollars:,}!" if player > house else f"Please pay ${dollars:,} to the cashier.")

def throws():
    while True:
        total = secrets.randbelow(6) + secrets.randbelow(6) + 2
        print("player rolled:", total)
        yield total

def player_wins():
    dice = throws()
    first = next(dice)
    if first in (2, 3, 7, 11, 12):
        return first in (7, 11)
    return next(total for total in dice if total in (first, 2, 3, 7, 12)) == first

def wants_more():
    while True:
        answer = input("Play again? ")
        if answer in ("y", "n"):
            return answer == "y"
        print("Please type y or n.")

def main():
    results = []
    while not results or wants_more():
        results.append(player_wins())
        print("PLAYER WINS" if results[-1] else "HOUSE WINS")
    show_money(results.count(True), results.count(False))
    print("Goodbye!")

if __name__ == "__main__":
    main()
