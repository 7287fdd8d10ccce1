"""Recognising a program that was handed in as the wrong step."""

import re

from labs.checking.games.referee import Referee
from labs.checking.grading import grade
from labs.checking.mistakes import Failed, Mistake
from labs.checking.results import Report
from labs.checking.sources import Sources
from labs.course.course import Course

ANOTHER_STEP = Mistake(
    "another-step",
    "The program is for another step",
    "{file} looks like a program for {other} ({title}), not for {step}. Make sure that it is the "
    "right file. If you are building on it, `labs show {step}` says what this step adds.",
)
# A second opinion on these would be slow, or could only say the same.
_NOT_WORTH_ASKING = ("endless-loop", "out-of-memory", "too-slow", "untouched-starter")
_BY_LUCK = 1  # points


def with_lookalike(report: Report, sources: Sources, seed: int, course: Course) -> Report:
    """The source only suggests the other step. That step's own checks must then agree."""
    if any(finding.mistake in _NOT_WORTH_ASKING for finding in report.findings):
        return report
    name = _likeliest_step(sources, report.step, course)
    if name is None:
        return report
    if report.score and course.step(name).referee is Referee:
        return report  # it has that step's function, and may well be building on it
    other = grade(course.step(name), sources, seed, finds_causes=False)
    nearly = report.score == 0 and (other.score or 0) >= 0.7 * other.max_score
    if other.status != "passed" and not nearly:
        return report
    blanks = {"file": sources.name, "other": name, "title": other.title, "step": report.step}
    finding = ANOTHER_STEP.finding(excerpt=(), where="", **blanks)._replace(origin=None)
    is_the_step_before = course.step_names().index(name) + 1 == course.step_names().index(
        report.step
    )
    if (report.score or 0) > _BY_LUCK or is_the_step_before:  # what is missing is the better news
        return report._replace(notes=(finding.message, *report.notes))
    first = next(check for check in report.checks if check.finding)
    checks = (
        check._replace(status="failed", finding=finding)
        if check is first or (check.finding and check.score)
        else check._replace(status="skipped" if check.finding else check.status, finding=None)
        for check in report.checks
    )
    return report._replace(checks=(*checks,), departures=(), order=())


def _likeliest_step(sources: Sources, own: str, course: Course) -> str | None:
    """Steps build on each other, so it is the latest one whose signs all show."""
    try:
        source = sources.text
    except Failed:
        return None
    # Checking a stock step runs none of a course's own code, which may be a student's.
    unasked = [] if own in course.own_step_names() else course.own_step_names()
    known = course.step_names() if course.has_stock_steps() else course.own_step_names()
    for name in reversed([name for name in known if name not in unasked]):
        try:
            step = course.step(name)
        except Exception:  # a step that is still being written must not cost this one its report
            continue
        signs = [*step.signs, *(each.name.replace("_", "_?") for each in step.functions)]
        shows = signs and all(re.search(sign, source, re.IGNORECASE) for sign in signs)
        if shows and step.accepts(sources.language):
            return None if name == own else name
    return None
