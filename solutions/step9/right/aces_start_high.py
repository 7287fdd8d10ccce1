# Camel case, aces that start at 11 and come down, 0 and 1 for booleans, and debug lines.
POINTS = {"A": 11, "K": 10, "Q": 10, "J": 10}


def count(cards):
    total = aces = 0
    for c in cards:
        total += POINTS[c[0]] if c[0] in POINTS else int(c[:-1])
        aces += c[0] == "A"
    while total > 21 and aces:
        total -= 10
        aces -= 1
    print("DEBUG", cards, total, aces)
    return total, aces


def handValue(cards):
    return count(cards)[0]


def isSoft(cards):
    return count(cards)[1]


def isNatural(cards):
    return 1 if handValue(cards) == 21 and len(cards) == 2 else 0


def payout(player, dealer, bet):
    mine, theirs = handValue(player), handValue(dealer)
    if mine > 21:
        won = -bet
    elif isNatural(player) != isNatural(dealer):
        won = bet * 3 / 2 if isNatural(player) else -bet
    elif theirs > 21 or mine > theirs:
        won = bet
    elif mine < theirs:
        won = -bet
    else:
        won = 0
    return bet + won
