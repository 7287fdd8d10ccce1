"""Finding a student's work on a step: in its file, under a mistyped name, or in a notebook."""

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from labs.checking.languages import PYTHON, Language, language_of
from labs.checking.sources import LARGEST_FILE, SOURCE_BYTES, Sources
from labs.course.course import Course
from labs.course.file_names import code_name, is_prelab, means_prelab, prelab_name
from labs.course.published import course_in
from labs.errors import InputError
from labs.text import decode
from labs.workspace.roles import Roles
from labs.workspace.starters import is_starter


class OwnFile:
    """A file in the folder, or what a `%%writefile` cell of the notebook at `path` writes."""

    def __init__(self, path: Path, name: str = "", cell: str | None = None) -> None:
        # A Mac may store é as e and an accent, where an import means the one letter.
        *folder, self.name = normalize("NFC", name or path.name).split("/")
        self.folder, self.path, self.cell = tuple(folder), path, cell

    @property
    def is_cell(self) -> bool:
        return self.cell is not None

    @property
    def title(self) -> str:
        return f"the {self.name} cell of {self.path.name}" if self.is_cell else self.name

    @cached_property
    def data(self) -> bytes:
        return head(self.path, LARGEST_FILE + 1) if self.cell is None else self.cell.encode()

    @property
    def text(self) -> str:
        return decode(self.data[: SOURCE_BYTES + 1])

    @property
    def saved(self) -> int:
        return self.path.stat().st_mtime_ns


class Work(NamedTuple):
    folder: "Folder"
    step: str
    language: Language
    file: OwnFile

    @property
    def course(self) -> Course:
        return self.folder.course

    @property
    def path(self) -> Path:
        """The file or notebook that holds it."""
        return self.file.path

    @property
    def name(self) -> str:
        """What its file should be called, such as `step4.py`."""
        return self.course.stem(self.step) + self.language.suffix

    @property
    def text(self) -> str:
        return self.file.text

    @property
    def cells(self) -> bool:
        """Whether it is in a notebook."""
        return self.file.is_cell

    @property
    def in_place(self) -> bool:
        return self.path.name == self.name

    @property
    def started(self) -> bool:
        return not is_starter(self.name, self.text, self.course)


