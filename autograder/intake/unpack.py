"""Reading the files that matter out of one attempt, into memory and within the limits."""

from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from autograder.intake import limits
from autograder.intake.limits import MEGABYTE, Refused
from autograder.intake.names import (
    code_name,
    is_notebook,
    is_prelab,
    is_prelab_folder,
    step_mentioned,
)
from autograder.intake.tree import Node, open_path, unzip
from autograder.intake.uploads import Upload, find_manifest
from autograder.intake.work import Arrival
from labs.errors import InputError
from labs.workspace.cells import written_files
from labs.workspace.submission import MANIFEST_NAME


class File(NamedTuple):
    folder: tuple[str, ...]  # a zip counts as a folder
    name: str
    data: bytes
    arrival: Arrival
    number: int  # of its upload
    sent: float  # when the outermost zip around it was saved, or else the file itself
    saved: float
    notebook: str = ""  # the notebook whose cell it is

    @property
    def origin(self) -> str:
        path = "/".join((*self.folder, self.notebook or self.name))
        return f"{path} ({self.name})" if self.notebook else path


class Unpacked:
    """The source files and pre-labs of one attempt. Raises `Refused`."""

    def __init__(self, uploads: list[Upload]) -> None:
        self.files: list[File] = []
        self.others: list[str] = []  # the names of files that are neither
        self.notes: list[str] = []
        self.unreadable: dict[str, str] = {}  # step ("" if unknown) -> why
        self.submitted_as: dict[str, None] = {}  # the ids in its manifests, in order
        self._count = self._bytes = self._code_bytes = 0
        for upload in uploads:
            self._upload = upload
            label, node = upload.label, upload.node
            if node.is_folder and not (node.leads_to or label.file):
                self._add_folder(node.children(), (), ())
            elif label.file or node.leads_to:  # or else it is Blackboard's page of details
                self._add(node._replace(name=label.file or node.name), (), ())

    def _add_folder(
        self, nodes: list[Node], folder: tuple[str, ...], zips: tuple[Node, ...]
    ) -> None:
        if len(folder) > limits.MOST_FOLDER_DEPTH:
            raise Refused(f"Its folders are nested more than {limits.MOST_FOLDER_DEPTH} deep.")
        for node in nodes:
            self._add(node, folder, zips)
        self._check_manifest(nodes)

    def _add(self, node: Node, folder: tuple[str, ...], zips: tuple[Node, ...]) -> None:
        node = self._follow(node, node.leads_to) if node.leads_to else node
        is_code = code_name(node.name) is not None
        if folder and is_prelab_folder(folder[-1]) and not (is_code or node.is_folder):
            node = node if is_prelab(node.name) else node._replace(name=f"prelab {node.name}")
        wanted = is_code or is_notebook(node.name) or is_prelab(node.name)
        self._admit(node, counts=wanted or node.is_zip or bool(zips), is_code=is_code)
        if node.is_folder:
            self._add_folder(node.children(), (*folder, node.name), zips)
        elif node.is_zip:
            if len(zips) == limits.MOST_ZIP_DEPTH:
                raise Refused(f"Its zips are nested more than {limits.MOST_ZIP_DEPTH} deep.")
            self._add_folder(unzip(node), (*folder, node.name), (*zips, node))
        elif wanted:
            outermost = zips[0] if zips else node
            arrival, number = arrival_of(self._upload, outermost), self._upload.label.number
            file = File(
                folder, node.name, node.read(), arrival, number, outermost.saved, node.saved
            )
            if is_prelab(node.name) or not is_notebook(node.name):
                self.files.append(file)
            if is_notebook(node.name) and (not is_prelab(node.name) or b"%%writefile" in file.data):
                self._add_notebook(file)
        elif node.name != MANIFEST_NAME:
            self.others.append(node.name)

    def _follow(self, link: Node, target: Path) -> Node:
        home = self._upload.node.path
        if home is None or not target.is_relative_to(home):
            raise Refused(f"{link.name} is a link out of the student's folder.")
        if link.is_folder or not target.exists():
            return Node(link.name, is_folder=True)  # its files are found under their own names
        return open_path(target)._replace(name=link.name)

    def _admit(self, node: Node, counts: bool, is_code: bool) -> None:
        self._count += 1
        self._bytes += node.size * counts
        self._code_bytes += node.size * is_code
        if node.fault:
            raise Refused(node.fault)
        if self._count > limits.MOST_FILES:
            raise Refused(f"It holds more than {limits.MOST_FILES:,} files.")
        if self._bytes > limits.MOST_BYTES:
            raise Refused(f"It is too large: over {limits.MOST_BYTES // MEGABYTE} MB unpacked.")
        if self._code_bytes > limits.MOST_CODE_BYTES:
            raise Refused(f"It is too large: over {limits.MOST_CODE_BYTES // MEGABYTE} MB of code.")

    def _add_notebook(self, notebook: File) -> None:
        try:
            written = written_files(notebook.data)
        except InputError as error:
            self.unreadable[step_mentioned(notebook.name)] = f"{notebook.origin}: {error}"
            return
        self.notes += [f"{notebook.origin}: {warning}" for warning in written.warnings]
        if not written.files:
            self.others.append(notebook.name)
        for path, text in written.files.items():
            *inner, name = path.split("/")
            cell = notebook._replace(name=name, data=text.encode(), notebook=notebook.name)
            self._admit(Node(name, False, len(cell.data)), counts=False, is_code=True)
            self.files.append(cell._replace(folder=(*notebook.folder, *inner)))

    def _check_manifest(self, nodes: list[Node]) -> None:
        try:
            manifest = find_manifest(nodes)
        except InputError as error:
            raise Refused(str(error)) from None
        if manifest:
            self.submitted_as[manifest.student_id] = None
            code = {node.name: node.read() for node in nodes if code_name(node.name)}
            changed = [
                name for name in manifest.altered(code) if code_name(name) and "/" not in name
            ]
            if changed:
                self.notes.append(f"Changed or removed after `labs submit`: {', '.join(changed)}.")


def arrival_of(upload: Upload, node: Node) -> Arrival:
    """Only the learning system and the drop folder are believed, never a time inside a zip."""
    label = upload.label
    if label.sender.system != "folder":
        return Arrival(label.time, label.late)
    return Arrival(datetime.fromtimestamp(node.saved, UTC) if node.path else None)
