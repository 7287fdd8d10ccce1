"""`labs notebook`."""

from pathlib import Path

import click

from labs.checking.results import Line
from labs.cli.options import step_argument
from labs.errors import InputError
from labs.extras import require
from labs.reporting.page import Page, has_terminal
from labs.reporting.screen import in_a_cell
from labs.steps.teaching.walkthroughs import walkthrough_of
from labs.workspace.folder import Folder
from labs.workspace.starters import write_new
from labs.workspace.walkthrough_copies import lines_lacking

_MOST_LINES = 3


@click.command(context_settings={"ignore_unknown_options": True})
@step_argument()
@click.option("--no-open", is_flag=True, help="Only copy the walkthrough.")
@click.argument("jupyter_options", nargs=-1, type=click.UNPROCESSED)
def command(step: str, no_open: bool, jupyter_options: tuple[str, ...]) -> None:
    """Open a step's walkthrough in JupyterLab.

    The walkthrough is copied to this folder, unless you have a copy already. Other options, such
    as --no-browser or --port=8890, go to JupyterLab.
    """
    folder = Folder()
    taught = folder.course.step(step)
    if not taught.walkthrough.is_file():
        raise InputError(f"{step} has no walkthrough. Its handout: labs show {step}")
    if not (no_open or in_a_cell()):
        require("notebooks", "jupyterlab", "ipywidgets", "matplotlib")
    copy = Path(f"{taught.name}-walkthrough.ipynb")
    original = walkthrough_of(taught, folder.language(step))
    if write_new({copy.name: original}, copy.parent):
        click.echo(f"Copied the walkthrough to {copy}.")
    elif copy.is_file():
        click.echo(f"Keeping your {copy}. For a fresh copy, rename or delete it.")
        if lacking := lines_lacking(copy, taught, original):
            _warn_of_older_rules(lacking, will_open=not no_open)
    else:
        raise InputError(f"{copy} is in the way, and is not a notebook. Rename it, and try again.")
    if in_a_cell():  # a second JupyterLab would keep the cell busy for ever
        click.echo("Double-click it in the list of files.")
    elif no_open:
        click.echo(f"Open it in your editor, or in JupyterLab with: labs notebook {step}")
    else:
        click.echo("Starting JupyterLab. Leave this window open, and press Ctrl+C twice to stop.")
        _open_in_jupyterlab(copy, jupyter_options)


def _warn_of_older_rules(lacking: list[str], will_open: bool) -> None:
    page = Page()
    page.notes(
        [
            "Your copy is older than this course's rules, or was changed where it teaches them. "
            "A fresh copy has these lines, and yours does not:"
        ]
    )
    shown = lacking[:_MOST_LINES] + ["..."] * (len(lacking) > _MOST_LINES)
    page.excerpt([Line(line) for line in shown], indent=page.margin)
    page.show()
    if will_open and has_terminal():  # JupyterLab's log would push this off the screen
        click.confirm("Open it all the same?", default=True, abort=True)


def _open_in_jupyterlab(notebook: Path, options: tuple[str, ...]) -> None:
    # In this process, it is sure to be the Python that has `labs`, and Ctrl-C goes to Jupyter.
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([str(notebook), *options])  # type: ignore[no-untyped-call]
