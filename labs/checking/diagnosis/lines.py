"""Finding the lines of source that a failure comes from. docs/grading.md gives the method."""

import re
from math import exp

from labs.checking.diagnosis.clues import Clues, Code, Place, clues_of, feeders
from labs.checking.diagnosis.evidence import CallEvidence, Diagnosis, Evidence, GameEvidence
from labs.checking.diagnosis.failures import Failure, failure_of, others, trace_of
from labs.checking.diagnosis.statements import Statement
from labs.checking.diagnosis.weights import BY_KIND, COMMON
from labs.checking.mistakes import Finding, SourceLine, aim_of
from labs.checking.program import Program
from labs.checking.traces import Trace

MOST_LINES = 3
_SURE_ENOUGH = 0.5  # the chance that the fault is among the lines, for any to be shown
_WORTH_A_LOOK = 0.04  # the chance that it is on one line, for that to be shown beside others


def with_lines(failed: Diagnosis, program: Program) -> Finding:
    """With the lines that are likeliest to be at fault, and the trace of its game or call."""
    finding, evidence = failed
    aim = aim_of(finding)
    if aim == "definition" and not finding.lines:
        return finding._replace(lines=_definition(finding, Code(program.own.texts), program))
    if evidence is None or aim in ("definition", "nothing"):
        return finding
    failure = failure_of(evidence, finding, program)
    if failure:
        finding = finding._replace(trace=trace_of(failure, evidence, program))
    code = Code(program.own.texts)
    clues: Clues = {}
    if aim == "returns" and failure and (missed := _missed_return(failure, code, program)):
        return finding._replace(lines=finding.lines or missed)
    if not finding.lines:
        kinds, clues = _with_kinds(finding, evidence, failure, code, program)
        places = _likeliest(clues, kinds)
        if aim == "tests" and finding.origin and not finding.origin.mistake.symptom:
            places = _without_earlier_tests(places, clues, code)
    elif (
        failure
        and not failure.is_cut
        and [failure.line_events[-1][:2]] == [at[:2] for at in finding.lines]
    ):
        known = code.places(failure.line_events[-1:])
        places = [place for place in feeders(code, failure.line_events) if place not in known]
    else:
        return finding
    found = (
        SourceLine.of(program.own.texts, *place, _note(code.at[place], clues.get(place, {})))
        for place in places
    )
    return finding._replace(lines=(*finding.lines, *found)[:MOST_LINES])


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


def _with_kinds(
    finding: Finding, evidence: Evidence, failure: Failure | None, code: Code, program: Program
) -> tuple[list[str], Clues]:
    """The clues, and the kinds of failure whose weights apply to them."""
    aim = aim_of(finding).replace("returns", "anywhere")
    kinds: list[str] = [aim]
    if aim in ("anywhere", "tests", "values", "stopping", "next"):
        kinds.append("call" if isinstance(evidence, CallEvidence) else "game")
    if aim in ("anywhere", "tests") and isinstance(evidence, GameEvidence) and evidence.unfinished:
        kinds.append("next")
    failing, passing = others(evidence, failure, program)
    quoted = " ".join(f"{line.text} {line.note}" for line in finding.excerpt if line.note)
    clues = clues_of(code, failure, failing, passing, re.findall(r"\d+", quoted))
    asked = finding.where.removesuffix("()").rpartition(".")[2].replace("_", "").lower()
    for place, own in clues.items():
        statement = code.at[place]
        is_asked = bool(asked) and statement.function.replace("_", "").lower() == asked
        own["in the function asked"] = is_asked
        own["checked apart"] = statement.function in program.function_names and not is_asked
        own["calls a function of the step"] = bool(statement.reads & program.function_names)
    warned = {note.partition(": ")[0] for note in program.notes}
    for file, line in code.at:
        if f"{file}, line {line}" in warned:  # even if the compiler has left it out
            clues.setdefault((file, line), {})["has a warning"] = 1
    return kinds, {place: own | {"any line": 1} for place, own in clues.items()}


def _likeliest(clues: Clues, kinds: list[str]) -> list[Place]:
    """A line's clues give its odds against the fault being on none of these lines."""
    tables = [COMMON, *(BY_KIND[kind] for kind in kinds)]
    odds = {
        at: exp(sum(weight * own.get(clue, 0) for each in tables for clue, weight in each.items()))
        for at, own in clues.items()
    }
    whole = 1 + sum(odds.values())
    best = sorted(odds, key=lambda at: (-odds[at], at))[:MOST_LINES]
    if sum(odds[at] for at in best) < _SURE_ENOUGH * whole:
        return []
    return sorted(at for at in best if odds[at] >= _WORTH_A_LOOK * whole)


def _without_earlier_tests(places: list[Place], clues: Clues, code: Code) -> list[Place]:
    """A rule that is known to differ is in a test at the point of failure, if one is suspect."""
    late = [at for at in places if clues[at].get("decided since")]
    return [at for at in places if not late or at in late or not code.at[at].decides]


def _definition(finding: Finding, code: Code, program: Program) -> tuple[SourceLine, ...]:
    """Where the method that `where` names is defined, or replaced by a variable."""
    owner, _, name = finding.where.removesuffix("()").rpartition(".")
    found, is_inside = [], False
    for place, statement in code.at.items():
        if begins := re.match(r"class\s+(\w+)", statement.code):
            is_inside = begins[1] == owner
        elif is_inside and re.match(
            rf"def\s+{re.escape(name)}\b|self\.{re.escape(name)}\s*=", statement.code
        ):
            found.append(SourceLine.of(program.own.texts, *place, "look here"))
    return tuple(found[:MOST_LINES])


def _missed_return(failure: Failure, code: Code, program: Program) -> tuple[SourceLine, ...]:
    """For a call that ran off its function's end: its last test, last line and last `return`."""
    own = code.places(
        line_event
        for line_event in failure.line_events
        if line_event.depth == failure.line_events[-1].depth
    )
    last = code.at[own[-1]]
    if last.kind == "return" or not last.function:
        return ()
    returns = (
        place
        for place, each in code.at.items()
        if each.kind == "return" and each.function == last.function and place > own[-1]
    )
    notes = dict.fromkeys([at for at in own if code.at[at].decides][-1:], "this was its last test")
    notes[own[-1]] = "the call ended after this"
    notes |= dict.fromkeys([*returns][-1:], "it never got here")
    return tuple(SourceLine.of(program.own.texts, *at, notes[at]) for at in sorted(notes))


def _note(statement: Statement, clues: dict[str, float]) -> str:
    """Only what the line was seen to do. It never says what the line should be."""
    if clues.get("seeds"):
        return "the seed is set here"
    if clues.get("draws"):
        return "a random number is drawn here"
    if clues.get("printed the mark"):
        return "it asks here" if clues.get("asks") else "this printed it"
    if clues.get("printed what was right") and not statement.decides:
        return "it went on from here"
    if statement.decides:
        return (
            "this keeps the loop going"
            if statement.kind == "loop"
            else "this decided what ran next"
        )
    if statement.writes and statement.kind == "plain":
        return f"this sets {', '.join(sorted(statement.writes)[:3])}"
    return {"return": "this gave the answer", "header": "its values arrive here"}.get(
        statement.kind, "look here"
    )
