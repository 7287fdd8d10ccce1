import secrets
import sys
from cards import card_name, card_value

seen = set()

def draw(who):
    card = secrets.randbelow(52) + 1
    if card in seen:
        print("already dealt", card, file=sys.stderr)
        return draw(who)
    seen.add(card)
    print(f"\033[36m{who}\033[0m draws \033[1m{card_name(card)}\033[0m!")
    return card_value(card)

def player_turn(total):
    if total > 21 or input(f"{total} of 21. Hit? [h/s] ") == "s":
        return total
    return player_turn(total + draw("Player"))

def dealer_turn(total):
    return total if total >= 17 else dealer_turn(total + draw("Dealer"))

mine, theirs = draw("Player"), draw("Dealer")
mine = player_turn(mine + draw("Player"))
if mine > 21:
    print("Player loses")
    sys.exit()
theirs = dealer_turn(theirs)
print("Tie" if mine == theirs else "Player loses" if mine < theirs < 22 else "Player wins")
