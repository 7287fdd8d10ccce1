"""One thing that one student handed in, and whose it says it is."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from autograder.intake.limits import MEGABYTE, Refused
from autograder.intake.names import ARCHIVE, SUBMIT_STAMP
from autograder.intake.tree import Node, open_path, peek
from autograder.lms.labels import Label, Sender
from labs.errors import InputError
from labs.workspace.submission import (
    MANIFEST_NAME,
    Manifest,
    id_in_file_name,
    is_manifest,
    read_manifest,
)

SERVED = "server"  # the system in the return address of work that came only that way


class Upload(NamedTuple):
    """A folder, zip or file that one student handed in."""

    label: Label
    node: Node
    made: datetime | None = None  # by the student's clock: good only for ordering their attempts
    other_name: str = ""  # what it is called, if that is not the id in its manifest
    is_stamped: bool = False  # nbgrader collected it, so its timestamp.txt is believed
    is_served: bool = False  # our own server took it, at its label's time


def find_manifest(nodes: list[Node]) -> Manifest | None:
    """InputError if there is one of ours that cannot be read."""
    node = next((each for each in nodes if each.name == MANIFEST_NAME), None)
    if node and node.size < MEGABYTE and is_manifest(data := node.read()):
        return read_manifest(data)
    return None


def name_of(node: Node) -> str:
    """The id that a folder or a zip is named for."""
    name = node.name if node.is_folder else ARCHIVE.sub("", node.name)
    return SUBMIT_STAMP.split(name)[0] or node.name


def named_upload(node: Node, inside: list[Node]) -> Upload:
    """A folder is its student's id. So is a zip, unless `labs submit` wrote the id inside."""
    name, file = name_of(node), "" if node.is_folder else node.name
    if not node.is_folder or SUBMIT_STAMP.search(node.name):
        with suppress(InputError, Refused):  # unpacking meets the same fault, and reports it
            if manifest := find_manifest(inside):
                label = Label(Sender("folder", manifest.student_id), file)
                is_as_made = name == id_in_file_name(manifest.student_id)
                return Upload(label, node, manifest.created, "" if is_as_made else name)
    return Upload(Label(Sender("folder", name), file), node)


def folder_upload(student: str, folder: Path) -> Upload:
    """For where another system has already said whose folder this is."""
    return Upload(Label(Sender("folder", student), ""), open_path(folder))


def submitted_as(nodes: list[Node]) -> list[Sender]:
    """The ids in the `labs submit` zips among `nodes`, the latest first."""
    uploads = [named_upload(node, peek(node)) for node in nodes if node.is_zip]
    made = sorted(((each.made, each.label.sender) for each in uploads if each.made), reverse=True)
    return list(dict.fromkeys(sender for _, sender in made))
