"""Lab folders: making one, and finding the one that a student meant to be in."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from labs import steps
from labs.checking.languages import Language
from labs.errors import InputError
from labs.workspace.folder import Folder
from labs.workspace.memory import MEMORY_NAME, Memory
from labs.workspace.starters import cannot_write, starter_files, write_new

_PLUGIN = "labs.cli.pytest_plugin"
_ADDOPTS = f"addopts = -p {_PLUGIN} --noconftest"
_PYTEST_INI = f"""\
# Lets `pytest`, and your editor's test pane, run the same checks as `labs`.
[pytest]
{_ADDOPTS}
"""


class Setup(NamedTuple):
    language: Language
    written: list[str]
    kept: list[str]


def set_up(folder: Folder, language: Language | None) -> Setup:
    """Write whatever the folder lacks, and remember the language."""
    try:
        folder.path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder.path, error) from None
    memory = Memory(folder.path)
    language = memory.language = language or folder.language()
    files = _starters(folder, language) | {"pytest.ini": _PYTEST_INI}
    written = write_new(files, folder.path)
    memory.save()
    if _PLUGIN.encode() not in (folder.path / "pytest.ini").read_bytes():
        folder.warn(f"For pytest to run the checks, add this to your pytest.ini:\n{_ADDOPTS}")
    return Setup(language, written, [name for name in files if name not in written])


def lab_folder_near(here: Path) -> Path | None:
    """One that `set_up` made, just above or below `here`, unless `here` is one itself."""
    nearby = [here, here / "..", here / "../.."]
    with contextlib.suppress(OSError):
        below = sorted(here.glob(f"*/{MEMORY_NAME}"), key=lambda file: -file.lstat().st_mtime)
        nearby += [file.parent for file in below]  # the one used last comes first
    found = next(filter(_was_set_up, nearby), here)
    return None if found == here else found


def _was_set_up(path: Path) -> bool:
    try:
        return Memory(path).language is not None
    except InputError:  # a newer version made it
        return True


def _starters(folder: Folder, language: Language) -> dict[str, str]:
    files: dict[str, str] = {}
    not_offered = []
    for step in map(steps.load_step, steps.step_names()):
        if language not in step.languages:
            not_offered.append(step)
            continue
        files |= starter_files(step, language)
        work = folder.work(step.name)
        if work and work.started and not work.in_place:
            del files[step.name + language.suffix]  # it would be in the way of the real work
    if not_offered:
        first, names = not_offered[0], ", ".join(step.name for step in not_offered)
        folder.warn(
            f"These have no {language.title} version: {names}. When you get there, "
            f"`labs {first.name}` writes a {first.languages[0].title} starter."
        )
    return files
