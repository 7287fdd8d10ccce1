"""A strategy is a way to bet, insure and play. Here are the three that come with the course."""

from collections.abc import Callable
from typing import NamedTuple

from labs.casino import thorp
from labs.casino.basic import BASIC
from labs.casino.counting import bet_units, should_insure
from labs.casino.hands import Hand, Move
from labs.casino.round import Round
from labs.casino.rules import Rules
from labs.casino.table import Table

Decide = Callable[[Hand, int, int, bool, bool], Move]
"""(hand, value of the up card from 2 to 11, index, may double, may split) -> a legal move."""


class Strategy(NamedTuple):
    name: str
    decide: Decide
    counts: bool = False  # if so, it also bets and insures on the index, as Thorp does

    def index_at(self, table: Table) -> int:
        return table.count.index if self.counts else 0

    def move(self, round: Round) -> Move:
        moves = round.moves()
        index = self.index_at(round.table)
        return self.decide(
            round.hand, round.up_card.value, index, "double" in moves, "split" in moves
        )

    def play_round(self, table: Table) -> Round:
        """Bet what the system asks, or else what the pot allows, and play to the end."""
        round = Round(table, min(bet_units(self.index_at(table)), int(table.pot)))
        if round.phase == "insurance":
            round.insure(should_insure(self.index_at(table)))
        while round.phase == "playing":
            round.play(self.move(round))
        return round


THORP = Strategy("thorp", thorp.decide, counts=True)


def basic(rules: Rules) -> Strategy:
    return Strategy("basic", BASIC[rules.name].decide)


def mimic_the_dealer(rules: Rules) -> Strategy:
    def decide(hand: Hand, up: int, index: int, may_double: bool, may_split: bool) -> Move:
        return "hit" if rules.dealer_hits(hand.total, hand.soft) else "stand"

    return Strategy("dealer", decide)


STRATEGIES: dict[str, Callable[[Rules], Strategy]] = {
    "basic": basic,
    "thorp": lambda rules: THORP,
    "dealer": mimic_the_dealer,
}
