"""Any decide-function, written out as a chart that both engines can play.

`tabulate(decide, rules)` does it in one call. A function that lives in another process, as a
student's does, can be asked beforehand about all of `situations(rules)`.

A chart tells two-card hands apart by the values of their cards, and longer ones by their total
and softness only: one example is asked about, and speaks for the rest.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from labs.casino.cards import VALUES, Card, value_name
from labs.casino.counting import INDEXES
from labs.casino.hands import BLACKJACK, MOVES, Hand, Move
from labs.casino.rules import Rules
from labs.casino.strategies import Decide

Kind = tuple[str, int, int]


class Situation(NamedTuple):
    hand: Hand
    may_double: bool
    may_split: bool

    def allows(self, move: object) -> bool:
        if move == "double":
            return self.may_double
        return self.may_split if move == "split" else move in MOVES


class Chart(NamedTuple):
    """For each kind of hand and what it may do, a place in `MOVES` per up card and index."""

    rows: dict[tuple[Kind, bool, bool], bytes]

    @classmethod
    def of(cls, rules: Rules, answers: Iterable[Move]) -> "Chart":
        """Raises ValueError, naming the case, if an answer is missing or is no legal move."""
        rows, remaining = {}, iter(answers)
        for situation in situations(rules):
            codes = {move: code for code, move in enumerate(MOVES) if situation.allows(move)}
            row = bytearray()
            for up, index in product(VALUES, INDEXES):
                move = next(remaining, None)
                if not isinstance(move, str) or move not in codes:
                    cards = ",".join(value_name(card.value) for card in situation.hand.cards)
                    case = f"{cards} against {value_name(up)} at index {index}"
                    raise ValueError(f"{move!r} is not a legal move with {case}")
                row.append(codes[move])
            rows[kind(situation.hand), situation.may_double, situation.may_split] = bytes(row)
        return cls(rows)

    def decide(self, hand: Hand, up: int, index: int, may_double: bool, may_split: bool) -> Move:
        row = self.rows[kind(hand), may_double, may_split]
        return MOVES[row[VALUES.index(up) * len(INDEXES) + INDEXES.index(index)]]


def kind(hand: Hand) -> Kind:
    if len(hand.cards) == 2:
        low, high = sorted(card.value for card in hand.cards)
        return "two cards", low, high
    return "longer", hand.total, hand.soft


def situations(rules: Rules) -> list[Situation]:
    """Every kind of hand that a player can be asked about, with each set of moves it can have."""
    examples: dict[Kind, Hand] = {}
    for size in (2, 3):
        for values in combinations_with_replacement(VALUES, size):
            hand = Hand.of(*map(Card.worth, values))
            if hand.total < BLACKJACK:
                examples.setdefault(kind(hand), hand)
    return [
        Situation(hand, may_double, may_split)
        for hand in examples.values()
        for may_double in sorted({False, rules.may_double(hand)})
        for may_split in sorted({False, rules.may_split(hand)})
    ]


def tabulate(decide: Decide, rules: Rules, counts: bool = True) -> Chart:
    """A function that never looks at the index (`counts=False`) is asked at index 0 only."""

    def answers() -> Iterator[Move]:
        for (hand, may_double, may_split), up in product(situations(rules), VALUES):
            if counts:
                yield from (decide(hand, up, index, may_double, may_split) for index in INDEXES)
            else:
                yield from [decide(hand, up, 0, may_double, may_split)] * len(INDEXES)

    return Chart.of(rules, answers())
