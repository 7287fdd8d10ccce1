"""`autograder export`"""

from pathlib import Path

import click

from autograder.console import count_text, say, say_moves, say_reasons, tell
from autograder.lms.registry import all_lms
from autograder.options import EXISTING_FILE, FILE, results_argument, scale_option, zeros_option
from labs.errors import InputError
from labs.extras import require


@click.command()
@click.argument("system", type=click.Choice([lms.name for lms in all_lms()], False))
@results_argument
@click.argument("sheet", type=EXISTING_FILE)
@click.option("--column", help="The assignment's name, if the sheet has several.")
@click.option(
    "--to",
    type=FILE,
    help="The file to write. [default: DIR/SYSTEM-upload.csv, or .xls for Blackboard's tabs]",
)
@zeros_option
@scale_option
@click.option("--feedback", is_flag=True, help="Hand back each student's feedback too.")
def command(
    system: str,
    out: Path,
    sheet: Path,
    column: str | None,
    to: Path | None,
    missing_as_zero: bool,
    no_scale: bool,
    feedback: bool,
) -> None:
    """Fill the totals into a copy of your LMS's own sheet, ready to upload.

    DIR is the --out of `autograder grade`. SHEET is the gradebook (for Moodle, the grading
    worksheet) that you downloaded. One column is filled, and other assignments are left out.

    --feedback also writes DIR/SYSTEM-feedback.zip (.csv for Moodle's teams), or fills Blackboard's
    Feedback to Learner.
    """
    from autograder.exports.filling import fill_sheet
    from autograder.exports.saving import upload_bytes, usual_suffix
    from autograder.files import write_whole
    from autograder.gradebook.opening import open_gradebook
    from autograder.grading.results import load_results
    from autograder.server.hand_ins import require_graded
    from autograder.term.following import follow_term_of

    bundle, comments = (out / f"{system}-feedback{suffix}" for suffix in (".zip", ".csv"))
    handed = None
    say_moves(follow_term_of(out, tell))
    with open_gradebook(out, tell) as book:
        require_graded(out, book)
        results = load_results(book)
        filled = fill_sheet(results, sheet, system, column, not no_scale, missing_as_zero)
        to = to or out / f"{system}-upload{usual_suffix(filled.target)}"
        if any(each.exists() and each.samefile(sheet) for each in (to, comments)):
            raise InputError(f"That would overwrite {sheet} itself. Name another file with --to.")
        if feedback:
            require("instructor", "jinja2")
            from autograder.exports.feedback import hand_back

            handed = hand_back(book, results, filled)
            for older in (bundle, comments):  # it must not be uploaded by mistake
                older.unlink(missing_ok=True)
            if handed.rows:
                write_whole(comments, upload_bytes(filled.target, handed.rows, comments.suffix))
            if handed.files:
                write_whole(bundle, handed.as_zip())
        write_whole(to, upload_bytes(filled.target, filled.target.upload_rows(), to.suffix))

    grades = len(filled.totals.grades)
    say(f"Filled in {count_text(grades, 'grade')} under {filled.target.title!r}.")
    if filled.replaced:
        say(f"{count_text(filled.replaced, 'cell')} held another grade before.")
    say_reasons(
        "Not filled in, so as they were when you downloaded the sheet:", filled.totals.left_alone
    )
    for warning in filter(None, (filled.target.sheet.guess, *filled.warnings)):
        say(warning)
    if handed and handed.rows:
        say(f"First upload {comments} {filled.target.where_comments_go}")
    say(f"Upload {to}" if grades else f"Wrote {to}, which has no new grade to upload.")
    if handed:
        say(f"\nFeedback reaches {count_text(handed.reached, 'student')}.")
        say_reasons(f"Not reached. Their pages are in {out / 'feedback'}:", handed.unreached)
        say_reasons("Reached only in part:", handed.in_part)
        if handed.files:
            say(f"Upload {bundle} {filled.target.where_feedback_goes}")
