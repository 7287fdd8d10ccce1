"""Recognising what kind of folder or download this is, and whose each part of it is."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from autograder.intake.limits import MEGABYTE, MOST_ZIP_DEPTH, Refused
from autograder.intake.lms import Label, Sender, blackboard_senders, read_label
from autograder.intake.names import ARCHIVE
from autograder.intake.shapes import (
    is_download,
    is_one_student,
    names_work,
    stands_alone,
    wraps_a_class,
)
from autograder.intake.tree import Node, contents, peek
from autograder.intake.uploads import Upload, named_upload, submitted_as
from labs.errors import InputError
from labs.text import decode

_OUR_OUTPUT = {"gradebook.sqlite", "gradebook.lock"}


class Layout(NamedTuple):
    uploads: list[Upload]
    strays: list[str]  # files that belong to nobody


def read_layout(root: Node) -> Layout:
    layout = Layout([], [])
    try:
        children = contents(root)
        holders = [node for node in children if node.is_folder or node.is_zip]
        is_alone = len(holders) == 1 and not any(map(names_work, children))
        if is_alone and wraps_a_class(holders[0]):
            layout.strays.extend(node.name for node in children if node is not holders[0])
            root, children = holders[0], contents(holders[0])
    except Refused as refusal:
        raise InputError(str(refusal)) from None
    if not (root.is_folder or root.is_zip):
        label = read_label(root.name, is_folder=False)
        label = label or Label(Sender("folder", Path(root.name).stem), root.name)
        layout.uploads.append(Upload(label, root))
    elif is_one_student(children):
        upload, senders = named_upload(root, children), submitted_as(children)
        label = upload.label._replace(sender=next(iter(senders), upload.label.sender))
        layout.uploads.append(upload._replace(label=label))
    else:
        _read_class(children, layout)
    return layout._replace(uploads=_split_blackboard_names(layout.uploads))


def _read_class(children: list[Node], layout: Layout, depth: int = 0) -> None:
    for node in children:
        if label := read_label(node.name, node.is_folder):
            layout.uploads.append(Upload(label, node))
        elif node.is_folder or ARCHIVE.search(node.name):
            inside = peek(node)
            if len(inside) == 1 and inside[0].is_folder and is_download(peek(inside[0])):
                inside = peek(inside[0])
            # Inside a class, such names could be one student posing as another.
            if is_download(inside) and stands_alone(node, children) and depth < MOST_ZIP_DEPTH:
                _read_class(inside, layout, depth + 1)
            elif not {each.name for each in inside} >= _OUR_OUTPUT:
                layout.uploads.append(named_upload(node, inside))
        else:
            layout.strays.append(node.name)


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
