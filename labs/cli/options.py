"""The arguments and options that several commands share, read as forgivingly as they are typed."""

from collections.abc import Callable, Collection
from typing import Any

import click

from labs.checking.languages import LANGUAGES, Language, language_named
from labs.course import file_names
from labs.course.course import PRELAB
from labs.course.published import course_in
from labs.errors import InputError

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def step_named(word: str) -> str:
    course = course_in()
    names, step = course.assigned(), file_names.step_named(word, course)
    if file_names.means_prelab(word):
        raise InputError("The pre-lab is no program, so it has only a handout: labs show prelab")
    if step is None:
        these = f"{names[0]} to {names[-1]}" if names == course.step_names() else ", ".join(names)
        raise InputError(f"There is no step '{word}'. The steps are {these}.")
    return step


def step_argument(*, or_prelab: bool = False, required: bool = True) -> Decorator:
    """STEP, which the command gets under its proper name."""

    def read(ctx: click.Context, _: click.Parameter, word: str | None) -> str | None:
        if word is not None:
            return PRELAB if or_prelab and file_names.means_prelab(word) else step_named(word)
        if required:
            raise InputError(
                f"Say which step, as in: labs {ctx.info_name} {course_in().assigned()[0]}"
            )
        return None

    metavar = "STEP" if required else "[STEP]"
    return click.argument("step", metavar=metavar, required=False, callback=read)


case_option = click.option(
    "--case",
    type=int,
    metavar="N",
    help="Which case, for an exercise. Without it, the one that your report shows.",
)


def language_option(help: str) -> Decorator:
    """`--lang`, by a language's name or its title: `cpp` or `C++`."""

    def read(_: click.Context, __: click.Parameter, word: str | None) -> Language | None:
        if word is None:
            return None
        if language := language_named(word):
            return language
        raise click.BadParameter(f"{word!r} is not {' or '.join(LANGUAGES)}.")

    metavar = f"[{'|'.join(LANGUAGES)}]"
    return click.option("--lang", "language", metavar=metavar, callback=read, help=help)


def rules_option(names: Collection[str], **settings: Any) -> Decorator:
    choice = click.Choice(list(names), case_sensitive=False)
    return click.option("--rules", type=choice, show_default=True, **settings)
