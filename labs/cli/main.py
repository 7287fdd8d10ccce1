"""The `labs` command."""

import click

from labs import __version__
from labs.cli.group import LazyGroup


class LabsGroup(LazyGroup):
    """Adds a command for each step of the course, so that there is no list to keep."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from labs.steps import step_names

        return step_names() + super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if command := super().get_command(ctx, cmd_name):
            return command
        from labs.cli.step_command import step_command
        from labs.steps import step_names
        from labs.workspace.names import step_meant_by

        step = step_meant_by(cmd_name) or cmd_name
        return step_command(step) if step in step_names() else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].lower() == "step" and args[1:2] and args[1].isdigit():
            args = [args[0] + args[1], *args[2:]]
        elif args[0].lower() in ("prelab", "pre-lab"):
            args = ["show", *args]
        if args[0].lower().removeprefix("step").isdigit():
            from labs.cli.arguments import step_named

            step_named(args[0])  # for a step past the last, this says which there are
        return super().resolve_command(ctx, args)


@click.group(cls=LabsGroup, package="labs.cli.commands", invoke_without_command=True)
@click.version_option(__version__, prog_name="labs")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Learn to program at the casino table.

    Start with `labs init`. On its own, `labs` shows your scores and what to do next.
    """
    if ctx.invoked_subcommand is None:
        from labs.cli.commands.status import command

        ctx.invoke(command)
