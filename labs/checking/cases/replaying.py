"""One published case by its number, for `labs run` and `labs trace`."""

from typing import NamedTuple

from labs.checking.cases.case import RunCase
from labs.checking.cases.checking import simplest
from labs.checking.cases.findings import (
    diagnosis_of,
    evidence_of,
    input_lines,
    marks_of,
    transcript_of,
)
from labs.checking.cases.verdicts import verdicts_of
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
    """With no number, the first failing check's simplest, or else the first."""
    checks = [verdicts_of(trial).of(suite) for suite in trial.setting.suites]
    cases = {each.number: (each, tried) for tried in checks for each in tried}
    if number is None:
        faulty = ([each for each in tried if each.fault or each.mismatch] for tried in checks)
        number = next((simplest(each).number for each in faulty if each), 1)
    if number not in cases:
        raise InputError(f"{trial.setting.step_name} has cases 1 to {len(cases)}.")
    one, tried = cases[number]
    if one.got is None:
        raise InputError(f"The program hung too often for case {number} to be tried.")
    tried = [each for each in tried if each.got]
    lines = list(transcript_of(one).annotated(marks_of(one)))
    lines[_MOST_LINES:] = [Line("...")] * (len(lines) > _MOST_LINES)
    if isinstance(one.case, RunCase):
        given = [
            line
            for line in input_lines(one, trial)
            if not line.text.startswith(("Typed", "Nothing"))
        ]
        for name, text in one.got.files.items():
            lines.append(Line(f"It removed {name}" if text is None else f"It wrote {name}:"))
            lines += [Line(f"  {row}") for row in (text or "").splitlines()[:_MOST_LINES]]
    else:
        given, raised = input_lines(one, trial), one.got.raised
        result = (
            f"It raised {raised.kinds[0]}: {raised.text}"
            if raised
            else f"Its value: {shown(one.got.value, 400)}"
        )
        lines += [Line(result)] * (not one.got.ending)
    finding = diagnosis_of(one, tried, trial).finding if one.fault or one.mismatch else None
    return CaseShown((*given, *lines), finding, evidence_of(one, tried, trial))
