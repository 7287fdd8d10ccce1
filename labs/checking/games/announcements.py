"""Telling a result, such as "You win", from a banner that recites the rules or a running score."""

import re
from collections.abc import Iterator, Sequence

from labs.checking.games.phrases import (
    DENIED,
    NOT_SAID,
    Firmness,
    Mention,
    Phrase,
    pattern_of,
    words_of,
)
from labs.checking.games.transcript import Event
from labs.checking.mistakes import Mistake

_CLAUSE_END = r"(?<=[.!?])(?!\d)|[,;](?! *(?:if|when|unless|or)\b)"
_LEADER_DOTS = r"^ *\.{2,}(?= *\d)"  # House wins........2
_DENIED_AFTER = r"\W*(?:nothing\b|no money\b|\$ ?0(?:\.00)?(?![.\d])|your \w+ back\b)"
_PUSH_A_KEY = r"[ '\"\[(<]+(?:enter|return|any|a key|the|your|[hsyn])\b"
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


class Announcement(Phrase):
    """A phrase with no numbers, whose words are common in other sentences too.

    `also` are other ways to say it. So are `casual` ones, unless the games go better without them.
    A line that gives two different results alike, as "win" and "lose", only recites the rules.
    """

    is_everyday = True

    def __init__(
        self,
        text: str,
        unreadable: Mistake = NOT_SAID,
        *,
        also: Sequence[str] = (),
        casual: Sequence[str] = (),
        is_result: bool = True,
    ) -> None:
        super().__init__(text, unreadable)
        self.is_result, self.casual, self.other_wordings = is_result, casual, [*also, *casual]
        self._words = {each: words_of(each) for each in (text, *also, *casual)}

    def find(self, text: str) -> Iterator[Mention]:
        for wording, words in self._words.items():
            if all(word in text for word in words):  # which spares compiling most patterns
                for match in re.finditer(pattern_of(wording), text):
                    if (firmness := self._firmness(wording, match)) is not None:
                        # A sentence with a line to itself is never small talk.
                        is_alone = not match.start() and re.fullmatch("[.!]+", text[match.end() :])
                        form = "casual" if wording in self.casual and not is_alone else ""
                        yield Mention(self, *match.span(), (), firmness, form)

    def _firmness(self, wording: str, match: re.Match[str]) -> Firmness | None:
        """None if the sentence denies it, or means something else by the word."""
        text, said = match.string, match[0]
        if said == text.strip(" !.") and "." not in said and "!" not in said:
            return Firmness.PLAIN
        before = re.split(r"[.!?](?!\d)", text[: match.start()])[-1]
        after = re.split(_CLAUSE_END, re.sub(_LEADER_DOTS, ":", text[match.end() :]))[0]
        if not self.is_result:
            return _firmness(before, "")
        if re.search(DENIED, before) or re.match(_DENIED_AFTER, after) or _is_a_verb(match, after):
            return None
        is_broken = re.search(r"[.!?]", said) and not re.search(r"\w.*[.!?].*\w", wording)
        firmness = Firmness.CONDITIONAL if is_broken else _firmness(before, after)
        # The past tense is common in remarks, so it is plain only on a line of its own.
        is_past = wording in self.casual and said.endswith(("won", "lost"))
        if is_past and re.search(r"\w", text.replace(said, "", 1)):
            is_money = re.match(r"\W*(\$|\d)", after)
            return max(firmness, Firmness.TALLY if is_money else Firmness.STATED)
        return firmness


def _is_a_verb(match: re.Match[str], after: str) -> bool:
    """As in "Push Enter" or "Draw a card", where neither is a tie."""
    if match[0] == "draw":
        opens = re.search(r"^\W*$|\ba $", match.string[: match.start()])
        return not (opens and re.match(r"[^\w?]*$|[.!,:]", match.string[match.end() :]))
    return match[0] == "push" and bool(re.match(_PUSH_A_KEY, after))


def _firmness(before: str, after: str) -> Firmness:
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


def firmest(said: Sequence[Event], *, keeps_score: bool = True) -> list[Event]:
    """Of the results that were mentioned where one is due, those that count as given.

    Where no score is kept, "Dealer wins with 20" counts as much as a plain "You win".
    """
    floor = Firmness.PLAIN if keeps_score else Firmness.STATED
    best = max(min((each.firmness for each in said), default=floor), floor)
    given = [each for each in said if each.firmness <= best]
    if best is Firmness.CONDITIONAL:
        given = [each for each in given if each.line == given[0].line]
    return given if best <= Firmness.STATED or len({each.phrase for each in given}) == 1 else []
