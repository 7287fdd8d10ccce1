"""Telling whether a change is news, and whether its page was out of date."""

from autograder.gradebook.records import Mark
from autograder.grading.mark_texts import mark_text
from autograder.grading.results import Row
from labs.errors import InputError


class OutOfDate(InputError):
    """The page did not show what the change would replace."""


def marks_since(row: Row, seen: int, items: set[str]) -> list[Mark]:
    return [mark for mark in row.history if mark.number > seen and mark.item in items]


def news_text(mark: Mark) -> str:
    return f"{mark.marker or 'Someone'} has marked this meanwhile ({mark_text(mark)})."


def is_in_force(mark: Mark, row: Row) -> bool:
    """The same score for other work is news: it says that the new work has been looked at."""
    now = row.latest(mark.slot)
    if now is None or now.is_clearing or mark.is_clearing:
        return mark.is_clearing and (now is None or now.is_clearing)
    if mark.kind == "rubric":
        return now.points == mark.points
    is_same = (now.points, now.comment) == (mark.points, mark.comment)
    return is_same and (mark.kind != "score" or now.work == mark.work)
