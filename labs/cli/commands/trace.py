"""`labs trace`."""

from pathlib import Path

import click

from labs import steps
from labs.cli.options import case_option, step_argument
from labs.workspace.folder import Folder
from labs.workspace.programs import sources_of


@click.command()
@step_argument()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Which game. Without it, the game or the call that your report shows.",
)
@case_option
@click.option(
    "--all", "whole", is_flag=True, help="Begin at the first line, and not near the fault."
)
def command(step: str, file: Path | None, seed: int | None, case: int | None, whole: bool) -> None:
    """Follow your program line by line, up to where it goes wrong.

    Shows each line as it runs, what it printed and, for Python, the variables
    that it changed. Long loops are folded.
    """
    from labs.cli.views.folders import show_warnings, work_to_run
    from labs.reporting.page import Page, has_screen
    from labs.reporting.screen import in_a_cell
    from labs.reporting.trace import add_trace

    folder = Folder()
    sources = sources_of(work_to_run(folder, step, file), in_a_cell())
    trace = steps.trace(step, sources, seed, folder.course, case=case)
    show_warnings(folder)
    page = Page()
    add_trace(page, trace, near_fault=has_screen() and not whole)
    page.show()
