"""One Canvas assignment as plain values, and every call that is made about it."""

import tempfile
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from canvasapi.course import Course
from canvasapi.group import GroupCategory
from canvasapi.submission import Submission
from canvasapi.upload import Uploader

from autograder.canvas.connection import Address, CanvasRefusal, Connection
from autograder.intake.limits import MEGABYTE, MOST_BYTES
from autograder.lms.labels import iso_time
from autograder.roster.students import Student
from autograder.sheets.writing import number_text

_Json = dict[str, Any]


class Attachment(NamedTuple):
    id: int  # 0 for a text entry, a link or a recording
    name: str
    size: int
    url: str
    text: str = ""  # in place of a file


class Attempt(NamedTuple):
    time: datetime
    is_late: bool
    files: tuple[Attachment, ...]


class Enrolled(NamedTuple):
    """A student who is set the assignment, and how it stands for them."""

    id: int
    name: str  # "Last, First"
    sis_id: str
    login: str
    section: str
    group: str
    attempts: list[Attempt]  # the latest last
    attempt_number: int | None  # of the latest. Canvas shows a student that one's comments.
    due: datetime | None
    lateness_is_waived: bool
    score: float | None  # before any late policy of Canvas's
    score_is_current: bool  # they have not handed in again since it was given
    is_excused: bool
    comments: list[str]  # by others on that attempt, the latest last

    @property
    def as_student(self) -> Student:
        return Student(str(self.id), self.name, tuple(filter(None, (self.sis_id, self.login))))


class CanvasAssignment:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._connection = Connection(address.site)
        self._requester, self._asking = self._connection.requester, self._connection.asking
        self._course = Course(self._requester, {"id": address.course})
        with self._asking("that assignment"):
            self._live = self._course.get_assignment(
                int(address.assignment), override_assignment_dates=False
            )
            facts = vars(self._live)
            self.name: str = facts["name"]
            self.due = iso_time(facts.get("due_at"))
        self.points: float | None = facts.get("points_possible")
        self.grading_type: str = facts.get("grading_type", "points")
        self.is_published: bool = facts.get("published", True)
        self.is_moderated = bool(facts.get("moderated_grading"))
        self.is_anonymous = bool(facts.get("anonymize_students"))
        self.posts_manually = bool(facts.get("post_manually"))
        self._group_set: int | None = facts.get("group_category_id")
        self.grades_whole_groups = not facts.get("grade_group_students_individually")

    def students(self) -> list[Enrolled]:
        """Without Canvas's Test Student, and those who are not set the assignment."""
        with self._asking("the class's work"):
            sections = {each.id: each.name for each in self._course.get_sections()}
            found = self._course.get_users(enrollment_type=["student"], include=["enrollments"])
            users = {each.id: vars(each) for each in found}
            groups = self._groups()
            wanted = ["submission_history", "submission_comments"]
            work = {each.user_id: vars(each) for each in self._live.get_submissions(include=wanted)}
            return [
                _enrolled(user, work[user_id], sections, groups.get(user_id, ""))
                for user_id, user in users.items()
                if user_id in work
            ]

    def has_late_policy(self) -> bool:
        try:
            with self._asking("the late policy"):
                return bool(self._course.get_late_policy().late_submission_deduction_enabled)
        except CanvasRefusal:  # a course that never had one has none to find
            return False

    def download(self, file: Attachment) -> bytes:
        """Not by canvasapi, which would read a file of any size."""
        too_large = CanvasRefusal(f"{file.name} is larger than {MOST_BYTES // MEGABYTE} MB.")
        if not file.id:
            return file.text.encode(errors="replace")
        if file.size > MOST_BYTES:
            raise too_large
        if not file.url:
            raise CanvasRefusal(f"Canvas gave no link to {file.name}.")
        data = bytearray()
        with self._asking(file.name), self._connection.session.get(file.url, stream=True) as reply:
            for piece in reply.iter_content(MEGABYTE):
                data += piece
                if len(data) > MOST_BYTES:
                    raise too_large
        if not reply.ok or len(data) != file.size:  # a login page, say
            raise CanvasRefusal(
                f"Canvas did not send {file.name} whole (status {reply.status_code})."
            )
        return bytes(data)

    def give_grade(self, user: int, points: float | None) -> None:
        """None excuses them."""
        grade = {"excuse": True} if points is None else {"posted_grade": number_text(points)}
        with self._asking("this grade"):
            self._submission(user).edit(submission=grade, prefer_points_over_scheme=True)

    def give_feedback(self, student: Enrolled, comment: str, page: str) -> None:
        """Never along with a grade: Canvas may then give the comment to another of their group."""
        (_, course, assignment), user = self.address, student.id
        place = f"courses/{course}/assignments/{assignment}/submissions/{user}/comments/files"
        with tempfile.TemporaryDirectory() as folder, self._asking("this feedback"):
            path = Path(folder, "feedback.html")
            path.write_bytes(page.encode(errors="replace"))
            _, file = Uploader(self._requester, place, path, content_type="text/html").start()
            if "id" not in file:  # the file store says only where Canvas describes it
                file = self._requester.request("GET", _url=file["location"]).json()
            fields: _Json = {"text_comment": comment, "file_ids": [file["id"]]}
            if student.attempt_number:  # or else it is filed under the first
                fields["attempt"] = student.attempt_number
            self._submission(user).edit(comment=fields)

    def _submission(self, user: int) -> Any:
        """A new one for each call, as `edit` takes on the ids in Canvas's reply."""
        ids = {"course_id": self.address.course, "assignment_id": self.address.assignment}
        return Submission(self._requester, ids | {"user_id": user})

    def _groups(self) -> dict[int, str]:
        if not self._group_set:
            return {}
        groups = GroupCategory(self._requester, {"id": self._group_set}).get_groups()
        return {member.id: group.name for group in groups for member in group.get_users()}


