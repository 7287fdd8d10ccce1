"""The chances behind "enough games", worked out exactly and apart from the referees' own sums."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import perm, prod

from labs.steps.step8.rounds import _HITS

DICE = Counter(map(sum, product(range(1, 7), repeat=2)))
DECK = {value: 16 if value == 10 else 4 for value in range(2, 12)}  # aces count 11


def chance_of_missing_a_roll(rules, games):
    """At most this: that some sum never shows as a first roll, or after some setpoint."""
    chances = [Fraction(ways, 36) for ways in DICE.values()]
    for setpoint in DICE.keys() - {*rules.first_wins, *rules.first_loses}:
        for total in DICE:
            idle = sum(DICE[n] for n in DICE.keys() - {total, setpoint, *rules.later_loses})
            shows = Fraction(DICE[total], 36) / (1 - Fraction(idle, 36))  # a geometric series
            chances.append(Fraction(DICE[setpoint], 36) * shows)
    return sum((1 - float(chance)) ** games for chance in chances)


def chances_of_rounds(stands):
    """For each kind of round that step 8's referee waits for, its chance in one run."""
    chances = Counter()
    dealers = [
        (hand, orders, [*_kinds("dealer", hand, is_last=sum(hand) >= stands)])
        for hand, orders in _hands(stands).items()
    ]
    for player, orders in _hands(22).items():
        hits, total = len(player) - 2, sum(player)
        reaches = sum(planned >= hits for planned in _HITS) / len(_HITS)
        stops = reaches if total > 21 else _HITS.count(hits) / len(_HITS)
        dealt = orders * _chance(player, ())
        for kind in _kinds("player", player, is_last=True):
            chances[kind] += dealt * (stops if kind[0] == "player's cards" else reaches)
        for dealer, ways, kinds in dealers if total <= 21 and stops else ():
            chance = dealt * stops * ways * _chance(dealer, player)
            for kind in kinds:
                chances[kind] += chance
            if sum(dealer) >= stands:
                chances["totals", total, min(_soft(dealer), 22)] += chance
            if total == sum(dealer) == 21:
                chances["21 each; two cards in", len(player) == 2, len(dealer) == 2] += chance
    return chances


def _hands(stands):
    """Each hand that drawing to this total passes through, and in how many orders."""
    hands, growing = Counter(), Counter({(): 1})
    while growing:
        grown = Counter()
        for (hand, orders), value in product(growing.items(), DECK):
            grown[tuple(sorted((*hand, value)))] += orders
        hands.update({hand: orders for hand, orders in grown.items() if len(hand) > 1})
        growing = {hand: orders for hand, orders in grown.items() if sum(hand) < stands}
    return hands


def _chance(hand, gone):
    """Of these values in one given order, from a deck that has lost some cards."""
    left = (perm(max(DECK[v] - gone.count(v), 0), hand.count(v)) for v in set(hand))
    return prod(left) / perm(52 - len(gone), len(hand))


def _kinds(who, hand, is_last):
    yield f"{who} reached", sum(hand)
    if hand == (11, 11):
        yield (f"{who} opened with two aces",)
    if is_last:
        yield f"{who}'s cards", len(hand)


def _soft(hand):
    totals = [sum(hand) - 10 * aces for aces in range(hand.count(11) + 1)]
    return next((total for total in totals if total <= 21), totals[-1])
