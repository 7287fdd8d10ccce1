"""Giving work that is in a notebook, or under a wrong name, a real file that can be checked."""

import contextlib
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from labs import steps
from labs.checking.results import Report
from labs.text import decode
from labs.workspace.folder import LARGEST_PROGRAM, Folder, Work
from labs.workspace.names import SOURCE_SUFFIXES, is_step_file
from labs.workspace.starters import is_starter

MOST_FOLDERS = 200  # a student may run `labs` in their home folder
_IMPORTED_STEP = re.compile(r'(?:from +|import +|include *")(step[0-9]+)\b')


def check_work(work: Work, seed: int) -> Report:
    with program_file(work) as file:
        return steps.check(work.step, file, seed)


@contextlib.contextmanager
def program_file(work: Work) -> Iterator[Path]:
    works = [work]
    folder = Folder(work.path.parent)
    for each in works:  # step 8 may import step 7, which imports step 6
        for step in sorted({*_IMPORTED_STEP.findall(each.text)} - {other.step for other in works}):
            if step + each.language.suffix not in work.cells and (found := folder.work(step)):
                works.append(found)
    elsewhere = [other for other in works[1:] if not other.in_place]
    if not elsewhere and not work.cells and work.path.suffix == work.language.suffix:
        yield work.path
    else:
        with staged([*elsewhere, work], folder.path) as stage:
            yield stage / work.name


@contextlib.contextmanager
def staged(
    works: Sequence[Work], folder: Path, warn: Callable[[str], None] = lambda warning: None
) -> Iterator[Path]:
    """A scratch copy of the folder's sources, with each work under its proper name.

    A helper's cell replaces its file, unless a program outside the notebook may be using that file.
    """
    import tempfile

    files = dict(_sources(folder))
    cells_win = all(work.cells for work in works)
    for work in works:
        for name, text in work.cells.items():
            saved = decode(files.get(name, b""))
            if is_starter(name, saved) or (cells_win and not is_starter(name, text)):
                files[name] = text.encode()
            elif saved.split() != text.split() and not is_step_file(name):
                warn(f"{work.path.name} holds another version of {name}. It was not used.")
    for work in works:
        files[work.name] = work.text.encode() if work.cells else work.path.read_bytes()
    with tempfile.TemporaryDirectory(prefix="labs-") as scratch:
        write_tree(files, Path(scratch))
        yield Path(scratch)


def write_tree(files: dict[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _sources(folder: Path) -> Iterator[tuple[str, bytes]]:
    """Every source file that could be a helper, nearest first."""
    queue = [folder]
    for current in queue:
        try:
            paths = sorted(current.iterdir())
        except OSError:
            continue
        for path in paths:
            with contextlib.suppress(OSError):
                if path.suffix in SOURCE_SUFFIXES and path.is_file():
                    if path.stat().st_size <= LARGEST_PROGRAM:
                        yield path.relative_to(folder).as_posix(), path.read_bytes()
                elif len(queue) < MOST_FOLDERS and _may_hold_helpers(path):
                    queue.append(path)


def _may_hold_helpers(path: Path) -> bool:
    if path.name.startswith((".", "__")) or path.is_symlink() or not path.is_dir():
        return False
    return not os.path.lexists(path / "pyvenv.cfg")
