"""The students of a class, and finding one by any of their ids."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from autograder.lms.registry import worksheet_ids


class Student(NamedTuple):
    id: str
    name: str = ""
    other_ids: tuple[str, ...] = ()  # logins, email addresses, the registrar's number
    submitted: datetime | None = None  # from a Moodle worksheet, in the course's time zone
    section: str = ""
    due: datetime | None = None  # their own, by an LMS's extension or override
    group: str = ""
    may_have_work: bool = False  # by a Moodle worksheet, whatever the download holds

    @property
    def label(self) -> str:
        return f"{self.id} ({self.name})" if self.name else self.id

    @property
    def keys(self) -> tuple[str, ...]:
        """The ids by which another sheet, or a later run, can know this student. Best first."""
        return self.worksheet_id or self.id, *self.other_ids

    @property
    def worksheet_id(self) -> str:
        """Such as `Participant 7`, if `id` is only their number in one assignment."""
        return next((each for each in worksheet_ids(self.id) if each in self.other_ids), "")


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def natural_order(text: str) -> list[str]:
    """A key that sorts `s2` before `s10`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(text))]


class Directory:
    """Looks an id up as written, then in any letter case, then among the other ids.

    Only for ids `typed` by the instructor does a bare number find a Moodle participant.
    """

    def __init__(self, students: Iterable[Student], typed: bool = False) -> None:
        self._exact: dict[str, list[Student]] = {}
        self._folded: dict[str, list[Student]] = {}
        self._others: dict[str, list[Student]] = {}
        for student in students:
            own = student.id if typed else student.keys[0]
            self._exact.setdefault(own, []).append(student)
            self._folded.setdefault(fold(own), []).append(student)
            for other in {fold(other) for other in student.other_ids}:
                self._others.setdefault(other, []).append(student)

    def find(self, any_id: str) -> list[Student]:
        """Everyone who fits equally well."""
        key = fold(any_id)
        return self._exact.get(any_id) or self._folded.get(key) or self._others.get(key, [])

    def only(self, any_id: str) -> Student | None:
        found = self.find(any_id)
        return found[0] if len(found) == 1 else None

    def same_as(self, student: Student) -> Student | None:
        """Someone from another list, by the first of their ids that fits one person here."""
        return next(filter(None, map(self.only, student.keys)), None)
