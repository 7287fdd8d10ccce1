"""One run, as the lines that a player would have seen and the events on them."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from labs.checking.games.firmness import Firmness
from labs.checking.games.phrases import QUESTION, Phrase, Reader
from labs.checking.mistakes import Line
from labs.checking.program import Run

_EXCERPT_LINES = 16
_EXCERPT_WIDTH = 160
_ESCAPES = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][A-Z0-9]|\x1b[c78]"
_MOST_NEEDED = 40  # lines that a foul depends on
_PLAIN = Firmness.PLAIN
_new = tuple.__new__  # twice as quick as a NamedTuple's own


def without_colour(text: str) -> str:
    return re.sub(_ESCAPES, "", text) if "\x1b" in text else text


def screen_lines(output: str) -> list[str]:
    lines = without_colour(output).split("\n")
    if "\r" in output:  # what follows it is written over the line
        return [line.rstrip("\r").rpartition("\r")[2] for line in lines]
    return lines


class Question(NamedTuple):
    answer: str | None  # None when there was no answer left to give


class Event(NamedTuple):
    """A phrase that the program printed, or a `QUESTION`."""

    line: int
    phrase: Phrase
    value: Any
    firmness: Firmness = Firmness.PLAIN
    form: str = ""  # as in a `Mention`


class Beat(NamedTuple):
    line: int
    event: Any


class Transcript:
    is_faulty = False  # a referee has found a foul in it
    is_asked_for = False  # it is the game that `labs run` is replaying
    mistakes: Collection[str] = ()  # the names of its fouls, and of its departures from the handout
    shows: object = None  # the departure that it is the example of

    def __init__(self, run: Run, reader: Reader) -> None:
        self.run = run
        self.lines: list[str] = []
        self.events: list[Event] = []
        self.prompts: dict[int, str] = {}  # by line: all that was printed since the last question
        lines, events, read_line = self.lines, self.events, reader.read_line
        plan, pieces, answered = run.plan, run.pieces, 0
        if run.ending and run.ending.kind == "output":  # the limit may have cut a line in two
            pieces = [*pieces[:-1], pieces[-1][: pieces[-1].rfind("\n") + 1] or pieces[-1]]
        for asked, piece in enumerate(pieces, 1):
            shown = screen_lines(piece)
            for number, line in enumerate(shown, len(lines)):
                for phrase, _, _, value, firmness, form in read_line(line) if line else ():
                    events.append(_new(Event, (number, phrase, value, firmness, form)))
            lines += shown
            if asked == len(pieces):
                break
            self.prompts[len(lines) - 1] = piece
            if (answer := plan.extra_answer_for(piece) if plan.extra_answers else None) is None:
                typed = ("",) if plan.answers is None else plan.answers[answered : answered + 1]
                answer, answered = typed[0] if typed else None, answered + 1
                question = _new(Question, (answer,))
                events.append(_new(Event, (len(lines) - 1, QUESTION, question, _PLAIN, "")))
            lines[-1] += answer or ""
        if not lines[-1]:
            lines.pop()

    @property
    def is_blank(self) -> bool:
        return not any(line.strip() for line in self.lines)

    def beats(self, *kinds: type) -> list[Beat]:
        """The events whose values are of these kinds, such as `Question`."""
        return [
            Beat(each.line, each.value) for each in self.events if isinstance(each.value, kinds)
        ]

    def find(self, pattern: str, start: int = 0, stop: int | None = None) -> int | None:
        """The first line in this range that matches, in any letter case."""
        for number, line in enumerate(self.lines[start:stop], start):
            if re.search(pattern, line[:_EXCERPT_WIDTH], re.IGNORECASE):
                return number
        return None

    def matches(self, pattern: str) -> list[tuple[int, re.Match[str]]]:
        """Every match in any letter case, with its line: for a phrase that only one step has."""
        return [
            (number, match)
            for number, line in enumerate(self.lines)
            for match in re.finditer(pattern, line, re.IGNORECASE)
        ]

    def annotated(self, marks: Mapping[int, str]) -> tuple[Line, ...]:
        return tuple(Line(text, marks.get(number, "")) for number, text in enumerate(self.lines))

    def excerpt(self, marks: Mapping[int, str], needed: Collection[int] = ()) -> tuple[Line, ...]:
        """The marked lines, those that are `needed` to follow them, and as much more as fits."""
        shown = [n for n, text in enumerate(self.lines) if text.strip() or n in marks]
        keep = set(shown[:_EXCERPT_LINES])
        if marks and len(shown) > _EXCERPT_LINES:
            eventful = {each.line for each in self.events}
            leading = [n for n in shown if n <= max(marks)]
            if len(leading) > _EXCERPT_LINES:
                leading = [n for n in leading if n in eventful]
            following = [n for n in shown if n > max(marks)]
            keep = {*leading[:2], *leading[3 - _EXCERPT_LINES :], *marks, *following[:1]}
            keep.update(sorted(needed)[-_MOST_NEEDED:])
        excerpt: list[Line] = []
        for number in shown:
            if number in keep:
                excerpt.append(Line(self.lines[number][:_EXCERPT_WIDTH], marks.get(number, "")))
            elif not excerpt or excerpt[-1] != Line("..."):
                excerpt.append(Line("..."))
        return tuple(excerpt)
