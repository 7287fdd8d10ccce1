"""Letting a bug in the source name a failure that it can have caused."""

from collections.abc import Sequence

from labs.checking.diagnosis.bugs import LikelyBug
from labs.checking.diagnosis.evidence import Diagnosis, GameEvidence
from labs.checking.diagnosis.failures import failure_of
from labs.checking.mistakes import Aim, Finding, mistake_of
from labs.checking.program import LineEvent, Program

_NOTES = 3
_GAMES = 5
_ABOUT_RULES: tuple[Aim, ...] = ("anywhere", "tests", "values", "stopping", "next")


def with_causes(failures: Sequence[Diagnosis], program: Program) -> list[Diagnosis]:
    """Later failures from the same bug share its finding, which a report tells once."""
    bugs = program.lint()
    told: dict[str, Diagnosis] = {}  # by where the bug is
    explained = []
    for failure in failures:
        if possible := _possible_causes(failure, bugs, program):
            bug = min(possible, key=lambda each: (each.finding.where in told, each.may_be_meant))
            cause = failure._replace(finding=_in_place_of(bug.finding, failure.finding))
            explained.append(told.setdefault(bug.finding.where, cause))
        else:
            explained.append(failure)
    shown = {*told, *(each.finding.where for each in failures)}
    idle = [e.finding for e in bugs if not (e.may_be_meant or e.finding.where in shown)]
    program.notes += [f"{each.where}: {each.message}" for each in idle[:_NOTES]]
    return explained


def _possible_causes(
    failed: Diagnosis, bugs: Sequence[LikelyBug], program: Program
) -> list[LikelyBug]:
    """Those that the failing game or call reached before it went wrong.

    A finding that is more than a symptom has an account of its own. That gives way only to a
    bug that cannot be meant, and that ran after the last thing that the game got right.
    """
    finding, evidence = failed
    mistake = mistake_of(finding)
    if mistake is None or evidence is None:
        return []
    if not mistake.symptom:
        is_about_rules = mistake.points_at in _ABOUT_RULES and not finding.lines
        bugs = [bug for bug in bugs if is_about_rules and not bug.may_be_meant]
    if not bugs:
        return []
    line_events: Sequence[LineEvent] = ()
    marked: set[tuple[str, int]] = set()
    if failure := failure_of(evidence, finding, program):
        line_events = failure.line_events[0 if mistake.symptom else failure.since :]
        marked = {failure.line_events[index][:2] for index in failure.marked}
    elif mistake.symptom and isinstance(evidence, GameEvidence):  # only many games together fail
        executions = program.trace_runs((evidence.failing or evidence.passing)[:_GAMES])
        line_events = [
            line_event for execution in executions for line_event in execution.line_events
        ]
    reached = {(line_event.file, line_event.line) for line_event in line_events}
    felt = (bug for bug in bugs if bug.acts_on & reached)
    return [bug for bug in felt if not bug.shows_at or bug.shows_at & marked]


def _in_place_of(bug: Finding, symptom: Finding) -> Finding:
    """The bug's words and line, over the symptom's game or call."""
    keeps_name = bug.origin and bug.origin.mistake.keeps_name
    return bug._replace(
        mistake=symptom.mistake if keeps_name else bug.mistake,
        excerpt=symptom.excerpt,
        replay=symptom.replay,
        seed=symptom.seed,
        comparison=symptom.comparison,
    )
