"""A copy of a class's folder that holds together, made while it is in use."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from autograder.files import make_folder, reserve, whole_folder
from autograder.gradebook.opening import GRADEBOOK_FILE
from autograder.server.store import STORE_FILE
from labs.errors import InputError

_FILES = GRADEBOOK_FILE, STORE_FILE


def back_up(folders: Sequence[Path], to: Path) -> None:
    """One folder's copy is `to` itself. Several go inside it, laid out as they are now.

    Every other file in them is written from these two. The gradebook goes first, so that all the
    work that it has graded is in the copy.
    """
    for folder in folders:
        if not any((folder / name).is_file() for name in _FILES):
            raise InputError(f"{folder} holds no gradebook. Name the --out of `grade` or `serve`.")
    folders = [folder.resolve() for folder in folders]
    top = os.path.commonpath(folders)
    try:
        with whole_folder(to) as unfinished:
            for source in (folder / name for folder in folders for name in _FILES):
                if source.is_file():
                    _copy(source, unfinished / source.relative_to(top))
    except (OSError, sqlite3.DatabaseError) as error:
        raise InputError(f"No backup was made: {error}.") from None


def _copy(source: Path, target: Path) -> None:
    make_folder(target.parent)
    reserve(target)
    with closing(sqlite3.connect(source, 30)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        if new.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError(f"{source} is damaged")
