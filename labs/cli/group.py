"""The click group behind both commands: late imports, and errors without tracebacks."""

import importlib
import os
from typing import Any

import click

from labs.cli.startup import ignore_current_folder, tolerate_any_console
from labs.errors import GraderError, InputError

EXIT_NOT_YET, EXIT_USAGE, EXIT_GRADER = 1, 2, 3
DEBUG_VARIABLE = "VEGAS_LABS_DEBUG"


class Refusal(click.ClickException):
    def __init__(self, message: str, exit_code: int) -> None:
        from labs.text import printable

        super().__init__(printable(message))
        self.exit_code = exit_code  # type: ignore[misc]


class LazyGroup(click.Group):
    """Finds each subcommand as a module of `package`, and imports only the one that is run."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        kwargs.setdefault("context_settings", {"help_option_names": ["-h", "--help"]})
        super().__init__(*args, **kwargs)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        folder = importlib.import_module(self.package).__path__[0]
        names = os.listdir(folder)  # noqa: PTH208
        return sorted(name[:-3] for name in names if name.endswith(".py") and name[0] != "_")

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in LazyGroup.list_commands(self, ctx):
            return None
        command: click.Command = importlib.import_module(f"{self.package}.{cmd_name}").command
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        ignore_current_folder()
        tolerate_any_console()
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise  # click ends quietly when a reader such as `head` leaves
        except Exception as error:
            if os.environ.get(DEBUG_VARIABLE):
                raise
            raise Refusal(*explain(error)) from None


def explain(error: Exception) -> tuple[str, int]:
    """A plain message for whatever went wrong, and the exit code that goes with it."""
    if isinstance(error, InputError):
        return str(error), EXIT_USAGE
    if isinstance(error, GraderError):
        return str(error), EXIT_GRADER
    if isinstance(error, OSError):
        where = f"{error.filename}: " if error.filename else ""
        return f"{where}{error.strerror or error}", EXIT_USAGE
    return (
        f"Vegas Labs itself went wrong ({type(error).__name__}: {error}).\n"
        "This is no fault of yours, and it is not a score. Please report it.\n"
        f"Setting the environment variable {DEBUG_VARIABLE}=1 shows the details."
    ), EXIT_GRADER
