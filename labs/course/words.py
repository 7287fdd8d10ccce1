"""The course's phrases, as the engine looks for them, and the values that they are read as."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from labs.checking.games.announcements import Announcement
from labs.checking.games.firmness import Firmness
from labs.checking.games.phrases import Mention, Phrase, Reader, pattern_of, words_of
from labs.checking.games.throws import Throw, summed, thrown
from labs.checking.mistakes import Mistake
from labs.course.phrases import Phrases, Side

UNREADABLE_ROLL = Mistake(
    "unreadable-roll",
    "A roll is not printed in the words asked for",
    "The checker looks for each roll in these words, with your own numbers:\n\n{roll}\n\n"
    "Capitals, spacing and other text around it are up to you.",
    brief="Print each roll as `{roll}`.",
    points_at="words",
)
UNREADABLE_VERDICT = Mistake(
    "unreadable-verdict",
    "The result is not printed in the words asked for",
    "The checker looks for the result in these words:\n\n{player_wins}\n{house_wins}\n\n"
    "Capitals, punctuation and other text around them are up to you.",
    brief="Announce the result as `{player_wins}` or `{house_wins}`.",
    points_at="words",
)
UNREADABLE_HAND = Mistake(
    "unreadable-hand",
    "The hand is not printed in the words asked for",
    "The checker looks for these words, followed by the names of two cards:\n\n{hand}",
    brief="Print the hand as `{hand}`.",
    points_at="words",
)
UNREADABLE_CARD = Mistake(
    "unreadable-card",
    "A card is not announced in the words asked for",
    "Each card needs these words before it, so print one card on each line, named as in step "
    "6:\n\n{player_draws}\n{dealer_draws}",
    brief="Announce each card as `{player_draws}` or `{dealer_draws}`.",
    points_at="words",
)

# What may be said in place of a stock phrase: always, and then unless it proves to be small talk.
OTHER_WORDINGS = {
    "player_wins": (["You win"], ["You won"]),
    "house_wins": (["Dealer wins", "You lose", "Player loses"], ["Casino wins", "You lost"]),
    "push": (["Tie", "Tied"], ["Draw"]),
    "no_winner": (["No Winner"], []),
}

_NUMBER = r"\d{1,9}(?:\.\d{1,20})?"
_AFTER_ROLL_WORDS = (
    rf"\W*(?:an?\b\W*)?({_NUMBER})(?:([^\w.]+)({_NUMBER})(?:([^\w.]+)({_NUMBER}))?)?"
)
_NOT_A_SUM = r" *(?:times?|rolls?|dice|pairs?)\b|(?:, ?\d+)*\W*(?:and|plus|or) (?:an? )?\d"
_ONLY_SUPPOSED = (
    r"\b(?:(?:if|when|whenever|unless)(?: the| a)?|example|e\.g|like this|such as|rules?)\W*$"
)
_AS_IS_A_WORD = (
    r"as +(?:long|many|much|need\w*|necessary|required|soon|well|usual|per|the|s?he|it)\b"
)
_AMOUNT = r"(?P<amount>\d{1,9}(?:,\d{3})*(?:\.\d{1,20})?)"
_DOLLARS = rf"[^\w$]*?(?P<minus>-?)\$ *(?P<less>-?) *{_AMOUNT}"
_RATE = r"(?=(?P<rate> *(?:(?:a|per|each|for each|for every|/) *(?:game|round|loss|win)|to play))?)"


def _card(name: str) -> str:
    """A card's name, whose suit may be shown twice: once as a letter, and once as a sign."""
    return rf"(?P<{name}_rank>10|[2-9ajqk])\W{{0,3}}(?P<{name}_suit>[hcsd])(?P={name}_suit)?"


_END = "(?![a-z0-9])"
_BLANKS = {
    **{name: rf"(?:an?\b\W*)?(?P<{name}>{_NUMBER})" for name in ("die1", "die2", "total")},
    **{name: _card(name) + _END for name in ("card", "card1", "card2")},
    "amount": rf"(?P<minus>-?)[^\w\s-]? *(?P<less>-?) *{_AMOUNT}",
}
_DRAWS = rf"\W*draws\W*(?:(?:an?|the|another|card|\d+(?= ))\W+){{0,3}}?{_card('card')}{_END}"
_STOCK = {
    "player_draws": f"player{_DRAWS}",
    "dealer_draws": f"dealer{_DRAWS}",
    "won": rf"(?<![a-z])you\W*won{_DOLLARS}",
    "owed": rf"(?<![a-z])(?:pay|(?P<other_words>you\W*owe)){_DOLLARS}",
    "hand": (
        rf"your\W*hand\W*(?:(?:is|was|has|holds|2 cards|two cards)\W+)?{_card('card1')}"
        rf"\W*(?:\d+\)\W*)?(?:and\b\W*)?{_card('card2')}{_END}"
    ),
}
_ANY_CARD = r"(?<![a-z0-9])(?:10|[2-9ajqk])[hcsd](?![a-z0-9])"


