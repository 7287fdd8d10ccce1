"""A grade in the shape of Gradescope's results.json."""

from typing import Any

from autograder.grading.attention import days_text
from autograder.grading.results import Row
from autograder.sheets.writing import number_text
from labs.checking.languages import PYTHON
from labs.checking.results import Report
from labs.reporting.terminal import report_text
from labs.text import printable

_SHOWN = {"output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}
_NOT_FINAL = "So this score may be wrong, and is not yet your grade."
_NAME_THE_FILES = " Hand in one file for each step, under the step's name, or tell your instructor."


def not_graded(cause: str, stand_in: float) -> dict[str, Any]:
    """For a run with no grade. Gradescope takes no result without a score, so one stands in."""
    output = (
        f"{cause}\nThis submission has not been graded. The {number_text(stand_in)} shown only "
        "holds its place, and is not your grade. Hand it in again, or tell your instructor."
    )
    return _SHOWN | {
        "score": stand_in,
        "output": printable(output),
        "extra_data": {"graded": False},
    }


def results_json(row: Row, reports: dict[str, Report], last_score: float) -> dict[str, Any]:
    """`last_score` is that of the submission before, which one that cannot be graded keeps."""
    record, grade, terms = row.record, row.grade, row.terms
    course, points = terms.policy.course, terms.points
    if grade.status == "error":
        broken = [report for report in reports.values() if report.score is None]
        causes = [f"{report.step}: {report_text(report)}" for report in broken]
        said = filter(None, [record.refusal, *record.unreadable.values(), *causes])
        return not_graded("\n".join(said), last_score)
    tests = [
        {
            "name": f"{step}: {course.step(step).title}" + " (bonus)" * terms.policy.is_bonus(step),
            "number": str(course.step_names().index(step) + 1),
            "score": grade.scores[step] or 0,
            "max_score": 0 if terms.policy.is_bonus(step) else most,
            "status": "passed"
            if step in reports and reports[step].status == "passed"
            else "failed",
            "output": report_text(reports[step])
            if step in reports
            else f"No {course.stem(step)} file was handed in.",
            "output_format": "text",
            "visibility": "visible",
        }
        for step, most in points.items()
    ]
    doubts = list(dict.fromkeys(doubt.text for doubt in grade.doubts))
    notes = [*record.notes, *record.warnings, *doubts]
    if grade.status == "unnamed" and record.unplaced.programs:
        notes.append(
            f"Not graded, as no step has that name: {', '.join(record.unplaced.programs)}."
        )
    if grade.penalty:
        notes.append(f"{days_text(grade.days_late)} late: {number_text(grade.penalty)} taken off.")
    output = printable("\n".join(filter(None, notes)))
    if grade.total is None:
        names = ", ".join(course.stem(step) + (course.language or PYTHON).suffix for step in points)
        cause = f"{output}\nNo step's file ({names}) was found.".strip()
        return not_graded(cause, last_score) | {"tests": tests}
    results = _SHOWN | {"score": grade.total, "output": output, "tests": tests}
    if doubts:
        can_mend = any(doubt.kind != "time" for doubt in grade.doubts)
        results["output"] = f"{output}\n{_NOT_FINAL}{_NAME_THE_FILES * can_mend}"
        results["extra_data"] = {"graded": False, "doubts": doubts}
    return results
