"""`labs submit`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from labs.cli.exits import explain
from labs.errors import InputError

if TYPE_CHECKING:
    from labs.workspace.class_server import ClassServer
    from labs.workspace.submission import Receipt


@click.command()
@click.option(
    "--id",
    "student_id",
    metavar="ID",
    help="Your student id. Default: the one that you last gave in this folder.",
)
@click.option(
    "--to",
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="Where to put the zip, such as your class's drop folder. Default: this folder.",
)
def command(student_id: str | None, to: Path) -> None:
    """Hand in your work: to your class's server, or else as one zip.

    It holds every step that you have begun, your helper files and any plan that is due. It names
    any program that it leaves out. Submit as often as you like: earlier zips are kept.
    """
    from labs.cli.views.folders import wrong_folder
    from labs.cli.views.receipt import add_receipt, add_servers_receipt
    from labs.cli.views.scores import add_scores, check_all
    from labs.course.course import has_prelab
    from labs.reporting.page import Page
    from labs.workspace.folder import Folder
    from labs.workspace.memory import Memory
    from labs.workspace.packing import pack
    from labs.workspace.programs import begun_steps
    from labs.workspace.submission import write_submission

    given = None if student_id is None else _checked(student_id)
    folder, page = Folder(), Page()
    programs = begun_steps(folder)
    files, roles = pack(folder, programs)
    if not files:
        problem = (
            f"There is nothing to hand in: {Path.cwd()} has "
            f"{'no pre-lab, and ' * has_prelab(folder.course)}no step that you "
            "have begun. Is this the right folder, and is your work saved?"
        )
        raise InputError("\n".join([problem, *folder.warnings, *wrong_folder()]))

    server = _server_of(folder.path)
    if server and given not in (None, _remembered_id(folder.path)):
        raise InputError(
            f"Nothing was handed in. This folder hands in for {_remembered_id(folder.path)}, by "
            "their link. To use your own: labs init --course YOUR_LINK"
        )
    student_id = given or _remembered_id(folder.path) or _asked_id()
    to, answer = to.expanduser(), None
    is_new = not to.exists()

    def write() -> "Receipt":
        try:
            return write_submission(student_id, files, to, folder.course, roles)
        except OSError as error:
            page.show()
            raise InputError(
                f"Nothing was handed in: cannot write to {to.absolute()} ({error.strerror}). "
                "Your work is untouched. Choose another folder with --to."
            ) from None

    if server:  # before the scores, which may take seconds that the deadline does not have
        receipt = write()
        try:
            answer = server.hand_in(receipt.path.read_bytes())
        except InputError as error:
            raise InputError(
                f"You have no receipt. {error}\nYour work is untouched, and is also in "
                f"{receipt.path}. Try again with: labs submit"
            ) from None
    scores = []
    try:
        scores = check_all(folder, programs)
        add_scores(page, folder, scores)
    except Exception as error:  # nothing that goes wrong in scoring may cost a student the deadline
        page.notes([*folder.warnings, f"Your scores cannot be shown. {explain(error)[0]}"])

    if answer:
        add_servers_receipt(page, answer, folder.course, scores)
        page.show()
        return
    receipt = write()
    with suppress(InputError):  # a newer version's memory is left as it is
        memory = Memory(folder.path)
        memory.student_id = student_id
        memory.save()
    add_receipt(page, receipt, folder.course, scores, new_folder=is_new)
    if not given:
        page.command("To use another id:", "labs submit --id YOUR_ID")
    page.show()


def _server_of(folder: Path) -> "ClassServer | None":
    from labs.workspace.memory import Memory

    name = ""
    with suppress(InputError):  # a newer version's memory
        name = Memory(folder).server
    if not name:
        return None
    from labs.workspace.class_server import ClassServer

    return ClassServer.named(name)


def _checked(student_id: str) -> str:
    from labs.workspace.submission import clean_id

    if clean_id(student_id) == "YOUR_ID":
        raise InputError("Type your own student id in place of YOUR_ID.")
    return clean_id(student_id)


def _remembered_id(folder: Path) -> str:
    from labs.workspace.memory import Memory

    try:
        return _checked(Memory(folder).student_id)
    except InputError:  # there is none, or none that can be used
        return ""


def _asked_id() -> str:
    from labs.reporting.page import has_terminal
    from labs.reporting.screen import to_type

    if not has_terminal():
        command = to_type("labs submit --id YOUR_ID")
        raise InputError(f"Nothing was handed in. Give your student id: {command}")
    while True:
        try:
            return _checked(click.prompt("Your student id"))
        except InputError as error:
            click.echo(error)
        except click.Abort:
            click.echo()
            raise InputError("Nothing was handed in.") from None
