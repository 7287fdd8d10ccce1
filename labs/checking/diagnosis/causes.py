"""Letting a slip in the source name a failure that it can have caused."""

from collections.abc import Sequence

from labs.checking.diagnosis.evidence import Diagnosis, GameEvidence
from labs.checking.diagnosis.failures import failure_of
from labs.checking.diagnosis.slips import Slip
from labs.checking.mistakes import Aim, Finding, mistake_of
from labs.checking.program import Move, Program

_NOTES = 3
_GAMES = 5
_ABOUT_RULES: tuple[Aim, ...] = ("anywhere", "tests", "values", "stopping", "next")


def with_causes(failures: Sequence[Diagnosis], program: Program) -> list[Diagnosis]:
    """Later failures from the same slip share its finding, which a report tells once."""
    slips = program.suspects()
    told: dict[str, Diagnosis] = {}  # by where the slip is
    explained = []
    for failure in failures:
        if possible := _possible_causes(failure, slips, program):
            slip = min(possible, key=lambda each: (each.finding.where in told, each.may_be_meant))
            cause = failure._replace(finding=_told_as(slip.finding, failure.finding))
            explained.append(told.setdefault(slip.finding.where, cause))
        else:
            explained.append(failure)
    shown = {*told, *(each.finding.where for each in failures)}
    idle = [e.finding for e in slips if not (e.may_be_meant or e.finding.where in shown)]
    program.notes += [f"{each.where}: {each.message}" for each in idle[:_NOTES]]
    return explained


def _possible_causes(failed: Diagnosis, slips: Sequence[Slip], program: Program) -> list[Slip]:
    """Those that the failing game or call reached before it went wrong.

    A finding that is more than a symptom has an account of its own. That gives way only to a
    slip that cannot be meant, and that ran after the last thing that the game got right.
    """
    finding, evidence = failed
    mistake = mistake_of(finding)
    if mistake is None or evidence is None:
        return []
    if not mistake.symptom:
        is_about_rules = mistake.points_at in _ABOUT_RULES and not finding.lines
        slips = [slip for slip in slips if is_about_rules and not slip.may_be_meant]
    if not slips:
        return []
    moves: Sequence[Move] = ()
    marked: set[tuple[str, int]] = set()
    if failure := failure_of(evidence, finding, program):
        moves = failure.moves[0 if mistake.symptom else failure.since :]
        marked = {failure.moves[index][:2] for index in failure.marked}
    elif mistake.symptom and isinstance(evidence, GameEvidence):  # only many games together fail
        routes = program.trace_runs((evidence.failing or evidence.passing)[:_GAMES])
        moves = [move for route in routes for move in route.moves]
    reached = {(move.file, move.line) for move in moves}
    felt = (slip for slip in slips if slip.acts_on & reached)
    return [slip for slip in felt if not slip.shows_at or slip.shows_at & marked]


def _told_as(slip: Finding, symptom: Finding) -> Finding:
    """The slip's words and line, over the symptom's game or call."""
    return slip._replace(
        mistake=slip.mistake or symptom.mistake,
        excerpt=symptom.excerpt,
        replay=symptom.replay,
        seed=symptom.seed,
    )
