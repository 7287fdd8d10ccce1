"""Addressing each student's feedback, so that it can reach nobody else.

Moodle and Blackboard are told whose it is by the sheet. Canvas and Brightspace take it only as a
reply to work in their download, and show a reply to a group's work to the whole group.
"""

from dataclasses import dataclass, field
from datetime import datetime

from autograder.exports.filling import Filled
from autograder.exports.totals import PlacedTotals, Reasons
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import TOTAL, ReturnAddress
from autograder.grading.results import ClassResults, Row
from autograder.lms import canvas, moodle
from autograder.lms.blackboard import BlackboardImport
from autograder.lms.labels import is_name_of
from autograder.reports.pages import Pages
from autograder.reports.plain_text import feedback_text, group_text, scores_text
from autograder.roster.students import Student
from labs.errors import InputError
from labs.zips import zip_bytes

# Not `feedback.html`: Moodle would replace a file of that name that a marker had attached.
PAGE_NAME = "autograder-feedback"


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
    """Blackboard's goes into the sheet. The others' is returned as files."""
    pages, target, totals, handed = Pages(book, results), filled.target, filled.totals, HandedBack()
    # Only Blackboard keeps a comment with the grade, so the others' can go where that could not.
    ready = {
        place: row
        for place, row in totals.rows.items()
        if (place in totals.grades and row.grade.total is not None)
        or (row.grade.status == "graded" and not isinstance(target, BlackboardImport))
    }
    for place, student in totals.listed.items():
        if place in totals.rows and place not in ready:
            status = totals.rows[place].grade.status
            handed.miss("their grade was not filled in" if status == "graded" else status, student)
    placed = {row.student for row in totals.rows.values()}
    for row in results.rows:
        if row.student not in placed and row.record.programs:
            handed.miss("not in the sheet", row.student)

    if isinstance(target, BlackboardImport):
        target.make_room_for_feedback()
        for place, row in ready.items():
            target.add_feedback(place, feedback_text(pages, row))
        handed.reached = len(ready)
    elif isinstance(target, moodle.MoodleImport):
        _give_to_participants(pages, target, totals, ready, handed)
    else:
        system = "canvas" if isinstance(target, canvas.CanvasImport) else "brightspace"
        _reply_to_work(pages, results, totals, ready, system, handed)
    return handed


def _give_to_participants(
    pages: Pages,
    target: moodle.MoodleImport,
    totals: PlacedTotals,
    ready: dict[int, Row],
    handed: HandedBack,
) -> None:
    """For a team assignment, a number in a zip is a participant's to some versions of Moodle and
    a group's to others. So there the feedback goes by row, as a comment."""
    if not target.is_worksheet:
        raise InputError(
            "Moodle knows whose a feedback file is only by the participant's number, which "
            f"{target.sheet.path} lacks. Use the sheet from {target.where_to_download}."
        )
    teams = [student.group for student in totals.listed.values()]
    has_teams = any(teams) or any(row.record.address.group for row in totals.rows.values())
    texts = {}
    for place, row in ready.items():
        student = totals.listed[place]
        if not has_teams:
            folder = moodle.feedback_folder(student.name, student.id)
            handed.files[f"{folder}/{PAGE_NAME}.html"] = pages.feedback(row)
        elif refusal := target.comment_refusal(place):
            handed.miss(refusal, student)
        else:
            texts[place] = feedback_text(pages, row)
    handed.rows = target.rows_with_comments(texts) if texts else []
    handed.reached = len(handed.files) + len(texts)


def _reply_to_work(
    pages: Pages,
    results: ClassResults,
    totals: PlacedTotals,
    ready: dict[int, Row],
    system: str,
    handed: HandedBack,
) -> None:
    sharing: dict[object, list[Row]] = {}
    for row in results.rows:
        sharing.setdefault(_submission(row.record.address), []).append(row)
    listed = {row.student: totals.listed[place] for place, row in ready.items()}
    done = set()
    for row in ready.values():
        address, student = row.record.address, listed[row.student]
        rows = sharing[_submission(address)]
        if address.system != system:
            handed.miss(f"their work was not graded from a {system.title()} download", student)
        elif system == "canvas" and not address.file_id:
            handed.miss("Canvas takes feedback only for a file, and they sent none", student)
        elif len(rows) == 1 and _is_own(address, student):
            is_page = system != "canvas"
            text = pages.feedback(row) if is_page else feedback_text(pages, row)
            handed.files[_file_name(address, ".html")] = text
            handed.reached += 1
        elif len(rows) == 1 and not (address.group or row.student.name == address.name):
            handed.miss("their work was handed in under another name or id", student)
        elif any(each.student not in listed or not _same_work(each, row) for each in rows):
            handed.miss("their group's members are not all graded on the same work", student)
        else:
            # The whole group reads it, so it has scores only if every member's are the same.
            # Of a group with just one known member, that cannot be told.
            is_alike = len(rows) > 1 and len({scores_text(pages, each) for each in rows}) == 1
            if _submission(address) not in done:
                done.add(_submission(address))
                handed.files[_file_name(address, ".txt")] = group_text(pages, row, is_alike)
            handed.reached += 1
            if not is_alike:
                reason = "their whole group reads it, so it has the checks but no marks or comments"
                handed.in_part.setdefault(reason, []).append(student)


def _submission(address: ReturnAddress) -> object:
    """A Canvas group that is graded individually has a name for each member, but the same files."""
    return address.system, address.file_id or address.id


def _is_own(address: ReturnAddress, student: Student) -> bool:
    if address.group:
        return False
    if address.system != "canvas":
        return is_name_of(address.name, student.name) or not student.name
    if not address.name:  # anonymous, so [matches] said whose it is
        return address.id == student.id or canvas.is_anonymous(address.prefix, address.id)
    return address.id == student.id and is_name_of(address.name, student.name)


def _same_work(one: Row, other: Row) -> bool:
    return one.record.work_digest(TOTAL) == other.record.work_digest(TOTAL)


def _file_name(address: ReturnAddress, suffix: str) -> str:
    if address.system == "canvas":
        return canvas.feedback_name(address.prefix, address.id, address.file_id)
    return f"{address.prefix}/{PAGE_NAME}{suffix}"
