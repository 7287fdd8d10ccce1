# The dealer's natural is just 21.
def low_total(cards):
    total = 0
    for card in cards:
        rank = card[:-1]
        if rank == "A":
            total += 1
        elif rank in ["J", "Q", "K"]:
            total += 10
        else:
            total += int(rank)
    return total


def is_soft(cards):
    for card in cards:
        if card[:-1] == "A":
            return low_total(cards) + 10 <= 21
    return False


def hand_value(cards):
    if is_soft(cards):
        return low_total(cards) + 10
    return low_total(cards)


def is_natural(cards):
    return len(cards) == 2 and hand_value(cards) == 21


def payout(player, dealer, bet):
    if hand_value(player) > 21:
        return 0
    if is_natural(player) and is_natural(dealer):
        return bet
    if is_natural(player):
        return 2.5 * bet
    if hand_value(dealer) > 21 or hand_value(player) > hand_value(dealer):
        return 2 * bet
    if hand_value(player) == hand_value(dealer):
        return bet
    return 0
