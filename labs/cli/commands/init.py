"""`labs init`."""

from pathlib import Path

import click

from labs.checking.languages import Language
from labs.cli.options import language_option


@click.command()
@click.argument(
    "directory", metavar="[DIR]", default=".", type=click.Path(file_okay=False, path_type=Path)
)
@language_option("The language of your course. Default: the course's, or else python.")
@click.option(
    "--course",
    metavar="FILE|LINK",
    help="Your instructor's course.zip, or your own link. A newer course updates the folder.",
)
def command(directory: Path, language: Language | None, course: str | None) -> None:
    """Set up a folder with a starter for every step of your course.

    Your work is never changed, so it is safe to run again.
    """
    from labs.cli.views.folders import show_setup
    from labs.workspace.lab_folders import set_up, set_up_from_server

    if course and course.strip().lower().startswith(("http://", "https://")):
        show_setup(*set_up_from_server(directory.expanduser(), language, course))
    else:
        course_zip = None if course is None else Path(course).expanduser()
        show_setup(*set_up(directory.expanduser(), language, course_zip))
