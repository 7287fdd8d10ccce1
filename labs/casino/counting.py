"""The high-low count, and the bets that Edward Thorp's system makes on it."""

from collections.abc import Iterable

from labs.casino.cards import DECK, RANKS, SUITS, Card

INDEXES = range(-100, 101)  # every unseen card moves the count by 1 at most
INSURE_ABOVE = 8


def tag(value: int) -> int:
    """What seeing a card of this value adds to the count."""
    return 1 if value <= 6 else -1 if value >= 10 else 0


def running_count(cards: Iterable[Card]) -> int:
    return sum(tag(card.value) for card in cards)


def high_low_index(count: int, unseen: int) -> int:
    """(count x 100) / unseen, cut toward zero. With no card unseen it is 0."""
    size = abs(count) * 100 // unseen if unseen else 0
    return size if count >= 0 else -size


def bet_units(index: int) -> int:
    return max(1, index // 2)


def should_insure(index: int) -> bool:
    return index > INSURE_ABOVE


class Count:
    """What a player who has watched every card since the shuffle knows."""

    def __init__(self, decks: int) -> None:
        self.seen: list[Card] = []
        self.running = 0
        self.unseen = decks * len(DECK)
        self._decks = decks

    def see(self, card: Card) -> None:
        self.seen.append(card)
        self.running += tag(card.value)
        self.unseen -= 1

    @property
    def index(self) -> int:
        return high_low_index(self.running, self.unseen)

    def unseen_by_rank(self) -> dict[str, int]:
        left = dict.fromkeys(RANKS, len(SUITS) * self._decks)
        for card in self.seen:
            left[card.rank] -= 1
        return left
