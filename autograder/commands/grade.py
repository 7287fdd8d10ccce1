"""`autograder grade`"""

from pathlib import Path

import click

from autograder.console import say, say_heading, say_item, say_moves, tell
from autograder.lms.registry import all_lms
from autograder.options import EXISTING_FILE, FOLDER, jobs_option, unconfined_option
from labs.cli.exits import EXIT_INTERRUPTED
from labs.errors import GraderError
from labs.extras import require

*_OTHERS, _LAST = (lms.title for lms in all_lms())
_HELP = f"""Grade a class, and write its grades, report and feedback.

SUBMISSIONS is a folder or zip of students' folders or `labs submit` zips, or a bulk download from
{", ".join(_OTHERS)} or {_LAST}. Work that has not changed since the last run is not checked again.
"""


@click.command(help=_HELP)
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=FOLDER,
    help="Where the grades, the pages and the gradebook go. Use the same one to regrade.",
)
@click.option(
    "--roster", type=EXISTING_FILE, help="CSV or xlsx: a plain list, or your LMS's gradebook."
)
@click.option(
    "--course", type=EXISTING_FILE, help="From `autograder init`. [default: ./course.toml]"
)
@click.option(
    "--steps", help="Such as step3,step4 or 1-8. [default: the course's, or those handed in]"
)
@jobs_option
@unconfined_option
@click.option("--force", is_flag=True, help="Check unchanged work again too.")
def command(
    submissions: Path,
    out: Path,
    roster: Path | None,
    course: Path | None,
    steps: str | None,
    jobs: int | None,
    unconfined: bool,
    force: bool,
) -> None:
    require("instructor", "jinja2")
    from autograder.gradebook.opening import open_gradebook
    from autograder.grading.attention import BY_TERM, needs_attention
    from autograder.grading.checking import Options
    from autograder.grading.class_run import grade_class, read_inputs
    from autograder.grading.results import load_results
    from autograder.policy.course_file import find_course
    from autograder.reports import paths
    from autograder.reports.output_folder import update_output
    from autograder.reports.summary import headline, topic_lines
    from autograder.server.hand_ins import served_uploads
    from autograder.term.following import follow, follow_term_of

    course_file = find_course(course, submissions)
    if course_file and not course:
        tell(f"Using {course_file} from this folder.")
    with served_uploads(out) as (served, settings):
        inputs = read_inputs(submissions, out, roster, course_file, steps, served)
        with open_gradebook(out, tell, create=True) as book:
            try:
                options = Options(jobs, unconfined, force)
                counts = grade_class(book, inputs._replace(settings=settings), options)
            except KeyboardInterrupt:
                tell("\nStopped. The same command will go on from here.")
                raise SystemExit(EXIT_INTERRUPTED) from None
        moves = follow(inputs.term, tell) if inputs.term else follow_term_of(out, tell)
        with open_gradebook(out, tell, is_a_glance=True) as book:
            results = load_results(book)
            attention = needs_attention(book, results)
            update_output(book, results, attention, out)

    say(headline(results, counts))
    say_moves(moves)
    attention.pop(BY_TERM, None)  # those are from before
    for topic, notices in attention.items():
        say_heading(f"{topic} ({len(notices):,})")
        for line in topic_lines(notices, results):
            say_item(line)
    say(f"\nGrades:        {out / paths.GRADES}")
    say(f"Class report:  {out / paths.CLASS_REPORT}")
    say(f"Feedback:      {out / paths.FEEDBACK}")
    unsettled = [row for row in results.rows if row.grade.status == "error"]
    if any(outcome.share is None for row in unsettled for outcome in row.outcomes.values()):
        raise GraderError("Some checks could not be run. The next run will try them again.")
