"""`autograder backup`"""

from pathlib import Path

import click

from autograder.console import say


@click.command()
@click.argument(
    "folders", metavar="DIR...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.argument("to", metavar="NEW_DIR", type=click.Path(path_type=Path))
def command(folders: tuple[Path, ...], to: Path) -> None:
    """Copy a class's work, marks and links, even while it is being served.

    DIR is the --out of `autograder serve` or `grade`. For a term, name the term's and each lab's.
    To restore, stop the server, move each DIR aside, and put its copy in its place.
    """
    from autograder.server.backup import back_up

    back_up(folders, to)
    say(f"The backup is {to}. It holds students' work, grades and links, so keep it private.")
