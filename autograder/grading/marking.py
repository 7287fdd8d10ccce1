"""Marks given by hand: whose each one is, and whether it can be given."""

import getpass
from datetime import UTC, datetime

from autograder.gradebook.records import DAYS_LATE, TOTAL, Mark
from autograder.grading.results import ClassResults, Row
from autograder.policy.course import PRELAB, PRELAB_POINTS
from autograder.sheets.reading import heading, read_number
from autograder.sheets.writing import number_text
from labs.errors import InputError


class Marker:
    def __init__(self, results: ClassResults, allow_extra: bool = False) -> None:
        self._directory = results.directory
        self._rows = {row.student.id: row for row in results.rows}
        self._most = {PRELAB: PRELAB_POINTS} | results.points
        self._most |= {TOTAL: sum(results.points.values()), DAYS_LATE: 365}
        self._allow_extra = allow_extra
        self.items = list(self._most)

    def row_of(self, student_id: str) -> Row:
        found = self._directory.find(student_id)
        if len(found) > 1:
            ids = " or ".join(student.id for student in found)
            raise InputError(f"{student_id} could be {ids}. Use the student_id in grades.csv.")
        if not found:
            raise InputError(f"There is no student {student_id} in this class's grades.csv.")
        return self._rows[found[0].id]

    def mark(self, student_id: str, item: str, points: str | None, comment: str) -> Mark:
        """With no points, it takes the mark in force away."""
        row, item = self.row_of(student_id), self._item(item)
        if points is None and item not in row.marks:
            raise InputError(f"{row.student.id} has no mark for {item} to clear.")
        value = None if points is None else self._points(item, points)
        time = datetime.now(UTC).isoformat(timespec="seconds")
        work = row.record.work_digest(item)
        return Mark(
            row.student.keys[0], item, value, self._most[item], comment, _user(), time, work
        )

    def _item(self, text: str) -> str:
        for item in self._most:
            if heading(item) == heading(text):
                return item
        raise InputError(f"{text} cannot be marked here. Choose from {', '.join(self._most)}.")

    def _points(self, item: str, text: str) -> float:
        earned, _, out_of = text.partition("/")
        value, most = read_number(earned.strip()), self._most[item]
        if value is None or value < 0 or (out_of and read_number(out_of.strip()) != most):
            raise InputError(f"{text!r} is not a mark from 0 to {number_text(most)} for {item}.")
        if value > most and not self._allow_extra:
            raise InputError(
                f"{item} is out of {number_text(most)}. If you mean {text}, add --extra-credit."
            )
        return round(value, 2)


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):
        return ""
