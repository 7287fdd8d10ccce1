"""A blackjack hand, and how it fares against the dealer's."""

from typing import Literal, NamedTuple

from labs.casino.cards import ACE, Card

BLACKJACK = 21

Move = Literal["stand", "hit", "double", "split"]
MOVES: tuple[Move, ...] = ("stand", "hit", "double", "split")

Outcome = Literal["natural", "win", "push", "loss", "bust"]


class Hand(NamedTuple):
    """Make one with `Hand.of`, `Hand.named` or `plus`, which work out `total` and `soft`."""

    cards: tuple[Card, ...] = ()
    total: int = 0
    soft: bool = False  # it holds an ace that counts 11
    splits: int = 0  # how many splits led to it

    @classmethod
    def of(cls, *cards: Card, splits: int = 0) -> "Hand":
        total = sum(card.value for card in cards)
        high_aces = sum(card.value == ACE for card in cards)
        while total > BLACKJACK and high_aces:
            total, high_aces = total - 10, high_aces - 1
        return cls(cards, total, high_aces > 0, splits)

    @classmethod
    def named(cls, names: str, splits: int = 0) -> "Hand":
        """The hand with names such as `AS 10H`."""
        return cls.of(*map(Card.named, names.split()), splits=splits)

    def plus(self, card: Card) -> "Hand":
        return Hand.of(*self.cards, card, splits=self.splits)

    @property
    def bust(self) -> bool:
        return self.total > BLACKJACK

    @property
    def natural(self) -> bool:
        return self.total == BLACKJACK and len(self.cards) == 2 and not self.splits

    @property
    def pair(self) -> int | None:
        """The value of each card, if the hand is two cards of one value."""
        if len(self.cards) == 2 and self.cards[0].value == self.cards[1].value:
            return self.cards[0].value
        return None

    @property
    def split_ace(self) -> bool:
        return self.splits > 0 and self.cards[0].value == ACE


def outcome(hand: Hand, dealer: Hand) -> Outcome:
    """How a finished hand ends. A player who busts has lost, whatever the dealer does next."""
    if hand.bust:
        return "bust"
    if hand.natural:
        return "push" if dealer.natural else "natural"
    if dealer.natural:
        return "loss"
    if dealer.bust or hand.total > dealer.total:
        return "win"
    return "push" if hand.total == dealer.total else "loss"
