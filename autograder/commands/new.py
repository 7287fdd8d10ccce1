"""`autograder new`"""

import os
import shlex
from importlib.util import find_spec
from pathlib import Path

import click

from autograder.commands import init
from autograder.console import say
from autograder.options import FILE
from labs.errors import InputError


@click.command()
@click.argument("name")
@click.option(
    "--course",
    "course_file",
    type=FILE,
    metavar="FILE",
    help="From `autograder init`. [default: ./course.toml]",
)
@click.pass_context
def command(ctx: click.Context, name: str, course_file: Path | None) -> None:
    """Write a small working step of your own, to edit.

    NAME is a name such as step13. The checks and pages go in steps/NAME, and the sample programs
    in solutions/NAME, beside the course file. Nothing is ever overwritten.

    A step's checks are code. They run unconfined, for you and for each student.
    """
    from autograder.step_template import step_files
    from labs.course.course_file import COURSE_FILE, language_in
    from labs.course.paths import write_tree

    name = _usable(name)
    path = course_file or Path(COURSE_FILE)
    language = language_in(path) if course_file or path.exists() else None
    files = step_files(name, language)
    for folder in sorted({path.parent.joinpath(*file.split("/")[:2]) for file in files}):
        if os.path.lexists(folder):
            raise InputError(f"{folder} is already there, so nothing was written.")
    write_tree({file: text.encode() for file, text in files.items()}, path.parent)
    if not path.exists():
        ctx.invoke(init.command, place=path)
    for file in files:
        say(f"Wrote {path.parent / file}")
    option = f" --course {shlex.quote(str(path))}" if course_file else ""
    say(f"\nTo assign it, put this line under [steps] in {path}:\n  {name} = 10")
    say(f"Make it your own, and prove it with:\n  autograder verify{option} --steps {name}")
    say("Its checks.py is code, which runs unconfined for you and for each student.")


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
