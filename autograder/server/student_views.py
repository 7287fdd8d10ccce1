"""What a student is shown of their own record: versions, receipts and feedback."""

from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from autograder.gradebook.opening import share_gradebook
from autograder.gradebook.records import TOTAL
from autograder.grading.attention import covered_text, days_text
from autograder.grading.results import Row, load_row
from autograder.intake.work import Arrival
from autograder.policy.lateness import local_time
from autograder.reports.pages import Pages
from autograder.roster.students import Student
from autograder.server.classroom import Classroom
from autograder.server.hand_ins import ungraded
from autograder.server.handing_back import LONGEST_QUERY
from autograder.server.saved_work import SavedWork
from autograder.server.templating import templates
from labs.errors import GraderError, InputError

_MOST_LISTED = 300


class Standing(NamedTuple):
    """In one lab, in words for the student. It tells no mark."""

    due_text: str
    handed_in_text: str
    late_days: int  # in the whole term
    late_days_used: float
    late_days_text: str
    is_released: bool


def standing_of(room: Classroom, student: Student) -> Standing:
    row, last = _row_of(room, student), room.hand_ins.of(student.id)[-1:]
    is_released = room.handing_back.is_released(student.id)
    if row is None:
        return Standing("", "", 0, 0, "", is_released)
    due, budget = row.terms.deadlines(row.record)[0].time, row.terms.term.late_days
    time = last[0].time if last else row.record.arrival.time if row.record.programs else None
    said = time and ", ".join(filter(None, (time_text(room, time), _lateness(row, time))))
    has_work = bool(row.record.programs or row.record.prelabs)
    allowance = row.terms.allowance
    left = f"{'up to ' * (allowance.least_left != allowance.most_left)}{allowance.most_left:g}"
    return Standing(
        f"For you, it is due on {time_text(room, due)}." if due else "",
        f"Handed in on {said}." if said else "Handed in." if has_work else "Not handed in.",
        budget,
        row.grade.late_days_used,
        f"Earlier labs leave you {left} of your {budget} late days for this lab." * bool(budget),
        is_released,
    )


def _row_of(room: Classroom, student: Student) -> Row | None:
    """No trouble with the gradebook may cost a student the receipt for work that is safe."""
    with suppress(InputError, GraderError), share_gradebook(room.folder) as book:
        return load_row(book, student.id)
    return None


def history(work: SavedWork, key: str) -> dict[str, Any]:
    """With every key that has had a file, since a deleted one can be brought back."""
    versions = [
        {
            "number": each.number,
            "time": each.seconds * 1000,
            "lines": None if each.text is None else len(each.text.splitlines()),
            "isCurrent": bool(each.is_current),
            "isClash": bool(each.clash),
        }
        for each in reversed(work.history(key))
    ]
    listed = [it for at, it in enumerate(versions) if at < _MOST_LISTED or it["isClash"]]
    keys = [key for key in work.summary()[0] if key.startswith(("step:", "helper:"))]
    return {"versions": listed, "keys": sorted(keys)}


def receipts(room: Classroom, student: Student) -> list[dict[str, Any]]:
    """The latest first."""
    row = _row_of(room, student)
    return [
        {
            "number": number,
            "student": student.label,
            "time": time_text(room, each.time),
            "lateness": _lateness(row, each.time) if row else "",
            "files": [*each.work],
            "sha256": each.sha256,
            "lastSaved": each.last_saved,
        }
        for number, each in enumerate(room.hand_ins.of(student.id), 1)
    ][: -_MOST_LISTED - 1 : -1]


def time_text(room: Classroom, time: datetime) -> str:
    policy = room.policy
    is_zoned = policy.has_time_zone or policy.has_due_times
    return f"{local_time(time, policy) if is_zoned else time.astimezone():%d %b %Y, %H:%M:%S %Z}"


def _lateness(row: Row, time: datetime) -> str:
    if row.terms.deadlines(row.record)[0].time is None:
        return ""
    least, most = row.terms.days_late(row.record, Arrival(time))
    if not least:
        return "" if most else "on time"
    return (
        f"{days_text(least)} late{covered_text(least, min(least, row.terms.allowance.least_left))}"
    )


def feedback_page(
    room: Classroom, student: Student, problem: str = "", item: str = "", text: str = ""
) -> str:
    """The page that `grade` writes, with their queries. `text` is one that was refused."""
    queries, is_released = room.handing_back.queries(student.id), room.handing_back.is_released
    with room.desk.class_now() as (book, index):
        row = index.row_of(student.id)
        held = room.handing_back.why_held(row, student.id not in ungraded(room.store, book))
        common: dict[str, Any] = {
            "title": room.policy.title,
            "queries": queries,
            "problem": problem,
            "text": text,
        }
        common["longest"] = LONGEST_QUERY
        if held:  # so that the template cannot show a mark by mistake
            is_out = room.handing_back.released_up_to is not None
            state = "waiting" if is_released(student.id) else "newer" if is_out else "unreleased"
            html = templates().get_template("held.html").render(common, state=state)
        else:
            pages, points = Pages(book, index.results), index.points
            template = templates().get_template("own_feedback.html")
            html = template.render(common, page=pages, row=row, points=points, item=item)
    with suppress(GraderError):
        room.handing_back.note_read(student.id)
    return html


def ask(room: Classroom, student: Student, item: str, text: str) -> None:
    if not room.handing_back.is_released(student.id):
        raise InputError("A mark can be queried once your feedback is released.")
    if item not in (TOTAL, *room.grader.grading.points, *room.policy.by_hand, "prelab"):
        raise InputError("Choose which mark your query is about.")
    room.handing_back.ask(student.id, item, text)
