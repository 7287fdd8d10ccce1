"""One round of blackjack, from the bet to the payout."""

from fractions import Fraction
from typing import Literal, NamedTuple

from labs.casino.cards import ACE, Card
from labs.casino.hands import BLACKJACK, Hand, Move
from labs.casino.money import Money
from labs.casino.table import Table

Phase = Literal["insurance", "playing", "over"]


class Box(NamedTuple):
    """One of the player's hands, with the money on it."""

    hand: Hand
    bet: Money
    doubled: bool = False
    payout: Money = 0  # all that came back, once the round is over

    @property
    def net(self) -> Money:
        return self.payout - self.bet


class Round:
    """Deals at once, then waits for the player: `insure` in the phase "insurance", and `play`
    in the phase "playing", until it is "over" and the pot is paid.

    The cards go to the player, the dealer, the player, and then face down to the dealer.
    """

    def __init__(self, table: Table, bet: Money) -> None:
        table.stake(bet)
        self.table = table
        self.bet = bet
        self.insurance: Money = 0
        self.insurance_payout: Money = 0
        self._rules, self._book = table.rules, table.rulebook

        first, self.up_card, second = table.draw(), table.draw(), table.draw()
        self.boxes = [Box(Hand.of(first, second), bet)]
        self.turn = 0  # which box is being played
        self.dealer = Hand.of(self.up_card)  # the dealer's cards that are face up
        self._hole: Card | None = table.draw_face_down() if self._rules.hole_card else None

        self.phase: Phase = "insurance"
        if not (self._rules.insurance and self.up_card.value == ACE and 2 * table.pot >= bet):
            self._open_play()

    @property
    def hand(self) -> Hand:
        return self.boxes[self.turn].hand

    @property
    def has_hole_card(self) -> bool:
        return self._hole is not None

    @property
    def insurance_price(self) -> Money:
        return Fraction(self.bet, 2)

    @property
    def net(self) -> Money:
        """What the round won or lost in all, once it is over."""
        return sum(box.net for box in self.boxes) + self.insurance_payout - self.insurance

    def moves(self) -> list[Move]:
        """The moves that the rules and the pot allow now."""
        if self.phase != "playing":
            return []
        moves: list[Move] = ["hit", "stand"]
        if self.table.pot >= self.bet:
            if self._book.may_double(self.hand):
                moves.append("double")
            if len(self.boxes) < self._rules.max_hands and self._book.may_split(self.hand):
                moves.append("split")
        return moves

    def insure(self, wanted: bool) -> None:
        if self.phase != "insurance":
            raise ValueError("insurance is not on offer")
        if wanted:
            self.table.stake(self.insurance_price)
            self.insurance = self.insurance_price
        self._open_play()

    def play(self, move: Move) -> None:
        if move not in self.moves():
            raise ValueError(f"cannot {move} now")
        hand = self.hand
        if move == "hit":
            self._deal_to_player()
        elif move == "double":
            self.table.stake(self.bet)
            self.boxes[self.turn] = Box(hand.plus(self.table.draw()), 2 * self.bet, doubled=True)
        elif move == "split":
            self.table.stake(self.bet)
            halves = (Hand.of(card, splits=hand.splits + 1) for card in hand.cards)
            self.boxes[self.turn : self.turn + 1] = [Box(half, self.bet) for half in halves]
            self._deal_to_player()
        if move in ("stand", "double") or not self._has_a_choice():
            self._next_hand()

    def _open_play(self) -> None:
        self.phase = "playing"
        dealer_has_it = self._hole and self._book.is_natural(self.dealer.plus(self._hole))
        if dealer_has_it or not self._has_a_choice():
            self._finish()

    def _has_a_choice(self) -> bool:
        return not self.hand.split_ace and self._book.value(self.hand) < BLACKJACK

    def _deal_to_player(self) -> None:
        self.boxes[self.turn] = Box(self.hand.plus(self.table.draw()), self.bet)

    def _next_hand(self) -> None:
        while self.turn + 1 < len(self.boxes):
            self.turn += 1
            self._deal_to_player()  # a split hand waits until now for its second card
            if self._has_a_choice():
                return
        self._finish()

    def _finish(self) -> None:
        self._play_dealer()
        self.boxes = [
            box._replace(payout=self._book.payout(box.hand, self.dealer, box.bet))
            for box in self.boxes
        ]
        if self.insurance and self._book.is_natural(self.dealer):
            self.insurance_payout = 3 * self.insurance
        self.table.pot += sum(box.payout for box in self.boxes) + self.insurance_payout
        self.table.clear()
        self.phase = "over"

    def _play_dealer(self) -> None:
        book, table = self._book, self.table
        if self._hole:
            self.dealer, self._hole = self.dealer.plus(table.show(self._hole)), None
        if book.is_natural(self.hand):
            if len(self.dealer.cards) == 1 and self.up_card.value >= 10:  # it might yet be a push
                self.dealer = self.dealer.plus(table.draw())
        elif any(book.value(box.hand) <= BLACKJACK for box in self.boxes):
            while self._rules.dealer_hits(book.value(self.dealer), book.is_soft(self.dealer)):
                self.dealer = self.dealer.plus(table.draw())
