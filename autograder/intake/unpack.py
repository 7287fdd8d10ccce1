"""Reading the files that matter out of one attempt, into memory and within the limits."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from autograder.intake import nbgrader
from autograder.intake.limits import MEGABYTE, MOST_FOLDER_DEPTH, MOST_ZIP_DEPTH, Budget, Refused
from autograder.intake.names import is_for_reading, is_notebook, is_prelab_folder
from autograder.intake.tree import Node, open_path, unzip
from autograder.intake.uploads import Upload, find_manifest
from autograder.intake.work import Arrival
from labs.checking.languages import CPP
from labs.checking.sources import names_used
from labs.course.course import STOCK, Course
from labs.course.file_names import code_name, is_prelab, step_mentioned
from labs.errors import InputError
from labs.text import decode
from labs.workspace.cells import files_in_cells
from labs.workspace.ipynb import NotebookTooLarge, has_own_text, read_cells
from labs.workspace.roles import HELPER, UNPLACED
from labs.workspace.starters import Given
from labs.workspace.submission import MANIFEST_NAME, Manifest, sha256

_MOMENT = 2  # seconds
_ENTRY_BYTES = 50  # what a cell, or a line of a manifest, counts for beyond its text


@dataclass(frozen=True, eq=False)
class File:
    folder: tuple[str, ...]  # a zip counts as a folder
    name: str
    data: bytes
    arrival: Arrival
    number: int  # of its upload
    sent: float  # when the outermost zip around it was saved, or else the file itself
    saved: float
    notebook: str = ""  # the notebook whose cell it is
    role: str = ""  # as the manifest beside it states it
    doubt: str = ""  # why another cell of its notebook may have been meant

    @property
    def origin(self) -> str:
        path = "/".join((*self.folder, self.notebook or self.name))
        return f"{path} ({self.name})" if self.notebook else path

    @cached_property
    def text(self) -> str:
        return decode(self.data).strip()


class _Place(NamedTuple):
    """Where in an upload something is."""

    upload: Upload
    folder: tuple[str, ...] = ()
    zips: tuple[Node, ...] = ()  # around it, the outermost first
    stamp: Arrival | None = None  # when nbgrader took in the folder around it
    manifest: Manifest | None = None  # the nearest above it
    manifest_depth: int = 0


class Unpacked:
    """The source files and pre-labs of one attempt. Raises `Refused`."""

    def __init__(self, uploads: list[Upload], course: Course, budget: Budget) -> None:
        self.sources: list[File] = []  # with any pre-lab that is code, until its role is known
        self.prelabs: list[File] = []  # without the blank ones
        self.others: list[str] = []  # the names of files that are neither
        self.documents: set[str] = set()  # digests of those among them that a marker may read
        self.left_out: list[str] = []  # what `labs submit` could not place, and is not a source
        self.notes: list[str] = []
        self.unreadable: dict[str, str] = {}  # step ("" if unknown) -> why
        self.submitted_as: dict[str, None] = {}  # the ids in its manifests, in order
        self._course, self._allowance, self._given = course, budget, Given(course)
        self._unread: dict[str, list[tuple[Node, _Place]]] = {}  # `others`, by name
        for upload in uploads:
            label, node = upload.label, upload.node
            if label.fault and not (node.size or node.is_folder):
                raise Refused(label.fault)
            if node.is_folder and not (node.leads_to or label.file):
                self._add_folder(node.children(), _Place(upload))
            elif label.file or node.leads_to:  # or else it is Blackboard's page of details
                self._add(node._replace(name=label.file or node.name), _Place(upload))
        self._add_included()

    def take_as_prelabs(self, files: list[File]) -> None:
        self.prelabs += [file for file in files if file.data.strip()]
        self.sources = [file for file in self.sources if file not in files]

    def _add_folder(self, nodes: list[Node], place: _Place) -> None:
        if len(place.folder) > MOST_FOLDER_DEPTH:
            raise Refused(f"Its folders are nested more than {MOST_FOLDER_DEPTH} deep.")
        if len(place.folder) == 1 and place.upload.label.sender.system == "folder":
            place = place._replace(stamp=self._read_stamp(nodes, place))
        if manifest := self._read_manifest(nodes):
            place = place._replace(manifest=manifest, manifest_depth=len(place.folder))
        for node in nodes:
            self._add(node, place)
        if manifest:
            self._check_manifest(manifest, nodes)

    def _add(self, node: Node, place: _Place) -> None:
        node = _follow(node, node.leads_to, place.upload) if node.leads_to else node
        if node.fault:
            raise Refused(node.fault)
        is_code = code_name(node.name, self._course) is not None
        if place.folder and is_prelab_folder(place.folder[-1]) and not (is_code or node.is_folder):
            node = node if is_prelab(node.name) else node._replace(name=f"prelab {node.name}")
        is_wanted = is_code or is_notebook(node.name) or is_prelab(node.name)
        counts = is_wanted or node.is_zip or bool(place.zips)
        self._allowance.spend(files=1, data=node.size * counts, code=node.size * is_code)
        inside = place._replace(folder=(*place.folder, node.name))
        if node.is_folder:
            self._add_folder(node.children(), inside)
        elif not is_code and self._is_given(node, place):
            return
        elif node.is_zip:
            if len(place.zips) == MOST_ZIP_DEPTH:
                raise Refused(f"Its zips are nested more than {MOST_ZIP_DEPTH} deep.")
            nodes = unzip(node, budget=self._allowance)
            self._add_folder(nodes, inside._replace(zips=(*place.zips, node)))
        elif is_wanted:
            self._add_file(_read_file(node, place))
        elif node.name not in (MANIFEST_NAME, *nbgrader.OWN_FILES):
            self.others.append(node.name)
            self._unread.setdefault(node.name, []).append((node, place))
            if is_for_reading(node.name):
                self.documents.add(_digest(node))

    def _is_given(self, node: Node, place: _Place) -> bool:
        data = node.read() if node.size in self._given.sizes else b""
        return self._given.has("/".join((*place.folder, node.name)), data)

    def _add_included(self) -> None:
        """C++ may include a file of any name, such as `table.inc`."""
        for file in self.sources:  # which grows
            for path in () if file.name.endswith(".py") else names_used(file.data, CPP):
                for node, place in self._unread.pop(path.rpartition("/")[2], ()):
                    self._allowance.spend(code=node.size)
                    self.sources.append(_read_file(node, place))
                    self.others.remove(node.name)

    def _add_file(self, file: File) -> None:
        if is_notebook(file.name):
            if file.data.strip():  # an editor leaves an empty one behind when it is first opened
                self._add_notebook(file)
            elif not is_prelab(file.name):
                self.others.append(file.name)
        else:
            self._add_source_or_prelab(file)

    def _add_source_or_prelab(self, file: File) -> None:
        if code_name(file.name, self._course) or not is_prelab(file.name):
            self.sources.append(file)
        elif file.data.strip():
            self.prelabs.append(file)

    def _add_notebook(self, notebook: File) -> None:
        is_a_prelab = is_prelab(notebook.name)
        try:
            cells = read_cells(notebook.data)
        except InputError as error:
            is_kept = is_a_prelab and not isinstance(error, NotebookTooLarge)
            if is_kept:  # a person may still make something of it
                self.prelabs.append(notebook)
            if not is_kept or b"%%writefile" in notebook.data:
                step = step_mentioned(notebook.name, self._course)
                self.unreadable[step] = f"{notebook.origin}: {error}"
            return
        self._allowance.spend(code=sum(len(cell.source) + _ENTRY_BYTES for cell in cells))
        if is_a_prelab and has_own_text(cells):
            self.prelabs.append(notebook)
        if is_a_prelab and b"%%writefile" not in notebook.data:
            return
        written = files_in_cells(cells, self._course)
        self.notes += [f"{notebook.origin}: {warning}" for warning in written.warnings]
        if written.has_stray_work or not cells:
            self.others.append(notebook.name)
        for path, text in written.files.items():
            *inner, name = path.split("/")
            self._allowance.spend(files=1)
            folder, data = (*notebook.folder, *inner), text.encode()
            cell = replace(notebook, folder=folder, name=name, data=data, notebook=notebook.name)
            doubt = f"{notebook.origin}: {why}" if (why := written.rivals.get(path)) else ""
            self._add_source_or_prelab(replace(cell, role="", doubt=doubt))

    def _read_stamp(self, nodes: list[Node], place: _Place) -> Arrival | None:
        node = next((each for each in nodes if each.name == nbgrader.TIMESTAMP), None)
        if node is None:
            return None
        if not place.upload.is_stamped:
            self.notes.append(f"{node.name} was not believed: nbgrader did not collect this class.")
            return None
        stamp = nbgrader.read_timestamp(decode(node.read())) if node.size < 1000 else None
        return Arrival(stamp, flaw="" if stamp else "unread")

    def _read_manifest(self, nodes: list[Node]) -> Manifest | None:
        try:
            manifest = find_manifest(nodes)
        except InputError as error:
            raise Refused(str(error)) from None
        if manifest:
            self._allowance.spend(code=_ENTRY_BYTES * (len(manifest.files) + len(manifest.roles)))
        return manifest

    def _check_manifest(self, manifest: Manifest, nodes: list[Node]) -> None:
        self.submitted_as[manifest.student_id] = None
        if (note := _other_course(manifest, self._course)) and note not in self.notes:
            self.notes.append(note)
        code = {node.name: node.read() for node in nodes if code_name(node.name, self._course)}
        altered = [name for name in manifest.altered(code) if code_name(name, self._course)]
        if changed := ", ".join([name for name in altered if "/" not in name][:20]):
            self.notes.append(f"Changed or removed after `labs submit`: {changed}.")
        for name in (name for name, role in manifest.roles.items() if role == UNPLACED):
            if name in self._unread:
                self.left_out.append(name)
            elif name not in manifest.files:
                self.left_out.append(f"{name} (not in the zip)")


def arrival_of(upload: Upload, node: Node) -> Arrival:
    """Only the learning system and the drop folder are believed, never a time inside a zip."""
    label = upload.label
    if label.sender.system != "folder" or upload.is_served:
        return Arrival(label.time, label.late, "unread" if label.unread_time else "")
    arrival = Arrival(datetime.fromtimestamp(node.saved, UTC) if node.path else None)
    if node.placed > node.saved + _MOMENT:  # its owner can set the one time, but not the other
        return arrival._replace(flaw="moved", came_by=datetime.fromtimestamp(node.placed, UTC))
    return arrival


def _other_course(manifest: Manifest, course: Course) -> str:
    """Only ever a remark: what a manifest says changes no check."""
    stock = STOCK.stamp()
    if course.has_stamp(stamp := manifest.course_stamp or stock):
        return ""
    if stamp == stock:
        other = "the stock course, without this course's course.zip"
    elif manifest.course_title == course.title:
        other = "another version of this course"
    else:
        other = f"another course, {manifest.course_title!r}"
    return f"The lab folder followed {other}, so it may have shown other scores."


def _read_file(node: Node, place: _Place) -> File:
    outermost = place.zips[0] if place.zips else node
    arrival, sent = arrival_of(place.upload, outermost), outermost.saved
    if place.stamp:
        arrival, sent = place.stamp, place.stamp.order or sent
    number, data = place.upload.label.number, node.read()
    role = _stated_role(node.name, data, place)
    return File(place.folder, node.name, data, arrival, number, sent, node.saved, role=role)


def _digest(node: Node) -> str:
    """A large file is known by its size, which spares reading it and seldom survives an edit."""
    with suppress(Refused):
        if node.size <= MEGABYTE:
            return sha256(node.read())
    return str(node.size)


def _stated_role(name: str, data: bytes, place: _Place) -> str:
    """A helper that has changed since may have been replaced by a step's file of the same name."""
    if not place.manifest:
        return ""
    path = "/".join((*place.folder[place.manifest_depth :], name))
    role = place.manifest.roles.get(path, "")
    return "" if role == HELPER and place.manifest.files.get(path) != sha256(data) else role


def _follow(link: Node, target: Path, upload: Upload) -> Node:
    home = upload.node.path
    if home is None or not target.is_relative_to(home):
        raise Refused(f"{link.name} is a link out of the student's folder.")
    if link.is_folder or not target.exists():
        return Node(link.name, is_folder=True)  # its files are found under their own names
    return open_path(target)._replace(name=link.name)
