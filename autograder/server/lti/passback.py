"""Sending each released total to the LMS's gradebook: once, and again only if it changes."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from autograder.gradebook.opening import share_gradebook
from autograder.grading.attention import late_text
from autograder.grading.results import Row
from autograder.server.classroom import Classroom
from autograder.server.hand_ins import ungraded
from autograder.server.lti.registration import Platform, Registration

SENT, WAITING = "sent", "waiting to be sent"
_LOOK_EVERY, _LONGEST_REST = 2, 600  # seconds
_NO_TOTAL = {"missing": "no work", "unmarked": "still to be marked", "excused": "excused"}


class NotTaken(Exception):
    def __init__(self, why: str, is_down: bool = False) -> None:
        super().__init__(why)
        self.is_down = is_down


class Score(NamedTuple):
    user: str
    total: float
    most: float
    time: str
    comment: str


class Standing(NamedTuple):
    state: str
    total: float | None = None  # that is to go
    in_lms: float | None = None  # that was last sent


class _Failure(NamedTuple):
    why: str
    rest: float
    next_try: float


class Passback:
    def __init__(
        self,
        room: Classroom,
        registration: Registration,
        send: Callable[[Platform, str, Score], None],
    ) -> None:
        self._room, self._registration, self._send = room, registration, send
        self.failures: dict[str, _Failure] = {}  # by student
        self.problem = ""
        self._done: object = None  # how things stood when nothing was left to send
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def _line_item(self) -> str:
        activity = self._registration.activity
        return activity.line_item if activity else ""

    def retry_now(self) -> None:
        self.failures = {it: each._replace(next_try=0) for it, each in self.failures.items()}

    def standings(self) -> dict[str, Standing]:
        room, users = self._room, self._registration.users()
        with room.desk.class_now() as (book, index):
            waiting = ungraded(room.store, book)
            rows = [*map(index.row_of, room.links.students)]
        return {
            row.student.id: self._standing(row, row.student.id not in waiting, users)
            for row in rows
        }

    def _standing(self, row: Row, is_graded: bool, users: dict[str, str]) -> Standing:
        student, total = row.student.id, row.grade.settled_total
        query = "SELECT total, most FROM sent WHERE line_item = ? AND user = ?"
        found = self._room.store.rows(query, self._line_item, users.get(student))
        sent = next(iter(found), (None, None))
        why_not = self._room.handing_back.why_held(row, is_graded)
        if not why_not and (total is None or not row.grade.max_total):
            why_not = _NO_TOTAL.get(row.grade.status, "no total")
        if not why_not and student not in users:
            why_not = "has not opened the lab from the LMS"
        if why_not:
            return Standing(why_not, None, sent[0])
        return Standing(SENT if sent == (total, row.grade.max_total) else WAITING, total, sent[0])

    def _work(self) -> None:
        while not self._room.host.is_closing.wait(_LOOK_EVERY):
            try:
                self._send_all()
                self.problem = ""
            except Exception as error:  # it must outlive a disk that fails for a while
                self.problem = str(error)

    def _send_all(self) -> None:
        room, platform, activity = (
            self._room,
            self._registration.platform,
            self._registration.activity,
        )
        released, users = room.handing_back.released_up_to, self._registration.users()
        if not (platform and activity and activity.line_item) or released is None:
            return
        with share_gradebook(room.folder) as book:
            facts = book.setting("runs"), book.marking_stamp(), released, activity, users
        if facts == self._done:
            return
        due = [student for student, each in self.standings().items() if each.state == WAITING]
        self.failures = {it: each for it, each in self.failures.items() if it in due}
        self._done = None if due else facts
        for student in due:
            failure = self.failures.get(student, _Failure("", _LOOK_EVERY / 2, 0))
            if failure.next_try <= time.monotonic() and not room.host.is_closing.is_set():
                try:
                    self._send_one(platform, activity.line_item, student, users)
                    self.failures.pop(student, None)
                except NotTaken as error:
                    rest = min(2 * failure.rest, _LONGEST_REST)
                    failure = _Failure(str(error), rest, time.monotonic() + rest)
                    left = due[due.index(student) :] if error.is_down else [student]
                    self.failures |= dict.fromkeys(left, failure)

    def _send_one(
        self, platform: Platform, column: str, student: str, users: dict[str, str]
    ) -> None:
        """Looked at afresh, since sending a class takes minutes."""
        room = self._room
        with room.desk.class_now() as (book, index):
            row, is_graded = index.row_of(student), student not in ungraded(room.store, book)
        state, total, _ = self._standing(row, is_graded, users)
        if state == WAITING and total is not None:
            now, most = datetime.now(UTC).isoformat(timespec="milliseconds"), row.grade.max_total
            comment = late_text(row) if row.grade.days_late else ""
            self._send(platform, column, Score(users[student], total, most, now, comment))
            query = "REPLACE INTO sent VALUES (?, ?, ?, ?)"
            room.store.change(query, column, users[student], total, most)