class Folder:
    """One look at a folder. What the student should know about it gathers in `warnings`."""

    def __init__(self, path: Path = Path(), course: Course | None = None) -> None:
        self.path, self.course = path, course or course_in(path)
        self.warnings: list[str] = []
        self.unread: list[Path] = []  # notebooks that may hold work which could not be read
        self._named: Path | None = None  # the file or notebook that the student asked for

    @cached_property
    def files(self) -> list[Path]:
        return sorted(path for path in self.path.iterdir() if not path.name.startswith("."))

    @cached_property
    def roles(self) -> Roles[OwnFile]:
        """Of its files and its notebooks' cells."""
        if not self._cells:
            return self._on_disk
        files = [*self._on_disk.files, *self._cells]
        return Roles(files, self.course, self._choose, disk=self.path)

    def work(self, step: str, *, thorough: bool = False) -> Work | None:
        """Real work beats a starter, then the step's own file wins, then the latest saved.

        Notebooks are slow to read, so only a `thorough` look opens them when the file will do.
        """
        program = self._on_disk.program(step)
        is_plain = program and self._is_in_place(program.file, program.name)
        if thorough or not is_plain:
            program = self.roles.program(step)
        if not program:
            return None
        best = Work(self, step, language_of(program.name), program.file)
        if not best.in_place and not best.cells:
            self.warn(f"{best.path.name} was taken for {best.name}. Please rename it to that.")
        for file in program.versions:
            if file is not best.file and file.text.split() != best.text.split():
                other = self._work_from(step, file)
                in_doubt = other.in_place or not best.in_place or file.saved >= best.file.saved
                if in_doubt and other.started:
                    self.warn(_explain_choice(best, other))
        return best

    def work_in(self, step: str, file: Path) -> Work:
        """The work in a file that the student named."""
        if not file.is_file():
            problem = "is a folder, not a program" if file.is_dir() else "was not found"
            near = self._on_disk.program(step)
            guess = f" Did you mean {near.file.name}?" if near else ""
            raise InputError(f"{file} {problem}.{guess}")
        there = Folder(file.parent, self.course)
        there.warnings, there._named = self.warnings, file
        if file.suffix.lower() != ".ipynb":
            return there._work_from(step, OwnFile(file))
        cells = Roles(there._read_notebook(file), self.course, there._choose)
        if not (program := cells.program(step)):
            name = self.course.stem(step)
            problem = f"{file} has no cell whose first line is: %%writefile {name}.py"
            raise InputError("\n".join([problem, *self.warnings]))
        return there._work_from(step, program.file)

    def sources(self, work: Work, name: str) -> Sources:
        """The work as `name`, with its helpers, wherever and under whatever name they are kept."""
        sources, found = self._on_disk.sources(work.file, name)
        helpers = [*found.items()][1:]
        if any(map(_is_notebook, self.files)):
            is_plain = all(self._is_in_place(file, path) for path, file in helpers)
            if work.cells or not (is_plain and sources.is_complete):
                sources, found = self.roles.sources(work.file, name)
        for path, file in [*found.items()][1:]:
            if not (file.is_cell or path == file.name):
                self.warn(f"{file.name} was taken for {path}. Please rename it to that.")
        return sources

    def language(self, step: str | None = None) -> Language:
        """The language of the student's work on `step`, or else the one that they chose."""
        if step is None:
            return self._chosen_language()
        work = Folder(self.path, self.course).work(step)
        if work and work.started:
            language = work.language
        else:
            language = self._chosen_language(work.language if work else None)
        offered = self.course.declared(step).languages
        alike = (each for each in offered if each.is_compiled == language.is_compiled)
        return language if language in offered else next(alike, offered[0])

    def prelab(self) -> dict[str, Path]:
        """The pre-lab's files, by the names that they are handed in under."""
        found: dict[str, Path] = {}
        for file in self._on_disk.prelabs:
            if name := prelab_name(file.name):
                path = file.path
                while name in found:
                    name = name.replace("prelab.", "prelab.more.", 1)
                if path.stat().st_size:
                    found[name] = path
                else:
                    self.warn(f"{path.name} is empty, so it does not count as your pre-lab.")
        return found

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _chosen_language(self, likely: Language | None = None) -> Language:
        from labs.workspace.memory import Memory

        used = (language_of(each.name) for each in self._on_disk.code.values() if each.step)
        chosen = Memory(self.path).language or self.course.language
        return chosen or likely or next((each for each in used if each.is_compiled), PYTHON)

    def _work_from(self, step: str, file: OwnFile) -> Work:
        meant = code_name(file.name, self.course)
        return Work(self, step, language_of(meant.name if meant else file.name), file)

    def _is_in_place(self, file: OwnFile, name: str) -> bool:
        return file.name == name and self._on_disk.is_started(file)

    def _choose(self, versions: list[OwnFile], names: Collection[str]) -> OwnFile:
        """A cell replaces its file, unless a program outside the notebooks may be using that."""
        if not versions[1:]:
            return versions[0]
        cells_win = any(file.is_cell for file in versions) and not self._on_disk.begun
        return max(
            reversed(versions),
            key=lambda file: (
                file.path == self._named,
                file.is_cell if cells_win else file.path.name in names,
                file.saved,
                file.name in names,
            ),
        )

    @cached_property
    def _on_disk(self) -> Roles[OwnFile]:
        return Roles(list(self._own_files()), self.course, self._choose, disk=self.path)

    def _own_files(self) -> Iterator[OwnFile]:
        for path in self.files:
            if path.is_file() and not (path.is_symlink() and self._is_foreign(path)):
                yield OwnFile(path)
            elif path.is_dir() and means_prelab(path.name):
                pages = (page for page in sorted(path.glob("[!.]*")) if page.is_file())
                for page in pages:
                    if not code_name(page.name, self.course):
                        yield OwnFile(page, "" if is_prelab(page.name) else f"prelab {page.name}")

    def _is_foreign(self, link: Path) -> bool:
        """A step or a pre-lab may be a link to another folder, but a helper may not."""
        meant = code_name(link.name, self.course)
        is_work = (meant and meant.step) or is_prelab(link.name)
        return not (is_work or link.resolve().is_relative_to(self.path.resolve()))

    @cached_property
    def _cells(self) -> list[OwnFile]:
        cells = []
        for path in filter(_is_notebook, self.files):
            try:
                cells += self._read_notebook(path)
            except (InputError, OSError) as error:
                self.warn(f"{error} Any work in it was left out.")
                self.unread.append(path)
        return cells

    def _read_notebook(self, path: Path) -> list[OwnFile]:
        from labs.workspace.cells import written_files
        from labs.workspace.ipynb import LARGEST_NOTEBOOK

        try:
            written = written_files(head(path, LARGEST_NOTEBOOK + 1), self.course)
        except InputError as error:
            raise InputError(f"{path.name}: {error}") from None
        for warning in written.warnings:
            self.warn(f"{path.name}: {warning}")
        if written.has_stray_work:
            self.unread.append(path)
        return [OwnFile(path, name, text) for name, text in written.files.items()]


def head(path: Path, size: int) -> bytes:
    with path.open("rb") as stream:
        return stream.read(min(size, path.stat().st_size + 1))


def _is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb" and path.is_file()


def _explain_choice(used: Work, other: Work) -> str:
    if other.cells and used.in_place:
        return (
            f"The {other.name} cell of {other.path.name} is newer than the file, and differs. "
            f"{used.name} was used. If you want the newer one, run its %%writefile cell."
        )
    if used.in_place and not other.in_place:
        advice = f"rename it to {used.name}"
    else:
        advice = f"move {used.path.name} out of this folder"
    return (
        f"{used.path.name} was used for {used.step}, but {other.path.name} holds another version. "
        f"If that is the one you want, {advice}."
    )
