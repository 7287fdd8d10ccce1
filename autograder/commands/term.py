"""`autograder term`"""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.console import count_text, say, say_heading, say_item, say_moves, tell
from autograder.options import FILE, FOLDER
from labs.errors import InputError
from labs.extras import require

if TYPE_CHECKING:
    from autograder.term.term_file import Term

_MOST_LINES = 12


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--out", metavar="DIR", type=FOLDER, help="[default: term-results, beside FILE]")
@click.option("--copy-to", metavar="NEW_DIR", type=FOLDER, help="Copy the term for next year.")
@click.option(
    "--first-due",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="DATE",
    help="With --copy-to: when the first lab is due. [default: 52 weeks on]",
)
def command(
    file: Path | None, out: Path | None, copy_to: Path | None, first_due: datetime | None
) -> None:
    """Add up the labs of a term, and write its grades.csv and report.html.

    FILE is term.toml, or the one that this folder's course.toml names. It lists the labs, and sets
    the roster, late days, accommodations and weights, which each lab's own grades then follow.

    \b
      roster = "roster.csv"
      late_days = 3
      [labs]
      lab1 = "lab1/results"
      lab2 = { results = "lab2/results", weight = 2 }
      [accommodations]
      "sample-03" = { days = 2 }
    """
    require("instructor", "jinja2", "tomli_w")
    from autograder.term.term_file import find_term, read_term

    if (first_due and not copy_to) or (out and copy_to):
        raise click.UsageError("Give --out, or else --copy-to with any --first-due.")
    term = read_term(file or find_term())
    if copy_to:
        _copy(term, copy_to, first_due)
    else:
        _add_up(term, out or term.usual_out)


def _add_up(term: "Term", out: Path) -> None:
    from autograder.files import write_whole
    from autograder.gradebook.opening import GRADEBOOK_FILE, TERM_DIGEST
    from autograder.gradebook.records import digest
    from autograder.reports.paths import CLASS_REPORT, GRADES
    from autograder.term.following import follow
    from autograder.term.report import report_html, stopped
    from autograder.term.totals import read_term_results, term_csv

    if (out / GRADEBOOK_FILE).exists() or term.lab_in(out):
        raise InputError(f"{out} is a lab's results. Give the term an --out of its own.")
    moves = follow(term, tell)
    labs, students = read_term_results(term, tell)
    data, written = term_csv(labs, students).encode(), out / TERM_DIGEST
    old = (out / GRADES).read_bytes() if (out / GRADES).exists() else data
    if old != data and not (written.exists() and written.read_text() == digest(old)):
        write_whole(out / f"grades-edited-{digest(old)[:6]}.csv", old)  # somebody's work
    write_whole(out / GRADES, data)
    write_whole(written, digest(data))
    write_whole(out / CLASS_REPORT, report_html(term, labs, students))

    blank = [each for each in students if each.why_blank]
    say(f"{count_text(len(students), 'student')} in {count_text(len(labs), 'lab')}.")
    say_moves(moves)
    problems = [f"{each.lab.name}: {each.problem}" for each in labs if each.problem]
    topics = {
        "No total": [f"{it.student.label}: {it.why_blank}." for it in blank if not problems],
        "Work from someone who is not in the term": [
            f"{each.lab.name}: {', '.join(each.strays)}" for each in labs if each.strays
        ],
        "Stopped handing in": [
            f"{it.student.student.label}: missed the last "
            + (f"{it.missed} labs." if it.missed > 1 else "lab.")
            for it in stopped(labs, students)
        ],
    }
    for topic, lines in topics.items():
        if lines:
            say_heading(f"{topic} ({len(lines):,})")
            more = [f"... and {len(lines) - _MOST_LINES:,} more, in the report"]
            for line in lines[:_MOST_LINES] + more * (len(lines) > _MOST_LINES):
                say_item(line)
    say(f"\nGrades:       {out / GRADES}")
    say(f"Term report:  {out / CLASS_REPORT}")
    if problems:
        raise InputError("\n".join(["The totals are blank, for want of a lab.", *problems]))


def _copy(term: "Term", to: Path, first_due: datetime | None) -> None:
    from autograder.term.copying import ROSTER_FILE, copy_term

    dues = copy_term(term, to, first_due.date() if first_due else None)
    say(f"Copied the term to {to}, with new seeds, and with no student, grade or comment.")
    for name, due in dues.items():
        say_item(
            f"{name} is due on {due:%A} {due.day} {due:%B %Y}" if due else f"{name} has no due time"
        )
    say(f"Put the new class in {to / ROSTER_FILE}, and look over the dates for holidays.")
