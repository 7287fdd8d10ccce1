import random, sys
C = {"Player": "\033[36m", "Dealer": "\033[35m"}
SYM = {"H": "♥", "C": "♣", "S": "♠", "D": "♦"}
left = set(range(1, 53))

def card_name(n):
    return {1: "A", 11: "J", 12: "Q", 0: "K"}.get(n % 13, str(n % 13)) + "HCSD"[(n - 1) // 13]

def card_value(n):
    return {1: 11, 11: 10, 12: 10, 0: 10}.get(n % 13, n % 13)

def draw(who):
    n = random.choice(sorted(left))
    left.discard(n)
    s = card_name(n)
    print(f"{C[who]}{who}\033[0m draws \033[1m{s}\033[0m")
    print(f"  ╭────╮\n  │{s[:-1]:<2} {SYM[s[-1]]}│\n  ╰────╯")
    return card_value(n)

def finish(text):
    print("═" * 20 + "\n" + text.center(20) + "\n" + "═" * 20)
    sys.exit(0)

def player(t):
    if t > 21:
        finish("PLAYER LOSES")
    print("Careful, if you go past 21 the dealer wins!" if t > 15 else "Looking safe.")
    return player(t + draw("Player")) if input(f"{t} points ➜ h/s ").lower() == "h" else t

def dealer(t):
    return t if t >= 17 else dealer(t + draw("Dealer"))

if __name__ == "__main__":
    up = draw("Dealer")
    me = player(draw("Player") + draw("Player"))
    him = dealer(up)
    finish("TIE" if me == him else "PLAYER WINS" if him > 21 or me > him else "HOUSE WINS")
