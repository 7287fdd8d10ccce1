"""Which lines had a part in a failure: its dynamic slice, nearest to the wrong result first."""

import re
from collections import deque
from collections.abc import Collection, Sequence

from labs.checking.diagnosis.code import Code
from labs.checking.diagnosis.failures import Failure
from labs.checking.diagnosis.statements import Statement
from labs.checking.mistakes import Aim
from labs.checking.program import LineEvent

_WRITES_A_FILE = r"\b(f?open\s*\([^,]*,|write\w*\(|ofstream\b|fprintf\b|fputs\b|file=)"
_RECENT = 50  # line events
_FAR = 99  # steps, for a line that only ran


def suspects(code: Code, failure: Failure, aim: Aim, trusted: Collection[str]) -> list[Statement]:
    """Every statement that ran. Those in `trusted` functions, which passed a check, come last."""
    ran = code.ran(failure.line_events)
    steps: dict[Statement, tuple[int, int]] = {}
    distances = _distances(failure, ran, aim)
    for index, statement in enumerate(ran):
        if statement:
            own = distances.get(index, _FAR), -index
            steps[statement] = min(own, steps.get(statement, own))
    aimed_at = of_the_kind(aim, code, trusted)

    def rank(each: Statement) -> tuple[bool, bool, tuple[int, int]]:
        is_trusted = bool(each.function and each.function.name in trusted)
        return each not in aimed_at, is_trusted, steps[each]

    return sorted((each for each in steps if each.kind != "other"), key=rank)


def of_the_kind(aim: Aim, code: Code, functions: Collection[str]) -> list[Statement]:
    """Those that do what a mistake is about, for the aims that say so much."""
    if aim == "memory":
        inside, outside = (
            {name for each in code.all if bool(each.function) == side for name in each.writes}
            for side in (True, False)
        )
        lasting = [e for e in code.all if not e.function and {*e.writes} & inside & outside]
        return [each for each in code.functions if re.search(r"=\s*[\[{]", each.code)] + lasting
    if aim == "calls":
        return [each for each in code.all if not {*each.reads}.isdisjoint(functions)]
    if aim == "files":
        return [each for each in code.all if re.search(_WRITES_A_FILE, each.code)]
    return [e for e in code.all if (aim == "draws" and e.draws) or (aim == "seeds" and e.seeds)]


def _distances(failure: Failure, ran: Sequence[Statement | None], aim: Aim) -> dict[int, int]:
    """From the wrong result back to each line event that it depends on."""
    events, end = failure.line_events, len(ran) - 1
    sources, distances = _sources(events, ran), {}
    depth = min(each.depth for each in events[failure.since :])
    for at in range(failure.since, end + 1):
        statement, is_deeper = ran[at], events[at].depth > depth
        if statement and statement.decides:  # it leaves no value behind, but it chose the way
            is_last = not any(each and each.decides for each in ran[at + 1 : at + _RECENT])
            is_near = aim != "values" and (failure.since or is_last)
            distances[at] = (1 if is_near else 3) + is_deeper
        elif statement and statement.writes and failure.since and not is_deeper:
            distances[at] = 3  # it may set the wrong variable, and so feed nothing
    if failure.is_lacking or (distances and aim in ("tests", "stopping")):
        distances.setdefault(end, 2 if failure.is_lacking else _FAR)  # what it printed is right
    else:
        distances |= dict.fromkeys(failure.marked or [end], 0)
    waiting = deque(sorted(distances, key=distances.__getitem__))
    while waiting:
        at = waiting.popleft()
        for source in sources[at]:
            if distances[at] + 1 < distances.get(source, _FAR):
                distances[source] = distances[at] + 1
                waiting.append(source)
    return distances


def _sources(line_events: Sequence[LineEvent], ran: Sequence[Statement | None]) -> list[set[int]]:
    """For each line event, those that gave it its values, and the test that let it run."""
    found: list[set[int]] = []
    scopes: dict[int, dict[str, int]] = {}  # at each depth, the last line event to set each name
    anywhere: dict[str, int] = {}
    latest: dict[Statement | None, int] = {}
    for index, (line_event, statement) in enumerate(zip(line_events, ran, strict=True)):
        came_from = line_events[index - 1].depth if index else -1
        if line_event.depth > came_from:
            scopes[line_event.depth] = {}
        scope = scopes.setdefault(line_event.depth, {})
        sources = {index - 1} if index and line_event.depth != came_from else set()
        if statement:
            known = (scope.get(name, anywhere.get(name)) for name in statement.reads)
            sources |= {each for each in (*known, latest.get(statement.parent)) if each is not None}
            scope |= dict.fromkeys(statement.writes, index)
            if statement.kind != "def":
                anywhere |= dict.fromkeys(statement.writes, index)
            latest[statement] = index
        found.append(sources)
    return found
