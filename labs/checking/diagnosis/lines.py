"""The lines of source that a report marks, each with what happened on it."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from labs.checking.diagnosis.code import code_in
from labs.checking.diagnosis.edits import Change, Edit
from labs.checking.diagnosis.evidence import CallEvidence, Evidence, GameEvidence
from labs.checking.diagnosis.failures import Failure, executions_of, failure_of, trace_of
from labs.checking.diagnosis.happenings import Happenings
from labs.checking.diagnosis.statements import Statement
from labs.checking.diagnosis.suspects import of_the_kind, suspects
from labs.checking.mistakes import Finding, Mistake, SourceLine, aim_of, mistake_of
from labs.checking.program import Program
from labs.checking.traces import THE_FAULT

UNWRITTEN = Mistake(
    "unwritten-function",
    "A function is not written yet",
    "{name}() has a first line, but no code of its own yet. Write that next.",
)

MOST_LINES = 3
_GAMES = 3  # that are traced, where only many together fail
_EMPTY = r"""(?s)pass|\.\.\.|;|['"].*['"]|raise NotImplementedError.*|return( None)?;?"""
_RETURNS_ANYTHING = r"""|return (0|False|false|""|'');?"""


class Scene:
    """One failure, played again under the tracer."""

    def __init__(self, finding: Finding, evidence: Evidence | None, program: Program) -> None:
        self.evidence, self.program, self.aim = evidence, program, aim_of(finding)
        self.code = code_in(program.own.texts)
        self.failure = None
        if evidence and self.aim not in ("definition", "nothing"):
            self.failure = failure_of(evidence, finding, program)
        if evidence and self.failure:
            finding = finding._replace(trace=trace_of(self.failure, evidence, program))
        self.happenings = Happenings(self.code, self.failure or Failure([], {}))
        unwritten = self._unwritten(finding)
        self.finding = unwritten or finding
        self.is_settled = bool(unwritten) or self.aim in ("definition", "nothing")

    @cached_property
    def suspects(self) -> list[Statement]:
        evidence, failure = self.evidence, self.failure
        if evidence and not failure:
            cases = [*evidence.failing, *evidence.passing][:_GAMES]
            executions = executions_of(evidence, cases, self.program)
            failure = Failure([event for each in executions for event in each.line_events], {})
        if not (failure and failure.line_events):
            return []
        asked = evidence.function if isinstance(evidence, CallEvidence) else None
        trusted = self.program.function_names - {*(asked.spellings if asked else ())}
        return suspects(self.code, failure, self.aim, trusted)

    def rank_of(self, line: SourceLine) -> int:
        statement = self.code.at.get(line[:2])
        return self.suspects.index(statement) if statement in self.suspects else len(self.suspects)

    def values_at(self, statement: Statement) -> dict[str, str]:
        return self.happenings.values(self.happenings.visit(statement))

    def confirmed(self, finding: Finding, edit: Edit) -> Finding:
        """With the lines that the edit mends, and after them any at which it crashed."""
        parting = self._parting(edit)
        lines = [self._marked(place, parting) for place in edit.places]
        notes = {each[:2]: each.note for each in finding.lines if each.note}
        lines = [each._replace(note=notes.get(each[:2], each.note)) for each in lines]
        lines += [each for each in finding.lines[-1:] if each[:2] not in edit.places]
        trace, statement = self.finding.trace, self.code.at.get(edit.places[0])
        visit = self.happenings.visit(statement, parting) if statement else None
        if self.failure and self.evidence and visit is not None:
            note = "; ".join(filter(None, [self.failure.notes.get(visit), THE_FAULT]))
            noted = self.failure._replace(notes=self.failure.notes | {visit: note})
            trace = trace_of(noted, self.evidence, self.program)
        return finding._replace(lines=(*lines[:MOST_LINES],), trace=trace)

    def located(self, helped: Sequence[Edit] = ()) -> Finding:
        """With no cause confirmed, the lines where edits `helped`, or that the trace points to."""
        finding = self.finding._replace(more=self.advice())
        if self.aim == "definition" and not finding.lines:
            return finding._replace(lines=self._lines(self._definitions()))
        if self.is_settled or not self.evidence:
            return finding
        if finding.lines:
            is_a_crash = self.failure and self.failure.line_events[-1][:2] == finding.lines[-1][:2]
            known = [self.code.at.get(each[:2]) for each in finding.lines]
            feeders = [e for e in self.suspects if (e.writes or e.kind == "if") and e not in known]
            feeders = [each for each in feeders if each.kind != "def"][:2]
            more = self._lines(feeders if is_a_crash and len(known) == 1 else ())
            return finding._replace(lines=(*finding.lines, *more))
        tried = [*dict.fromkeys(self.code.at.get(each.places[0]) for each in helped)]
        likeliest = [*filter(None, tried[:2]), *self._likeliest()]
        return finding._replace(lines=self._lines(likeliest))

    def advice(self) -> str:
        advice = mistake.advice if (mistake := mistake_of(self.finding)) else ""
        ran = self.happenings.ran or self.code.all
        fits = "loop" not in advice or any(each and each.is_loop for each in ran)
        return f" {advice}" if advice and fits else ""

    def _likeliest(self) -> Sequence[Statement]:
        failure, ran = self.failure, self.happenings.ran
        if kindred := of_the_kind(self.aim, self.code, self.program.function_names):
            kindred = [each for each in self.suspects if each in kindred] or kindred
            is_a_game = failure and isinstance(self.evidence, GameEvidence) and self.evidence.marks
            tests = (each for each in self.suspects if each.decides and each.kind != "for")
            return [*kindred[:2], *tests] if is_a_game and self.aim == "draws" else kindred
        if self.aim in ("draws", "seeds") or not failure:
            return []
        if self.aim == "words" and failure.marked:
            return [each for at in failure.marked[-1:] if (each := ran[at])]
        idle = r"return [a-z_]\w*;?"  # that only passes a value on
        others = [e for e in self.suspects if e.kind != "def" and not re.fullmatch(idle, e.code)]
        return others or [each for each in self.suspects if each.kind != "def"]

    def _lines(self, statements: Iterable[Statement]) -> tuple[SourceLine, ...]:
        places = [*dict.fromkeys(each.place for each in statements)][:MOST_LINES]
        return tuple(map(self._marked, sorted(places)))

    def _marked(self, place: tuple[str, int], up_to: int | None = None) -> SourceLine:
        note = "look here"
        if statement := self.code.at.get(place):
            visit = self.happenings.visit(statement, up_to) or self.happenings.visit(statement)
            note = self.happenings.note(statement, visit)
        return SourceLine.of(self.code.sources, *place, note)

    def _parting(self, edit: Edit) -> int | None:
        """The line event at which the edited program first does something else."""
        is_in_place = all(isinstance(e, Change) and e.part == "value" for e in edit.changes)
        if not (self.failure and self.evidence and is_in_place) or self.code.top[0].file.is_c:
            return None
        with self.program.edited(edit) as variant:
            assert variant
            edited = executions_of(self.evidence, self.evidence.shown, variant, variables=True)
        pairs = zip(self.failure.line_events, edited[0].line_events if edited else (), strict=False)
        return next((at for at, (one, other) in enumerate(pairs) if one != other), None)

    def _definitions(self) -> list[Statement]:
        """Where the method that `where` names is defined, or replaced by a variable."""
        owner, _, name = self.finding.where.removesuffix("()").rpartition(".")
        defines = rf"def {re.escape(name)}\b|self\.{re.escape(name)} ?=(?!=)"
        inside = (each for outer in self.code.top if outer.name == owner for each in outer.inside())
        return [each for each in inside if re.match(defines, each.code)]

    def _unwritten(self, finding: Finding) -> Finding | None:
        """If the failure came through a function that has only a placeholder for a body."""
        since = self.failure.since if self.failure else 0
        called = (each.function for each in reversed(self.happenings.ran[since:]) if each)
        is_asked = isinstance(self.evidence, CallEvidence)
        for function in filter(None, dict.fromkeys(called)):
            has_run = any(each in self.happenings.ran for each in function.blocks[0])
            may_return = is_asked or function.name in self.program.function_names
            placeholder = _EMPTY + _RETURNS_ANYTHING * may_return
            is_empty = all(re.fullmatch(placeholder, each.text) for each in function.blocks[0])
            if is_empty and (has_run or is_asked):
                line = SourceLine.of(self.code.sources, *function.place, "nothing is done in it")
                unwritten = UNWRITTEN.finding_at(line, name=function.name)
                return unwritten._replace(excerpt=finding.excerpt[:1] if is_asked else ())
        return None
