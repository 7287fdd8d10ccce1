"""A result that may be said in several ways, and which of its mentions count."""

import re
from collections.abc import Iterator, Sequence

from labs.checking.games.firmness import Firmness, firmness_between, sentence_around
from labs.checking.games.phrases import DENIED, NOT_SAID, Mention, Phrase, pattern_of, words_of
from labs.checking.games.transcript import Event
from labs.checking.mistakes import Mistake

_DENIED_AFTER = r"\W*(?:nothing\b|no money\b|\$ ?0(?:\.00)?(?![.\d])|your \w+ back\b)"
_PUSH_A_KEY = r"[ '\"\[(<]+(?:enter|return|any|a key|the|your|[hsyn])\b"


class Announcement(Phrase):
    """A phrase with no numbers, that may be said in several ways.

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
        before, after = sentence_around(match)
        if not self.is_result:
            return firmness_between(before, "")
        if re.search(DENIED, before) or re.match(_DENIED_AFTER, after) or _is_a_verb(match, after):
            return None
        is_broken = re.search(r"[.!?]", said) and not re.search(r"\w.*[.!?].*\w", wording)
        firmness = Firmness.CONDITIONAL if is_broken else firmness_between(before, after)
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
