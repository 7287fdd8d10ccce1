"""Reasons to suspect each line of a program, from the way that it took. Each is from 0 to 1."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from math import sqrt

from labs.checking.diagnosis.failures import Failure
from labs.checking.diagnosis.statements import Statement, statements
from labs.checking.program import Execution, LineEvent

Place = tuple[str, int]  # a file, and the first line of a statement
Clues = dict[Place, dict[str, float]]

_MOST_DRAWS = 20  # lines that draw, of those whose surroundings are looked at
_FADING = 0.75  # of suspicion, from a line to one that gave it a value
_LOOKS = {
    "draws": r"\b(rand|randint|randrange|random|randbelow|choices?|sample|uniform|shuffle)\s*\("
    r"|_distribution\b|\.random\b",
    "seeds": r"\b(srand\w*|seed|Random|mt19937\w*|default_random_engine)\b[ \w]*[({]|\.seed\b",
    "asks": r"\b(input|getline|scanf|getchar)\s*\(|\bcin\b",
    "prints": r"\b(print|printf|puts|cout)\b",
    "has a number": r"(?<![\w.])\d",
    "orders": r"(?<![<>-])[<>](?![<>])",
    "calculates": r"[\w)\]]\s*+[-+*/%]|\w\[[-:\d]++\]",
    "divides": r"[/%]",
    "changes a list": r"\.(append|extend|insert|pop|remove|sort|reverse|push_back)\b|\]\s*+=[^=]",
    "joins tests": r"\b(and|or|in)\b|&&|\|\|",
}


class Code:
    """A program's statements, by place."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.at: dict[Place, Statement] = {}
        self._starts: dict[Place, Place] = {}  # of the statement that each line is part of
        for file, text in sources.items():
            for line, statement in statements(file, text).items():
                self.at[file, statement.line] = statement
                self._starts[file, line] = file, statement.line

    def places(self, line_events: Iterable[LineEvent]) -> list[Place]:
        return [self._starts[line_event[:2]] for line_event in line_events]


def feeders(code: Code, line_events: Sequence[LineEvent]) -> list[Place]:
    """The lines that worked out the last line's values, and the test that let it be reached."""
    places = code.places(line_events)
    strengths = _traced_back(
        code, places, _sources(code, line_events, places), [len(line_events) - 1]
    )
    latest_first = dict.fromkeys(reversed(places))
    found = [at for at in latest_first if strengths.get(at) == 1 and not code.at[at].passes_on]
    same_call = takewhile(
        lambda line_event: line_event.depth >= line_events[-1].depth, reversed(line_events)
    )
    own = code.places(
        line_event for line_event in same_call if line_event.depth == line_events[-1].depth
    )
    tests = [at for at in own[1:] if code.at[at].decides]
    return [*dict.fromkeys(found + tests[:1])]


def clues_of(
    code: Code,
    failure: Failure | None,
    failing: Sequence[Execution],
    passing: Sequence[Execution],
    numbers: Collection[str],
) -> Clues:
    """For each line that had a part in the failure. `numbers` are those that the report quotes."""
    clues: Clues = defaultdict(dict)
    executions = (
        [failure.line_events] if failure else [each.line_events for each in (*failing, *passing)]
    )
    for line_events in executions:
        for place in code.places(line_events):
            clues[place]["ran"] = 1
    lately = _ways(code, failure.line_events[failure.since :]) if failure else set()
    found = [
        _contrast(code, failing, passing, lately),
        _around_chance(code, [*clues]),
        _lasting(code),
    ]
    if failure:
        found.append(_on_the_way(code, failure))
    for name, place, strength in (each for some in found for each in some):
        if place in clues or name.startswith(("feeds", "lasts")):
            clues[place][name] = max(strength, clues[place].get(name, 0))
    read = {name for statement in code.at.values() for name in statement.reads}
    for place, own in clues.items():
        statement = code.at[place]
        own[statement.kind] = 1
        own |= {name: 1 for name, pattern in _LOOKS.items() if re.search(pattern, statement.code)}
        own["quotes a number"] = not {*re.findall(r"\b\d+", statement.code)}.isdisjoint(numbers)
        own["sets what nothing reads"] = bool(statement.writes) and not statement.writes & read
        own["is long"] = min(len(re.findall(r"\w+", statement.code)) / 12, 1)
        own["passes on"] = statement.passes_on
        own["sets"] = bool(statement.writes)
    return {place: own for place, own in clues.items() if "setup" not in own}


_Way = tuple[Place, Place | None]  # a line that ran, or a test and the line that it led to
_Found = Iterator[tuple[str, Place, float]]


def _contrast(
    code: Code, failing: Sequence[Execution], passing: Sequence[Execution], lately: Collection[_Way]
) -> _Found:
    """Lines, and ways out of a line, that failing executions take and passing ones do not."""
    bad, good = (
        Counter(way for each in some for way in _ways(code, each.line_events))
        for some in (failing, passing)
    )
    exits = Counter(place for place, onward in bad | good if onward)
    yield from (("never varies", place, 1) for place, count in exits.items() if count == 1)
    for (place, onward), count in bad.items():
        share = count / len(failing)
        others = good[place, onward] / len(passing) if passing else share
        likeness = share / sqrt(share + others)  # Ochiai's measure, which is 0.71 if all take it
        strength = max(likeness - sqrt(0.5), 0) / (1 - sqrt(0.5))
        yield "goes another way" if onward else "runs when it fails", place, strength
        if (place, onward) in lately:
            yield "differs as it fails", place, strength
        if not others:
            yield "only when it fails", place, 1
        if not onward:
            yield "runs in every failure", place, share


