"""A failure played again under the tracer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from labs.checking.diagnosis.evidence import CallEvidence, Evidence, GameEvidence
from labs.checking.diagnosis.moments import as_moments, printers
from labs.checking.mistakes import Finding, SourceLine, aim_of
from labs.checking.program import Execution, LineEvent, Program
from labs.checking.traces import Trace
from labs.checking.trial import call_text


class Failure(NamedTuple):
    """The game or call that a report shows, up to where it left the rules."""

    line_events: Sequence[LineEvent]
    notes: dict[int, str]  # what is wrong, by the index of a line event
    is_cut: bool = False
    marked: Sequence[int] = ()  # those that printed the last line of output with a note
    since: int = 0  # the line event that printed the last event that was right
    is_lacking: bool = False  # something should have followed that
    later: Sequence[LineEvent] = ()  # what ran after it had gone wrong


def failure_of(evidence: Evidence, finding: Finding | None, program: Program) -> Failure | None:
    """None if no one game or call shows it. With no finding, the game is followed to its end."""
    executions = executions_of(evidence, evidence.shown, program, variables=True)
    if not executions or not executions[0].line_events:
        return None
    failure = Failure(executions[0].line_events, {}, executions[0].is_cut)
    if finding and isinstance(evidence, GameEvidence) and evidence.marks:
        aim = aim_of(finding)
        lacks_something = aim == "next" or (evidence.unfinished and aim != "words")
        return _up_to_marks(failure, evidence, lacks_something=lacks_something)
    if finding and finding.lines:
        return _with_note(failure, finding.lines[-1])
    if finding and isinstance(evidence, CallEvidence):
        return _answered(failure, evidence, finding)
    return failure


def plain_trace(evidence: Evidence, program: Program) -> Trace:
    """A game or a case to its end, with nothing to point out."""
    whole = failure_of(evidence, None, program) or Failure([], {})
    trace = trace_of(whole, evidence, program)
    if not whole.line_events:
        return trace._replace(ending="No line of the program could be followed.")
    if isinstance(evidence, CallEvidence):
        return trace._replace(ending=trace.ending or "It ended here.")
    if ending := evidence.game and evidence.game.run.ending:
        return trace._replace(ending=f"{trace.ending} {ending.finding.title}.".strip())
    return trace._replace(ending=trace.ending or "The program ended here.")


def trace_of(failure: Failure, evidence: Evidence, program: Program) -> Trace:
    """Its ending has yet to name the mistake, which is worded last."""
    if isinstance(evidence, GameEvidence):
        assert evidence.game
        game = evidence.game
        title = evidence.title or f"The game with seed {game.run.plan.seed}"
    elif evidence.function:
        game, title = None, f"The call {call_text(evidence.function, evidence.failing[0])}"
    else:
        game, title = None, evidence.asked or "What the checker tried"
    ending = "It goes on, further than the checker follows it." if failure.is_cut else ""
    return Trace(
        title, as_moments(failure.line_events, program.own.texts, game, failure.notes), ending
    )


def executions_of(
    evidence: Evidence, cases: Sequence[Any], program: Program, *, variables: bool = False
) -> list[Execution]:
    if not cases:
        return []
    if isinstance(evidence, GameEvidence):
        executions = program.trace_runs(cases, variables=variables)
    else:
        executions = program.trace_calls(
            evidence.function, cases, evidence.plan, variables=variables
        )
    own = program.own.texts
    return [
        each._replace(line_events=[m for m in each.line_events if m.file in own])
        for each in executions
    ]


def _up_to_marks(whole: Failure, evidence: GameEvidence, *, lacks_something: bool) -> Failure:
    """If the output lacks something after its last mark, the fault lies before the next event."""
    assert evidence.game
    written = printers(whole.line_events)
    last = max(evidence.marks)
    if last not in written:
        return whole
    events = sorted({each.line for each in evidence.game.events if each.line in written})
    earlier = [0, *(written[line][-1] for line in events if line < last)]
    end = written[last][-1]
    if lacks_something:
        earlier.append(end)
        end = next(
            (written[line][-1] for line in events if line > last), len(whole.line_events) - 1
        )
    elif len(evidence.marks) > 1 and (first := min(evidence.marks)) in written:
        earlier.append(written[first][-1])
    notes = {written[line][-1]: note for line, note in evidence.marks.items() if line in written}
    is_cut = whole.is_cut and end == len(whole.line_events) - 1
    kept, later = whole.line_events[: end + 1], whole.line_events[end + 1 :]
    return Failure(kept, notes, is_cut, written[last], earlier[-1], lacks_something, later)


def _answered(whole: Failure, evidence: CallEvidence, finding: Finding) -> Failure:
    """A call's answer is what it returned, or for a function that only prints, what it printed."""
    is_void = evidence.function and evidence.function.return_type == "void"
    printing = [
        index for index, line_event in enumerate(whole.line_events) if line_event.printed.strip()
    ]
    marked = printing[-1:] if is_void or aim_of(finding) == "words" else []
    # The report may show another of the calls, if they all take the same arguments.
    is_shown = evidence.function is None or evidence.function.parameters
    wrong = [line.note for line in finding.excerpt if is_shown and "should be" in line.note]
    return whole._replace(
        marked=marked, notes=dict(zip(marked or [len(whole.line_events) - 1], wrong, strict=False))
    )


def _with_note(whole: Failure, at: SourceLine) -> Failure:
    """For a finding that has its line already. A loop without end is pointed out as it begins."""
    line_events = list(whole.line_events)
    while (
        len(line_events) > 1
        and line_events[-1].depth < line_events[-2].depth
        and not any(line_events[-1][3:])
    ):
        line_events.pop()  # a crash passes through the lines that called it
    visits = [index for index, line_event in enumerate(line_events) if line_event[:2] == at[:2]]
    noted = visits[:1] if whole.is_cut else visits[-1:]
    return whole._replace(line_events=line_events, notes=dict.fromkeys(noted, at.note))
