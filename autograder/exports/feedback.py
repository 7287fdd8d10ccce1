"""Addressing each student's feedback, so that it can reach nobody else.

Some systems know whose it is by the row of the sheet. Others take it only as a reply to work in
their download, and show a reply to a group's work to the whole group.
"""

from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from autograder.exports.filling import Filled
from autograder.exports.totals import Reasons
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import TOTAL
from autograder.grading.results import ClassResults, Row
from autograder.lms.grade_import import Feedback
from autograder.lms.labels import ReturnAddress
from autograder.lms.system import Replies
from autograder.reports.pages import Pages
from autograder.reports.plain_text import feedback_text, group_text, scores_text
from autograder.roster.students import Student
from labs.zips import zip_bytes


@dataclass
class HandedBack:
    files: dict[str, str] = field(default_factory=dict)  # for the zip
    rows: list[list[str]] = field(default_factory=list)  # or for a sheet of its own
    reached: int = 0
    unreached: Reasons = field(default_factory=dict)
    in_part: Reasons = field(default_factory=dict)

    def miss(self, reason: str, student: Student) -> None:
        self.unreached.setdefault(reason, []).append(student)

    def as_zip(self) -> bytes:
        files = {name: text.encode(errors="replace") for name, text in self.files.items()}
        return zip_bytes(files, datetime.now())


def hand_back(book: Gradebook, results: ClassResults, filled: Filled) -> HandedBack:
    """Some systems' feedback is written into the filled sheet, so save that afterwards."""
    pages, target, totals, handed = Pages(book, results), filled.target, filled.totals, HandedBack()
    ready = {
        place: row
        for place, row in totals.rows.items()
        if (place in totals.grades and row.grade.total is not None)
        or (row.grade.status == "graded" and not target.feedback_needs_grade)
    }
    for place, student in totals.listed.items():
        if place in totals.rows and place not in ready:
            status = totals.rows[place].grade.status
            handed.miss("their grade was not filled in" if status == "graded" else status, student)
    placed = {row.student for row in totals.rows.values()}
    for row in results.rows:
        if row.student not in placed and row.record.programs:
            handed.miss("not in the sheet", row.student)

    if filled.lms.replies:
        _reply_to_work(pages, results, filled, filled.lms.replies, ready, handed)
    else:
        _give_by_row(pages, filled, ready, handed)
    return handed


def _give_by_row(pages: Pages, filled: Filled, ready: dict[int, Row], handed: HandedBack) -> None:
    listed, rows = filled.totals.listed, filled.totals.rows.values()
    groups = [*(each.group for each in listed.values()), *(it.record.address.group for it in rows)]
    feedback = {}
    for place, row in ready.items():
        html, text = partial(pages.feedback, row), partial(feedback_text, pages, row)
        feedback[place] = Feedback(listed[place].id, listed[place].name, html, text)
    packed = filled.target.pack_feedback(feedback, any(groups))
    for place, reason in packed.refused.items():
        handed.miss(reason, listed[place])
    handed.files, handed.rows = dict(packed.files), packed.rows or []
    handed.reached = len(packed.files) or len(ready) - len(packed.refused)


def _reply_to_work(
    pages: Pages,
    results: ClassResults,
    filled: Filled,
    replies: Replies,
    ready: dict[int, Row],
    handed: HandedBack,
) -> None:
    lms, totals = filled.lms, filled.totals
    sharing: dict[object, list[Row]] = {}
    for row in results.rows:
        sharing.setdefault(_submission(row.record.address), []).append(row)
    listed = {row.student: totals.listed[place] for place, row in ready.items()}
    done = set()
    for row in ready.values():
        address, student = row.record.address, listed[row.student]
        rows = sharing[_submission(address)]
        is_alone = len(rows) == 1 and not address.group
        if address.system != lms.name:
            handed.miss(f"their work was not graded from a {lms.title} download", student)
        elif replies.needs_file_id and not address.file_id:
            handed.miss(f"{lms.title} takes feedback only for a file, and they sent none", student)
        elif is_alone and replies.is_from(address, student.id, student.name):
            text = pages.feedback(row) if replies.takes_html else feedback_text(pages, row)
            handed.files[replies.file_name(address, ".html" if replies.takes_html else ".txt")] = (
                text
            )
            handed.reached += 1
        elif is_alone and row.student.name != address.name:
            handed.miss("their work was handed in under another name or id", student)
        elif any(each.student not in listed or not _same_work(each, row) for each in rows):
            handed.miss("their group's members are not all graded on the same work", student)
        else:
            # The whole group reads it, so it has scores only if every member's are the same.
            # Of a group with just one known member, that cannot be told.
            is_alike = len(rows) > 1 and len({scores_text(pages, each) for each in rows}) == 1
            if _submission(address) not in done:
                done.add(_submission(address))
                handed.files[replies.file_name(address, ".txt")] = group_text(pages, row, is_alike)
            handed.reached += 1
            if not is_alike:
                reason = "their whole group reads it, so it has the checks but no marks or comments"
                handed.in_part.setdefault(reason, []).append(student)


def _submission(address: ReturnAddress) -> object:
    """A Canvas group that is graded individually has a name for each member, but the same files."""
    return address.system, address.file_id or address.id


def _same_work(one: Row, other: Row) -> bool:
    return one.record.work_digest(TOTAL) == other.record.work_digest(TOTAL)
