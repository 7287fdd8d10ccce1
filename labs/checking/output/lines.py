"""A program's output as lines, with its prompts told apart from the rest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from labs.checking.games.transcript import screen_lines

WORD = r"[^\W\d_]+"
_ASKING = re.compile(r"(?:[:?>=$)\]]|\.\.\.)\s*$")

Pieces = Sequence[str]  # one run's output, cut at each question


class Printed(NamedTuple):
    """A line that is not blank, without the spaces at its end."""

    text: str
    row: int  # among a transcript's lines
    is_prompt: bool = False
    is_early: bool = False  # it comes before the first question
    asks_next: bool = False  # a prompt comes straight after it
    blanks_above: int | None = None  # back to the line before, unless a question came between


def words_in(text: str) -> list[str]:
    return re.findall(WORD, folded(text))


def words_and_digits(text: str) -> list[str]:
    return re.findall(rf"{WORD}|\d+", folded(text))


def folded(text: str) -> str:
    """In small letters, each of which a pattern that ignores case takes for the original."""
    return text.replace("\u0130", "i").lower()


def lines_of(outputs: Sequence[Pieces]) -> list[list[Printed]]:
    """For all of one program's cases, since only they show which lines it asks with."""
    screens = [[screen_lines(piece) for piece in pieces] for pieces in outputs]
    prompts = _prompts([screen for screen in screens if screen[1:]])
    return [list(_lines(screen, prompts)) for screen in screens]


def _prompts(screens: list[list[list[str]]]) -> set[str]:
    """What most cases print just before the same question, and what several ask with."""
    said: list[list[str]] = []
    for screen in screens:
        for number, piece in enumerate(screen[:-1]):
            said += [[]] * (number == len(said))
            said[number].append(_shape(piece[_last_said(piece)]))
    usual = {each[0] for each in said if 2 * len(each) >= len(screens) and len({*each}) == 1}
    counts = Counter(text for each in said for text in each)
    asking = {text for text in counts if counts[text] > 1 and text.endswith((":", "?"))}
    return usual | asking


def _lines(screen: list[list[str]], prompts: set[str]) -> Iterator[Printed]:
    row, begun = 0, ""
    for number, piece in enumerate(screen):
        asks, last = number + 1 < len(screen), _last_said(piece)
        is_open = last == len(piece) - 1  # the answer is typed on the same line
        is_prompt = _shape(piece[last]) in prompts or (
            is_open and bool(_ASKING.search(piece[last]) or words_in(piece[last])[1:])
        )
        piece, begun = [begun + piece[0], *piece[1:]], ""
        if asks and is_open and not is_prompt:  # as in a loop that prints each item as it reads it
            begun, piece[-1] = piece[-1], ""
        shown = [at for at, text in enumerate(piece) if text.strip()]
        for above, at in pairwise([None, *shown]):
            assert at is not None
            blanks = None if above is None else at - above - 1
            asks_next = asks and is_prompt and at in shown[-2:]
            flags = asks and is_prompt and at == last, asks and number == 0, asks_next
            yield Printed(piece[at].rstrip(), row + at, *flags, blanks)
        row += len(piece)


def _last_said(piece: list[str]) -> int:
    return next((at for at in reversed(range(len(piece))) if piece[at].strip()), 0)


def _shape(line: str) -> str:
    """`Mark 1:` and `Mark 2:` are one prompt."""
    return re.sub(r"\d+", "#", line.strip()) if _ASKING.search(line) else line.strip()