def _ways(code: Code, line_events: Sequence[LineEvent]) -> set[_Way]:
    ways: set[_Way] = set()
    last: dict[int, Place] = {}  # at each depth
    for line_event, place in zip(line_events, code.places(line_events), strict=True):
        last.pop(line_event.depth + 1, None)
        came_from = last.get(line_event.depth)
        if came_from and came_from != place and code.at[came_from].decides:
            ways.add((came_from, place))
        ways.add((place, None))
        last[line_event.depth] = place
    return ways


def _around_chance(code: Code, ran: Sequence[Place]) -> _Found:
    """What a random draw is made from, and what is then done with it."""
    draws = [code.at[place] for place in ran if re.search(_LOOKS["draws"], code.at[place].code)]
    for place in ran:
        statement = code.at[place]
        for draw in draws[:_MOST_DRAWS]:
            if draw is not statement and statement.writes & draw.reads:
                yield "makes what is drawn from", place, 1
            if draw is not statement and draw.function == statement.function:
                yield "is near a draw", place, _FADING ** abs(statement.line - draw.line)
                yield "alters a draw", place, bool(statement.writes & draw.writes)
                yield "uses a draw", place, bool(statement.reads & draw.writes)


def _lasting(code: Code) -> _Found:
    """Variables that are set up outside any function, and changed inside one."""
    inside, outside = (
        {name for each in code.at.values() if bool(each.function) == side for name in each.writes}
        for side in (True, False)
    )
    for place, statement in code.at.items():
        if statement.kind == "plain" and statement.writes & inside & outside:
            yield "lasts between calls", place, 1


def _on_the_way(code: Code, failure: Failure) -> _Found:
    """What happened between the last output that was right and the first that was wrong."""
    places, end = code.places(failure.line_events), len(failure.line_events) - 1
    tests = [index for index in range(failure.since, end + 1) if code.at[places[index]].decides]
    for index in range(failure.before, end + 1):
        is_late = index >= failure.since
        yield "ran since" if is_late else "ran just before", places[index], 1
        if code.at[places[index]].decides:
            yield "decided since" if is_late else "decided just before", places[index], 1
    for rank, place in enumerate(dict.fromkeys(places[index] for index in reversed(tests))):
        yield "decided last", place, 0.5**rank
    for rank, place in enumerate(dict.fromkeys(places[index] for index in tests)):
        yield "decided first", place, 0.5**rank
    for rank, place in enumerate(dict.fromkeys(places[failure.since + 1 : end])):
        yield "came next", place, 0.5**rank
    depth = failure.line_events[end].depth
    for index in range(end, failure.since - 1, -1):  # the last test of each call that is still open
        depth = min(depth, failure.line_events[index].depth)
        if failure.line_events[index].depth == depth and code.at[places[index]].decides:
            yield "led there", places[index], 1
            depth -= 1
    yield "came last", places[end], 1
    if failure.since:
        yield "printed what was right", places[failure.since], 1
    for index in failure.marked:
        yield "printed the mark", places[index], 1
    sources = _sources(code, failure.line_events, places)
    for name, starts in (("feeds the result", failure.marked or [end]), ("feeds a test", tests)):
        for place, strength in _traced_back(code, places, sources, starts).items():
            yield name, place, strength


def _sources(
    code: Code, line_events: Sequence[LineEvent], places: Sequence[Place]
) -> list[set[int | str]]:
    """For each line event, those that its values came from, or the names that none gave a value."""
    found: list[set[int | str]] = []
    scopes: dict[int, dict[str, int]] = {}  # at each depth, the last line event to set each name
    anywhere: dict[str, int] = {}
    for index, (line_event, place) in enumerate(zip(line_events, places, strict=True)):
        statement, came_from = code.at[place], line_events[index - 1].depth if index else -1
        if line_event.depth > came_from or statement.kind == "header":
            scopes[line_event.depth] = {}
        scope = scopes.setdefault(line_event.depth, {})
        sources: set[int | str] = set()
        for name in statement.reads:
            sources |= {each[name] for each in (scope, anywhere) if name in each} or {name}
        is_answered = line_event.depth < came_from and code.at[places[index - 1]].kind != "jump"
        if index and (line_event.depth > came_from or is_answered):
            sources.add(index - 1)
        found.append(sources)
        scope |= dict.fromkeys(statement.writes, index)
        if statement.kind != "header":
            anywhere |= dict.fromkeys(statement.writes, index)
    return found


def _traced_back(
    code: Code, places: Sequence[Place], sources: Sequence[set[int | str]], starts: Iterable[int]
) -> dict[Place, float]:
    """The lines whose values reach these line events: the fewer the steps, the stronger."""
    outside: dict[str, list[Place]] = defaultdict(list)  # set before a call, outside any function
    for place, statement in code.at.items():
        for name in () if statement.function else statement.writes:
            outside[name].append(place)
    strengths: dict[Place, float] = {}
    seen: set[int | str] = set()
    wave, strength = {source for start in starts for source in sources[start]}, 1.0
    while wave and strength > 0.1:
        following: set[int | str] = set()
        while wave:
            seen.add(source := wave.pop())
            reached = outside[source] if isinstance(source, str) else [places[source]]
            for place in reached:
                own = strength * (_FADING if isinstance(source, str) else 1)
                strengths[place] = max(own, strengths.get(place, 0))
            if isinstance(source, str):
                following.update(name for place in reached for name in code.at[place].reads)
            elif code.at[places[source]].passes_on:
                wave |= sources[source] - seen
            else:
                following |= sources[source]
        wave, strength = following - seen, strength * _FADING
    return strengths
