"""classroom.sqlite: all that students send, and all that the server must remember.

It is apart from the gradebook so that no save waits for a regrade or a marker.
"""

import hashlib
import json
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from autograder.files import make_folder, reserve
from autograder.intake.limits import MEGABYTE
from labs.errors import GraderError, InputError

STORE_FILE = "classroom.sqlite"
STORE_FORMAT = 1
MOST_STORED = 300 * MEGABYTE  # of one student's attachments and hand-ins. A file counts once.

_TABLES = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE links (student TEXT PRIMARY KEY, secret TEXT NOT NULL UNIQUE);
CREATE TABLE versions (
    number INTEGER PRIMARY KEY, student TEXT NOT NULL, key TEXT NOT NULL, began INTEGER NOT NULL,
    machine TEXT NOT NULL, is_current INTEGER NOT NULL, clash INTEGER NOT NULL,
    size INTEGER NOT NULL, text TEXT
);
CREATE INDEX versions_by_student ON versions (student, is_current, key, size);
CREATE INDEX versions_in_clash ON versions (student, key) WHERE clash = 2;
CREATE TABLE files (
    student TEXT NOT NULL, digest TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (student, digest)
);
CREATE TABLE hand_ins (
    number INTEGER PRIMARY KEY, student TEXT NOT NULL, time TEXT NOT NULL, sha256 TEXT NOT NULL,
    files TEXT NOT NULL, size INTEGER NOT NULL, last_saved INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX hand_ins_by_student ON hand_ins (student);
CREATE TABLE progress (
    student TEXT NOT NULL, step TEXT NOT NULL, since REAL NOT NULL, tries INTEGER NOT NULL,
    best REAL NOT NULL, is_passed INTEGER NOT NULL, mistake TEXT NOT NULL,
    PRIMARY KEY (student, step)
);
CREATE TABLE help (
    student TEXT PRIMARY KEY, time REAL NOT NULL, step TEXT NOT NULL, note TEXT NOT NULL
);
CREATE TABLE queries (
    number INTEGER PRIMARY KEY, student TEXT NOT NULL, item TEXT NOT NULL, text TEXT NOT NULL,
    time TEXT NOT NULL, answer TEXT NOT NULL DEFAULT '', marker TEXT NOT NULL DEFAULT '',
    is_news INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX queries_by_student ON queries (student);
CREATE TABLE accounts (user TEXT PRIMARY KEY, student TEXT UNIQUE, label TEXT NOT NULL);
CREATE TABLE sent (
    line_item TEXT NOT NULL, user TEXT NOT NULL, total REAL NOT NULL, most REAL NOT NULL,
    PRIMARY KEY (line_item, user)
);
"""
_BY_STUDENT = "links versions files hand_ins progress help queries accounts"


class Store:
    """One thread uses it at a time, for one query or for all of `writing`."""

    def __init__(self, folder: Path) -> None:
        self.path, self._lock = folder / STORE_FILE, threading.RLock()
        make_folder(folder)
        reserve(self.path)
        with self._explaining():
            self._db = sqlite3.connect(self.path, 30, isolation_level=None, check_same_thread=False)
            version = self.value("PRAGMA user_version")
            if version > STORE_FORMAT:
                raise InputError(
                    f"{self.path} has format {version}, which needs a newer version of Vegas Labs."
                )
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
            if not version:
                self._db.executescript(
                    f"BEGIN;{_TABLES}PRAGMA user_version = {STORE_FORMAT}; COMMIT;"
                )
        self._last_number: int = self.value("SELECT max(number) FROM versions") or 0

    def next_number(self) -> int:
        """For a version. Call it while `writing`."""
        self._last_number = max(time.time_ns() // 1000, self._last_number + 1)
        return self._last_number

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """When it ends, all of it is on the disk, or else none of it and there is an error."""
        with self._lock, self._explaining():
            if self._db.in_transaction:
                yield
                return
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock, self._explaining():
            return self._db.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        return next((row[0] for row in self.rows(query, *values)), None)

    def change(self, query: str, *values: object) -> None:
        self.rows(query, *values)

    def setting(self, name: str) -> Any:
        return json.loads(self.value("SELECT value FROM settings WHERE name = ?", name) or "null")

    def put_setting(self, name: str, value: object) -> None:
        self.change("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))

    def file(self, student: str, digest: str) -> bytes:
        data = self.value(
            "SELECT data FROM files WHERE student = ? AND digest = ?", student, digest
        )
        if not isinstance(data, bytes):
            raise InputError("The server does not have that file. Attach it again.")
        return data

    def has_file(self, student: str, digest: str) -> bool:
        return bool(
            self.value("SELECT 1 FROM files WHERE student = ? AND digest = ?", student, digest)
        )

    def put_file(self, student: str, data: bytes) -> str:
        digest = hashlib.sha256(data).hexdigest()
        with self.writing():
            if not self.has_file(student, digest):
                used = self.value(
                    "SELECT total(length(data)) FROM files WHERE student = ?", student
                )
                if used + len(data) > MOST_STORED:
                    raise InputError(
                        f"You have sent over {MOST_STORED // MEGABYTE} MB of files, which is all "
                        "that the server keeps for one student. Tell your instructor."
                    )
                self.change("INSERT INTO files VALUES (?, ?, ?)", student, digest, data)
        return digest

    def rename(self, old_id: str, new_id: str) -> None:
        with self.writing():
            for table in _BY_STUDENT.split():
                self.change(f"UPDATE {table} SET student = ? WHERE student = ?", new_id, old_id)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Students read this, so it names no folder."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise GraderError(
                f"The server could not use its {STORE_FILE}: {error}. What it had saved is safe."
            ) from None


def is_served(folder: Path) -> bool:
    return (folder / STORE_FILE).is_file()
