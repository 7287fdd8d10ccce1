"""`autograder export`"""

from pathlib import Path

import click

from autograder.console import say, say_item, tell
from labs.errors import InputError


@click.command()
@click.argument("system", type=click.Choice(["canvas", "moodle", "blackboard"], False))
@click.argument("out", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("sheet", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--column", help="The assignment's name, if the sheet has several.")
@click.option(
    "--to",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. [default: DIR/SYSTEM-upload.csv]",
)
@click.option("--missing-as-zero", is_flag=True, help="Give 0 to those who handed nothing in.")
@click.option("--no-scale", is_flag=True, help="Keep totals as they are if the maximum differs.")
def command(
    system: str,
    out: Path,
    sheet: Path,
    column: str | None,
    to: Path | None,
    missing_as_zero: bool,
    no_scale: bool,
) -> None:
    """Fill the totals into a copy of your LMS's own sheet, ready to upload.

    DIR is the --out of `autograder grade`. SHEET is the gradebook (for Moodle, the grading
    worksheet) that you downloaded. One column is filled, and the rest is kept.
    """
    from autograder.exports.filling import fill_sheet
    from autograder.exports.saving import sheet_bytes
    from autograder.files import write_whole
    from autograder.gradebook.opening import open_gradebook
    from autograder.grading.results import load_results
    from autograder.reports.summary import count_text
    from autograder.sheets.writing import number_text

    to = to or out / f"{system}-upload.csv"
    if to.exists() and to.samefile(sheet):
        raise InputError(f"That would overwrite {sheet} itself. Name another file with --to.")
    with open_gradebook(out, tell) as book:
        results = load_results(book)
        filled = fill_sheet(results, sheet, system, column, not no_scale, missing_as_zero)
        write_whole(to, sheet_bytes(filled.sheet))

    say(f"Filled in {count_text(filled.grades, 'grade')} under {filled.column!r}.")
    if filled.scaled_to:
        ours, theirs = number_text(sum(results.points.values())), number_text(filled.scaled_to)
        say(f"Totals out of {ours} were scaled to the sheet's {theirs}. --no-scale prevents that.")
    if filled.replaced:
        say(f"{count_text(filled.replaced, 'cell')} held another grade before.")
    if filled.left_alone:
        say("Not filled in:")
    for reason, students in filled.left_alone.items():
        say_item(f"{reason}: {', '.join(student.label for student in students)}")
    say(f"Upload {to}")
