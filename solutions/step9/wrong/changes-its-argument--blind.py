# Name: Priya
# Step 9

def points(card):
    rank = card[:-1]
    if rank in ("K", "Q", "J"):
        return 10
    if rank == "A":
        return 1
    return int(rank)

def hand_value(cards):
    s = sum(map(points, cards))
    for card in cards:
        if points(card) == 1 and s + 10 <= 21:
            s += 10
    return s

def is_soft(cards):
    return hand_value(cards) > sum(map(points, cards))

def is_natural(cards):
    if len(cards) != 2:
        return False
    cards.sort(key=points)
    return points(cards[0]) == 1 and points(cards[1]) == 10

def payout(player, dealer, bet):
    mine = hand_value(player)
    theirs = hand_value(dealer)
    if mine > 21:
        return 0
    if is_natural(dealer):
        return bet if is_natural(player) else 0
    if is_natural(player):
        return bet * 2.5
    if theirs > 21 or mine > theirs:
        return bet * 2
    return bet if mine == theirs else 0

# print(is_natural(["KH", "AS"]))
