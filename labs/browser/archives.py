"""Bringing a student's files into the page, in whatever form they have.

All that is not loaded is named, and so is all that is loaded under another name.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

from labs.checking.languages import CPP, PYTHON, language_of
from labs.checking.mistakes import Failed
from labs.checking.sources import SOURCE_BYTES, Sources
from labs.course.course import PRELAB, Course
from labs.course.file_names import code_name, is_prelab, means_prelab, name_list, prelab_name
from labs.course.paths import is_leftover, is_safe_path
from labs.errors import InputError
from labs.text import decode
from labs.workspace.cells import written_files
from labs.workspace.programs import LARGEST_PRELAB
from labs.workspace.roles import HELPER, Roles
from labs.workspace.starters import Given
from labs.workspace.submission import MANIFEST_NAME, is_manifest, read_manifest

TYPED_PRELAB = "prelab.txt"
SAVED_WORK, SAVED_WORK_FORMAT = "saved-work.json", 1  # the page writes it, in Download all
_KIND = "vegas-labs saved work"
_SETTINGS = "pytest.ini"  # that `labs init` writes
_CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "venv"}
_MOST_FILES = 200  # of the student's, in one zip


class Loaded(NamedTuple):
    texts: dict[str, str]  # by the names that the page knows them by
    attached: list[tuple[str, bytes]]  # the pre-lab's pictures and documents
    remembered: dict[str, str]  # the id, hints and scores, by the page's own keys
    notes: list[str]


class _File(NamedTuple):
    folder: tuple[str, ...]
    name: str
    data: bytes
    is_cell: bool = False
    is_in_page: bool = False

    @property
    def path(self) -> str:
        return "/".join((*self.folder, self.name))


def _file(path: str, data: bytes) -> _File:
    *folder, name = normalize("NFC", path).split("/")
    return _File(tuple(folder), name, data)


def unpack(
    chosen: Sequence[tuple[str, bytes]], course: Course, in_page: Mapping[str, bytes] = {}
) -> Loaded:
    """Programs, notebooks and pre-labs, loose or in zips. Some may be helpers of `in_page`."""
    loader = _Loader(course)
    for name, data in chosen:
        if name.lower().endswith(".zip"):
            try:
                loader.add(loader.unzip(data))
            except InputError as error:
                loader.leave_out(name, error)
    loader.add([_file(*each) for each in chosen if not each[0].lower().endswith(".zip")])
    loader.place([_file(*each)._replace(is_in_page=True) for each in in_page.items()])
    return loader.loaded


class _Loader:
    def __init__(self, course: Course) -> None:
        self.course, self.loaded = course, Loaded({}, [], {}, [])
        self._given, self._languages = Given(course), {course.language or PYTHON}
        if course.language is not None:  # a header's name does not tell C from C++
            self._languages |= {PYTHON, CPP if course.language.is_compiled else PYTHON}
        self._files: list[_File] = []  # whose roles are still to be worked out
        self._stated: dict[_File, str] = {}
        self._others: list[str] = []  # of no kind that the page has a place for
        self._starters: list[str] = []

    def leave_out(self, name: str, why: object) -> None:
        self.loaded.notes.append(f"{name} was left out: {why}")

    def unzip(self, data: bytes) -> list[_File]:
        """Only what could be a student's work is read: a lab folder holds much else."""
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                entries = {each.filename.replace("\\", "/"): each for each in archive.infolist()}
                paths = [path for path in entries if not _is_clutter(path)]
                wanted = {path: entries[path] for path in paths if self._may_be_work(path)}
                own = [path for path in wanted if not self._given.has(path)]
                size = sum(entry.file_size for entry in wanted.values())
                if len(own) > _MOST_FILES or size > 2 * LARGEST_PRELAB:
                    raise InputError("it holds too much to be a lab's work.")
                files = [_file(path, archive.read(entry)) for path, entry in wanted.items()]
        except (zipfile.BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
            raise InputError("it is damaged, or is not a zip.") from None
        self._others += [path for path in paths if not (path in wanted or self._given.has(path))]
        return files

    def add(self, files: list[_File]) -> None:
        """The files of one zip, or those that were chosen beside one another."""
        by_path = {file.path: file for file in files}
        is_download = False
        for file in files:
            top = file.path.removesuffix(file.name)
            try:
                if file.name == SAVED_WORK:
                    self._restore(_read_saved_work(file.data), by_path, top)
                    is_download = True
                elif file.name == MANIFEST_NAME and is_manifest(file.data):
                    self._believe(file.data, by_path, top)
                else:
                    continue
            except InputError as error:
                self.leave_out(file.path, error)
            by_path.pop(file.path, None)
        if self._is_older_download([file.path for file in files]):
            is_download = True
            steps = {self.course.stem(step) + PYTHON.suffix for step in self.course.step_names()}
            code = (file for file in files if file.name.endswith(".py") and file.name not in steps)
            self._stated |= {file: HELPER for file in code if not file.name.startswith("prelab.")}
        for file in files:
            if file.path in by_path and not (is_download and self._is_starter(file)):
                self._add_file(file)

    def place(self, in_page: list[_File]) -> None:
        roles = Roles([*self._files, *in_page], self.course, _choose, self._stated)
        placed = set(roles.prelabs)
        for file in roles.prelabs:
            if not file.is_in_page:
                self._add_prelab(file)
        for program in roles.begun.values():
            found = roles.sources(program.file, program.name)[1]
            if found.get(program.name) != program.file:
                self.loaded.notes.append(
                    f"{program.file.name} cannot become {program.name}, because it imports that."
                )
            for name, file in found.items():
                if not (file.is_in_page or roles.is_given(file)):
                    self._add_code(file, name)
                    placed.add(file)
        for file in (file for file in self._files if file not in placed):
            if roles.is_given(file):
                if file.data not in self._given.files.values():
                    self.leave_out(file.path, "the course's own copy of that file is always used.")
            elif self._is_starter(file) or (file.is_cell and not roles.is_started(file)):
                self._starters.append(file.path)
            else:
                winner = roles.begun.get(roles.code[file].step)
                lost_to = winner.name if winner and not winner.file.is_in_page else ""
                self._add_code(file, lost_to or roles.code[file].original)
        if self._starters:
            self.leave_out(name_list(self._starters), "a starter holds nothing of yours.")
        if self._others:
            title = (self.course.language or PYTHON).title
            why = f"only {title} programs, notebooks and pre-labs can be loaded."
            self.leave_out(name_list(self._others), why)

    # What a zip says of its files

    def _restore(self, saved: dict[str, Any], by_path: dict[str, _File], top: str) -> None:
        """Byte for byte. What is restored is taken out of `by_path`."""
        steps = {step: self._file_of(step) for step in self.course.step_names()}
        names = {name: steps.get(step, name) for step, name in saved["steps"].items()}
        for helper in saved["helpers"]:
            name = helper
            while name in self._given.files or name in map(steps.get, self.course.assigned()):
                name = f"old_{name}"  # the course has taken its name since
            names.setdefault(helper, name)
        for old, name in names.items():
            if top + old not in by_path:
                self.loaded.notes.append(f"{old} is missing, though {SAVED_WORK} lists it.")
            elif (text := _exact_text(by_path[top + old])) is not None:
                self._keep(by_path.pop(top + old), name, text)
        if (typed := by_path.get(top + TYPED_PRELAB)) and (text := _exact_text(typed)) is not None:
            self._keep(by_path.pop(typed.path), TYPED_PRELAB, text)
        for path in [path for path in by_path if path.startswith(f"{top}{PRELAB}/")]:
            file = by_path.pop(path)
            self.loaded.attached.append((file.name, file.data))
        self.loaded.remembered.update(saved["remembered"])

    def _believe(self, manifest_data: bytes, by_path: dict[str, _File], top: str) -> None:
        manifest = read_manifest(manifest_data)
        self.loaded.remembered.setdefault("id", manifest.student_id)
        roles = {top + name: role for name, role in manifest.roles.items()}
        self._stated |= {file: roles[path] for path, file in by_path.items() if path in roles}

    def _is_older_download(self, paths: Collection[str]) -> bool:
        """Version 2.0's Download all: a lab folder, less what `labs init` adds to one."""
        first = self.course.stem(self.course.assigned()[0]) + PYTHON.suffix
        is_bare = all(path.endswith(".py") or path.startswith("prelab.") for path in paths)
        return is_bare and first in paths and "cstdlib.py" in paths

    # One file

    def _file_of(self, step: str) -> str:
        is_python = (self.course.language or PYTHON) is PYTHON  # which spares loading every step
        return (
            self.course.stem(step) + PYTHON.suffix if is_python else self.course.file_in_page(step)
        )

    def _may_be_work(self, path: str) -> bool:
        *folder, name = path.split("/")
        if folder and means_prelab(folder[-1]):
            return True
        is_known = name in (SAVED_WORK, MANIFEST_NAME, _SETTINGS) or name.lower().endswith(".ipynb")
        return not is_leftover(name) and bool(
            is_known or is_prelab(name) or code_name(name, self.course)
        )

    def _is_starter(self, file: _File) -> bool:
        """Even a comment that was added to it is the student's."""
        meant = code_name(file.name, self.course)
        if not (meant and meant.step and meant.name == meant.original) or file in self._stated:
            return False
        step = self.course.step(meant.step)
        language = language_of(meant.name)
        starter = step.starter(language) if language in step.languages else ""
        return decode(file.data[: SOURCE_BYTES + 1]).split() in ([], starter.split())

    def _add_file(self, file: _File) -> None:
        meant, is_notebook = code_name(file.name, self.course), file.name.lower().endswith(".ipynb")
        if meant and language_of(meant.name) in self._languages:
            self._files.append(file)
        elif file.name == _SETTINGS or self._given.has(file.path, file.data):
            return
        elif prelab_name(file.name) or (file.folder and means_prelab(file.folder[-1])):
            self._add_prelab(file)
        elif is_notebook:
            self._add_notebook(file)
        else:
            self._others.append(file.path)

    def _add_notebook(self, notebook: _File) -> None:
        try:
            written = written_files(notebook.data, self.course)
        except InputError as error:
            self.leave_out(notebook.path, error)
            return
        self.loaded.notes.extend(f"{notebook.path}: {warning}" for warning in written.warnings)
        if not written.files:
            self.leave_out(notebook.path, "none of its cells begins with %%writefile.")
        for path, text in written.files.items():
            cell = _file("/".join((*notebook.folder, path)), text.encode())
            if not cell.name.lower().endswith(".ipynb"):
                self._add_file(cell._replace(is_cell=True))

    def _add_prelab(self, file: _File) -> None:
        is_attachment = file.folder and means_prelab(file.folder[-1])
        is_typed = prelab_name(file.name) == TYPED_PRELAB and len(file.data) <= SOURCE_BYTES
        if is_typed and not is_attachment and TYPED_PRELAB not in self.loaded.texts:
            self.loaded.texts[TYPED_PRELAB] = decode(file.data)
        else:
            self.loaded.attached.append((file.name, file.data))

    def _add_code(self, file: _File, name: str) -> None:
        try:
            self._keep(file, name, Sources(name, {name: file.data}).text)
        except Failed as failed:
            self.loaded.notes.append(failed.finding.message)

    def _keep(self, file: _File, name: str, text: str) -> None:
        if not is_safe_path(name):
            self.leave_out(file.path, "a file cannot have that name here. Please rename it.")
        elif self.loaded.texts.setdefault(name, text) != text:
            self.leave_out(file.path, f"another file was taken for {name}.")
        elif name.rpartition("/")[2] != file.name:
            self.loaded.notes.append(f"{file.name} was loaded as {name}.")


def _choose(versions: list[_File], names: Collection[str]) -> _File:
    return min(
        versions,
        key=lambda file: (file.is_in_page, len(file.folder), file.is_cell, file.name not in names),
    )


def _is_clutter(path: str) -> bool:
    *folder, name = path.split("/")
    hidden = ("._", ".DS_Store") if folder[-1:] == [PRELAB] else "."  # attachments have any name
    is_hidden = any(part.startswith(hidden) for part in (*folder, name))
    return not name or is_hidden or bool(_CLUTTER.intersection((*folder, name)))


def _exact_text(file: _File) -> str | None:
    """None if an editor has since saved it in another encoding."""
    try:
        return file.data.decode()
    except UnicodeDecodeError:
        return None


def _read_saved_work(data: bytes) -> dict[str, Any]:
    try:
        fields = json.loads(decode(data))
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or fields.get("kind") != _KIND:
        raise InputError("it is damaged, so your scores, hints and id were not loaded.")
    if fields.get("format") != SAVED_WORK_FORMAT:
        raise InputError("a newer version of this site wrote it. Your files were loaded by name.")
    helpers = fields.get("helpers") if isinstance(fields.get("helpers"), list) else []
    return {
        "steps": _texts_in(fields.get("steps")),
        "helpers": [name for name in helpers or () if isinstance(name, str)],
        "remembered": _texts_in(fields.get("remembered")),
    }


def _texts_in(table: object) -> dict[str, str]:
    items = table.items() if isinstance(table, dict) else ()
    return {key: value for key, value in items if isinstance(value, str)}
