"""Telling a class from one student's work, and finding each student's part of it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from autograder.intake import nbgrader
from autograder.intake.downloads import Download, Downloads, is_folder_or_archive
from autograder.intake.limits import MEGABYTE, MOST_CLASS_INDEX_BYTES, Refused
from autograder.intake.names import is_notebook, is_prelab_folder
from autograder.intake.tree import Node, contents, peek
from autograder.intake.uploads import Upload, find_manifest, named_upload, submitted_as
from autograder.lms.labels import Label, Sender
from autograder.lms.registry import all_lms
from autograder.roster.matching import shown_id
from autograder.roster.reading import Roster
from autograder.roster.students import Directory, Student
from labs.course.course import Course
from labs.course.file_names import code_name, is_prelab, mention
from labs.errors import InputError
from labs.workspace.submission import sha256

_OUR_OUTPUT = {"gradebook.sqlite", "gradebook.lock"}
# Whole words and short numbers only: `v2` is a version, but `v00123401` and `finale` are students.
_VERSION_WORDS = re.compile(
    r"(?<![a-z0-9])(?:attempt|version|backup|draft|final|old|new|try|v|lab|hw|week|part)+"
    r"(?:[ _.-]*\(?[0-9]{1,2}\)?)?(?![a-z0-9])"
)
_MOST_VERSIONS = 6  # more folders than this are students, whatever they are called


class ClassLayout(NamedTuple):
    uploads: list[Upload]
    strays: list[str]  # files that belong to nobody


def read_layout(root: Node, course: Course, roster: Roster | None) -> ClassLayout:
    try:
        return _LayoutReader(course, roster).read(root)
    except Refused as refusal:
        raise InputError(str(refusal)) from None


class _LayoutReader:
    def __init__(self, course: Course, roster: Roster | None) -> None:
        self._course = course
        self._downloads = Downloads(roster)
        self._roster = self._downloads.students
        self._has_roster = roster is not None
        self._layout = ClassLayout([], [])

    def read(self, root: Node) -> ClassLayout:
        uploads, strays = self._layout
        if not (root.is_folder or root.is_zip):
            label = self._downloads.read([root]).labels.get(root.name)
            label = label or Label(Sender("folder", Path(root.name).stem), root.name)
            return ClassLayout([Upload(label, root)], [])
        children = contents(root, MOST_CLASS_INDEX_BYTES)
        holders = [node for node in children if node.is_folder or node.is_zip]
        is_alone = len(holders) == 1 and not any(map(self._is_work, children))
        if is_alone and not self._is_download(children) and self._wraps_a_class(holders[0]):
            strays += [node.name for node in children if node is not holders[0]]
            root, children = holders[0], contents(holders[0], MOST_CLASS_INDEX_BYTES)
        if self._is_one_student(children):
            upload, senders = named_upload(root, children), submitted_as(children)
            label = upload.label._replace(sender=next(iter(senders), upload.label.sender))
            uploads.append(upload._replace(label=label))
        else:
            for name, nodes in self._sections(children) or [(root.name, children)]:
                self._read_class(name, self._without_class_folders(nodes))
        return self._layout

    def _sections(self, children: list[Node]) -> list[tuple[str, list[Node]]]:
        """Several downloads side by side. Among anything else, one could be a student's forgery."""
        if self._is_download(children):
            return []
        sections = []
        for node in filter(is_folder_or_archive, children):
            if self._downloads.is_a_students(node):
                return []
            inside = peek(node, MOST_CLASS_INDEX_BYTES)
            if len(inside) == 1 and not self._is_download(inside):
                inside = peek(inside[0]) if inside[0].is_folder else []
            if self._is_download(inside):
                sections.append((node.name, inside))
            elif not _is_our_output(inside):
                return []
        if sections:
            self._layout.strays.extend(
                node.name for node in children if not is_folder_or_archive(node)
            )
        return sections

    def _without_class_folders(self, nodes: list[Node]) -> list[Node]:
        """A folder of several students' folders, such as a section's, gives way to them."""
        if not self._has_roster or self._is_download(nodes):
            return nodes
        found = []
        for node in nodes:
            is_open = node.is_folder and not self._downloads.is_a_students(node)
            inside = peek(node) if is_open else []
            found += inside if sum(map(self._downloads.is_a_students, inside)) > 1 else [node]
        return found

    def _read_class(self, name: str, children: list[Node]) -> None:
        uploads, strays = self._layout
        lms, labels = self._downloads.read(children)
        for each in all_lms() if len(children) == 1 else [lms]:  # an index may be all there is
            index = next((node for node in children if node.name == each.index_file), None)
            if index and each.read_index:
                labels = each.read_index(labels, index.read())
                children = [node for node in children if node is not index]
        uploads += [Upload(labels[node.name], node) for node in children if node.name in labels]
        rest = [node for node in children if node.name not in labels]
        misplaced = self._downloads.best_reading(rest)
        is_stamped = _has_timestamps(name, [node for node in rest if node.is_folder])
        named = []
        for node in rest:
            inside = peek(node) if is_folder_or_archive(node) else []
            upload = named_upload(node, inside)._replace(is_stamped=is_stamped)
            if node.name in misplaced.labels and not upload.made:
                uploads.append(_doubted_label(node, misplaced))
            elif is_folder_or_archive(node) and not _is_our_output(inside):
                named.append(upload)
            elif not is_folder_or_archive(node) and node.name != lms.index_file:
                strays.append(node.name)
        everyone = Directory(map(Student, {upload.label.sender.id for upload in named}))
        uploads += [
            _with_owner_checked(each, self._roster if self._has_roster else everyone)
            for each in named
        ]

    def _is_download(self, nodes: list[Node]) -> bool:
        """One student's own folder may hold a file with a label on it, but hardly half of them."""
        labels = self._downloads.read(nodes).labels
        unlabelled = [node for node in nodes if node.name not in labels and self._is_work(node)]
        return bool(labels) and len(labels) >= len(unlabelled)

    def _wraps_a_class(self, node: Node) -> bool:
        """Whether a lone folder or zip is around the whole class, and is not the only student."""
        inside = peek(node, MOST_CLASS_INDEX_BYTES)
        if self._downloads.is_a_students(node):
            return False
        if any(map(self._downloads.is_a_students, inside)) or self._is_download(inside):
            return True
        return self._has_students(inside) and not all(map(_is_stamped, inside))  # assignments

    def _is_one_student(self, children: list[Node]) -> bool:
        # Anyone can drop a manifest or a step beside the folders of a class.
        if self._is_download(children) or self._has_students(children):
            return False
        with suppress(InputError, Refused):
            if find_manifest(children):
                return True
        folders = [node for node in children if node.is_folder and not self._is_step_folder(node)]
        if not any(map(self._is_work, children)):
            holders = [node for node in children if node.is_folder or node.is_zip]
            if not holders:
                return sum(map(self._may_be_the_step, children)) == 1
            return all(each.is_folder and self._is_step_folder(each) for each in holders)
        names = {node.name for node in children}
        is_workspace = "cstdlib.py" in names and "pytest.ini" in names  # as `labs init` leaves it
        if not is_workspace and any(map(self._holds_work, folders)):
            return False
        # Of `ann_step3.py` and `bob_step3.py`, grading one as the folder's would lose the other.
        loose = [each.name.lower() for each in children if self._is_work(each)]
        return len({name[: mention(name, self._course)[1]] for name in loose} - {""}) < 2

    def _has_students(self, nodes: list[Node]) -> bool:
        """Whether these folders and zips are several students', not one student's versions."""
        owners = set()
        for count, student in enumerate(self._ids_of(nodes), start=1):
            on_roster = self._roster.find(student)
            owners.add(student.lower() if on_roster else _without_version(student))
            if len(owners - {""}) > 1 or (count > _MOST_VERSIONS and owners == {""}):
                return True
        return False

    def _ids_of(self, nodes: list[Node]) -> Iterator[str]:
        listed: Mapping[str, str] = {}
        with suppress(InputError, Refused):
            listed = manifest.files if (manifest := find_manifest(nodes)) else {}
        for node in (each for each in nodes if not _is_as_listed(each, each.name, listed)):
            if not self._is_step_folder(node) and (node.is_zip or self._holds_work(node)):
                yield named_upload(node, peek(node)).label.sender.id

    def _is_work(self, node: Node) -> bool:
        if node.is_folder:
            return False
        code = code_name(node.name, self._course)
        is_a_prelab = is_prelab(node.name) and not node.is_zip
        return bool(code and code.step) or is_notebook(node.name) or is_a_prelab

    def _may_be_the_step(self, node: Node) -> bool:
        """Where one step is assigned, its program can have any name."""
        return bool(self._course.only_step() and code_name(node.name, self._course))

    def _holds_work(self, node: Node, depth: int = 3) -> bool:
        inside = peek(node) if depth else []
        if any(self._is_work(it) or it.is_zip or self._may_be_the_step(it) for it in inside):
            return True
        return any(self._holds_work(each, depth - 1) for each in inside)

    def _is_step_folder(self, node: Node) -> bool:
        """Not `p3` or `3`, which could be a student's id."""
        if re.fullmatch(r"(?i)(step|part)[ _-]?[0-9]+", node.name) or is_prelab_folder(node.name):
            return True
        steps = self._course.step_names()
        return node.name.lower() in (*steps, *(self._course.stem(step).lower() for step in steps))


