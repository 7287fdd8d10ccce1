"""Marks given by hand: whose each one is, and whether it can be given."""

import getpass
from datetime import UTC, datetime
from typing import TypeVar

from autograder.gradebook.records import (
    DAYS_LATE,
    TOTAL,
    CodeLine,
    Mark,
    MarkKind,
    RubricEntry,
    to_json,
)
from autograder.grading.doubts import with_answers
from autograder.grading.results import ClassResults, Row
from autograder.grading.rubric import GIVEN, WITHHELD
from autograder.sheets.reading import heading, read_number
from autograder.sheets.writing import number_text
from labs.course.course import PRELAB
from labs.course.course_file import PRELAB_POINTS
from labs.errors import InputError
from labs.text import printable

_Entry = TypeVar("_Entry", Mark, RubricEntry)


class Marker:
    """Makes marks in one person's name. Nothing is saved until the gradebook is given them."""

    def __init__(self, results: ClassResults, name: str = "", allow_extra: bool = False) -> None:
        points = results.points
        self._counted = [*points, TOTAL]
        self.uncounted = [step for step in results.policy.course.step_names() if step not in points]
        self.name = printable(name.strip()) or login()
        self._allow_extra = allow_extra
        self.most = {PRELAB: PRELAB_POINTS} | points | {TOTAL: results.max_total, DAYS_LATE: 365}
        self._bonus = sum(points.values()) - results.max_total

    def item(self, text: str) -> str:
        for item in self.most:
            if heading(item) == heading(text):
                return item
        raise InputError(f"{text} cannot be marked here. Choose from {', '.join(self.most)}.")

    def score(self, row: Row, item: str, points: str, comment: str | None) -> Mark:
        """If no comment is given, the new score keeps the old one's."""
        earned, _, out_of = points.partition("/")
        value, most = read_number(earned.strip()), self.most[item]
        if value is None or value < 0 or (out_of and read_number(out_of.strip()) != most):
            raise InputError(f"{points!r} is not a mark from 0 to {number_text(most)} for {item}.")
        if value > most + self._bonus * (item == TOTAL) and not self._allow_extra:
            raise InputError(
                f"{item} is out of {number_text(most)}. If you mean {points}, add --extra-credit."
            )
        if comment is None:
            comment = row.marks[item].comment if item in row.marks else ""
        return self._mark(row, item, "score", round(value, 2), comment)

    def comment(self, row: Row, item: str, text: str) -> Mark:
        """It replaces the item's comment, and leaves its score alone. No text takes it away."""
        score = row.marks.get(item)
        if score and not any(each.item == item for each in row.comments):
            reworded = self._mark(row, item, "score", score.points, text)
            return reworded._replace(out_of=score.out_of, work=score.work, answers=score.answers)
        return self._mark(row, item, "comment", None, text)

    def deductions(self, row: Row, item: str, points: str, reason: str) -> list[Mark]:
        """It replaces one with the same reason. 0 removes that, or all if no reason is given."""
        value, reason = read_number(points), _tidy(reason)
        if item not in self._counted:
            raise InputError(f"Nothing comes off {item}. Choose from {', '.join(self._counted)}.")
        if value is None or abs(value) > self.most[item]:
            most = number_text(self.most[item])
            raise InputError(f"{points!r} is not a deduction from 0 to {most} for {item}.")
        label = " ".join(reason.casefold().split())
        if not value:
            standing = [each for each in row.deductions if each.item == item]
            return [self._clearing(row, each) for each in standing if label in ("", each.label)]
        if not reason:
            raise InputError("A deduction needs a reason, which the student will see.")
        return [self._mark(row, item, "deduction", round(abs(value), 2), reason, label)]

    def clear(self, row: Row, item: str, why: str) -> list[Mark]:
        """The item's score, or if it has none, its comments and deductions."""
        marks = [row.marks[item]] if item in row.marks else row.in_force
        if cleared := [self._clearing(row, each, why) for each in marks if each.item == item]:
            return cleared
        if row.is_scored_by_hand(item):
            raise InputError(f"The rubric gives that score for {item}. Use `autograder desk`.")
        raise InputError(f"{row.student.id} has no mark for {item} to clear.")

    def keep(self, row: Row, item: str) -> list[Mark]:
        """Give the item's marks again for the current work, if they were for an earlier version."""
        if not (marks := [mark for mark in row.overtaken if mark.item == item]):
            raise InputError(f"{row.student.id} has no mark for {item} that needs keeping.")
        if any(mark.kind == "score" and mark.out_of != self.most[item] for mark in marks):
            raise InputError(f"{item} is now out of {number_text(self.most[item])}. Score it anew.")
        again = (self._mark(row, item, it.kind, it.points, it.comment, it.label) for it in marks)
        return [new._replace(answers=old.answers) for old, new in zip(marks, again, strict=True)]

    def rubric(self, row: Row, entry: RubricEntry, is_given: bool) -> Mark:
        """An entry that goes with a mistake has to be withheld. Any other is just taken back."""
        points = GIVEN if is_given else WITHHELD if entry.mistake else None
        return self._mark(row, entry.item, "rubric", points, entry.text, entry.label)

    def line_comment(self, row: Row, step: str, line: CodeLine, text: str) -> Mark:
        label = to_json(line if line.marker else line[:-1])  # an older comment keeps its slot
        return self._mark(row, step, "line", None, text, label)

    def extension(self, row: Row, item: str, due: datetime | None) -> Mark:
        """`item` is the pre-lab, or the total for all the work."""
        return self._mark(row, item, "extension", None, due.isoformat() if due else "")

    def excusal(self, row: Row, is_excused: bool) -> Mark:
        return self._mark(row, TOTAL, "excusal", None, "Excused" * is_excused)

    def match(self, row: Row, work_id: str) -> Mark:
        return self._mark(row, TOTAL, "match", None, f"The work under {work_id}", work_id)

    def signed(self, entry: _Entry) -> _Entry:
        """The same mark or rubric entry, as this marker's and of this moment."""
        return entry._replace(marker=self.name, time=_now(), number=0)

    def _clearing(self, row: Row, mark: Mark, why: str = "") -> Mark:
        why = why if mark.has_points else ""
        return self._mark(row, mark.item, mark.kind, None, why, mark.label)

    def _mark(
        self, row: Row, item: str, kind: MarkKind, points: float | None, text: str, label: str = ""
    ) -> Mark:
        mark = Mark(
            student_id=row.student.keys[0],
            item=item,
            points=points,
            out_of=self.most[item],
            comment=_tidy(text),
            marker=self.name,
            time=_now(),
            work=row.record.work_digest(item),
            kind=kind,
            label=label,
        )
        return with_answers(mark, row.doubts)


def row_of(results: ClassResults, student_id: str) -> Row:
    found = results.directory.find(student_id)
    if len(found) > 1:
        ids = " or ".join(student.id for student in found)
        raise InputError(f"{student_id} could be {ids}. Use the student_id in grades.csv.")
    if not found:
        raise InputError(f"There is no student {student_id} in this class's grades.csv.")
    return next(row for row in results.rows if row.student is found[0])


def replaced_by(mark: Mark, row: Row) -> Mark | None:
    return next((each for each in row.in_force if each.slot == mark.slot), None)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _tidy(text: str) -> str:
    return printable(text.strip())


def login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):
        return ""
