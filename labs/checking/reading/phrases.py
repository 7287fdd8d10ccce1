"""One line of output, as events. Case, spacing, punctuation, colour and other text are free."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from labs.checking.reading.events import Draw, Event, Money, Roll
from labs.checking.reading.verdicts import read_verdicts

_LONGEST_LINE = 4000
_ESCAPES = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][A-Z0-9]|\x1b[c78]"
_SPACED_OUT = r"(?<![a-z])(?:[a-z] ){2,}[a-z](?![a-z])"
_SUIT_SIGNS = str.maketrans("♥♡♣♧♠♤♦♢", "hhccssdd", "\ufe0e\ufe0f")

_NUMBER = r"\d{1,9}(?:\.\d{1,20})?"
_ROLL = (
    rf"player\W*rolled\W*(?:an?\b\W*)?({_NUMBER})"
    rf"(?:([^\w.]+)({_NUMBER})(?:([^\w.]+)({_NUMBER}))?)?"
)
_NOT_A_SUM = r" *(?:times?|rolls?|dice|pairs?)\b|(?:, ?\d+)*\W*(?:and|plus|or) (?:an? )?\d"
_ONLY_SUPPOSED = (
    r"\b(?:(?:if|when|whenever|unless)(?: the| a)?|example|e\.g|like this|such as|rules?)\W*$"
)
_CARD = r"(10|[2-9ajqk])\W{0,3}([hcsd])"
_DRAW = (
    rf"(player|dealer)\W*draws\W*(?:(?:an?|the|another|card|\d+(?= ))\W+){{0,3}}?{_CARD}\3?"
    r"(?![a-z0-9])"
)
_AS_IS_A_WORD = (
    r"as +(?:long|many|much|need\w*|necessary|required|soon|well|usual|per|the|s?he|it)\b"
)
_HAND = (
    rf"your\W*hand\W*(?:(?:is|was|has|holds|2 cards|two cards)\W+)?{_CARD}\2?"
    rf"\W*(?:\d+\)\W*)?(?:and\b\W*)?{_CARD}\4?(?![a-z0-9])"
    rf"( *,? *(?!as [a-z]){_CARD}(?![a-z0-9]))?"
)
_MONEY = (
    r"(?<![a-z])(you\W*won|pay|you\W*owe)[^\w$]*?(-?)\$ *(-?) *(\d{1,9}(?:,\d{3})*(?:\.\d{1,20})?)"
    r"(?=( *(?:(?:a|per|each|for each|for every|/) *(?:game|round|loss|win)|to play))?)"
)


def without_colour(text: str) -> str:
    return re.sub(_ESCAPES, "", text) if "\x1b" in text else text


@lru_cache(maxsize=8192)
def read_line(line: str) -> tuple[Event, ...]:
    text = _simplified(line[:_LONGEST_LINE])
    found: list[tuple[int, Event]] = []
    if "rolled" in text:
        for start, end, roll in _rolls(text):
            found.append((start, roll))
            text = text[:start] + "." * (end - start) + text[end:]  # its digits are no tally
    if "draws" in text:
        found += _draws(text)
    if "$" in text:
        found += _money(text)
    if any(word in text for word in ("win", "lose", "push", "tie")):
        found += read_verdicts(text)
    return tuple(event for _, event in sorted(found, key=lambda pair: pair[0]))


def read_hands(lines: list[str]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each `Your hand: 10H AS`, with its line. The cards may stand on the lines below."""
    text = "\n".join(_simplified(line[:_LONGEST_LINE]) for line in lines)
    for match in re.finditer(_HAND, text):
        cards = [match[1] + match[2], match[3] + match[4]]
        if match[5]:
            cards.append(match[6] + match[7])
        yield text.count("\n", 0, match.start()), tuple(card.upper() for card in cards)


def _simplified(line: str) -> str:
    if "raws" in line:  # printed with no line break, as in "draws 9SHit or stand?"
        line = re.sub(r"(?<=[0-9AJQK][HCSD])(?=[A-Z][a-z])", " ", line)
    text = line.lower().replace("_", " ")
    if not text.isascii():
        text = text.translate(_SUIT_SIGNS)
    text = " ".join(text.replace("  ", " ~ ").split())  # a wide gap ends a spaced-out word
    if len(text) > 4 and text.count(" ") * 3 > len(text):
        text = re.sub(_SPACED_OUT, lambda letters: letters[0].replace(" ", ""), text)
    return re.sub(r"(?: ?~ ?)+", " ", text) if "~" in text else text


def _rolls(text: str) -> Iterator[tuple[int, int, Roll]]:
    for match in re.finditer(_ROLL, text):
        if _is_only_supposed(text, match.start()):
            continue
        first, second, third = (_number(match[group]) for group in (1, 3, 5))
        plus, equals = "+" in (match[2] or ""), "=" in (match[4] or "")
        if match[5] and (plus or (equals and "=" not in match[2]) or first + second == third):
            yield match.start(), match.end(), Roll(third, (first, second))
        elif not plus and not re.match(_NOT_A_SUM, text[match.end(1) :]):
            yield match.start(), match.end(1), Roll(first)


def _draws(text: str) -> Iterator[tuple[int, Event]]:
    for match in re.finditer(_DRAW, text):
        is_a_word = match[0].endswith("as") and re.match(_AS_IS_A_WORD, text[match.start(2) :])
        if not is_a_word and not _is_only_supposed(text, match.start()):
            card = (match[2] + match[3]).upper()
            yield match.start(), Draw("player" if match[1] == "player" else "dealer", card)


def _money(text: str) -> Iterator[tuple[int, Event]]:
    for match in re.finditer(_MONEY, text):
        amount = _number(match[4].replace(",", "")) * (-1 if match[2] or match[3] else 1)
        kind: Literal["won", "owed"] = "won" if match[1].endswith("won") else "owed"
        is_phrase = not match[1].endswith("owe")
        yield match.start(), Money(kind, amount, bool(match[5]), is_phrase)


def _is_only_supposed(text: str, start: int) -> bool:
    """As in a banner's "If the player rolled 7"."""
    return start > 2 and re.search(_ONLY_SUPPOSED, text[max(start - 30, 0) : start]) is not None


def _number(digits: str | None) -> float:
    number = float(digits or 0)
    return int(number) if number.is_integer() else number
