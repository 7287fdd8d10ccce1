import pytest

from labs.casino.round import Round
from labs.casino.rulebook import Rulebook
from labs.casino.shoe import StackedShoe
from labs.casino.table import Table


@pytest.fixture
def stacked():
    """A table that deals these cards: player, dealer, player, hole card (if any), and so on."""

    def table(rules, cards, pot=200):
        return Table(Rulebook(rules), pot=pot, shoe=StackedShoe(rules.decks, cards))

    return table


@pytest.fixture
def played(stacked):
    """A round with a bet of 10, after these moves."""

    def round(rules, cards, moves="", pot=200):
        round = Round(stacked(rules, cards, pot), 10)
        for move in moves.split():
            if move in ("insure", "decline"):
                round.insure(move == "insure")
            else:
                round.play(move)
        return round

    return round
