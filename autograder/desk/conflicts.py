"""Detecting a change that is already saved, or that was made on an out-of-date page."""

from autograder.gradebook.records import Mark, RubricEntry
from autograder.grading.mark_texts import mark_detail, mark_text
from autograder.grading.results import Row
from autograder.grading.rubric import COUNTS_UP
from autograder.sheets.writing import number_text
from labs.errors import InputError


class OutOfDate(InputError):
    """The page did not show what the change would replace."""


class Unconfirmed(OutOfDate):
    """The change does more than the marker may expect. It is made once they agree."""

    def __init__(self, question: str, button: str) -> None:
        super().__init__(question)
        self.button = button


def marks_since(row: Row, seen: int, items: set[str]) -> list[Mark]:
    return [mark for mark in row.history if mark.number > seen and mark.item in items]


def mark_conflict_text(mark: Mark) -> str:
    detail = "" if mark.kind == "match" else mark_detail(mark)  # which may name a student
    what = ": ".join(filter(None, (mark_text(mark), detail)))
    return f"{mark.marker or 'Someone'} has marked this meanwhile ({what})."


def entry_conflict_text(entry: RubricEntry) -> str:
    if entry.label == COUNTS_UP:
        start = "full marks" if entry.is_removed else "0"
        return f"{entry.marker} has changed the rubric: scores now start from {start}."
    if entry.is_removed:
        return f'{entry.marker} has taken "{entry.text}" out of the rubric.'
    points = f"{'+' * (entry.points > 0)}{number_text(entry.points)}"
    return f'{entry.marker} has changed that entry. It is now "{entry.text}", {points}.'


def entry_content(entry: RubricEntry) -> tuple[object, ...]:
    return entry.text, entry.points, entry.mistake, entry.is_removed


def is_already_saved(mark: Mark, row: Row) -> bool:
    """Whether saving the mark would change nothing.

    Giving 8 again after a new submission is a change: it records that the new work was looked at.
    """
    now = row.latest(mark.slot)
    if now and now.has_points and not now.is_clearing:
        is_as_given = (now.work, now.out_of, now.answers) == (mark.work, mark.out_of, mark.answers)
        return is_as_given and has_same_mark(row, mark)
    return has_same_mark(row, mark)


def has_same_mark(row: Row, mark: Mark) -> bool:
    """Whether the student's latest mark in that slot has the same points and comment."""
    now = row.latest(mark.slot)
    if now is None or now.is_clearing or mark.is_clearing:
        return mark.is_clearing and (now is None or now.is_clearing)
    return now.points == mark.points and (mark.kind == "rubric" or now.comment == mark.comment)
