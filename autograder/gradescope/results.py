"""A grade in the shape of Gradescope's results.json."""

import io
from typing import Any

from rich.console import Console

from autograder.gradebook.records import Record
from autograder.grading.attention import days_text
from autograder.policy.grades import Grade
from autograder.sheets.writing import number_text
from labs.checking.results import Report
from labs.reporting.terminal import show_report
from labs.steps import load_step
from labs.text import printable

_SHOWN = {"output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}


def no_score(cause: str) -> dict[str, Any]:
    """Without a score, Gradescope shows the run as failed instead of recording a zero."""
    return _SHOWN | {"output": printable(f"{cause}\nThere is no score. This is not a zero.")}


def results_json(
    record: Record, reports: dict[str, Report], grade: Grade, points: dict[str, float]
) -> dict[str, Any]:
    if grade.status == "error":
        broken = [report for report in reports.values() if report.score is None]
        causes = [f"{report.step}: {_text(report)}" for report in broken]
        return no_score(
            "\n".join(filter(None, [record.refusal, *record.unreadable.values(), *causes]))
        )
    tests = [
        {
            "name": f"{step}: {load_step(step).title}",
            "number": step.removeprefix("step"),
            "score": grade.scores[step] or 0,
            "max_score": most,
            "status": "passed"
            if step in reports and reports[step].status == "passed"
            else "failed",
            "output": _text(reports[step]) if step in reports else f"No {step} file was handed in.",
            "output_format": "text",
            "visibility": "visible",
        }
        for step, most in points.items()
    ]
    notes = [*record.notes, *record.warnings, *(each.doubt for each in record.programs.values())]
    if record.unplaced.programs and points.keys() - reports.keys():
        notes.append(
            f"Not graded, as no step has that name: {', '.join(record.unplaced.programs)}."
        )
    if grade.penalty:
        notes.append(f"{days_text(grade.days_late)} late: {number_text(grade.penalty)} taken off.")
    output = printable("\n".join(filter(None, notes)))
    return _SHOWN | {"score": grade.total or 0, "output": output, "tests": tests}


def _text(report: Report) -> str:
    """Just what `labs stepN` prints."""
    stream = io.StringIO()
    show_report(report, Console(file=stream, width=90, color_system=None))
    return stream.getvalue()
