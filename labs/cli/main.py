"""The `labs` command."""

from itertools import pairwise

import click

from labs import __version__
from labs.cli.following import name_course
from labs.cli.group import LazyGroup
from labs.cli.options import step_named
from labs.course import file_names
from labs.course.course import STOCK, Course
from labs.course.published import course_in
from labs.errors import InputError

_AT_THE_CASINO = ("play", "simulate", "train")


class LabsGroup(LazyGroup):
    """Adds a command for each step of the course, so that there is no list to keep."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        course = _course_for_help()
        unlisted = () if course.has_stock_steps() else _AT_THE_CASINO
        return course.assigned() + [
            each for each in super().list_commands(ctx) if each not in unlisted
        ]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if command := super().get_command(ctx, cmd_name):
            return command
        from labs.cli.step_command import step_command

        course = _course_for_help()
        step = file_names.step_named(cmd_name, course)
        return step_command(course, step) if step else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        args = _as_meant(args)
        if args[0].lower().removeprefix("step").isdigit():
            step_named(args[0])  # for a step past the last, this says which there are
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [*args[1:], "--help"] if args[:1] == ["help"] else args)


def _course_for_help() -> Course:
    """A course that cannot be read is for the command itself to report."""
    try:
        return course_in()
    except (InputError, OSError):
        return STOCK


def _as_meant(args: list[str]) -> list[str]:
    """The command for what a beginner guesses: `check step3`, `hint step 3` or `prelab`."""
    if args[0].lower() in ("check", "test"):
        args = args[1:] or ["status"]
    if file_names.means_prelab(args[0]):
        return ["show", *args]
    for at, (word, number) in enumerate(pairwise(args[:3])):
        if word.lower() == "step" and number.isdigit():
            return [*args[:at], word + number, *args[at + 2 :]]
    return args


@click.group(cls=LabsGroup, package="labs.cli.commands", invoke_without_command=True)
@click.version_option(__version__, prog_name="labs")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Learn to program, one checked step at a time.

    Start with `labs init`. On its own, `labs` shows your scores and what to do next.
    """
    if ctx.invoked_subcommand != "init":  # it may be about to replace this course, or be elsewhere
        name_course()
    if ctx.invoked_subcommand is None:
        from labs.cli.commands.status import command

        ctx.invoke(command)
