"""`labs run`."""

from pathlib import Path

import click

from labs import steps
from labs.cli.exits import EXIT_NOT_YET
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
    help="Which game. A report gives the seed of the one that went wrong.",
)
@case_option
@click.pass_context
def command(
    ctx: click.Context, step: str, file: Path | None, seed: int | None, case: int | None
) -> None:
    """Replay one game or case of your program, as the checker saw it.

    It gets the same typed answers and the same random numbers each time, so you
    can add print calls to your program and watch the very same run again.
    """
    from labs.cli.views.folders import show_warnings, work_to_run
    from labs.reporting.page import Page
    from labs.reporting.screen import in_a_cell
    from labs.reporting.terminal import add_finding

    folder = Folder()
    work = work_to_run(folder, step, file)
    lines, finding = steps.replay(
        step, sources_of(work, in_a_cell()), seed, folder.course, case=case
    )

    if not lines and not finding:
        folder.warn("Your program printed nothing.")
    show_warnings(folder)
    page = Page()
    page.excerpt(lines, quoted=False)
    if finding:
        page.gap()
        if set(finding.excerpt) <= set(lines):  # it has just been shown
            finding = finding._replace(excerpt=())
        add_finding(page, finding._replace(replay=""))
    page.show()
    ctx.exit(EXIT_NOT_YET if finding else 0)
