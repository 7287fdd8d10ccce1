"""The shoe that the cards are dealt from."""

from typing import Protocol

from labs.casino.cards import DECK, Card
from labs.casino.chance import Chance


class CardSource(Protocol):
    """All that a table asks of a shoe. It never draws from an empty one."""

    def __len__(self) -> int:
        """How many cards are left to deal."""

    def draw(self) -> Card: ...

    def shuffle(self, keep_out: int = 0) -> None:
        """Take back every card but the last `keep_out` dealt, which are still on the table."""


class Shoe:
    """Each card is picked at random as it is dealt: as fair as shuffling first, and quicker."""

    def __init__(self, decks: int, chance: Chance) -> None:
        self._chance = chance
        self._undealt = [Card.numbered(n) for n in DECK] * decks
        self._dealt: list[Card] = []

    def __len__(self) -> int:
        return len(self._undealt)

    def draw(self) -> Card:
        cards, place = self._undealt, self._pick()
        cards[place], cards[-1] = cards[-1], cards[place]
        self._dealt.append(cards.pop())
        return self._dealt[-1]

    def shuffle(self, keep_out: int = 0) -> None:
        discards = len(self._dealt) - keep_out
        self._undealt += reversed(self._dealt[:discards])
        del self._dealt[:discards]

    def _pick(self) -> int:
        return self._chance.below(len(self._undealt))


class StackedShoe(Shoe):
    """Deals the named cards first, such as `8H 6S 8C`, to set up a situation."""

    def __init__(self, decks: int, names: str) -> None:
        super().__init__(decks, Chance(0))
        self._stack = [Card.named(name) for name in reversed(names.split())]

    def _pick(self) -> int:
        return self._undealt.index(self._stack.pop()) if self._stack else super()._pick()
