"""`labs init`."""

from pathlib import Path

import click

from labs.checking.languages import Language
from labs.cli.options import language_option


@click.command()
@click.argument(
    "directory", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path)
)
@language_option("The language of your course. Default: python.")
def command(directory: Path, language: Language | None) -> None:
    """Set up a folder with a starter for every step.

    Files that are already there are never changed, so it is safe to run again.
    """
    from labs.cli.views.folders import show_setup
    from labs.workspace.folder import Folder
    from labs.workspace.lab_folders import set_up

    folder = Folder(directory.expanduser())
    show_setup(folder, set_up(folder, language))
