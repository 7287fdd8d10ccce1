from cstdlib import rand, srand
import time

RANKS = "A23456789TJQK"
LONG = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King", "H": "Hearts", "C": "Clubs", "S": "Spades", "D": "Diamonds"}

def card_name(n): return RANKS[(n - 1) % 13].replace("T", "10") + "HCSD"[(n - 1) // 13]
def card_value(n):
    ch = RANKS[(n - 1) % 13]
    return int(ch) if ch.isdigit() else 10 + (ch == "A")

class Bust(Exception):
    pass

class Round:
    mask = 0
    def __init__(s): s.t = {"Player": 0, "Dealer": 0}
    def draw(s, w):
        n = 0
        while n == 0 or s.mask >> n & 1:
            n = rand() % 53
        s.mask |= 1 << n
        c = card_name(n)
        s.t[w] += card_value(n)
        print(f"{w} draws {c} (the {LONG.get(c[:-1], c[:-1])} of {LONG[c[-1]]})")
        if s.t[w] > 21: raise Bust(w)

def main():
    srand(time.time_ns() // 1000)
    r = Round()
    try:
        r.draw("Dealer"); r.draw("Player"); r.draw("Player")
        while input("Dealer: \"What'll it be, partner?\" ").strip() in ("h", "H", "hit"):
            r.draw("Player")
        while r.t["Dealer"] <= 16:
            r.draw("Dealer")
    except Bust as e:
        print(e, "is bust.")
        print("House wins." if str(e) == "Player" else "Player wins.")
    else:
        gap = r.t["Player"] - r.t["Dealer"]
        print(f"Player wins by {gap}." if gap > 0 else f"House wins by {-gap}." if gap else "Push.")

if __name__ == "__main__":
    main()
