"""`labs stepN`, made for whichever step is asked for."""

from pathlib import Path

import click

from labs import steps
from labs.checking.languages import LANGUAGES
from labs.cli.check_step import check_step
from labs.course.course import Course
from labs.steps.teaching.headings import heading_of

HELP = """Check {step}: {title}.

Checks {files} in this folder, or FILE, which may be a notebook.
If you have not begun, writes a starter and shows the handout.

Exit code: 0 passed, 1 not yet, 2 bad usage, 3 the checker's own fault.
"""


def step_command(course: Course, step: str) -> click.Command:
    """`labs --help` makes every one of these, so an own step's code is not run to describe it."""
    title, is_own = heading_of(course, step).title, step in course.own_step_names()
    languages = LANGUAGES.values() if is_own else course.step(step).languages
    files = " or ".join(course.stem(step) + language.suffix for language in languages)

    @click.command(step, help=HELP.format(step=step, title=title, files=files))
    @click.argument("file", type=click.Path(path_type=Path), required=False)
    @click.option(
        "--seed",
        type=int,
        default=steps.DEFAULT_SEED,
        metavar="N",
        help="Check on other cases than the usual ones.",
    )
    @click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
    @click.option("--all", "whole", is_flag=True, help="Show every check and every mistake.")
    @click.pass_context
    def command(
        ctx: click.Context, file: Path | None, seed: int, as_json: bool, whole: bool
    ) -> None:
        ctx.exit(check_step(step, file, seed, as_json, whole))

    return command
