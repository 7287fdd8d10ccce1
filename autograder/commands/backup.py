"""`autograder backup`"""

from pathlib import Path

import click

from autograder.console import say
from autograder.options import results_argument


@click.command()
@results_argument
@click.argument("to", metavar="NEW_DIR", type=click.Path(path_type=Path))
def command(out: Path, to: Path) -> None:
    """Copy a class's work, marks and links, even while it is being served.

    DIR is the --out of `autograder serve` or `grade`. To restore, give NEW_DIR in its place.
    """
    from autograder.server.backup import back_up

    back_up(out, to)
    say(f"Backed up {out} in {to}. It holds students' work, grades and links, so keep it private.")
