"""Whether a deck's orders are equally likely.

There are too many orders to count, so each one is boiled down to outcomes that a fair shuffle
gives independently and with known chances. The outcomes are chosen so that the usual home-made
shuffles do not. Nobody knows from which end a program deals, or shuffles, so all ways are tried.
"""

import random
from bisect import bisect_left
from itertools import product
from math import e, sqrt
from operator import eq
from typing import Any

from labs.authoring import Tally

# How many cards two unrelated orders have in the same place: 0, 1, 2, or more.
_MATCHES = {0: 1 / e, 1: 1 / e, 2: 0.5 / e, 3: 1 - 2.5 / e}
_SHARES = {"near": 0.4, "far": 0.6}
_WAYS = list(product((1, -1), repeat=2))


class Shuffles:
    def __init__(self, starting_order: list[str], seed: int) -> None:
        self.shoes = 0
        self._start = starting_order
        self._places = {name: place for place, name in enumerate(starting_order)}
        self._previous: list[str] = []
        self._chance = random.Random(f"shuffles {seed}")
        self._like_previous = Tally(_MATCHES)
        self._like_start = {way: Tally(_MATCHES) for way in (1, -1)}
        self._drifts = {way: Tally(_SHARES) for way in _WAYS}

    def see(self, order: list[str]) -> None:
        self.shoes += 1
        if self._previous:
            self._like_previous.counts[_matches(order, self._previous)] += 1
        self._previous = order
        for way, tally in self._like_start.items():
            tally.counts[_matches(order[::way], self._start)] += 1
        places = [self._places[name] for name in order]
        mirrored = [len(places) - 1 - place for place in places]
        for (dealt, made), drift in self._drifts.items():
            near = self._near_cards((places if made == 1 else mirrored)[::dealt])
            drift.counts["near"] += near
            drift.counts["far"] += len(places) - near

    def is_doubtful(self) -> bool:
        """Uneven enough to be worth a longer look. This alone never fails a program."""
        matches = product((self._like_previous, *self._like_start.values()), _MATCHES)
        return any(abs(_deviations(tally, count)) > 3 for tally, count in matches) or any(
            _deviations(tally, "near") > 2.2 for tally in self._drifts.values()
        )

    def evidence(self) -> str:
        """What shows the shuffle to be unfair, if anything does."""
        if self._like_previous.is_unfair():
            return "one shoe's order was too good a guide to the next one's."
        if any(tally.is_unfair() for tally in self._like_start.values()):
            return "cards stayed where they began too often, or too seldom, for chance."
        if any(tally.is_unfair() for tally in self._drifts.values()):
            return "where a card ended up depended on where it began."
        return ""

    def _near_cards(self, places: list[int]) -> int:
        """How many cards began shortly after the place where they ended.

        Line up the cards not yet looked at, by where they began, starting just after this place.
        A fair shuffle picks evenly from that line, whatever came before.
        """
        left, near, share, uniform = sorted(places), 0, _SHARES["near"], self._chance.random
        for here, began in enumerate(places):
            size, at = len(left), bisect_left(left, began)
            near += (at - bisect_left(left, here + 1)) % size + uniform() < share * size
            del left[at]
        return near


def _matches(order: list[str], other: list[str]) -> int:
    return min(sum(map(eq, order, other)), max(_MATCHES))


def _deviations(tally: Tally[Any], outcome: Any) -> float:
    """How many standard deviations this outcome's count is above what is expected."""
    chance = tally.chances[outcome]
    spread = sqrt(tally.size * chance * (1 - chance))
    return (tally.counts[outcome] - tally.expected(outcome)) / (spread or 1)
