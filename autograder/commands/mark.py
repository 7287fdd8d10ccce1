"""`autograder mark`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.console import say, tell
from autograder.sheets.writing import number_text
from labs.extras import require

if TYPE_CHECKING:
    from autograder.gradebook.records import Mark
    from autograder.grading.results import Row


@click.command()
@click.argument("out", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("student", required=False)
@click.argument("item", required=False)
@click.argument("points", required=False)
@click.option("--comment", "-m", default="", help="Shown on the student's feedback page.")
@click.option(
    "--sheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="CSV or xlsx, with student_id, a column for each ITEM to mark, and comment.",
)
@click.option("--clear", is_flag=True, help="Take away STUDENT's mark for ITEM.")
@click.option("--history", is_flag=True, help="List every mark ever given, or just STUDENT's.")
@click.option("--extra-credit", is_flag=True, help="Allow more than full marks.")
def command(
    out: Path,
    student: str | None,
    item: str | None,
    points: str | None,
    comment: str,
    sheet: Path | None,
    clear: bool,
    history: bool,
    extra_credit: bool,
) -> None:
    """Record a pre-lab mark or an override. Marks survive every regrade.

    DIR is the --out of `autograder grade`. ITEM is prelab, a step, total or days_late.

    \b
      autograder mark results sample-01 prelab 8 -m "The loop has no way out."
      autograder mark results sample-02 step4 10 -m "Shown working in class."
      autograder mark results --sheet marks.csv
    """
    require("instructor", "jinja2")
    from autograder.gradebook.opening import open_gradebook
    from autograder.grading.attention import needs_attention
    from autograder.grading.copies import shown_rows
    from autograder.grading.mark_sheet import read_marks
    from autograder.grading.marking import Marker
    from autograder.grading.results import load_results
    from autograder.reports.publishing import publish
    from labs.text import printable

    given = sum(argument is not None for argument in (student, item, points))
    allowed = (0, 1) if history else (0,) if sheet else (2,) if clear else (3,)
    if given not in allowed or history + clear + bool(sheet) > 1:
        raise click.UsageError(
            "Give STUDENT ITEM POINTS, or STUDENT ITEM --clear, or --sheet FILE, or --history."
        )
    with open_gradebook(out, tell) as book:
        before = load_results(book)
        marker = Marker(before, extra_credit)
        if history:
            past = marker.row_of(student).history if student else book.marks()
            say("\n".join(map(_history_line, past)) or "No marks have been given.")
            return
        outdated: list[str] = []
        if sheet:
            marks, outdated = read_marks(sheet, marker, shown_rows(book))
            marks = [each._replace(comment=each.comment or comment) for each in marks]
        else:
            marks = [marker.mark(student or "", item or "", points, comment)]
        book.add_marks(mark._replace(comment=printable(mark.comment)) for mark in marks)
        book.commit()
        results = load_results(book)
        publish(book, results, needs_attention(book, results), out)
    updated = Marker(results)
    for mark in marks:
        say(_outcome(mark, updated.row_of(mark.student_id)))
    if results.points.keys() - before.points.keys():
        say("The pre-lab now counts for the whole class. Those who handed none in get 0 for it.")
    if outdated:
        say(f"Changed since the sheet was copied, and left as they are now: {', '.join(outdated)}.")
    elif not marks:
        say("The sheet holds no mark that differs from the gradebook.")
    if waiting := sum(row.grade.status == "unmarked" for row in results.rows):
        say(f"Pre-labs still to mark: {waiting}. Those totals are blank until you do.")


def _given(mark: "Mark") -> str:
    return f"{mark.item} {'cleared' if mark.points is None else number_text(mark.points)}"


def _history_line(mark: "Mark") -> str:
    by = f" by {mark.marker}" if mark.marker else ""
    return f"{mark.time}  {mark.student_id}  {_given(mark)}{by}  {mark.comment}".rstrip()


def _outcome(mark: "Mark", row: "Row") -> str:
    grade = row.grade
    total = f"{number_text(grade.total)} / {number_text(grade.max_total)}"
    total = f"blank ({grade.status})" if grade.total is None else total
    is_void = mark.item == "prelab" and grade.prelab_is_late
    warning = " The pre-lab was late, so it earns 0 without an extension." if is_void else ""
    return f"{row.student.id}: {_given(mark)}. Total: {total}.{warning}"