class Roll(NamedTuple):
    total: float
    dice: tuple[float, float] | None = None  # None when only the sum is shown

    @property
    def throw(self) -> Throw:
        """As a `DiceAudit` takes it."""
        return thrown(self.dice, 6) if self.dice else summed(self.total, 2, 6)


class Draw(NamedTuple):
    who: Literal["player", "dealer"]
    card: str


class Hand(NamedTuple):
    cards: tuple[str, ...]  # none, if the line has only the words before them


class Money(NamedTuple):
    kind: Literal["won", "owed"]
    amount: float
    is_rate: bool  # "You pay $5 a game"
    is_phrase: bool = True  # "You owe $5" claims an amount, but not in the words asked for


class _CoursePhrase(Phrase):
    def __init__(self, phrases: Phrases, key: str, unreadable: Mistake, sign: str) -> None:
        """`sign` is in every line that says the stock phrase. Testing for it spares a pattern."""
        self.own, self.key, self.is_stock = getattr(phrases, key), key, phrases.is_stock(key)
        super().__init__(self.own, unreadable)
        self.sign = sign if self.is_stock else next(w for w in words_of(self.own) if w[0] != "{")

    @cached_property
    def pattern(self) -> str:
        return _STOCK[self.key] if self.is_stock else pattern_of(self.own, _BLANKS)


class _RollPhrase(_CoursePhrase):
    token = r"(?<![$\d])\d{1,9}"

    def __init__(self, phrases: Phrases) -> None:
        super().__init__(phrases, "roll", UNREADABLE_ROLL, "rolled")
        self.sizes, self.shows_dice = (3, 2, 1), phrases.shows_dice

    def find(self, text: str) -> Iterator[Mention]:
        if self.sign not in text:
            return
        whole, opening = self._patterns
        for match in re.finditer(whole, text) if whole else ():
            if not _is_only_supposed(text, match.start()):
                dice = (_number(match["die1"]), _number(match["die2"])) if self.shows_dice else None
                yield Mention(self, *match.span(), Roll(_number(match["total"]), dice))
        for match in re.finditer(opening + _AFTER_ROLL_WORDS, text) if opening else ():
            if _is_only_supposed(text, match.start()):
                continue
            form = "you" if self.is_stock and match[0][0] == "y" else ""
            first, second, third = (_number(match[group]) for group in (1, 3, 5))
            plus, equals = "+" in (match[2] or ""), "=" in (match[4] or "")
            if match[5] and (plus or (equals and "=" not in match[2]) or first + second == third):
                yield Mention(self, *match.span(), Roll(third, (first, second)), form=form)
            elif not plus and not re.match(_NOT_A_SUM, text[match.end(1) :]):
                yield Mention(self, match.start(), match.end(1), Roll(first), form=f"{form} sum")

    @cached_property
    def _patterns(self) -> tuple[str, str]:
        """The whole phrase, and its opening words, which will do with the numbers in any form."""
        if self.is_stock:
            return "", r"(?:player|(?<![a-z])you)\W*rolled"
        words = words_of(self.own)
        lead = " ".join(takewhile(lambda word: word[0] != "{", words))
        ends_in_sum = words[-1] == "{total}"
        opening = pattern_of(lead) if lead and (self.shows_dice or ends_in_sum) else ""
        return self.pattern if self.shows_dice or not ends_in_sum else "", opening

    def value_of(self, tokens: Sequence[str]) -> Roll:
        match [*map(int, tokens)]:
            case [total, first, second] if total == first + second != 0:
                return Roll(total, (first, second))
            case [first, second, *total]:
                return Roll(total[0] if total else first + second, (first, second))
        return Roll(int(tokens[0]))

    def are_likely(self, values: Sequence[Roll]) -> bool:
        """Loosely, since a game's lines may each show only some of the sums."""
        sums = [roll.total for roll in values if roll.throw.total == roll.total != 0]
        is_varied = len(sums) >= 0.9 * len(values) and len(set(sums)) >= 4
        return is_varied and abs(sum(sums) / len(sums) - 7) < 1.4


