"""Bringing Canvas's grades and feedback up to date.

What to post is found by comparing with Canvas itself, never with a record kept here. So after a
push that stopped anywhere, or one from another machine, the next posts just what is still missing.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from autograder.canvas.assignment import CanvasAssignment, Enrolled
from autograder.canvas.connection import CanvasRefusal
from autograder.exports.totals import PlacedTotals, Reasons, place_totals
from autograder.gradebook.records import DAYS_LATE, digest
from autograder.grading.results import ClassResults, Row
from autograder.lms.canvas import late_policy_warning
from autograder.reports.pages import Pages
from autograder.reports.plain_text import feedback_text
from autograder.sheets.writing import number_text
from labs.errors import InputError

_COMMENT = "Your feedback is attached. Download it and open it in a browser. [autograder {}]"
_OUR_COMMENT = re.compile(r"\[autograder [0-9a-f]+\]")
_MOST_FAILURES_IN_A_ROW = 5


class Update(NamedTuple):
    student: Enrolled
    points: float | None  # None excuses them
    is_new_grade: bool
    comment: str  # this and `page` are empty if Canvas has their feedback already
    page: str

    def __str__(self) -> str:
        was = "excused" if self.student.is_excused else number_text(self.student.score)
        grade = f"{was or 'no grade'} -> {number_text(self.points) or 'excused'}"
        parts = [grade if self.is_new_grade else "", "feedback" if self.page else ""]
        return f"{self.student.as_student.label}: {', '.join(filter(None, parts))}"


class Preview(NamedTuple):
    updates: list[Update]
    up_to_date: int
    left_alone: Reasons
    warnings: list[str]


class _LiveGrades:
    """The `Destination` for totals, with Canvas's ids for places."""

    takes_bonus, excused = True, "EX"

    def __init__(self, assignment: CanvasAssignment, students: dict[int, Enrolled]) -> None:
        self.maximum, self._students = assignment.points, students
        self._is_pass_fail = assignment.grading_type == "pass_fail"

    def refusal(self, user: int, points: float | None) -> str:
        if points is not None and self._students[user].is_excused:
            return "already excused in Canvas"
        if self._is_pass_fail and points not in (None, 0, self.maximum):
            return "Canvas grades this as complete or incomplete, and the total is in between"
        return ""

    def shows_work(self, user: int) -> bool:
        return bool(self._students[user].attempts or self._students[user].score)


def preview(
    assignment: CanvasAssignment,
    enrolled: list[Enrolled],
    results: ClassResults,
    pages: Pages | None,
    scale: bool,
    zeros: bool,
) -> Preview:
    """With no `pages`, only grades are posted."""
    students = {each.id: each for each in enrolled}
    listed = {each.id: each.as_student for each in enrolled}
    totals = place_totals(results, listed, _LiveGrades(assignment, students), scale, zeros)
    if not totals.rows:
        raise InputError(
            f"Nobody who is set {assignment.name} has an id that was graded. Check the address, "
            "or grade again with the roster that `autograder canvas pull` writes."
        )
    stale = [user for user in totals.grades if _is_other_work(totals.rows[user], students[user])]
    totals.hold(stale, "Canvas has other work than was graded, so pull and grade again")
    forgiven = (it for it in totals.grades if _is_no_longer_late(totals.rows[it], students[it]))
    totals.hold(forgiven, "Canvas no longer calls it late, so pull and grade again")
    if assignment.grades_whole_groups:
        reason = "Canvas gives a whole group one grade, and theirs differ or are not all known"
        totals.hold(_in_split_groups(totals, enrolled), reason)

    updates = []
    for user, grade in totals.grades.items():
        student, row, comment, page = students[user], totals.rows[user], "", ""
        if pages and row.grade.total is not None:
            comment = _COMMENT.format(digest(feedback_text(pages, row))[:10])
            ours = _OUR_COMMENT.findall("\n".join(student.comments))
            page = "" if ours and ours[-1] in comment else pages.feedback(row)
        is_new = not has_grade(student, grade.points)
        if is_new or page:
            updates.append(Update(student, grade.points, is_new, comment * bool(page), page))
    late = [grade.student for grade in totals.grades.values() if grade.has_late_penalty]
    if late and assignment.has_late_policy():
        totals.warnings.append(late_policy_warning(late))
    return Preview(updates, len(totals.grades) - len(updates), totals.left_alone, totals.warnings)


def check_takes_grades(assignment: CanvasAssignment) -> None:
    causes = {
        "is not published": not assignment.is_published,
        "is set to Not Graded": assignment.grading_type == "not_graded",
        "is moderated": assignment.is_moderated,
        "is being graded anonymously": assignment.is_anonymous,
    }
    if cause := next((text for text, holds in causes.items() if holds), ""):
        raise InputError(f"{assignment.name} {cause}, so grades cannot be pushed to it.")


def has_grade(student: Enrolled, points: float | None) -> bool:
    if points is None:
        return student.is_excused
    return number_text(student.score) == number_text(points) and student.score_is_current


def changed_since(updates: list[Update], now: list[Enrolled]) -> list[Enrolled]:
    """Those whose place in Canvas is no longer as the preview showed it."""

    def state(each: Enrolled) -> object:
        return each.score, each.is_excused, each.group, len(each.attempts), each.comments

    states = {each.id: state(each) for each in now}
    return [each.student for each in updates if states.get(each.student.id) != state(each.student)]


def post(assignment: CanvasAssignment, updates: list[Update]) -> Iterator[tuple[Update, str]]:
    """Yields each update, with why it failed if it did. One refusal does not stop the rest."""
    failures = 0
    for update in updates:
        try:
            if update.is_new_grade:
                assignment.give_grade(update.student.id, update.points)
            if update.page:
                assignment.give_feedback(update.student, update.comment, update.page)
        except CanvasRefusal as refusal:
            failures += 1
            yield update, str(refusal)
            if failures == _MOST_FAILURES_IN_A_ROW and update is not updates[-1]:
                raise InputError(f"Canvas refused {failures} students in a row.") from None
        else:
            failures = 0
            yield update, ""


def _is_other_work(row: Row, student: Enrolled) -> bool:
    """They handed in again after the download, or it was another assignment's."""
    address = row.record.address
    if address.system != "canvas":
        return False
    if not student.attempts:
        return address.id == str(student.id)
    return address.file_id not in [file.id for file in student.attempts[-1].files]


def _is_no_longer_late(row: Row, student: Enrolled) -> bool:
    """They were given an extension in Canvas after the download."""
    was_late = row.record.arrival.marked_late and row.grade.penalty and DAYS_LATE not in row.marks
    return bool(was_late) and not any(attempt.is_late for attempt in student.attempts)


def _in_split_groups(totals: PlacedTotals, enrolled: list[Enrolled]) -> list[int]:
    """A grade for one member would go to all who are not excused."""
    points = {user: grade.points for user, grade in totals.grades.items()}
    groups: dict[str, list[int]] = {}
    for each in enrolled:
        if each.group and not each.is_excused and points.get(each.id, 0) is not None:
            groups.setdefault(each.group, []).append(each.id)
    split = (users for users in groups.values() if len(set(map(points.get, users))) > 1)
    return [user for users in split for user in users if user in points]
