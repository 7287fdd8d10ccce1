"""Opening a folder's gradebook: for one command at a time or for a desk, if it is whole."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from autograder.files import make_folder, make_private, reserve
from autograder.gradebook.book import Gradebook
from autograder.gradebook.schema import GRADEBOOK_FORMAT, upgrade
from labs.errors import GraderError, InputError

GRADEBOOK_FILE, LOCK_FILE = "gradebook.sqlite", "gradebook.lock"
# All that commands write beside the gradebook. Versions up to 2.0 left it open to every account.
_OUTPUT = (
    *(f"{GRADEBOOK_FILE}*", f"{LOCK_FILE}*", ".*.part", "grades.csv", "grades-edited-*.csv"),
    *("report.html", "similar.html", "feedback/*.html", "prelabs/*"),
    *("*-upload.csv", "*-upload.xls", "*-feedback.zip", "*-feedback.csv"),
    *("classroom.sqlite*", "links.csv"),
)
_CANNOT_WRITE = ("FULL", "IOERR", "READONLY", "CANTOPEN", "PERM", "BUSY", "LOCKED", "PROTOCOL")
TERM_DIGEST = ".grades.csv.sha256"  # only a term's results have it
_TERM_LOCK = ".term.lock"
_LONGEST_WAIT = 30  # seconds, for another connection to finish writing
_ADVICE = (
    "Going on would lose the marks given by hand. Restore it from a backup. "
    "With none, grade into a new folder, and give the marks again from this folder's report.html."
)


@contextmanager
def open_gradebook(
    folder: Path, tell: Callable[[str], None], create: bool = False, is_a_glance: bool = False
) -> Iterator[Gradebook]:
    """For a command, which has the folder to itself. Only desks work beside it.

    A glance does not first look over all of the folder and the gradebook.
    """
    path = _find(folder, create)
    make_folder(folder)
    if not is_a_glance:
        make_private(folder, _OUTPUT if path.exists() else ())
    with _explaining(path), _lock(folder, tell):
        if not path.exists():
            _create(path)
        with _connect(path, is_alone=True) as connection:
            version = _checked_version(connection, path, is_a_glance)
            upgrade(connection, version)
            if version < GRADEBOOK_FORMAT:
                tell(
                    f"{folder} was graded by an older release. Its gradebook has been upgraded, "
                    "with every mark, and that release can no longer open it."
                )
            connection.execute("PRAGMA synchronous = NORMAL")
            yield Gradebook(connection)


def prepare_to_share(folder: Path, tell: Callable[[str], None]) -> None:
    """Call it once before `share_gradebook`. It waits for a command only if it must upgrade."""
    path = _find(folder)
    make_private(folder, _OUTPUT)
    with _explaining(path), _connect(path) as connection:
        version = _checked_version(connection, path)
    if version < GRADEBOOK_FORMAT:
        with open_gradebook(folder, tell):
            pass


@contextmanager
def share_gradebook(folder: Path) -> Iterator[Gradebook]:
    """For one request at a desk, beside any command. What it commits is on the disk at once."""
    path = _find(folder)
    with _explaining(path), _connect(path) as connection:
        connection.execute("PRAGMA synchronous = FULL")
        yield Gradebook(connection)


@contextmanager
def serving_lock(folder: Path) -> Iterator[None]:
    def refuse(_: str) -> None:
        raise InputError(f"`autograder serve` or `grade` is using {folder}. Stop that one first.")

    make_folder(folder)
    with _lock(folder, refuse, f"{LOCK_FILE}-server"):
        yield


@contextmanager
def term_lock(folder: Path, tell: Callable[[str], None]) -> Iterator[None]:
    with _explaining(folder / _TERM_LOCK), _lock(folder, tell, _TERM_LOCK):
        yield


@contextmanager
def scratch_gradebook() -> Iterator[Gradebook]:
    with closing(sqlite3.connect(":memory:")) as connection:
        upgrade(connection, 0)
        yield Gradebook(connection)


def _was_graded_into(folder: Path) -> bool:
    """A grades.csv of somebody else's, such as nbgrader's, is no sign of it."""
    grades = folder / "grades.csv"
    if grades.is_file():
        with grades.open("rb") as stream:
            if b"max_total" in stream.readline(10_000):
                return True
    has_pages = (folder / "report.html").is_file() and (folder / "feedback").is_dir()
    return has_pages or (folder / f"{GRADEBOOK_FILE}-wal").exists()


def _create(path: Path) -> None:
    """It gets its name only when it is whole, so an empty gradebook is always a damaged one."""
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.unlink(missing_ok=True)
    reserve(unfinished)  # SQLite gives its logs the same permissions
    with closing(sqlite3.connect(unfinished)) as connection:
        upgrade(connection, 0)
        # Set before it is first opened, so that `_can_share` has a log to try.
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("PRAGMA journal_mode = WAL")
    unfinished.replace(path)


def _find(folder: Path, create: bool = False) -> Path:
    path = folder / GRADEBOOK_FILE
    if (folder / TERM_DIGEST).is_file() and not path.is_file():
        raise InputError(f"{folder} has a whole term's results. Name one lab's, as in its [labs].")
    # In this order, since a command that is running makes the gradebook before all else.
    if _was_graded_into(folder) and not path.is_file():
        raise InputError(f"{path} is gone, though a class was graded into {folder}. {_ADVICE}")
    if not (create or path.is_file()):
        raise InputError(f"{folder} holds no gradebook. Name the --out of `autograder grade`.")
    return path


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").startswith(_CANNOT_WRITE):
            raise GraderError(
                f"{path} could not be written: {error}. What was saved before is safe. "
                "Check the disk's free space and the folder's permissions, then run this again."
            ) from None
        raise InputError(f"{path} is damaged ({error}). {_ADVICE}") from None


@contextmanager
def _connect(path: Path, is_alone: bool = False) -> Iterator[sqlite3.Connection]:
    opened = path.stat()
    if not opened.st_size:  # SQLite would take it for new, and delete its log
        raise sqlite3.DatabaseError("it is empty")
    with closing(sqlite3.connect(path, timeout=_LONGEST_WAIT)) as connection:
        if not _can_share(path):
            if not is_alone:
                raise InputError(f"{path} cannot be shared on this drive. Use a local one.")
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        yield connection
        connection.commit()
        # SQLite goes on writing to a file that has been deleted, and reports no error.
        if not (path.exists() and os.path.samestat(opened, path.stat())):
            raise InputError(f"{path} was removed or replaced while in use. {_ADVICE}")


@cache
def _can_share(path: Path) -> bool:
    """Connections share SQLite's log through mapped memory, which some network drives lack."""
    with closing(sqlite3.connect(path, timeout=_LONGEST_WAIT)) as connection:
        try:
            connection.execute("PRAGMA user_version")
        except sqlite3.OperationalError as error:
            if "SHM" not in error.sqlite_errorname:
                raise
            return False
    return True


def _checked_version(connection: sqlite3.Connection, path: Path, is_a_glance: bool = False) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > GRADEBOOK_FORMAT:
        raise InputError(f"{path} has format {version}, which needs a newer version of Vegas Labs.")
    if version < 1:
        raise sqlite3.DatabaseError("it holds no class")
    is_trusted = is_a_glance and version == GRADEBOOK_FORMAT
    if not is_trusted and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("some of its pages cannot be read")
    connection.execute("PRAGMA journal_mode = WAL")
    return version


@contextmanager
def _lock(folder: Path, tell: Callable[[str], None], name: str = LOCK_FILE) -> Iterator[None]:
    """SQLite's own lock works on every system, and goes when its holder does, even if killed."""
    reserve(folder / name)
    with closing(sqlite3.connect(folder / name, timeout=0.25, isolation_level=None)) as lock:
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
