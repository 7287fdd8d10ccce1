"""Finding a student's work on a step: in its file, under a mistyped name, or in a notebook."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from labs import steps
from labs.checking.languages import CPP, LANGUAGES, PYTHON, Language, language_of
from labs.errors import InputError
from labs.text import decode
from labs.workspace.names import prelab_meant_by, step_file_meant_by
from labs.workspace.starters import is_starter

LARGEST_PROGRAM = 2**20


class Work(NamedTuple):
    step: str
    name: str  # the name that it is handed in under, such as "step4.py"
    path: Path  # the file or notebook that holds it
    text: str
    cells: Mapping[str, str]  # every file that its notebook writes, if it is in one

    @property
    def language(self) -> Language:
        return language_of(Path(self.name))

    @property
    def in_place(self) -> bool:
        return self.path.name == self.name

    @property
    def started(self) -> bool:
        return not is_starter(self.name, self.text)


class Folder:
    """One look at a folder. What the student should know about it gathers in `warnings`."""

    def __init__(self, path: Path = Path()) -> None:
        self.path = path
        self.warnings: list[str] = []

    @cached_property
    def files(self) -> list[Path]:
        return sorted(path for path in self.path.iterdir() if not path.name.startswith("."))

    def work(self, step: str, *, thorough: bool = False) -> Work | None:
        """Real work beats a starter, then the step's own file wins, then the latest saved.

        Notebooks are slow to read, so only a `thorough` look opens them when the file will do.
        """
        found = list(self._in_files(step))
        if thorough or not any(work.in_place and work.started for work in found):
            found += self._in_notebooks(step)
        if not found:
            return None
        best = max(found, key=lambda work: (work.started, work.in_place, _saved(work)))
        if not best.in_place and not best.cells:
            self.warn(f"{best.path.name} was taken for {best.name}. Please rename it to that.")
        for other in found:
            in_doubt = other.in_place or not best.in_place or _saved(other) >= _saved(best)
            if in_doubt and other.text.split() != best.text.split() and other.started:
                self.warn(_explain_choice(best, other))
        return best

    def work_in(self, step: str, file: Path) -> Work:
        """The work in a file that the student named."""
        if not file.is_file():
            problem = "is a folder, not a program" if file.is_dir() else "was not found"
            near = [each.path.name for each in self._in_files(step)]
            raise InputError(f"{file} {problem}." + (f" Did you mean {near[0]}?" if near else ""))
        if file.suffix.lower() != ".ipynb":
            meant = step_file_meant_by(file.name)
            return _read(step, step + language_of(Path(meant or file)).suffix, file)
        found = list(_in_cells(step, file, self._read_notebook(file)))
        if not found:
            problem = f"{file} has no cell whose first line is: %%writefile {step}.py"
            raise InputError("\n".join([problem, *self.warnings]))
        return max(found, key=lambda work: work.started)

    def language(self, step: str | None = None) -> Language:
        """The language of the student's work on `step`, or else the one that they chose."""
        if step is None:
            return self._chosen_language()
        work = Folder(self.path).work(step)
        if work and work.started:
            language = work.language
        else:
            language = self._chosen_language(work.language if work else None)
        offered = steps.load_step(step).languages
        return language if language in offered else offered[0]

    def prelab(self) -> dict[str, Path]:
        """The pre-lab's files, by the names that they are handed in under."""
        found: dict[str, Path] = {}
        for path in self.files:
            if (name := prelab_meant_by(path.name)) and path.is_file():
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

        has_cpp = any((step_file_meant_by(path.name) or "").endswith(".cpp") for path in self.files)
        return Memory(self.path).language or likely or (CPP if has_cpp else PYTHON)

    def _in_files(self, step: str) -> Iterator[Work]:
        for path in self.files:
            name = step_file_meant_by(path.name) or path.name
            if name in _file_names(step) and path.is_file():
                yield _read(step, name, path)

    def _in_notebooks(self, step: str) -> Iterator[Work]:
        for path, cells in self._notebooks.items():
            yield from _in_cells(step, path, cells)

    @cached_property
    def _notebooks(self) -> dict[Path, dict[str, str]]:
        notebooks = {}
        for path in self.files:
            if path.suffix.lower() == ".ipynb" and path.is_file():
                try:
                    notebooks[path] = self._read_notebook(path)
                except (InputError, OSError) as error:
                    self.warn(f"{error} Any work in it was left out.")
        return notebooks

    def _read_notebook(self, path: Path) -> dict[str, str]:
        from labs.workspace.cells import written_files
        from labs.workspace.ipynb import LARGEST_NOTEBOOK

        try:
            written = written_files(_head(path, LARGEST_NOTEBOOK + 1))
        except InputError as error:
            raise InputError(f"{path.name}: {error}") from None
        for warning in written.warnings:
            self.warn(f"{path.name}: {warning}")
        return written.files


def _head(path: Path, size: int) -> bytes:
    with path.open("rb") as stream:
        return stream.read(min(size, path.stat().st_size + 1))


def _read(step: str, name: str, path: Path) -> Work:
    # The text only serves to compare versions. Checking reads the file itself.
    return Work(step, name, path, decode(_head(path, LARGEST_PROGRAM)), {})


def _in_cells(step: str, path: Path, cells: dict[str, str]) -> Iterator[Work]:
    for name in _file_names(step):
        near = [each for each in cells if step_file_meant_by(each.rpartition("/")[2]) == name]
        if name in cells or near:
            yield Work(step, name, path, cells[name if name in cells else near[-1]], cells)


def _file_names(step: str) -> list[str]:
    return [step + language.suffix for language in LANGUAGES.values()]


def _saved(work: Work) -> int:
    return work.path.stat().st_mtime_ns


def _explain_choice(used: Work, other: Work) -> str:
    if other.cells and used.in_place:
        advice = "run its %%writefile cell"
    elif used.in_place and not other.in_place:
        advice = f"rename it to {used.name}"
    else:
        advice = f"move {used.path.name} out of this folder"
    return (
        f"{used.path.name} was used for {used.step}, but {other.path.name} holds another version. "
        f"If that is the one you want, {advice}."
    )
