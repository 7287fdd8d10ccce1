"""A blackjack table: the shoe, the count and the player's pot, which outlast a round."""

from labs.casino.cards import DECK, Card
from labs.casino.chance import Chance
from labs.casino.counting import Count
from labs.casino.money import MINIMUM_BET, STARTING_POT, Money
from labs.casino.rulebook import Rulebook
from labs.casino.shoe import CardSource
from labs.errors import InputError


class Table:
    """`Table(Rulebook(RENO))` is ready for a `Round`. Give it a `shoe` to choose its cards."""

    def __init__(
        self,
        rulebook: Rulebook,
        chance: Chance | None = None,
        pot: Money = STARTING_POT,
        shoe: CardSource | None = None,
    ) -> None:
        self.rulebook = rulebook
        self.rules = rulebook.rules
        self.shoe = rulebook.new_shoe(chance or Chance()) if shoe is None else shoe
        self.pot = pot
        self.count = Count(self.rules.decks)
        self.shuffles = 0
        self._face_up: list[Card] = []
        self._cards_out = 0

    @property
    def can_bet(self) -> bool:
        return self.pot >= MINIMUM_BET

    def stake(self, amount: Money) -> None:
        if not 0 < amount <= self.pot:
            raise ValueError(f"cannot stake {amount} from a pot of {self.pot}")
        self.pot -= amount

    def draw(self) -> Card:
        return self.show(self.draw_face_down())

    def draw_face_down(self) -> Card:
        if len(self.shoe) == 0:
            self._shuffle()
        if len(self.shoe) == 0 or self._cards_out >= self.rules.decks * len(DECK):
            # Only a replaced rulebook gets here: the real rules end a round long before.
            raise InputError("There are no cards left to deal. Check the hand values and the shoe.")
        self._cards_out += 1
        return self.shoe.draw()

    def show(self, card: Card) -> Card:
        self._face_up.append(card)
        self.count.see(card)
        return card

    def clear(self) -> None:
        """End a round. A shuffle comes now, so that the next bet is made on the new count."""
        self._face_up, self._cards_out = [], 0
        if len(self.shoe) <= self.rules.shuffle_at:
            self._shuffle()

    def _shuffle(self) -> None:
        self.shoe.shuffle(self._cards_out)
        self.shuffles += 1
        self.count = Count(self.rules.decks)
        for card in self._face_up:  # in mid-round these stay out of the shoe, so they still count
            self.count.see(card)
