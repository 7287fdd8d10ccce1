"""Releasing feedback, and students' queries about it."""

from datetime import UTC, datetime
from typing import NamedTuple

from autograder.grading.results import Row
from autograder.server.store import Store
from labs.errors import InputError
from labs.text import printable

LONGEST_QUERY = 2000
MOST_OPEN_QUERIES = 5


class Query(NamedTuple):
    number: int
    student: str
    item: str
    text: str
    time: str
    answer: str
    marker: str
    is_news: bool  # the student has not seen the answer


class HandingBack:
    """A release covers the hand-ins so far. Otherwise a student with time left could try program
    after program on the secret games."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.released_up_to: int | None = store.setting("released")

    def release(self, last_hand_in: int | None) -> None:
        """None takes it all back."""
        self._store.put_setting("released", last_hand_in)
        self.released_up_to = last_hand_in

    def is_released(self, student: str) -> bool:
        if self.released_up_to is None:
            return False
        query = "SELECT 1 FROM hand_ins WHERE student = ? AND number > ?"
        return not self._store.value(query, student, self.released_up_to)

    def why_held(self, row: Row, is_graded: bool) -> str:
        """For staff. Nothing, if the student may read their feedback."""
        if not self.is_released(row.student.id):
            return "not released" if self.released_up_to is None else "handed in since the release"
        if not is_graded:
            return "still being graded"
        return "in doubt" if row.grade.doubts else ""

    def queries(self, student: str | None = None) -> list[Query]:
        rows = self._store.rows("SELECT * FROM queries WHERE ?1 IS NULL OR student = ?1", student)
        return [Query(*row) for row in rows]

    def open_count(self) -> int:
        return int(self._store.value("SELECT count(*) FROM queries WHERE answer = ''"))

    def has_news(self, student: str) -> bool:
        query = "SELECT 1 FROM queries WHERE student = ? AND is_news"
        return self.released_up_to is not None and bool(self._store.value(query, student))

    def note_read(self, student: str) -> None:
        self._store.change("UPDATE queries SET is_news = 0 WHERE student = ? AND is_news", student)

    def ask(self, student: str, item: str, text: str) -> None:
        text = printable(text.replace("\r\n", "\n").strip())
        if not text or len(text) > LONGEST_QUERY:
            raise InputError(f"Write your query, in at most {LONGEST_QUERY:,} characters.")
        with self._store.writing():
            unanswered = [(it.item, it.text) for it in self.queries(student) if not it.answer]
            if (item, text) in unanswered:
                return
            if len(unanswered) >= MOST_OPEN_QUERIES:
                raise InputError(f"{MOST_OPEN_QUERIES} of your queries are waiting for an answer.")
            self._store.change(
                "INSERT INTO queries (student, item, text, time) VALUES (?, ?, ?, ?)",
                *(student, item, text, datetime.now(UTC).isoformat()),
            )

    def answer(self, number: int, text: str, marker: str) -> None:
        with self._store.writing():
            query = next((each for each in self.queries() if each.number == number), None)
            if query is None or not text:
                raise InputError("Write an answer first." if query else "There is no such query.")
            if query.answer and query.marker != marker:
                raise InputError(f"{query.marker} has answered it: {query.answer}")
            self._store.change(
                "UPDATE queries SET answer = ?, marker = ?, is_news = 1 WHERE number = ?",
                *(text, marker, number),
            )