def _enrolled(user: _Json, work: _Json, sections: dict[int, str], group: str) -> Enrolled:
    enrolments = [
        each for each in user.get("enrollments", []) if each["type"] == "StudentEnrollment"
    ]
    theirs = {sections.get(each["course_section_id"], "") for each in enrolments}
    is_waived = work.get("late_policy_status") in ("none", "extended")
    # The history has an entry for each grading too, so an attempt may be in it several times.
    versions = {each["submitted_at"]: each for each in work["submission_history"]}
    attempts = [
        Attempt(time, bool(each.get("late")) and not is_waived, _files(each))
        for each in versions.values()
        if (time := iso_time(each["submitted_at"]))
    ]
    number = work.get("attempt")
    comments = [
        each["comment"] or ""
        for each in sorted(work["submission_comments"], key=lambda each: each["id"])
        if each.get("author_id") != user["id"]
        if (each.get("attempt", number) or 1) == (number or 1)
    ]
    return Enrolled(
        user["id"],
        user.get("sortable_name") or user["name"],
        user.get("sis_user_id") or "",
        user.get("login_id") or "",
        " and ".join(sorted(filter(None, theirs))),
        group,
        sorted(attempts, key=lambda attempt: attempt.time),
        number,
        iso_time(work.get("cached_due_date")),
        is_waived,
        work.get("entered_score", work.get("score")),
        work.get("grade_matches_current_submission") is not False,
        bool(work.get("excused")),
        comments,
    )


def _files(attempt: _Json) -> tuple[Attachment, ...]:
    kind = attempt.get("submission_type")
    files = tuple(
        Attachment(each["id"], each["display_name"], each["size"] or 0, each.get("url") or "")
        for each in attempt.get("attachments") or []
    )
    if files and kind != "online_url":  # a link's attachment is Canvas's picture of the page
        return files
    text = attempt.get("body") or attempt.get("url") or f"Handed in as: {kind}"
    name = "text.html" if kind == "online_text_entry" else "link.html"
    return (Attachment(0, name, len(text.encode(errors="replace")), "", text),)
