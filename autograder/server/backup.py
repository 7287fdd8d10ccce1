"""A copy of a class's folder that holds together, made while it is in use."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from autograder.files import make_folder, reserve
from autograder.gradebook.opening import GRADEBOOK_FILE
from autograder.server.store import STORE_FILE
from labs.errors import InputError


def back_up(folder: Path, to: Path) -> None:
    """Every other file there is written from these two. The gradebook goes first, so that all the
    work that it has graded is in the copy."""
    if not (folder / GRADEBOOK_FILE).is_file():
        raise InputError(f"{folder} holds no gradebook. Name the --out of `grade` or `serve`.")
    if to.exists():
        raise InputError(f"{to} is there already, and was left alone. Name a new folder.")
    unfinished = to.with_name(f".{to.name}.part")
    shutil.rmtree(unfinished, ignore_errors=True)
    try:
        make_folder(unfinished)
        for name in (GRADEBOOK_FILE, STORE_FILE):
            if (folder / name).is_file():
                _copy(folder / name, unfinished / name)
        unfinished.rename(to)
    except (OSError, sqlite3.DatabaseError) as error:
        raise InputError(f"No backup was made: {error}.") from None
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _copy(source: Path, target: Path) -> None:
    reserve(target)
    with closing(sqlite3.connect(source, 30)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
        if new.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError(f"{source} is damaged")
