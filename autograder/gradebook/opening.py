"""Opening a folder's gradebook: for one command at a time, and never one from a newer version."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from autograder.gradebook.book import GRADEBOOK_FORMAT, SCHEMA, Gradebook
from labs.errors import GraderError, InputError

GRADEBOOK_FILE, LOCK_FILE = "gradebook.sqlite", "gradebook.lock"


@contextmanager
def open_gradebook(
    folder: Path, tell: Callable[[str], None], create: bool = False
) -> Iterator[Gradebook]:
    path = folder / GRADEBOOK_FILE
    if not path.is_file():
        if not create:
            raise InputError(f"{folder} holds no gradebook. Name the --out of `autograder grade`.")
        folder.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it holds the secret seed
    try:
        with _lock(folder, tell), closing(sqlite3.connect(path)) as connection:
            _prepare(connection, path)
            yield Gradebook(connection)
            connection.commit()
    except sqlite3.OperationalError as error:
        raise GraderError(
            f"{path} could not be written: {error}. What was saved before is safe. "
            "Check the disk's free space and the folder's permissions, then run this again."
        ) from None
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{path} is damaged ({error}). Restore it from a backup, or grade into a new folder."
        ) from None


@contextmanager
def scratch_gradebook() -> Iterator[Gradebook]:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(SCHEMA)
        yield Gradebook(connection)


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    # We hold the lock, so the log needs no shared memory, which network drives lack.
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > GRADEBOOK_FORMAT:
        raise InputError(f"{path} has format {version}, which needs a newer version of Vegas Labs.")
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    if version == 0:
        connection.executescript(SCHEMA)


@contextmanager
def _lock(folder: Path, tell: Callable[[str], None]) -> Iterator[None]:
    """SQLite's own lock works on every system, and goes when its holder does, even if killed."""
    with closing(sqlite3.connect(folder / LOCK_FILE, timeout=0.25, isolation_level=None)) as lock:
        if not _take(lock):
            tell(f"Another autograder command is using {folder}. Waiting for it to finish.")
            while not _take(lock):
                pass
        yield


def _take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
