"""The click group behind both commands: late imports, and errors without tracebacks."""

import importlib
import os
import sys
from typing import Any

import click

from labs.errors import GraderError, InputError

EXIT_NOT_YET, EXIT_USAGE, EXIT_GRADER = 1, 2, 3


class Refusal(click.ClickException):
    def __init__(self, message: str, exit_code: int) -> None:
        from labs.text import printable

        super().__init__(printable(message))
        self.exit_code = exit_code  # type: ignore[misc]


class LazyGroup(click.Group):
    """Finds each subcommand as a module of `package`, and imports only the one that is run."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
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

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if hasattr(stream, "reconfigure"):
                stream.reconfigure(errors="replace")  # a legacy console cannot show every letter
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise Refusal(str(error), EXIT_USAGE) from None
        except GraderError as error:
            raise Refusal(str(error), EXIT_GRADER) from None
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` leaves
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise Refusal(f"{where}{error.strerror or error}", EXIT_USAGE) from None
