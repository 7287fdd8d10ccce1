"""Handing out starters without touching a student's work, and telling the two apart."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from labs.checking.languages import PYTHON, Language, language_of
from labs.checking.step import Step, code_words
from labs.course.course import Course
from labs.course.file_names import code_name, is_prelab
from labs.course.given import read_given
from labs.course.paths import STOCK_STEPS
from labs.errors import BrokenStep, InputError


def starter_files(step: Step, language: Language) -> dict[str, bytes]:
    return {step.file_name(language): step.starter(language).encode(), **step.given(language)}


class Given:
    """The files that a course hands out. No step is loaded, so a broken one costs nothing."""

    def __init__(self, course: Course) -> None:
        self.files = {"cstdlib.py": (STOCK_STEPS / "cstdlib.py").read_bytes()}
        for step in course.step_names():
            home = course.own_steps if step in course.own_step_names() else None
            with suppress(BrokenStep):
                self.files |= read_given((home or STOCK_STEPS) / step)
        self.sizes = set(map(len, self.files.values()))

    def has(self, path: str, data: bytes = b"") -> bool:
        """Whether it is where one of them goes, or is a copy of one.

        A pre-lab or a notebook that was handed out to be filled in is the student's once it is.
        """
        if data and data in self.files.values():
            return True
        is_there = any(f"/{path}".endswith(f"/{name}") for name in self.files)
        return is_there and not (is_prelab(path.rpartition("/")[2]) or path.endswith(".ipynb"))


def write_new(files: Mapping[str, str | bytes], folder: Path) -> list[str]:
    """Write those of `files` that do not exist yet, and return their names."""
    written = []
    for name, data in files.items():
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            stream = (folder / name).open("xb")
        except FileExistsError:
            continue
        except OSError as error:
            raise cannot_write(folder / name, error) from None
        try:
            with stream:
                stream.write(data.encode() if isinstance(data, str) else data)
        except OSError:
            (folder / name).unlink()  # half a starter would pass for the student's work
            raise
        written.append(name)
    return written


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(
        f"Cannot make {path} ({error.strerror}). Go to a folder of your own, and try again."
    )


def is_starter(name: str, text: str, course: Course) -> bool:
    """Whether the file `name` holds nothing of the student's yet."""
    meant = code_name(name, course)
    language = language_of(meant.name) if meant else PYTHON
    if meant and meant.step:
        with suppress(
            BrokenStep
        ):  # the instructor's mistake must not keep work from being handed in
            return course.step(meant.step).is_untouched(text, language)
    return not code_words(text, language)
