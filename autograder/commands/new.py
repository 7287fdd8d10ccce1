"""`autograder new`"""

import os
import shlex
from importlib.util import find_spec
from pathlib import Path

import click

from autograder.commands import init
from autograder.console import say
from autograder.options import EXISTING_FILE, FILE
from labs.errors import GraderError, InputError


@click.command()
@click.argument("name")
@click.option(
    "--course",
    "course_file",
    type=FILE,
    metavar="FILE",
    help="From `autograder init`. [default: ./course.toml]",
)
@click.option(
    "--from",
    "solution",
    type=EXISTING_FILE,
    metavar="FILE",
    help="Your solution, in Python, C++ or C. It becomes the model, and gives the first cases.",
)
@click.pass_context
def command(ctx: click.Context, name: str, course_file: Path | None, solution: Path | None) -> None:
    """Start a step of your own: from your solution, or else a small sample to edit.

    NAME is a name such as tip or step13. The checks and pages go in steps/NAME, and the sample
    programs in solutions/NAME, beside the course file. Nothing is ever overwritten.

    A step's checks are code. They run unconfined, for you and for each student.
    """
    from autograder.new_step.drafting import drafted_files
    from autograder.new_step.template import step_files
    from autograder.policy.template import own_course_template
    from labs.checking.sources import Sources
    from labs.course.course_file import COURSE_FILE, language_in
    from labs.course.paths import write_tree

    name = _usable(name)
    path = course_file or Path(COURSE_FILE)
    language = language_in(path) if course_file or path.exists() else None
    sources = solution and Sources.of(solution)
    files = drafted_files(name, sources) if sources else step_files(name, language)
    for folder in sorted({path.parent.joinpath(*file.split("/")[:2]) for file in files}):
        if solution and solution.resolve() == (folder / f"{name}{solution.suffix}").resolve():
            files = {file: data for file, data in files.items() if file.startswith("steps/")}
        elif os.path.lexists(folder):
            raise InputError(f"{folder} is already there, so nothing was written.")
    write_tree(files, path.parent)
    is_assigned = False
    if sources and not path.exists():
        init.write_new(path, own_course_template(name, sources.language))
        files, is_assigned = {path.name: b"", **files}, True
    elif not path.exists():
        ctx.invoke(init.command, place=path)
    for file in files:
        say(f"Wrote {path.parent / file}")
    if sources:
        say(f"\n{_trial_run(path, name)}")
    option = f" --course {shlex.quote(str(path))}" if course_file else ""
    if not is_assigned:
        say(f"\nTo assign it, put this line under [steps] in {path}:\n  {name} = 10")
    say(f"Make it your own, and prove it with:\n  autograder verify{option} --steps {name}")
    say("Its checks.py is code, which runs unconfined for you and for each student.")


def _trial_run(path: Path, name: str) -> str:
    """The first cases are guesses, so the model is tried on them at once."""
    from labs.checking.plans import DEFAULT_SEED
    from labs.course.course import Course, forget_steps
    from labs.course.paths import OWN_STEPS

    forget_steps()
    step = Course(own_steps=(path.parent / OWN_STEPS).resolve()).step(name)
    try:
        answers = step.setting.answer_key().answers(DEFAULT_SEED) or {}
    except GraderError as error:
        return f"{error.args[0]} The cases in checks.py are guesses: edit them to suit it."
    results = [repr(each.outcome.result) for check in answers.values() for each in check]
    return (
        f"Cases tried on your solution: {len(results)}. Different results: {len(set(results))}.\n"
        "The cases in checks.py are guesses. Edit them, and add the edge cases."
    )


def _usable(word: str) -> str:
    from labs.cli import commands
    from labs.course.course import STOCK
    from labs.course.file_names import step_named
    from labs.course.paths import is_safe_path
    from labs.course.soundness import require_usable_name

    name = f"step{word}" if word.isdecimal() else word.strip().lower()
    require_usable_name(name, name)
    if stock := step_named(name, STOCK):
        raise InputError(f"{word} already means the stock {stock}. Choose a name such as step13.")
    is_a_command = name in ("check", "test", "help") or find_spec(f"{commands.__name__}.{name}")
    if is_a_command or not is_safe_path(name):
        raise InputError(f"A step cannot be called {name}: that name is in use.")
    return name
