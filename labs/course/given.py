"""The files in a step's given/ folder, which go beside the student's work and into every run."""

import os
import re
from functools import cache
from pathlib import Path

from labs.checking.languages import PYTHON, Language
from labs.course.paths import STOCK_STEPS, is_leftover, is_safe_path
from labs.errors import BrokenStep

# A run's folder must hold them and leave room for the program's own: see sandbox/limits.py.
LARGEST_FILE, MOST_BYTES, MOST_FILES = 4 * 2**20, 8 * 2**20, 200
_CLUTTER = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")
# Such as #step13.py#, words.txt.orig and step13.py.2. A game.save may well be a step's data.
_BACKUP = r"(?i)#.*#|.+\.\w+\.(orig|rej|save|old|backup)(\.\d+)?|.+\.(py|cpp|c)[._-](?!txt$).+"


def files_under(folder: Path) -> dict[str, Path]:
    """By relative path, in order, without hidden files or what editors and systems leave behind."""

    def wanted(names: list[str]) -> list[str]:
        return [name for name in names if not (is_leftover(name) or name in _CLUTTER)]

    files: list[Path] = []
    for place, inner, names in os.walk(folder, followlinks=True):  # steps may share one folder
        inner[:] = wanted(inner)
        files += (Path(place, name) for name in wanted(names))
    found = {file.relative_to(folder).as_posix(): file for file in files if file.is_file()}
    return dict(sorted(found.items()))


def given_to(step_folder: Path, language: Language, *, with_cstdlib: bool) -> dict[str, bytes]:
    """Without `with_cstdlib`, Python gets C's dice only if the handout speaks of them."""
    if language is not PYTHON:
        return read_given(step_folder)
    handout = step_folder / "handout.md"
    with_cstdlib = with_cstdlib or (handout.is_file() and b"cstdlib" in handout.read_bytes())
    return (_cstdlib() if with_cstdlib else {}) | read_given(step_folder)


@cache
def _cstdlib() -> dict[str, bytes]:
    return {"cstdlib.py": (STOCK_STEPS / "cstdlib.py").read_bytes()}


@cache
def read_given(step_folder: Path) -> dict[str, bytes]:
    """By their paths inside given/. Raises `BrokenStep` if they cannot all reach a student."""
    if not (step_folder / "given").is_dir():
        return {}
    found = files_under(step_folder / "given").items()
    files = {name: file for name, file in found if not re.fullmatch(_BACKUP, file.name)}
    if problem := _problem({name: file.stat().st_size for name, file in files.items()}):
        raise BrokenStep(
            f"{step_folder.name}'s given/ folder cannot be used: {problem}. "
            "That is for the course's author to mend, and it is no student's mistake."
        )
    return {name: file.read_bytes() for name, file in files.items()}


def _problem(sizes: dict[str, int]) -> str:
    if len(sizes) > MOST_FILES:
        return f"it holds over {MOST_FILES} files"
    seen: dict[str, str] = {}
    for name, size in sizes.items():
        if size > LARGEST_FILE:
            return f"{name} is over {LARGEST_FILE >> 20} MB"
        if not is_safe_path(name):
            return f"not every system allows the name {name!r}"
        if (twin := seen.setdefault(name.casefold(), name)) != name:
            return f"{twin} and {name} are one file on Windows and macOS"
    return f"it holds over {MOST_BYTES >> 20} MB" if sum(sizes.values()) > MOST_BYTES else ""
