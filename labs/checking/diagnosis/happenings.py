"""What one line did in a failing game or case, in a few words: `False here: x is 5`."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from labs.checking.diagnosis.code import Code
from labs.checking.diagnosis.failures import Failure
from labs.checking.diagnosis.statements import Statement
from labs.checking.games.transcript import without_colour

_MOST_NAMED = 3  # variables
_LONGEST = 24  # characters of one value


class Happenings:
    """A visit is the index of the line event at which a statement began."""

    def __init__(self, code: Code, failure: Failure) -> None:
        """A statement may end only after the failure, so what came later is looked at too."""
        self.line_events, self.is_cut = [*failure.line_events, *failure.later], failure.is_cut
        self._ran = code.ran(self.line_events)
        self.ran = self._ran[: len(failure.line_events)]

    def visit(self, statement: Statement, up_to: int | None = None) -> int | None:
        """Its last, or its last that began no later than that line event."""
        ends = (at for at, each in enumerate(self.ran[: up_to and up_to + 1]) if each is statement)
        if (start := max(ends, default=None)) is None:
            return None
        depth = self.line_events[start].depth
        for at in range(start - 1, -1, -1):  # it may have called functions, or have several lines
            if self.line_events[at].depth <= depth:
                if self.ran[at] is not statement or self.line_events[at].depth < depth:
                    break
                start = at
        return start

    def values(self, visit: int | None) -> dict[str, str]:
        """The variables as they were just before it. C shows none."""
        scopes: dict[int, dict[str, str]] = {}
        for at, line_event in enumerate(self.line_events[: 0 if visit is None else visit + 1]):
            if at and line_event.depth > self.line_events[at - 1].depth:
                scopes[line_event.depth] = {}
            if at == visit:
                is_a_call = (statement := self._ran[at]) and statement.kind == "def"
                own = dict(line_event.changed) if is_a_call else scopes.get(line_event.depth, {})
                return self._globals(at) | own
            scopes.setdefault(line_event.depth, {}).update(line_event.changed)
        return {}

    def note(self, statement: Statement, visit: int | None) -> str:
        if visit is None:
            return "look here"
        own = self._own(statement, visit)
        after = next((self._ran[at] for at in self._same_call(visit) if at > own[-1]), None)
        events, before = [self.line_events[at] for at in own], self.values(visit)
        named = _listed(statement.writes if statement.kind == "def" else statement.reads, before)
        printed = without_colour("".join(each.printed for each in events)).strip()
        changed = {name: value for each in events for name, value in each.changed}
        if statement.kind == "def":
            did = "called here"
        elif statement.kind == "for" and not statement.file.is_c:
            turns = self._turns(statement, visit)
            return f"this loop makes {turns} turn{'s' * (turns != 1)} here"
        elif statement.decides:
            did = "tested here" if self.is_cut and not after else _outcome(statement, after)
        elif statement.kind == "return":
            did = (
                f"returns {_short(events[-1].returned)}" if events[-1].returned else "returns here"
            )
            named = _listed([e for e in statement.reads if f"return {e}" != statement.code], before)
        elif name := next((each for each in statement.writes if each in changed), None):
            did = f"`{name}` becomes {_short(changed[name])}"
            named = _listed([each for each in statement.reads if each != name], before)
        elif printed:
            return f"prints `{_short(printed.rpartition(chr(10))[2], 40)}`"
        elif statement.writes:
            name = statement.writes[0]
            did = f"`{name}` stays {_short(before[name])}" if name in before else f"sets `{name}`"
            named = _listed([each for each in statement.reads if each != name], before)
        else:
            did = "runs here"
        return f"{did}: {named}" if named else did

    def _turns(self, loop: Statement, visit: int) -> int:
        """Since it last began, up to this visit and with any turn that begins there."""
        inside, turns, depth = {*loop.inside()}, 0, self.line_events[visit].depth
        for at in range(visit, -1, -1):
            if self.line_events[at].depth <= depth and self._ran[at] not in inside:
                break
            turns += self._ran[at] is loop and self._ran[at + 1 : at + 2] == loop.blocks[0][:1]
        return turns

    def _own(self, statement: Statement, visit: int) -> list[int]:
        """The visit's line events, less those of the functions that it called."""
        return [*takewhile(lambda at: self._ran[at] is statement, self._same_call(visit))]

    def _same_call(self, start: int) -> Iterator[int]:
        depth = self.line_events[start].depth
        for at, line_event in enumerate(self.line_events[start:], start):
            if line_event.depth < depth:
                return
            if line_event.depth == depth:
                yield at

    def _globals(self, stop: int) -> dict[str, str]:
        """As the top level last saw them."""
        pairs = zip(self.line_events[:stop], self.ran, strict=False)
        at_top = (event for event, statement in pairs if statement and not statement.function)
        return {name: value for event in at_top for name, value in event.changed}


def _outcome(test: Statement, after: Statement | None) -> str:
    """`after` is what the same call ran next."""
    body = test.blocks[0]
    if test.kind == "switch":
        return f"goes to line {after.line}" if after else "tested here"
    if body and body[0].line != test.line:
        holds = any(after is each for outer in body for each in outer.inside())
    elif body and body[-1].kind in ("jump", "return") and not test.is_loop:
        following = next(iter(test.block[test.block.index(test) + 1 :]), test.loop)
        holds = after is None or after not in (*test.inside(), following)
    else:  # a body on the test's own line leaves no trace
        return "tested here"
    return f"{holds if not test.file.is_c else str(holds).lower()} here"


def _listed(names: Sequence[str], values: dict[str, str]) -> str:
    known = [name for name in names if name in values]
    brief = [name for name in known if len(values[name]) <= _LONGEST] or known[:1]
    *first, last = [f"{name} is {_short(values[name])}" for name in brief[:_MOST_NAMED]] or [""]
    return f"{', '.join(first)}, and {last}" if first else last


def _short(text: str, longest: int = _LONGEST) -> str:
    return text if len(text) <= longest + 3 else f"{text[:longest]}..."
