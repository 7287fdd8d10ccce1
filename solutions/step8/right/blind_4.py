import os, random
random.seed(os.urandom(8))
out = {}

def card_name(n):
    r = n - (n - 1) // 13 * 13
    return ({1: "A", 11: "J", 12: "Q", 13: "K"}.get(r) or str(r)) + " HCSD"[(n + 12) // 13]

def card_value(n):
    r = n - (n - 1) // 13 * 13
    print("(value of", n, "requested)")
    return 11 if r == 1 else r if r < 11 else 10

def totals(who):
    options = {0}
    for owner, v in out.values():
        if owner == who:
            options = {t + x for t in options for x in ((1, 11) if v == 11 else (v,))}
    ok = [t for t in options if t <= 21]
    return max(ok) if ok else min(options)

def hit(who):
    n = random.randint(1, 52)
    while n in out:
        n = random.randint(1, 52)
    out[n] = (who, card_value(n))
    print(who, "draws", card_name(n), sep="   ", end="  |  ")
    print("running total", totals(who))

def main():
    [hit(w) for w in ("Player", "Dealer", "Dealer", "Player")]
    while totals("Player") <= 21:
        if totals("Player") < totals("Dealer"):
            print("Right now the dealer is winning.")
        if input("so... h? s? ") != "h":
            break
        hit("Player")
    if totals("Player") > 21:
        print("Player loses (bust)")
        raise SystemExit
    while totals("Dealer") < 17:
        hit("Dealer")
    diff = totals("Player") - totals("Dealer")
    if totals("Dealer") > 21: print("Dealer loses, Player wins")
    elif diff > 0: print("Player wins")
    elif diff < 0: print("Player loses")
    else: print("Tie game")

if __name__ == "__main__":
    main()
