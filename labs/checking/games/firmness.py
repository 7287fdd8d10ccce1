"""Telling a result, such as "You win", from a reminder of the rules or a running score."""

import re
from enum import IntEnum

_CLAUSE_END = r"(?<=[.!?])(?!\d)|[,;](?! *(?:if|when|unless|or)\b)"
_LEADER_DOTS = r"^ *\.{2,}(?= *\d)"  # House wins........2
_CONDITION = (
    r"\b(?:if|when|whenever|unless|until|or|otherwise|else|means|whether|per|each|a game"
    r"|will|would|can|could|may|should|hope|before|maybe|remember|tomorrow|next time"
    r"|long run|most of|usually)\b|\?$"
)
_COUNT_AFTER = r"[^$\d,;]*?(?<!with )(?<!on )(?<!by )(?<!\$ )\b\d+\b(?! ?(?:to|vs|-|dollars|over))"
_TALLY_MARKS = r":[ *|#]*"
_COUNT_BEFORE = r"\b\d+ *$|\b(?:score|tally|record|overall)\b"
_DETAIL = (
    r"\d|[=>:]|\b(?:and|roll|again|need|\w*point|match|on|with|by|for"
    r"|first|seven|eleven)\b"
)


class Firmness(IntEnum):
    """How surely a line that holds a phrase's words is saying that phrase."""

    PLAIN = 0  # Player Wins!
    STATED = 1  # Dealer busts with 23 and you win
    TALLY = 2  # Player wins: 3
    CONDITIONAL = 3  # If you roll 7 or 11, you win
    NO_NUMBER = 4  # Fee: $None


def sentence_around(match: re.Match[str]) -> tuple[str, str]:
    """What its sentence has before the phrase, and its clause after."""
    before = re.split(r"[.!?](?!\d)", match.string[: match.start()])[-1]
    return before, re.split(_CLAUSE_END, re.sub(_LEADER_DOTS, ":", match.string[match.end() :]))[0]


def firmness_between(before: str, after: str) -> Firmness:
    rest = f"{before} {after}".strip(" !.")
    if not rest:
        return Firmness.PLAIN
    if re.search(_CONDITION, rest):
        return Firmness.CONDITIONAL
    if (
        re.fullmatch(_TALLY_MARKS, after)
        or re.match(_COUNT_AFTER, after)
        or re.search(_COUNT_BEFORE, before)
    ):
        return Firmness.TALLY
    has_words = re.search(r"\w", rest)  # a frame of = signs is no detail
    return Firmness.STATED if has_words and re.search(_DETAIL, rest) else Firmness.PLAIN
