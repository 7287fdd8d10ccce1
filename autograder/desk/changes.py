"""What a marker can change.

Each change says what a thing is to be, never how to move it, so one that is sent twice over a bad
connection is made once. Each also says what its page showed, and is refused if that is out of date.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from autograder.desk import matching, rubric_edits, student_marks, undoing
from autograder.desk.request import Request
from autograder.gradebook.records import DAYS_LATE, TOTAL
from labs.errors import InputError

ACTIONS: dict[str, Callable[[Request], None]] = {
    "give": student_marks.give,
    "score": student_marks.score,
    "keep": student_marks.keep,
    "comment": student_marks.comment,
    "line": student_marks.line_comment,
    "extension": student_marks.extension,
    "excuse": student_marks.excuse,
    "match": matching.match,
    "add-entry": rubric_edits.add,
    "edit-entry": rubric_edits.edit,
    "remove-entry": rubric_edits.remove,
    "count-up": rubric_edits.count_up,
    "undo": undoing.undo,
}


class Saved(NamedTuple):
    marks: list[int]  # their numbers in the histories, by which they can be undone
    entries: list[int]
    notes: list[str]


def make_change(request: Request, actions: Mapping[str, Callable[[Request], None]]) -> Saved:
    book, action = request.book, actions.get(request.text("action"))
    if action is None:
        raise InputError("The desk does not know that change. Reload the page.")
    versions = len(book.rubric())
    action(request)
    marks, entries = book.marks_after(request.index.last_number), book.rubric()[versions:]
    is_about_work = request.text("student") and request.text("item")
    if not (marks or entries) and is_about_work:  # perhaps the answer was lost
        unseen = request.unseen_marks({request.item, TOTAL, DAYS_LATE})
        marks = [each for each in unseen if each.marker == request.marker.name]
    return Saved([it.number for it in marks], [it.number for it in entries], request.notes)
