"""Recognising a program that was handed in as the wrong step."""

import re
from pathlib import Path

from labs.checking.grading import grade
from labs.checking.languages import language_of
from labs.checking.mistakes import Failed, Mistake
from labs.checking.referee import Referee
from labs.checking.results import Report
from labs.checking.sources import read_source
from labs.steps import load_step, step_names

ANOTHER_STEP = Mistake(
    "another-step",
    "The program is for another step",
    "{file} looks like a program for {other} ({title}), not for {step}. Make sure that it is the "
    "right file. If you are building on it, `labs show {step}` says what this step adds.",
)
# A second opinion on these would be slow, or could only say the same.
_NOT_WORTH_ASKING = ("endless-loop", "out-of-memory", "too-slow", "untouched-starter")


def with_lookalike(report: Report, file: Path, seed: int) -> Report:
    """The source only suggests the other step. That step's own checks must then agree."""
    if any(finding.mistake in _NOT_WORTH_ASKING for finding in report.findings):
        return report
    name = _likeliest_step(file, report.step)
    if name is None:
        return report
    if report.score and load_step(name).referee is Referee:
        return report  # it has that step's function, and may well be building on it
    other = grade(load_step(name), file, seed)
    nearly = report.score == 0 and 2 * (other.score or 0) >= other.max_score
    if other.status != "passed" and not nearly:
        return report
    finding = ANOTHER_STEP.finding(file=file.name, other=name, title=other.title, step=report.step)
    is_the_step_before = step_names().index(name) + 1 == step_names().index(report.step)
    if report.score or is_the_step_before:  # then what is still missing is the better news
        return report._replace(notes=(finding.message, *report.notes))
    first, *rest = (check._replace(status="skipped", finding=None) for check in report.checks)
    return report._replace(checks=(first._replace(status="failed", finding=finding), *rest))


def _likeliest_step(file: Path, own: str) -> str | None:
    """Steps build on each other, so it is the latest one whose signs all show."""
    try:
        source = read_source(file)
    except Failed:
        return None
    for name in reversed(step_names()):
        try:
            step = load_step(name)
        except Exception:  # a step that is still being written must not cost this one its report
            continue
        shows = step.signs and all(re.search(sign, source, re.IGNORECASE) for sign in step.signs)
        if shows and language_of(file) in step.languages:
            return None if name == own else name
    return None
