"""Telling a class from one student's work, by what a folder holds."""

import re
from contextlib import suppress

from autograder.intake.limits import Refused
from autograder.intake.lms import read_label
from autograder.intake.names import code_name, is_notebook, is_prelab, step_mentioned
from autograder.intake.tree import Node, peek
from autograder.intake.uploads import find_manifest, named_upload
from labs.errors import InputError

_ATTEMPT = re.compile(
    r"attempt|version|backup|draft|final|^(old|new|try|v|lab|hw|week|part)(\b|\d)"
)


def is_one_student(children: list[Node]) -> bool:
    if any(read_label(node.name, node.is_folder) for node in children):
        return False
    with suppress(InputError, Refused):
        if find_manifest(children):
            return True
    folders = [node for node in children if node.is_folder and not _is_step_folder(node)]
    if not any(map(_is_work, children)):
        holders = [node for node in children if node.is_folder or node.is_zip]
        return bool(holders) and all(node.is_folder and _is_step_folder(node) for node in holders)
    names = {node.name for node in children}
    is_workspace = "cstdlib.py" in names and "pytest.ini" in names  # as `labs init` leaves it
    if not is_workspace and any(map(_holds_work, folders)):
        return False
    # Of `ann_step3.py` and `bob_step3.py`, grading one as the folder's would lose the other.
    loose = [node.name.lower() for node in children if _is_work(node) and step_mentioned(node.name)]
    owners = {name.partition("step")[0] for name in loose} - {""}
    zips = [node for node in children if node.is_zip]
    zipped_by = {named_upload(node, peek(node)).label.sender for node in zips}
    return len(owners) < 2 and (is_workspace or len(zipped_by) < 2)


def wraps_a_class(node: Node) -> bool:
    """Whether a lone folder or zip is around the whole class, and is not the only student."""
    inside = peek(node)
    if read_label(node.name, node.is_folder) or is_one_student(inside):
        return False
    holders = [each for each in inside if each.is_zip or _holds_work(each)]
    students = {named_upload(each, peek(each)).label.sender.id.lower() for each in holders}
    return sum(not _ATTEMPT.search(name) for name in students) > 1 or is_download(inside)


def is_download(nodes: list[Node]) -> bool:
    labelled = sum(read_label(node.name, node.is_folder) is not None for node in nodes)
    return labelled > 0 and 2 * labelled >= len(nodes)


def stands_alone(node: Node, siblings: list[Node]) -> bool:
    others = (each for each in siblings if each is not node and (each.is_folder or each.is_zip))
    return all(is_download(peek(each)) for each in others)


def names_work(node: Node) -> bool:
    return _is_work(node) or read_label(node.name, node.is_folder) is not None


def _is_work(node: Node) -> bool:
    if node.is_folder or read_label(node.name, is_folder=False):
        return False
    code = code_name(node.name)
    is_plan = is_prelab(node.name) and not node.is_zip
    return bool(code and code.step) or is_notebook(node.name) or is_plan


def _holds_work(node: Node, depth: int = 3) -> bool:
    inside = peek(node) if depth else []
    return any(_is_work(each) or each.is_zip or _holds_work(each, depth - 1) for each in inside)


def _is_step_folder(node: Node) -> bool:
    return bool(re.fullmatch(r"step[ _-]?[0-9]+|pre[ _-]?lab", node.name, re.IGNORECASE))
