"""How each student is getting on, and who is waiting for help.

A Python check runs in the student's browser, so all of this is their page's word. It is for a
person to look at, and never reaches a grade.
"""

import json
import time
from collections import Counter
from typing import NamedTuple

from autograder.server.store import Store
from labs.text import printable

_AWAY_AFTER = 10 * 60  # seconds without a sign of their page
_LONGEST_NOTE = 300


class Progress(NamedTuple):
    since: float  # when their best score on the step last rose
    tries: int  # checks since then
    best: float
    is_passed: bool
    mistake: str


class Seat(NamedTuple):
    student: str
    step: str
    progress: Progress | None
    stuck_for: float | None  # seconds, if their last check of this step failed
    passed: int  # steps


class HelpRequest(NamedTuple):
    student: str
    time: float
    step: str
    note: str


class _Visit(NamedTuple):
    step: str
    began: float
    last: float


class LabHour:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._visits: dict[str, _Visit] = {}
        self._opened = time.time()
        self._read_line()

    def note_here(self, student: str, step: str) -> None:
        """With no `step`, they are taken to be on the last one."""
        now, visit = time.time(), self._visits.get(student)
        if visit and now - visit.last < _AWAY_AFTER:
            self._visits[student] = _Visit(step or visit.step, visit.began, now)
        else:  # after a restart, they may have been here all along
            self._visits[student] = _Visit(step, now if now - self._opened > 60 else 0, now)

    def note_check(self, student: str, step: str, score: str) -> None:
        """`score` is as the page stores it."""
        try:
            fields = json.loads(score)
            points, is_passed = max(0.0, float(fields["points"])), fields["status"] == "passed"
            mistake = printable(str(fields.get("mistake", ""))[:_LONGEST_NOTE])
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
            return
        old = self._progress("WHERE student = ? AND step = ?", student, step).get((student, step))
        new = Progress(time.time(), 1, points, is_passed, mistake)
        if old and not old.is_passed and points <= old.best:
            new = new._replace(since=old.since, tries=old.tries + 1, best=old.best)
        self._store.change(
            "REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?)", student, step, *new
        )

    def seats(self) -> list[Seat]:
        """Of those who are here, the longest stuck first. Time spent away does not count."""
        now, progress = time.time(), self._progress("")
        passed = Counter(student for (student, _), each in progress.items() if each.is_passed)
        seats = []
        for student, visit in [*self._visits.items()]:
            if now - visit.last < _AWAY_AFTER:
                own = progress.get((student, visit.step))
                stuck = now - max(own.since, visit.began) if own and not own.is_passed else None
                seats.append(Seat(student, visit.step, own, stuck, passed[student]))
        return sorted(seats, key=lambda seat: (-(seat.stuck_for or -1), seat.student))

    def last_step(self, student: str) -> str:
        return self._visits[student].step if student in self._visits else ""

    def ask_for_help(self, student: str, step: str, note: str) -> None:
        """Asking again keeps their place."""
        self._store.change(
            "INSERT INTO help VALUES (?1, ?2, ?3, ?4) "
            "ON CONFLICT (student) DO UPDATE SET step = ?3, note = ?4",
            *(student, time.time(), step, printable(note.strip()[:_LONGEST_NOTE])),
        )
        self._read_line()

    def end_help(self, student: str) -> None:
        self._store.change("DELETE FROM help WHERE student = ?", student)
        self._read_line()

    def place_in_line(self, student: str) -> int:
        """1 is next, and 0 is not in it."""
        return next((at for at, it in enumerate(self.help_line, 1) if it.student == student), 0)

    def _read_line(self) -> None:
        with self._store.writing():
            rows = self._store.rows("SELECT * FROM help ORDER BY time")
            self.help_line = [HelpRequest(*row) for row in rows]

    def _progress(self, where: str, *values: str) -> dict[tuple[str, str], Progress]:
        rows = self._store.rows(f"SELECT * FROM progress {where}", *values)
        return {(student, step): Progress(*rest) for student, step, *rest in rows}


def shared_mistakes(seats: list[Seat]) -> list[tuple[str, int]]:
    """The commonest first. One student's own is left out: it may quote them, or point them out."""
    stuck = (seat.progress for seat in seats if seat.stuck_for is not None)
    counts = Counter(each.mistake for each in stuck if each and each.mistake)
    return [(mistake, count) for mistake, count in counts.most_common() if count > 1]
