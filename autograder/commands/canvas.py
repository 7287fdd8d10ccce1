"""`autograder canvas`"""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.console import count_text, say, say_item, say_moves, say_reasons, tell
from autograder.options import FOLDER, results_argument, scale_option, zeros_option
from labs.cli.exits import EXIT_INTERRUPTED
from labs.errors import GraderError, InputError
from labs.extras import require
from labs.reporting.screen import input_never_comes

if TYPE_CHECKING:
    from autograder.canvas.assignment import CanvasAssignment
    from autograder.canvas.push import Update

_AGAIN = "The same command will go on from here, and does nothing twice."


@click.group()
def command() -> None:
    """Fetch work from Canvas, and post grades and feedback to it.

    ADDRESS is that of the assignment's page: https://YOUR-CANVAS/courses/12/assignments/34.
    Your access token is read from the environment variable CANVAS_TOKEN.
    """


@command.command()
@click.argument("address")
@click.argument("folder", type=FOLDER)
def pull(address: str, folder: Path) -> None:
    """Fetch an assignment's work, with its times, groups and sections.

    Writes FOLDER/submissions and FOLDER/roster.csv. Run it again to fetch what has come since.
    """
    assignment = _open(address)
    from autograder.canvas import pull as pulling

    tell(f"Fetching {assignment.name}")
    try:
        students, due, files, fetched = pulling.pull(assignment, folder, tell)
    except KeyboardInterrupt:
        tell(f"\nStopped. {_AGAIN}")
        raise SystemExit(EXIT_INTERRUPTED) from None
    say(
        f"{count_text(len(students), 'student')}, {sum(bool(each.attempts) for each in students):,}"
        f" with work. Fetched {count_text(fetched, 'new file')}."
    )
    if due:
        say(
            f"For days late to be counted, course.toml needs Canvas's time: due = {due.isoformat()}"
        )
    if early := [each.as_student.label for each in students if each.due and due and each.due < due]:
        say(f"Due earlier in Canvas, which only [sections] can say: {', '.join(early)}")
    if excused := [each.as_student.label for each in students if each.is_excused]:
        say(f"Excused in Canvas, which push will leave so: {', '.join(excused)}")
    paths = (shlex.quote(str(folder / name)) for name in (pulling.SUBMISSIONS, pulling.ROSTER))
    say("Next: autograder grade {} --roster {} --out results".format(*paths))
    if faults := [f"  {each.user}: {each.fault}" for each in files if each.fault]:
        raise GraderError("\n".join(["These students will have no grade, never a 0:", *faults]))


@command.command()
@click.argument("address")
@results_argument
@click.option("--dry-run", is_flag=True, help="Only show what would change.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.option("--no-feedback", is_flag=True, help="Post only the grades.")
@zeros_option
@scale_option
def push(
    address: str,
    out: Path,
    dry_run: bool,
    yes: bool,
    no_feedback: bool,
    missing_as_zero: bool,
    no_scale: bool,
) -> None:
    """Post the totals and feedback pages, after showing what will change.

    DIR is the --out of `autograder grade`. Running it again posts only what Canvas lacks.
    """
    require("instructor", "jinja2")
    assignment = _open(address)
    from autograder.canvas.push import changed_since, check_takes_grades, preview
    from autograder.gradebook.opening import open_gradebook
    from autograder.grading.results import load_results
    from autograder.reports.pages import Pages
    from autograder.server.hand_ins import require_graded
    from autograder.term.following import follow_term_of

    check_takes_grades(assignment)
    students = assignment.students()
    say_moves(follow_term_of(out, tell))
    with open_gradebook(out, tell) as book:
        require_graded(out, book)
        results = load_results(book)
        pages = None if no_feedback else Pages(book, results)
        updates, up_to_date, left_alone, warnings = preview(
            assignment, students, results, pages, not no_scale, missing_as_zero
        )
    say(f"{assignment.name}, at {assignment.address.page}")
    for update in updates:
        say_item(str(update))
    say_reasons("Left as they are in Canvas:", left_alone)
    for warning in warnings:
        say(warning)
    say(f"{count_text(len(updates), 'student')} to change, and {up_to_date:,} up to date.")
    if graded := sum(each.is_new_grade and each.student.score is not None for each in updates):
        say(f"That replaces {count_text(graded, 'grade')} in Canvas.")
    if dry_run or not updates:
        return
    if assignment.posts_manually:
        say("This assignment's grades are posted by hand, so new ones stay hidden until you do.")
    else:
        say("Students will see this at once.")
    if not yes:
        if input_never_comes():
            raise InputError("Nothing was posted. A notebook's cell cannot answer: add --yes.")
        click.confirm("Go on?", abort=True)
        if moved := changed_since(updates, assignment.students()):
            names = ", ".join(each.as_student.label for each in moved)
            raise InputError(f"Nothing was posted. Canvas has changed meanwhile for: {names}")
    _post(assignment, updates)


def _open(address: str) -> "CanvasAssignment":
    require("canvas", "canvasapi")
    from autograder.canvas.assignment import CanvasAssignment
    from autograder.canvas.connection import read_address

    return CanvasAssignment(read_address(address))


def _post(assignment: "CanvasAssignment", updates: list["Update"]) -> None:
    from autograder.canvas.push import has_grade, post

    done = []
    try:
        for update, failure in post(assignment, updates):
            if failure:
                say_item(f"{update.student.as_student.label}: {failure}")
            else:
                done.append(update)
                if len(done) % 25 == 0:
                    tell(f"{len(done):,} of {len(updates):,}")
        now = {each.id: each for each in assignment.students()}
    except InputError as error:
        raise GraderError(f"{error}\nPosted {len(done):,} of {len(updates):,}. {_AGAIN}") from None
    except KeyboardInterrupt:
        tell(f"\nStopped after {len(done):,} of {len(updates):,}. {_AGAIN}")
        raise SystemExit(EXIT_INTERRUPTED) from None
    lost = [it for it in done if not has_grade(now.get(it.student.id, it.student), it.points)]
    for update in lost:
        say_item(f"{update.student.as_student.label}: Canvas does not show the grade it was sent.")
    if lost or len(done) < len(updates):
        raise GraderError(f"Posted {len(done) - len(lost):,} of {len(updates):,}. {_AGAIN}")
    say(f"Posted all {len(done):,}, and read the grades back.")
