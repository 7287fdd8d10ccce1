"""Each student's secret link."""

import secrets
from collections.abc import Sequence
from hashlib import sha256

from autograder.files import write_whole
from autograder.roster.students import Directory, Student
from autograder.server.store import Store
from autograder.sheets.writing import csv_text

LINKS_FILE = "links.csv"


class Links:
    """A student who leaves the roster cannot get in. If they come back, the same link works."""

    def __init__(self, store: Store, students: Sequence[Student], address: str) -> None:
        self._address, self.file = address, store.path.with_name(LINKS_FILE)
        self._store, self.students = store, {student.id: student for student in students}
        directory = Directory(students)
        with store.writing():
            known = {student for (student,) in store.rows("SELECT student FROM links")}
            for old in sorted(known - self.students.keys()):  # the roster may have other ids now
                if (student := directory.only(old)) and student.id not in known:
                    store.rename(old, student.id)
                    known.add(student.id)
            for new in self.students.keys() - known:
                self._make(new)
        self._read()

    def student_of(self, secret: str) -> Student | None:
        # Looked up by its digest, so that the time taken tells nothing of any secret.
        return self._owners.get(_digest(secret))

    def path_of(self, student: Student) -> str:
        return f"s/{self._secrets[student.id]}/"

    def link_of(self, student: Student) -> str:
        return self._address + self.path_of(student)

    def renew(self, student: Student) -> None:
        with self._store.writing():
            self._make(student.id)
        self._read()

    def _make(self, student_id: str) -> None:
        self._store.change("REPLACE INTO links VALUES (?, ?)", student_id, secrets.token_hex(16))

    def _read(self) -> None:
        self._secrets: dict[str, str] = dict(self._store.rows("SELECT student, secret FROM links"))
        self._owners = {_digest(self._secrets[it.id]): it for it in self.students.values()}
        rows = ((it.id, it.name, self.link_of(it)) for it in self.students.values())
        write_whole(self.file, csv_text([("student_id", "name", "link"), *rows]))


def _digest(secret: str) -> bytes:
    return sha256(secret.encode(errors="replace")).digest()