class _DrawPhrase(_CoursePhrase):
    token = _ANY_CARD

    def __init__(self, phrases: Phrases, who: Literal["player", "dealer"]) -> None:
        super().__init__(phrases, f"{who}_draws", UNREADABLE_CARD, "draws")
        self.who = who

    def find(self, text: str) -> Iterator[Mention]:
        for match in re.finditer(self.pattern, text) if self.sign in text else ():
            is_a_word = re.match(_AS_IS_A_WORD, text[match.start("card_rank") :])
            if not is_a_word and not _is_only_supposed(text, match.start()):
                yield Mention(self, *match.span(), Draw(self.who, _card_in(match, "card")))

    def value_of(self, tokens: Sequence[str]) -> Draw:
        return Draw(self.who, tokens[0].upper())

    def are_likely(self, values: Sequence[Any]) -> bool:
        return len(set(values)) > 2


class _HandPhrase(_CoursePhrase):
    token = _ANY_CARD

    def find(self, text: str) -> Iterator[Mention]:
        if self.sign not in text:
            return
        matches = [*self._with_one_more.finditer(text)]
        for match in matches:
            names = [name for name in ("card1", "card2", "card3") if match[f"{name}_rank"]]
            yield Mention(self, *match.span(), Hand(tuple([_card_in(match, n) for n in names])))
        if not matches:  # the cards may stand on the lines below
            yield Mention(self, len(text), len(text), Hand(()), Firmness.CONDITIONAL)

    @cached_property
    def _with_one_more(self) -> re.Pattern[str]:
        return re.compile(rf"{self.pattern}(?: *,? *(?!as [a-z]){_card('card3')}{_END})?")

    def value_of(self, tokens: Sequence[str]) -> Hand:
        return Hand(tuple(each.upper() for each in tokens))


class _MoneyPhrase(_CoursePhrase):
    def find(self, text: str) -> Iterator[Mention]:
        for match in re.finditer(self.pattern + _RATE, text) if self.sign in text else ():
            sign = -1 if match["minus"] or match["less"] else 1
            amount = sign * _number(match["amount"].replace(",", ""))
            is_phrase = not match.groupdict().get("other_words")
            kind: Literal["won", "owed"] = "won" if self.key == "won" else "owed"
            yield Mention(self, *match.span(), Money(kind, amount, bool(match["rate"]), is_phrase))


class Words:
    """One `Phrase` for each of the course's, under its key. Get it as `course.words`."""

    def __init__(self, phrases: Phrases) -> None:
        def announcement(key: str) -> Announcement:
            taken = [*map(words_of, phrases)]  # the course may mean something else by one
            also, casual = (
                [each for each in wordings if phrases.is_stock(key) and words_of(each) not in taken]
                for wordings in OTHER_WORDINGS[key]
            )
            text, is_result = getattr(phrases, key), key != "no_winner"
            return Announcement(
                text, UNREADABLE_VERDICT, also=also, casual=casual, is_result=is_result
            )

        self.roll: Phrase = _RollPhrase(phrases)
        self.player_wins, self.house_wins, self.push, self.no_winner = map(
            announcement, OTHER_WORDINGS
        )
        self.won: Phrase = _MoneyPhrase(phrases, "won", UNREADABLE_VERDICT, "$")
        self.owed: Phrase = _MoneyPhrase(phrases, "owed", UNREADABLE_VERDICT, "$")
        self.hand: Phrase = _HandPhrase(phrases, "hand", UNREADABLE_HAND, "hand")
        self.player_draws: Phrase = _DrawPhrase(phrases, "player")
        self.dealer_draws: Phrase = _DrawPhrase(phrases, "dealer")
        self.reader = Reader([getattr(self, key) for key in phrases._fields])
        self.verdicts: dict[Side, Phrase] = {
            "player": self.player_wins,
            "house": self.house_wins,
            "push": self.push,
        }
        self.sides = {phrase: side for side, phrase in self.verdicts.items()}


words_for = cache(Words)


def _card_in(match: re.Match[str], name: str) -> str:
    return (match[f"{name}_rank"] + match[f"{name}_suit"]).upper()


def _is_only_supposed(text: str, start: int) -> bool:
    """As in a banner's "If the player rolled 7"."""
    return start > 2 and re.search(_ONLY_SUPPOSED, text[max(start - 30, 0) : start]) is not None


def _number(digits: str | None) -> float:
    number = float(digits or 0)
    return int(number) if number.is_integer() else number
