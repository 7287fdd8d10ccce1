# Keeps the set of all possible totals, ranks hands by a key, and pays in exact fractions.
from fractions import Fraction

RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()


def totals(cards: list[str]) -> set[int]:
    found = {0}
    for card in cards:
        points = min(RANKS.index(card[:-1]) + 1, 10)
        found = {t + p for t in found for p in ((1, 11) if points == 1 else (points,))}
    return found


def hand_value(cards):
    return max((t for t in totals(cards) if t <= 21), default=min(totals(cards)))


is_soft = lambda cards: hand_value(cards) != min(totals(cards))
is_natural = lambda cards: (len(cards), hand_value(cards)) == (2, 21)


def payout(player, dealer, bet):
    def strength(cards, bust):
        return bust if hand_value(cards) > 21 else hand_value(cards) + is_natural(cards)

    mine, theirs = strength(player, -1), strength(dealer, 0)
    if mine > theirs:
        return bet * Fraction(5 if mine == 22 else 4, 2)
    return Fraction(bet if mine == theirs else 0)
