"""`autograder desk`"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from autograder.console import say, tell
from autograder.options import results_argument
from labs.errors import InputError
from labs.extras import require
from labs.text import printable

_HOST = "127.0.0.1"


_MARKING_OPTIONS = (
    click.option(
        "--marker",
        "markers",
        metavar="NAME",
        multiple=True,
        help="Once for each marker. Each gets a link of their own. [default: your login]",
    ),
    click.option("--hide-names", is_flag=True, help="Hide students' names from every marker."),
    click.option("--new-links", is_flag=True, help="Make new links for the markers."),
    click.option("--extra-credit", is_flag=True, help="Allow scores above full marks."),
)


def marking_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_MARKING_OPTIONS):
        command = option(command)
    return command


def marker_names(markers: tuple[str, ...]) -> list[str]:
    from autograder.grading.marking import login

    names = [" ".join(printable(name).split()) for name in markers] or [login() or "Instructor"]
    if not all(names) or len({name.casefold() for name in names}) < len(names):
        raise InputError("Each --marker needs a name, and one that no other has.")
    return names


@click.command()
@results_argument
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8421,
    help="0 picks a free one. [default: 8421]",
)
@marking_options
def command(
    out: Path,
    markers: tuple[str, ...],
    port: int,
    hide_names: bool,
    new_links: bool,
    extra_credit: bool,
) -> None:
    """Mark by hand in a browser: rubrics, comments on lines, extensions.

    DIR is the --out of `autograder grade`. Its grades.csv, report and feedback pages follow each
    change. The desk listens on this machine alone; staff on others reach it through ssh:

    \b
      autograder desk results --marker Ada --marker Grace
      ssh -N -L 8421:127.0.0.1:8421 THIS-MACHINE
    """
    require("instructor", "flask", "jinja2", "waitress")
    from autograder.desk.app import Desk, create_app
    from autograder.desk.listening import listen, serve_until_stopped
    from autograder.desk.output_updater import OutputUpdater, update_folder
    from autograder.desk.staff import Staff
    from autograder.gradebook.opening import prepare_to_share, share_gradebook

    names = marker_names(markers)
    prepare_to_share(out, tell)
    with share_gradebook(out) as book:
        staff = Staff(book, names, new_links, hide_names)
    updater = OutputUpdater(lambda: partial(update_folder, out))
    app = create_app(Desk(out, staff, updater, extra_credit))
    listener = listen(_HOST, port)

    updater.start()
    updater.ask()  # the last desk may have been killed before it had written the files
    tell("The desk is open. Give each marker their own link, and nobody else. Ctrl+C closes it.")
    for name, secret in staff.secrets.items():
        say(f"{name}: http://{_HOST}:{listener.getsockname()[1]}/{secret}/")
    try:
        serve_until_stopped(app, listener)
    finally:
        tell("Every mark is saved. Bringing grades.csv and the pages up to date.")
        updater.close()
    if updater.problem:
        raise InputError(updater.problem)
