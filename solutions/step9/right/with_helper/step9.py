# Recursion in a file of its own, and the payout as a table of rules.
import aces


def is_natural(cards):
    return len(cards) == 2 and aces.hand_value(cards) == 21


def payout(player, dealer, bet):
    mine, theirs = aces.hand_value(player), aces.hand_value(dealer)
    rows = [
        (mine > 21, 0),
        (is_natural(player) and is_natural(dealer), 1),
        (is_natural(player), 2.5),
        (is_natural(dealer), 0),
        (theirs > 21 or mine > theirs, 2),
        (mine == theirs, 1),
        (True, 0),
    ]
    return next(bet * times for fits, times in rows if fits)