def _with_owner_checked(upload: Upload, students: Directory) -> Upload:
    """A zip is not believed if its name is one student's and its manifest is another's."""
    sender, name = upload.label.sender, upload.other_name
    by_name, by_manifest = students.find(name), students.find(sender.id)
    if not by_name or by_name == by_manifest:
        return upload
    if by_manifest:
        doubt = f"It is named for {name}, but its manifest says {sender.id}."
        sender = Sender("folder", upload.node.name, other_ids=(name, sender.id), doubt=doubt)
    else:
        sender = Sender("folder", name)
    return upload._replace(label=upload.label._replace(sender=sender))


def _doubted_label(node: Node, reading: Download) -> Upload:
    """A label among things that have none could have been typed by anyone."""
    label, system = reading.labels[node.name], reading.lms.title
    claim = shown_id(label.sender)
    doubt = f"It is named as in a {system} download, but the rest is not from {system}."
    sender = Sender("folder", f"{claim} ({system})", label.sender.name, (claim,), doubt)
    return Upload(label._replace(sender=sender), node)


def _is_as_listed(node: Node, path: str, digests: Mapping[str, str]) -> bool:
    """Whether `labs submit` packed it, as it does a package of helpers. Nobody can write a
    classmate's folder into a manifest, since that takes the digest of each of its files."""
    if node.is_folder:
        inside = peek(node) if any(name.startswith(f"{path}/") for name in digests) else []
        return bool(inside) and all(
            _is_as_listed(it, f"{path}/{it.name}", digests) for it in inside
        )
    with suppress(Refused):
        return path in digests and node.size < MEGABYTE and sha256(node.read()) == digests[path]
    return False


def _has_timestamps(name: str, folders: list[Node]) -> bool:
    """Whether nbgrader collected the class. If it did not, a student wrote any timestamp.txt."""
    stamped = sum(any(map(_is_stamped, peek(folder))) for folder in folders)
    return name == nbgrader.FOLDER or 2 * stamped > len(folders) > 1


def _is_stamped(node: Node) -> bool:
    return node.is_folder and any(each.name == nbgrader.TIMESTAMP for each in peek(node))


def _without_version(name: str) -> str:
    return re.sub(r"[\W_]", "", _VERSION_WORDS.sub("", name.lower()))


def _is_our_output(nodes: list[Node]) -> bool:
    return {node.name for node in nodes} >= _OUR_OUTPUT
