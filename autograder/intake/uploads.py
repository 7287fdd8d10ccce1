"""One thing that one student handed in, and whose it says it is."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from autograder.intake.limits import MEGABYTE, Refused
from autograder.intake.lms import Label, Sender
from autograder.intake.names import ARCHIVE, SUBMIT_STAMP
from autograder.intake.tree import Node, open_path, peek
from labs.errors import InputError
from labs.workspace.submission import MANIFEST_NAME, Manifest, is_manifest, read_manifest


class Upload(NamedTuple):
    """A folder, zip or file that one student handed in."""

    label: Label
    node: Node
    made: datetime | None = None  # by the student's clock: good only for ordering their attempts


def find_manifest(nodes: list[Node]) -> Manifest | None:
    """InputError if there is one of ours that cannot be read."""
    for node in nodes:
        if node.name == MANIFEST_NAME and node.size < MEGABYTE and is_manifest(data := node.read()):
            return read_manifest(data)
    return None


def named_upload(node: Node, inside: list[Node]) -> Upload:
    """A folder is its student's id. So is a zip, unless `labs submit` wrote the id inside."""
    student = node.name if node.is_folder else ARCHIVE.sub("", node.name)
    made = None
    if not node.is_folder or SUBMIT_STAMP.search(student):
        student = SUBMIT_STAMP.split(student)[0]
        with suppress(InputError, Refused):  # unpacking meets the same fault, and reports it
            if manifest := find_manifest(inside):
                student, made = manifest.student_id, manifest.created
    label = Label(Sender("folder", student or node.name), "" if node.is_folder else node.name)
    return Upload(label, node, made)


def folder_upload(student: str, folder: Path) -> Upload:
    """For where another system has already said whose folder this is."""
    return Upload(Label(Sender("folder", student), ""), open_path(folder))


def submitted_as(nodes: list[Node]) -> list[Sender]:
    """The ids in the `labs submit` zips among `nodes`, the latest first."""
    uploads = [named_upload(node, peek(node)) for node in nodes if node.is_zip]
    made = sorted(((each.made, each.label.sender) for each in uploads if each.made), reverse=True)
    return list(dict.fromkeys(sender for _, sender in made))
