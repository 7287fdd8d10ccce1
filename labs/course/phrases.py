"""The words that a course teaches for each event."""

import re
from typing import Literal, NamedTuple

from labs.checking.games.phrases import words_of

Side = Literal["player", "house", "push"]

_EXAMPLE = {"die1": 6, "die2": 5, "total": 11, "amount": 15}
_EXAMPLE_CARDS = {"card": "10H", "card1": "10H", "card2": "AS"}
BLANK = r"\{(\w*)\}"


class Phrases(NamedTuple):
    roll: str = "Player rolled {die1} + {die2} = {total}"
    player_wins: str = "Player Wins!"
    house_wins: str = "House Wins!"
    no_winner: str = "No Winner : Roll again"
    push: str = "Push"
    won: str = "You won ${amount}!"
    owed: str = "Pay ${amount} to the cashier"
    hand: str = "Your hand: {card1} {card2}"
    player_draws: str = "Player draws {card}"
    dealer_draws: str = "Dealer draws {card}"

    @property
    def shows_dice(self) -> bool:
        return "{die1}" in self.roll

    @property
    def no_winner_short(self) -> str:
        """As much of that phrase as must be printed."""
        return "No Winner" if self.is_stock("no_winner") else self.no_winner

    def is_stock(self, key: str) -> bool:
        """A stock phrase may also be said in the other ways that docs/grading.md lists."""
        own, stock = getattr(self, key), self._field_defaults[key]
        if own == stock:
            return True
        return words_of(own) == words_of(stock) and ("$" in own) == ("$" in stock)

    def say(self, key: str, **values: object) -> str:
        """A phrase with its blanks filled. Those that are not given get an example."""
        values = {**_EXAMPLE, **_EXAMPLE_CARDS, **values}
        return re.sub(BLANK, lambda blank: str(values[blank[1]]), getattr(self, key))

    def verdict(self, side: Side) -> str:
        return {"player": self.player_wins, "house": self.house_wins, "push": self.push}[side]
