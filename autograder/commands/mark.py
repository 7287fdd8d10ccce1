"""`autograder mark`"""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.console import say, say_moves, tell
from autograder.options import EXISTING_FILE, results_argument
from labs.errors import InputError
from labs.extras import require

if TYPE_CHECKING:
    from autograder.gradebook.records import Mark
    from autograder.grading.marking import Marker
    from autograder.grading.results import Row

_USAGE = (
    "Give STUDENT ITEM POINTS, or STUDENT [ITEM] -m COMMENT, or STUDENT [ITEM] --deduct POINTS, "
    "or STUDENT ITEM --clear, or STUDENT ITEM --keep, or --sheet FILE, or --history."
)


@click.command()
@results_argument
@click.argument("student", required=False)
@click.argument("item", required=False)
@click.argument("points", required=False)
@click.option("--comment", "-m", help="Shown on the student's feedback page. It needs no POINTS.")
@click.option(
    "--deduct", metavar="POINTS", help="Take points off, for the reason in -m. 0 undoes it."
)
@click.option("--by", metavar="NAME", default="", help="Who is marking. [default: your login]")
@click.option(
    "--sheet",
    type=EXISTING_FILE,
    help="CSV or xlsx, with student_id, a column for each ITEM to mark, and comment.",
)
@click.option("--clear", is_flag=True, help="Take away STUDENT's mark for ITEM.")
@click.option("--keep", is_flag=True, help="Keep STUDENT's marks for ITEM, though the work is new.")
@click.option("--history", is_flag=True, help="List every mark ever given, or just STUDENT's.")
@click.option("--extra-credit", is_flag=True, help="Allow more than full marks.")
def command(
    out: Path,
    student: str | None,
    item: str | None,
    points: str | None,
    comment: str | None,
    deduct: str | None,
    by: str,
    sheet: Path | None,
    clear: bool,
    keep: bool,
    history: bool,
    extra_credit: bool,
) -> None:
    """Record a mark, a comment or a deduction. They survive every regrade.

    DIR is the --out of `autograder grade`. ITEM is prelab, a step, an item under [by_hand] in the
    course file, total or days_late. With no ITEM, a comment or deduction is on the whole work.

    \b
      autograder mark results sample-01 prelab 8 -m "The loop has no way out."
      autograder mark results sample-02 step4 -m "Neatly done."
      autograder mark results sample-02 --deduct 2 -m "No name in the file."
      autograder mark results --sheet marks.csv
    """
    require("instructor", "jinja2")
    from autograder.gradebook.opening import open_gradebook
    from autograder.grading.attention import needs_attention
    from autograder.grading.grades_csv import shown_rows
    from autograder.grading.mark_sheet import read_marks
    from autograder.grading.mark_texts import effects_on_class, history_line, outcome_text
    from autograder.grading.marking import Marker, row_of
    from autograder.grading.results import load_results
    from autograder.reports.output_folder import update_output
    from autograder.term.following import follow_term_of

    given = sum(argument is not None for argument in (student, item, points))
    forms: list[tuple[int, ...]] = [  # each option that was used, with how many arguments it takes
        counts
        for is_used, counts in (
            (history, (0, 1)),
            (sheet, (0,)),
            (clear, (2,)),
            (keep, (2,)),
            (deduct is not None, (1, 2)),
        )
        if is_used
    ] or [(3,) if comment is None else (1, 2, 3)]
    if len(forms) > 1 or given not in forms[0] or ((history or keep) and comment):
        raise click.UsageError(_USAGE)
    say_moves(follow_term_of(out, tell))
    with open_gradebook(out, tell) as book:
        before = load_results(book)
        if history:
            past = row_of(before, student).history if student else book.marks()
            say("\n".join(map(history_line, past)) or "No marks have been given.")
            return
        marker, notes = Marker(before, by, extra_credit), list[str]()
        if sheet:
            marks, notes = read_marks(sheet, before, marker, shown_rows(book), comment or "")
        elif keep:
            marks = marker.keep(row_of(before, student or ""), marker.item(item or ""))
        else:
            row = row_of(before, student or "")
            marks = _asked_for(marker, row, item, points, comment, deduct, clear)
        book.add_marks(marks)
        book.commit()
        after = load_results(book)
        update_output(book, after, needs_attention(book, after), out)
    for mark in marks:
        say(outcome_text(mark, row_of(before, mark.student_id), row_of(after, mark.student_id)))
    if not marks:
        say("The sheet holds no mark that differs from the gradebook.")
    for note in (*notes, *effects_on_class(before, after)):
        say(note)
    say_moves(follow_term_of(out, tell))


def _asked_for(
    marker: "Marker",
    row: "Row",
    item: str | None,
    points: str | None,
    comment: str | None,
    deduct: str | None,
    clear: bool,
) -> list["Mark"]:
    item = marker.item("total" if item is None else item)
    if clear:
        return marker.clear(row, item, comment or "")
    if points is not None:
        return [marker.score(row, item, points, comment)]
    if deduct is None:
        return [marker.comment(row, item, comment or "")]
    if marks := marker.deductions(row, item, deduct, comment or ""):
        return marks
    raise InputError(f"{row.student.id} has no such deduction from {item} to take away.")
