"""Runs the walkthroughs' experiments, so that no walkthrough shows a step's program."""

import importlib
import random
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, product
from typing import NamedTuple

from labs.casino.cards import DECK, Card
from labs.casino.craps import STAKE, Rules, Winner
from labs.casino.hands import BLACKJACK, Hand, outcome
from labs.casino.rules import DEALER_STANDS
from labs.steps import cstdlib

Roll = tuple[int, int]

_CARDS = [Card.numbered(number) for number in DECK]
_GAINS = {"win": 1, "push": 0, "loss": -1, "bust": -1}


class Game(NamedTuple):
    rolls: list[Roll]
    winner: Winner

    @property
    def player_won(self) -> bool:
        return self.winner == "player"


def restart() -> None:
    """Load `cstdlib` afresh, as starting a program does."""
    importlib.reload(cstdlib)


def rolls(count: int) -> list[Roll]:
    """The next rolls of two dice, from `cstdlib`."""
    return [(_die(), _die()) for _ in range(count)]


def craps(rules: Rules) -> Game:
    seen, setpoint = rolls(1), None
    while not (winner := rules.judge(setpoint, sum(seen[-1]))):
        setpoint = rules.next_setpoint(setpoint, sum(seen[-1]))
        seen += rolls(1)
    return Game(seen, winner)


def captioned(games: Iterable[Game]) -> dict[str, list[Roll]]:
    """Rows for `draw.rolls`."""
    return {f"{number}. {game.winner} wins": game.rolls for number, game in enumerate(games, 1)}


def evening(rules: Rules, games: int) -> list[int]:
    """A player's winnings at the start, and after each game."""
    results = (STAKE if craps(rules).player_won else -STAKE for _ in range(games))
    return list(accumulate(results, initial=0))


def deal(count: int, deck: int = len(DECK)) -> list[int]:
    """The numbers of cards dealt fairly from a deck of this size."""
    return random.sample(range(1, deck + 1), count)


def shares(deal_two: Callable[[], Iterable[int]], tries: int = 20_000) -> dict[Roll, float]:
    """How often each pair of cards is dealt, for `plot.grid`."""
    counts = Counter(tuple(deal_two()) for _ in range(tries))
    numbers = sorted({number for pair in counts for number in pair})
    return {(one, two): counts[one, two] / tries for one, two in product(numbers, numbers)}


def deck_values() -> list[int]:
    return [card.value for card in _CARDS]


def dealer_hand(up: str, soft_aces: bool = False) -> Hand:
    """The finished hand of a dealer who starts with this rank. In step 8 no ace is soft."""
    up_card = Card.named(up + random.choice("HCSD"))
    return _draw_to(DEALER_STANDS, [up_card], {up_card}, soft_aces)


def blackjack(stand_on: int, soft_aces: bool = False) -> int:
    """What a round at even money wins (1, 0 or -1) for a player who draws to `stand_on`."""
    dealt: set[Card] = set()
    player = _draw_to(stand_on, [_next_card(dealt), _next_card(dealt)], dealt, soft_aces)
    if player.total > BLACKJACK:
        return _GAINS["bust"]
    dealer = _draw_to(DEALER_STANDS, [], dealt, soft_aces)
    return _GAINS[outcome(Hand(total=player.total), Hand(total=dealer.total))]  # no naturals yet


def _die() -> int:
    return cstdlib.rand() % 6 + 1


def _next_card(dealt: set[Card]) -> Card:
    while (card := random.choice(_CARDS)) in dealt:
        pass
    dealt.add(card)
    return card


def _draw_to(goal: int, cards: list[Card], dealt: set[Card], soft_aces: bool) -> Hand:
    while (hand := _hand(cards, soft_aces)).total < goal:
        cards.append(_next_card(dealt))
    return hand


def _hand(cards: list[Card], soft_aces: bool) -> Hand:
    return Hand.of(*cards) if soft_aces else Hand(tuple(cards), sum(card.value for card in cards))
