"""Questions about a student's own program, with their answers, from a trace of one run."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from labs.checking.traces import Moment, Trace

MOST_QUESTIONS = 3
_MOST_FACTS, _LONGEST_ANSWER = 10, 60
_TIMES = ("the first time", "the second time", "the third time")
_BY_CHANCE = re.compile(r"\b(rand\w*|choice|shuffle|sample|time\w*|input|seed|srand)\b")
_A_TEST = re.compile(r"[\s}]*(else +if|if|elif|while)\b")


class Question(NamedTuple):
    text: str
    answer: str
    file: str
    line: int


class CheckOff(NamedTuple):
    given: str  # what the student needs to know of the run
    questions: list[Question]


def check_off(trace: Trace, seed: int) -> CheckOff:
    """Each is on another line, and of another kind while the run has one."""
    moments = _within_memory(trace.moments)
    is_whole = len(moments) == len(trace.moments) and not any(it.folded for it in moments)
    seen = [*takewhile(lambda moment: not moment.folded, moments)]
    run = _Run(seen, is_whole)
    chance, chosen = random.Random(seed), dict[tuple[str, int], Question]()
    others = chance.sample([[*run.turns()], [*run.counts()], [*run.printing()]], 3)
    for kind in [[*run.values()], *others] * MOST_QUESTIONS:
        fresh = [each for each in kind if (each.file, each.line) not in chosen]
        if fresh and len(chosen) < MOST_QUESTIONS:
            question = chance.choice(fresh)
            chosen[question.file, question.line] = question
    return CheckOff(_given(trace.title, moments), [*chosen.values()])


def _within_memory(moments: Sequence[Moment]) -> Sequence[Moment]:
    """Up to as many rolls, cards and answers as a person can be told."""
    facts = 0
    for at, moment in enumerate(moments):
        if (facts := facts + len(moment.events) + len(moment.typed)) > _MOST_FACTS:
            last_known = max((i for i in range(at) if moments[i].events), default=at - 1)
            return moments[: last_known + 1]
    return moments


def _given(title: str, moments: Sequence[Moment]) -> str:
    events = [event for moment in moments for event in moment.events]
    facts = {
        "The dice are": [
            "+".join(f"{face:g}" for face in each["dice"] or [each["total"]])
            for each in events
            if each["event"] == "Roll"
        ],
        "The cards are": [each["card"] for each in events if each["event"] == "Draw"],
        "You type": [f"`{text}`" if text else "Enter" for it in moments for text in it.typed],
    }
    said = [f"{start} {', '.join(values)}." for start, values in facts.items() if values]
    return " ".join(said if title.startswith("The game") else [f"{title}.", *said])


class _Run:
    def __init__(self, moments: list[Moment], is_whole: bool) -> None:
        self._moments, self._is_whole = moments, is_whole
        self._has_files = len({moment.file for moment in moments}) > 1

    def values(self) -> Iterator[Question]:
        for at, moment, when in self._turns_of_lines():
            if _BY_CHANCE.search(moment.text) or moment.text.lstrip().startswith("def "):
                continue
            for name, value in moment.changed:
                if _takes_thought(value, moment):
                    yield self._ask(at, f"What is `{name}` after LINE{when}?", f"`{value}`")
            if _takes_thought(moment.returned, moment):
                yield self._ask(at, f"What does LINE return{when}?", f"`{moment.returned}`")

    def turns(self) -> Iterator[Question]:
        for at, moment, when in self._turns_of_lines():
            later = (each for each in self._moments[at + 1 :] if each.depth <= moment.depth)
            after = next(later, moment)
            is_beside = after.depth == moment.depth and after.line != moment.line
            if is_beside and _A_TEST.match(moment.text):
                text = f"Which line runs once the test on LINE has its answer{when}?"
                yield self._ask(at, text, f"Line {after.line}: `{after.text.strip()}`")

    def counts(self) -> Iterator[Question]:
        printing = [(at, it) for at, it in enumerate(self._moments) if it.printed.strip()]
        counts = Counter(_place(moment) for _, moment in printing)
        for at, moment in printing if self._is_whole else ():
            if (count := counts[_place(moment)]) > 1 and not self._calls_others(moment):
                yield self._ask(at, "How many times does LINE run?", str(count))

    def printing(self) -> Iterator[Question]:
        for at, moment, when in self._turns_of_lines():
            text = moment.printed.strip()
            is_plain = not ("\n" in text or moment.typed or self._calls_others(moment))
            if is_plain and _takes_thought(text, moment):
                yield self._ask(at, f"What does LINE print{when}?", f"`{text}`")

    def _turns_of_lines(self) -> Iterator[tuple[int, Moment, str]]:
        """A line that calls a function has a moment before the call and one after it."""
        turns: list[int] = []
        begun: Counter[tuple[str, int]] = Counter()
        open_at: dict[int, tuple[tuple[str, int], int]] = {}  # by depth: the line, and its turn
        for at, moment in enumerate(self._moments):
            place, is_back = _place(moment), at and self._moments[at - 1].depth > moment.depth
            if not (is_back and open_at.get(moment.depth, ("", 0))[0] == place):
                begun[place] += 1
                open_at[moment.depth] = place, begun[place]
            turns.append(open_at[moment.depth][1])
        for at, (moment, turn) in enumerate(zip(self._moments, turns, strict=True)):
            if turn <= len(_TIMES):
                is_once = self._is_whole and begun[_place(moment)] == 1
                yield at, moment, "" if is_once else f", {_TIMES[turn - 1]} that it runs"

    def _calls_others(self, moment: Moment) -> bool:
        """What such a line prints may come in several pieces."""
        pairs = zip(self._moments, self._moments[1:], strict=False)
        return any(_place(one) == _place(moment) and to.depth > one.depth for one, to in pairs)

    def _ask(self, at: int, text: str, answer: str) -> Question:
        file, line = _place(self._moments[at])
        where = f"line {line}" + f" of {file}" * self._has_files
        return Question(text.replace("LINE", where, 1), answer, file, line)


def _place(moment: Moment) -> tuple[str, int]:
    return moment.file, moment.line


def _takes_thought(answer: str, moment: Moment) -> bool:
    """It is short and whole, and cannot be read off the line."""
    is_short = 0 < len(answer) <= _LONGEST_ANSWER and "..." not in answer and answer[0] != "<"
    return is_short and answer.strip("'\"") not in moment.text
