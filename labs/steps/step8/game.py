"""One round of blackjack, followed on the program's own cards."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from labs.authoring import (
    QUESTION,
    RUNS,
    UNREADABLE_CARD,
    Event,
    Foul,
    Game,
    Mistake,
    Phrase,
    Side,
    firmest,
)
from labs.casino.cards import DECK, card_name, card_value
from labs.steps.shared.deck import require_different
from labs.steps.shared.seeds import begin
from labs.steps.shared.verdict import WRONG_WINNER, plain, require_verdict

PLAYER = "player"
DEALER = "dealer"
RESULT = "result"

BAD_OPENING = Mistake(
    "wrong-opening",
    "The opening deal is wrong",
    "Before the first question the player draws two cards, and the dealer one or two. Here the "
    "player drew {player} and the dealer {dealer}. Each card needs a {draws_word}phrase of its "
    "own.",
)
NOT_ASKED = Mistake(
    "player-not-asked",
    "The player is not asked to hit or stand",
    "The player has {total} and has not stood, so your program must ask. Only `s`, or a total "
    "over 21, ends the asking.",
    advice="Does your program have the same total? What made it stop asking?",
    symptom=True,
)
NO_HIT = Mistake(
    "hit-not-dealt",
    "`h` does not deal one card",
    "The answer `h` must give the player exactly one more card, announced with "
    "`{player_draws_short}`.",
    symptom=True,
    points_at="next",
)
UNASKED_CARD = Mistake(
    NO_HIT.name,
    "The player is dealt a card without being asked",
    "Each card after the opening two needs an `h` of its own. Here one was dealt with no question "
    "before it.",
    symptom=True,
    points_at="tests",
)
NO_STAND = Mistake(
    "stand-ignored",
    "`s` does not end the player's turn",
    "After the answer `s` the player draws no more cards, and the dealer plays.",
    symptom=True,
)
BUST_IGNORED = Mistake(
    "bust-ignored",
    "The round goes on after the player busts",
    "The player has {total}, which is over 21 and loses at once. There are no more questions, and "
    "the dealer does not play.",
    advice="Is the player's total tested after this card? Does the variable hold that total?",
    symptom=True,
    points_at="tests",
)
TWO_ACES = Mistake(
    "two-aces",
    "Two aces make 22, and the round goes on",
    "Your program counts aces as 11, so a pair of them is 22, which loses at once. "
    "Test the player's total before the first question too, and not only after a hit.",
    points_at="tests",
)
DEALER_OUT_OF_TURN = Mistake(
    "dealer-out-of-turn",
    "The dealer draws during the player's turn",
    "After the opening, the dealer draws nothing until the player has finished.",
    symptom=True,
)
BUSTS_AT_21 = Mistake(
    "21-busts",
    "Exactly 21 is treated as a bust",
    "Only a total over 21 is bust. Exactly 21 is the best hand there is.",
    points_at="tests",
)
INSTANT_21 = Mistake(
    "21-wins-at-once",
    "21 wins before the dealer has played",
    "In this step 21 is no instant win. The dealer still draws to {dealer_stands} or more, and "
    "may push.",
    points_at="tests",
)
DEALER_STOPS = Mistake(
    "dealer-stops-early",
    "The dealer stops below {dealer_stands}",
    "The dealer has {total}, and must go on drawing until the total is {dealer_stands} or more, "
    "whatever the player holds.",
    advice="That can take several cards. There is no hidden card: only those that are announced "
    "count.",
    symptom=True,
    points_at="tests",
)
DEALER_HITS_17 = Mistake(
    "dealer-hits-17",
    "The dealer draws on {dealer_stands}",
    "The dealer has {dealer_stands}, and must stop. The dealer draws only below {dealer_stands}.",
    symptom=True,
    points_at="tests",
)
DEALER_DRAWS_ON = Mistake(
    "dealer-draws-on",
    "The dealer draws on after reaching {dealer_stands}",
    "The dealer has {total}, and must stop at {dealer_stands} or more, whatever the player holds.",
    symptom=True,
)
TIE_NOT_PUSH = Mistake(
    "tie-not-push",
    "Equal totals are not a push",
    "{rule}. There are three outcomes, and equal totals need a test of their own.",
    symptom=True,
    points_at="tests",
)
DEALER_BUST_WINS = Mistake(
    "dealer-bust-wins",
    "A dealer over 21 wins",
    "{rule}. A bust total is the larger number, so test for it before you compare the two.",
    symptom=True,
    points_at="tests",
)
EARLY_RESULT = Mistake(
    "result-too-early",
    "A result is announced before the round is over",
    "Your program announced a winner here, and then played on. A round has one result, at its end.",
    symptom=True,
    points_at="stopping",
)

VALUES = {card_name(n): card_value(n) for n in DECK}


class Rules(NamedTuple):
    """One way to add up and play a round."""

    values: Mapping[str, int]
    has_soft_aces: bool
    dealer_stands: int

    def total(self, cards: Sequence[str]) -> int:
        total = sum(map(self.values.__getitem__, cards))
        for card in cards if self.has_soft_aces else ():
            if total > 21 and self.values[card] == 11:
                total -= 10
        return total


class Hand:
    def __init__(self, phrase: Phrase) -> None:
        self.phrase, self.cards = phrase, list[str]()
        self.total = self.line = 0  # the line is its latest card's


def play(game: Game) -> None:
    begin(game)
    table = Table(game)
    try:
        table.opening()
        table.players_turn()
        table.dealers_turn()
        table.result()
    except Foul:
        table.require_readable_cards()
        raise


class Table:
    def __init__(self, game: Game) -> None:
        self.game, self.words, self.rules = game, game.words, game.rules
        self.player, self.dealer = Hand(self.words.player_draws), Hand(self.words.dealer_draws)
        self.draws = game.mentions(self.player.phrase, self.dealer.phrase)
        self.stood = self.was_asked = False
        self.said: list[Event] = []  # about the result, since the last card or question
        self.look()

    def opening(self) -> None:
        game, player, dealer = self.game, self.player, self.dealer
        while self.next and self.next is not QUESTION:
            hand = player if self.next is player.phrase else dealer
            if len(hand.cards) == 2:
                break
            self.draw(hand)
        if not self.draws:
            line = game.transcript.find(r"draw|card|deal")
            marks = {} if line is None else {line: "the checker cannot read a card here"}
            raise Foul(RUNS, UNREADABLE_CARD, marks, unfinished=True)
        asked = [each.line for each in game.mentions(QUESTION)[len(game.answers) :][:1]]
        is_bust = sum(VALUES[card] for card in player.cards) > 21 and not asked
        if (
            len(player.cards) < 2
            or not (dealer.cards or is_bust)
            or (self.next is player.phrase and asked)
        ):
            early = [each.phrase for each in self.draws if not asked or each.line <= asked[0]]
            counts = {"player": early.count(player.phrase), "dealer": early.count(dealer.phrase)}
            marks = dict.fromkeys(asked, "the first question")
            raise Foul(RUNS, BAD_OPENING, marks, unfinished=not asked, **counts)
        first = [e for e in self.draws if e.phrase is player.phrase][:2]
        first += [e for e in self.draws if e.phrase is dealer.phrase][:1]
        dealt = [*first, *(each for each in self.draws if each not in first)]
        require_different(game, [(each.line, each.value.card) for each in dealt])

    def players_turn(self) -> None:
        game, player = self.game, self.player
        # At exactly 21 the program may ask, or stand without asking.
        while player.total < 21 or (player.total == 21 and self.next is QUESTION):
            if self.next is not QUESTION:
                raise self.not_asked()
            self.move_on()
            self.stood, self.was_asked = game.asks("whether to hit or stand") == "s", True
            self.look()
            if self.stood:
                break
            if self.next is not player.phrase:
                marks = {game.line: "the player should draw a card"}
                raise Foul(PLAYER, NO_HIT, marks, unfinished=not self.next)
            self.draw(player)
        self.require_player_done()
        if self.was_asked:
            game.facts.append((PLAYER, "bust" if player.total > 21 else len(player.cards) > 2))

    def dealers_turn(self) -> None:
        player, dealer, stands = self.player, self.dealer, self.rules.dealer_stands
        if player.total > 21:
            while self.next is dealer.phrase:
                if len(dealer.cards) >= 2:  # a second card may be the one that lay face down
                    raise self.bust_ignored("but the dealer plays")
                self.draw(dealer)
            self.require_player_done()
            return
        while dealer.total < stands:
            if not self.next or (self.next is QUESTION and self.said):
                raise self.stops_early()
            self.draw(dealer)
            self.require_player_done()
        if self.next is dealer.phrase:
            marks = {
                dealer.line: f"the dealer has {dealer.total}",
                self.next_line: "but draws again",
            }
            mistake = DEALER_HITS_17 if dealer.total == stands else DEALER_DRAWS_ON
            raise Foul(DEALER, mistake, marks, total=dealer.total)
        self.game.facts.append((DEALER, len(dealer.cards) > 2))

    def result(self) -> None:
        player, dealer = self.player.total, self.dealer.total
        winner, rule = self.outcome()
        given = firmest(self.said, keeps_score=False)
        try:
            require_verdict(self.game, RESULT, given, winner, rule)
        except Foul as foul:
            if foul.mistake is WRONG_WINNER:
                is_house = given[0].phrase is self.words.house_wins
                if winner == "push":
                    foul.mistake = TIE_NOT_PUSH
                elif player <= 21 < dealer and is_house:
                    foul.mistake = DEALER_BUST_WINS
                elif (player if is_house else dealer) == 21:
                    foul.mistake = BUSTS_AT_21
            raise
        self.game.facts.append((RESULT, winner))

    def outcome(self) -> tuple[Side, str]:
        player, dealer = self.player.total, self.dealer.total
        if player > 21:
            return "house", f"The player has {player}, which is bust, so the house wins"
        if dealer > 21:
            return "player", f"The dealer has {dealer}, which is bust, so the player wins"
        if player == dealer:
            return "push", f'Both have {player}, which is a "{self.words.push.text}"'
        winner: Side = "player" if player > dealer else "house"
        return winner, f"The player has {player} and the dealer {dealer}, so the {winner} wins"

    # Moving through the output

    def look(self) -> None:
        """Hear what is said of the result, and see whether a card or a question comes next."""
        words = self.words
        self.said += self.game.hears(words.player_wins, words.house_wins, words.push)
        self.upcoming = self.game.sees(words.player_draws, words.dealer_draws, QUESTION)
        self.next = self.upcoming and self.upcoming.phrase
        self.next_line = self.upcoming.line if self.upcoming else 0

    def draw(self, hand: Hand) -> None:
        self.move_on()
        hand.cards.append(self.game.shows(hand.phrase).card)
        hand.total, hand.line = self.rules.total(hand.cards), self.game.line
        self.look()

    def move_on(self) -> None:
        """Once the player is bust, the result may come before the dealer's card is turned over."""
        if self.said and self.player.total <= 21:
            for event in plain(self.game, self.said)[:1] if self.game.read else ():
                self.game.flag(Foul(RESULT, EARLY_RESULT, {event.line: "the round is not over"}))
            self.said = []

    # Fouls

    def require_player_done(self) -> None:
        """After the result, a new question, such as "Play again?", is only an extra one."""
        asks = self.upcoming and self.next is QUESTION
        if asks and self.upcoming and plain(self.game, self.said):
            asks = self.player.total > 21 and self.game.is_asked_again(self.upcoming)
        if self.stood and (self.next is self.player.phrase or (asks and self.asks_again)):
            raise Foul(PLAYER, NO_STAND, {self.next_line: "the player has already stood"})
        if self.next is self.player.phrase:
            raise self.not_asked()
        if asks and self.player.total > 21:
            raise self.bust_ignored("but your program asks again")

    @property
    def asks_again(self) -> bool:
        return self.upcoming is not None and self.game.is_asked_again(self.upcoming)

    def not_asked(self) -> Foul:
        player = self.player
        if self.next is player.phrase:
            return Foul(
                PLAYER, UNASKED_CARD, {self.next_line: "the player did not ask for this card"}
            )
        later = self.game.events[self.game.position :]
        if self.next and any(each.phrase is QUESTION for each in later):
            return Foul(PLAYER, DEALER_OUT_OF_TURN, {self.next_line: "the player has not finished"})
        marks = {player.line: f"the player has {player.total}, and is not asked"}
        return Foul(PLAYER, NOT_ASKED, marks, unfinished=not self.next, total=player.total)

    def bust_ignored(self, note: str) -> Foul:
        player = self.player
        marks = {player.line: f"the player has {player.total}", self.next_line: note}
        mistake = TWO_ACES if len(player.cards) == 2 else BUST_IGNORED
        return Foul(PLAYER, mistake, marks, total=player.total)

    def stops_early(self) -> Foul:
        player, dealer, given = self.player, self.dealer, firmest(self.said, keeps_score=False)
        if player.total == 21 and given and len(dealer.cards) <= 2:
            mistake = INSTANT_21 if given[0].phrase is self.words.player_wins else BUSTS_AT_21
            return Foul(
                DEALER, mistake, {player.line: "the player has 21", given[0].line: "too soon"}
            )
        marks = {dealer.line: f"the dealer has {dealer.total}, and must draw again"}
        marks |= {each.line: "but the round ends" for each in given[:1]}
        return Foul(DEALER, DEALER_STOPS, marks, unfinished=not given, total=dealer.total)

    def require_readable_cards(self) -> None:
        """A round may look wrong only because one of its cards was shown in other words."""
        lines, cards = {each.line for each in self.draws}, {each.value.card for each in self.draws}
        for number, line in enumerate(self.game.transcript.lines[:200]):
            names = re.findall(r"\b(?:10|[2-9AJQK])[HCSD]\b", line)
            garbled = number not in lines and re.search(r"(?i)draws\W*(\d+\w*|none)\W*$", line)
            if garbled or (len(names) <= 4 and set(names) - cards):
                marks = {number: "the checker cannot read a card here"}
                raise Foul(RUNS, UNREADABLE_CARD, marks, unfinished=not self.game.run.ending)
