"""`autograder verify`"""

from pathlib import Path

import click

from autograder.options import EXISTING_FILE, jobs_option
from labs.cli.exits import EXIT_NOT_YET
from labs.errors import BrokenStep, InputError
from labs.text import printable


@click.command()
@click.option(
    "--course",
    "course_file",
    type=EXISTING_FILE,
    metavar="FILE",
    help="The course to prove.  [default: ./course.toml, or else the stock course]",
)
@click.option(
    "--solutions",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A folder of sample programs for each step.  [default: solutions, beside the course file]",
)
@click.option(
    "--steps", help="Such as step3,step4 or 1-8.  [default: those assigned, and your own]"
)
@click.option("--no-mutants", is_flag=True, help="Leave out the mutants, which take longest.")
@jobs_option
def command(
    course_file: Path | None,
    solutions: Path | None,
    steps: str | None,
    no_mutants: bool,
    jobs: int | None,
) -> None:
    """Prove that a course's rules, checks, pages and solutions agree.

    \b
    For each step, in each of its languages:
      - checks.py loads, and every blank in the pages is filled
      - the model solution and all in right/ pass, under two seeds
      - wrong/MISTAKE.py and wrong/MISTAKE--VARIANT.py are told MISTAKE first
      - the starter runs without an error, and earns nothing
      - the handout's sample runs are what the model solution prints
      - there are three hints, and the lessons' examples print what they say

    \b
    For a step of your own:
      - each mutant of the Python model solution (one operator or constant
        changed, or one statement dropped) fails, or is listed with a reason
        in still-right.toml
      - its model answers every case, and alike each time; its cases vary; and
        no mutant passes the published cases but fails others

    \b
    For a stock step, which needs no samples:
      - the house plays by your rules and in your phrases, and passes
      - its model solution uses only what the lessons have shown

    It says what it could not try. A course's checks are code, and run unconfined.
    Exits with 0 if all of that holds, and 1 if there is something to fix.
    """
    from autograder.console import tell
    from autograder.publishing.loose_ends import loose_ends
    from autograder.verify.display import show_proofs
    from autograder.verify.proof import prove_steps, runnable_languages, unloadable_steps
    from labs.course.course import STOCK
    from labs.course.course_file import COURSE_FILE, read_course
    from labs.course.file_names import steps_named

    if solutions and not solutions.is_dir():
        raise InputError(f"There is no folder {solutions}.")
    path = course_file or Path(COURSE_FILE)
    try:
        course = read_course(path) if path.exists() else STOCK
        broken = unloadable_steps(course)
    except BrokenStep as error:
        broken = [error]
    if broken:
        click.echo(printable("\n\n".join(map(str, broken))))
        click.secho("\nNot verified: every step must load first.", fg="red")
        raise SystemExit(EXIT_NOT_YET)
    usual = {*course.assigned(), *course.own_step_names()}
    names = [name for name in course.step_names() if name in usual]
    if steps is not None:
        names = steps_named(steps, course)
    languages, why_not_all = runnable_languages()
    solutions = solutions or path.parent / "solutions"
    proofs = prove_steps(course, names, solutions, languages, jobs, with_mutants=not no_mutants)
    is_proved = show_proofs(proofs, why_not_all)
    for line in loose_ends(course):
        tell(line)
    if not is_proved:
        raise SystemExit(EXIT_NOT_YET)
