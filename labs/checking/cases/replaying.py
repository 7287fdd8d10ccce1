"""One published case by its number, for `labs run` and `labs trace`."""

from collections.abc import Iterator
from typing import NamedTuple

from labs.checking.cases.call_findings import asked_lines
from labs.checking.cases.checking import simplest
from labs.checking.cases.findings import diagnosis_of, evidence_of
from labs.checking.cases.run_findings import given_lines, marks_of, transcript_of
from labs.checking.cases.tried import Tried
from labs.checking.cases.verdicts import Verdicts, verdicts_of
from labs.checking.diagnosis.evidence import Evidence
from labs.checking.mistakes import Finding, Line
from labs.checking.trial import Trial
from labs.checking.values.display import shown
from labs.errors import InputError

_MOST_LINES = 200


class CaseShown(NamedTuple):
    lines: tuple[Line, ...]  # what the program was given, and then what it did
    finding: Finding | None
    evidence: Evidence


def case_shown(trial: Trial, number: int | None) -> CaseShown:
    """With no number, the one that a report shows first, or else case 1."""
    verdicts, suites = verdicts_of(trial), trial.setting.suites
    checks = [verdicts.of(suite) for suite in suites]
    cases = {each.number: (each, tried) for tried in checks for each in tried}
    if number is None:
        faulty = (
            [each for each in tried if each.fault] or [each for each in tried if each.mismatch]
            for tried in checks
        )
        number = next((simplest(each).number for each in faulty if each), 1)
    if number not in cases:
        count = sum(len(suite.draw()) for suite in suites)
        if number and 0 < number <= count:
            raise InputError(f"The program hung too often for case {number} to be tried.")
        raise InputError(f"{trial.setting.step_name} has cases 1 to {count}.")
    one, tried = cases[number]
    finding = diagnosis_of(one, tried, trial).finding if one.fault or one.mismatch else None
    return CaseShown(tuple(_lines(one, verdicts)), finding, evidence_of(one, tried, trial))


def _lines(one: Tried, verdicts: Verdicts) -> Iterator[Line]:
    got = one.got
    yield from given_lines(one) if one.function is None else map(Line, asked_lines(one, verdicts))
    printed = transcript_of(one, got).annotated(marks_of(one))
    yield from printed if len(printed) <= _MOST_LINES else (*printed[:_MOST_LINES], Line("..."))
    for name, text in got.files.items():
        yield Line(f"It removed {name}" if text is None else f"It wrote {name}:")
        yield from (Line(f"  {row}") for row in (text or "").splitlines()[:_MOST_LINES])
    if got.raised:
        yield Line(f"It raised {got.raised.kinds[0]}: {got.raised.text}")
    elif one.function is not None and not got.ending:
        yield Line(f"Its value: {shown(got.value, 400)}")
