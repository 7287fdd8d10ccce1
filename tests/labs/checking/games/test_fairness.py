import math
import random

import pytest

from labs.casino.cards import DECK, card_name
from labs.checking.games import fairness
from labs.checking.games.dice_audit import DiceAudit
from labs.checking.games.fairness import Tally
from labs.checking.plans import scramble
from labs.course.words import Roll
from labs.steps.shared.deck import Deals


def test_the_false_alarm_bound_holds_for_one_who_looks_after_every_toss(monkeypatch):
    """Exact: the chance of every path of a fair die's sixes that is ever called unfair."""
    monkeypatch.setattr(fairness, "FALSE_ALARM", 1e-3)
    unflagged, flagged = {0: 1.0}, 0.0
    for size in range(1, 250):
        following = dict.fromkeys(range(size + 1), 0.0)
        for sixes, chance in unflagged.items():
            following[sixes] += chance * 5 / 6
            following[sixes + 1] += chance / 6
        unflagged = {}
        for sixes, chance in following.items():
            tally = Tally({"six": 1, "other": 5})
            tally.counts.update(six=sixes, other=size - sixes)
            if chance and tally.is_unfair():
                flagged += chance
            elif chance:
                unflagged[sixes] = chance
    assert math.isclose(flagged + sum(unflagged.values()), 1)
    assert 0 < flagged < 1e-3


def audit(roll, runs=600):
    generator, dice = random.Random(1), DiceAudit()
    for _ in range(runs):
        pairs = [roll(generator.randint) for _ in range(5)]
        dice.add([Roll(sum(pair), pair).throw for pair in pairs])
    return dice.finding()


@pytest.mark.parametrize(
    ("roll", "mistake"),
    [
        (lambda r: (r(1, 6), r(1, 6)), None),
        (lambda r: tuple(sorted((r(1, 6), r(1, 6)))), None),
        (lambda r: (r(1, 5), r(1, 5)), "face-missing"),
        (lambda r: (r(1, 6), r(1, 5)), "sum-missing"),
        (lambda r: (r(0, 7) % 6 + 1, r(0, 7) % 6 + 1), "uneven-dice"),
        (lambda r: (r(1, 6),) * 2, "always-doubles"),
        (lambda r: (a := r(1, 6), (a + r(0, 4)) % 6 + 1), "linked-dice"),
    ],
)
def test_unfair_dice_are_named_and_fair_ones_pass(roll, mistake):
    finding = audit(roll)
    assert (finding and finding.mistake) == mistake


def test_cards_dealt_until_a_ten_are_still_fair():
    generator, deck = random.Random(2), Deals()
    for luck in range(4000):
        cards = [card_name(n) for n in generator.sample(DECK, 9)]
        stop = next((n for n in range(3, 9) if cards[n][0] in "1JQK"), 8)
        deck.add(cards[:3], cards[3 : stop + 1], scramble(luck))
    assert deck.finding() is None
