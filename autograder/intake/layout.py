"""Recognising what kind of folder or download this is, and whose each part of it is."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from autograder.intake.limits import MEGABYTE, MOST_ZIP_DEPTH, Refused
from autograder.intake.lms import Label, Sender, blackboard_senders, read_label
from autograder.intake.names import (
    ARCHIVE,
    SUBMIT_STAMP,
    code_name,
    is_notebook,
    is_prelab,
    step_mentioned,
)
from autograder.intake.tree import Node, unzip
from labs.errors import InputError
from labs.text import decode
from labs.workspace.submission import MANIFEST_NAME, Manifest, is_manifest, read_manifest

_OUR_OUTPUT = {"gradebook.sqlite", "gradebook.lock"}


class Upload(NamedTuple):
    """A folder, zip or file that one student handed in."""

    label: Label
    node: Node
    made: datetime | None = None  # by the student's clock: good only for ordering their attempts


class Layout(NamedTuple):
    uploads: list[Upload]
    strays: list[str]  # files that belong to nobody


def read_layout(root: Node) -> Layout:
    layout = Layout([], [])
    try:
        children = _inside(root)
        # A zip often holds one folder around the class. On disk, one folder is one student.
        if root.is_zip and len(children) == 1 and _wraps_a_class(children[0]):
            root, children = children[0], _inside(children[0])
    except Refused as refusal:
        raise InputError(str(refusal)) from None
    if not (root.is_folder or root.is_zip):
        label = read_label(root.name, is_folder=False)
        label = label or Label(Sender("folder", Path(root.name).stem), root.name)
        layout.uploads.append(Upload(label, root))
    elif _is_one_student(children):
        layout.uploads.append(_named_upload(root, children))
    else:
        _read_class(children, layout)
    return layout._replace(uploads=_split_blackboard_names(layout.uploads))


def find_manifest(nodes: list[Node]) -> Manifest | None:
    """InputError if there is one of ours that cannot be read."""
    for node in nodes:
        if node.name == MANIFEST_NAME and node.size < MEGABYTE and is_manifest(data := node.read()):
            return read_manifest(data)
    return None


def _read_class(children: list[Node], layout: Layout, depth: int = 0) -> None:
    for node in children:
        if label := read_label(node.name, node.is_folder):
            layout.uploads.append(Upload(label, node))
        elif node.is_folder or ARCHIVE.search(node.name):
            inside = _peek(node)
            if len(inside) == 1 and inside[0].is_folder and _is_download(_peek(inside[0])):
                inside = _peek(inside[0])
            # Inside a class, such names could be one student posing as another.
            if _is_download(inside) and _stands_alone(node, children) and depth < MOST_ZIP_DEPTH:
                _read_class(inside, layout, depth + 1)
            elif not {each.name for each in inside} >= _OUR_OUTPUT:
                layout.uploads.append(_named_upload(node, inside))
        else:
            layout.strays.append(node.name)


def _named_upload(node: Node, inside: list[Node]) -> Upload:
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


def _inside(node: Node) -> list[Node]:
    return unzip(node) if node.is_zip else node.children()


def _peek(node: Node) -> list[Node]:
    try:
        return _inside(node)
    except Refused:
        return []


def _is_download(nodes: list[Node]) -> bool:
    labelled = sum(read_label(node.name, node.is_folder) is not None for node in nodes)
    return labelled > 0 and 2 * labelled >= len(nodes)


def _stands_alone(node: Node, siblings: list[Node]) -> bool:
    others = (each for each in siblings if each is not node and (each.is_folder or each.is_zip))
    return all(_is_download(_peek(each)) for each in others)


def _is_work(node: Node) -> bool:
    if node.is_folder or read_label(node.name, is_folder=False):
        return False
    code = code_name(node.name)
    return bool(code and code.step) or is_notebook(node.name) or is_prelab(node.name)


def _is_step_folder(node: Node) -> bool:
    return bool(step_mentioned(node.name)) and node.name.lower().startswith("step")


def _wraps_a_class(node: Node) -> bool:
    inside = _peek(node)
    holders = sum(each.is_folder or each.is_zip for each in inside)
    if read_label(node.name, node.is_folder) or _is_one_student(inside):
        return False
    return holders > 1 or _is_download(inside)


def _is_one_student(children: list[Node]) -> bool:
    if any(read_label(node.name, node.is_folder) for node in children):
        return False
    with suppress(InputError, Refused):
        if find_manifest(children):
            return True
    folders = [node for node in children if node.is_folder and not _is_step_folder(node)]
    if not any(map(_is_work, children)):
        holders = [node for node in children if node.is_folder or node.is_zip]
        return bool(holders) and all(node.is_folder and _is_step_folder(node) for node in holders)
    if any(_is_work(each) or each.is_zip for node in folders for each in _peek(node)):
        return False
    zipped_by = {_named_upload(node, _peek(node)).label.sender for node in children if node.is_zip}
    loose = [node.name for node in children if _is_work(node)]
    return len(zipped_by) < 2 and not _are_from_many(loose)


def _are_from_many(names: list[str]) -> bool:
    """`ann_step3.py` beside `bob_step3.py`: grading just one as the folder's would lose work."""
    return len({name.lower().partition("step")[0] for name in names if step_mentioned(name)}) > 2


def _split_blackboard_names(uploads: list[Upload]) -> list[Upload]:
    theirs = [upload for upload in uploads if upload.label.sender.system == "blackboard"]
    details = {}
    for label, node, _ in theirs:
        if not label.file and node.size < MEGABYTE:
            with suppress(Refused):
                details[label.sender.id] = decode(node.read())[:1000]
    senders = blackboard_senders({upload.label.sender.id for upload in theirs}, details)
    return [upload for upload in uploads if upload.label.sender.system != "blackboard"] + [
        Upload(label._replace(sender=senders[label.sender.id]), node) for label, node, _ in theirs
    ]
