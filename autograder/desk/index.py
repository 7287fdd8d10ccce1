"""The class in memory, indexed so that no page of one student's has to read them all.

A new mark refiles its student alone. Only a regrade, a match or a change to the rubric reads the
class again.
"""

import hmac
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Mark
from autograder.grading.results import Row, load_row, named_mistakes, results_of
from labs.course.course import PRELAB
from labs.errors import InputError

# What a student is indexed by: a topic, an item, and for most topics a value.
#   due      the item is there to be marked       entry    the label of a rubric entry
#   done     it has been marked                   mistake  a named mistake in the step
#   by       who marked it                        line     the text of a line comment
#   share    whose share of the class they are    section  their section
#   group    the team whose work they share       doubt    their grade has an open one
Topic = Literal[
    "due", "done", "by", "share", "entry", "mistake", "line", "section", "group", "doubt"
]
ANY_ITEM = ""
_MOST_REINDEXED = 50  # with more new marks than this, reading the class again is quicker


class ClassIndex:
    """A student's `place` is their position in `rows`. It lasts only until the next `refresh`."""

    def __init__(self, handle_key: str, markers: Sequence[str]) -> None:
        self._handle_key, self._markers = handle_key.encode(), sorted(markers)
        self._version: object = None
        self._last: list[Mark] = []  # the latest mark, if there is one

    @property
    def last_number(self) -> int:
        return self._last[0].number if self._last else 0

    def refresh(self, book: Gradebook) -> None:
        """Call it inside a transaction."""
        version = book.setting("runs"), book.rubric()
        marks = book.marks_after(self.last_number - 1)
        known, new = marks[: len(self._last)], marks[len(self._last) :]
        is_same = version == self._version and known == self._last  # not so in a restored backup
        self._version = None  # in case the reading fails half way
        if is_same and len(new) <= _MOST_REINDEXED and all(self._reindex(book, it) for it in new):
            self._last = marks[-1:]
        else:
            self._read_all(book)
        self._version = version

    def places(self, topic: Topic, item: str, value: str = "") -> set[int]:
        """Such as `places("done", "step4")`: the students whose step 4 has been marked."""
        return self._places[topic, item].get(value, set())

    def values(self, topic: Topic, item: str) -> dict[str, set[int]]:
        return self._places[topic, item]

    def place_of(self, handle: str) -> int:
        if handle not in self._by_handle:
            raise InputError("That student is not in the class as it now stands.")
        return self._by_handle[handle]

    def place_of_id(self, student_id: str) -> int:
        if student_id not in self._by_id:
            raise InputError("That student is not in the class as it now stands.")
        return self._by_id[student_id]

    def row_of(self, student_id: str) -> Row:
        return self.rows[self.place_of_id(student_id)]

    def name(self, row: Row, is_hidden: bool) -> str:
        alias = f"Student {self.handles[self._by_id[row.student.id]][:5].upper()}"
        return alias if is_hidden else row.student.name or row.student.id

    def teammates(self, row: Row, item: str = ANY_ITEM) -> list[Row]:
        """The others in their group. Given an item, just those with the very same work for it."""
        members = sorted(self.places("group", ANY_ITEM, row.record.address.group))
        mates = [self.rows[it] for it in members if self.rows[it].student.id != row.student.id]
        work = row.record.work_digest(item)
        return [it for it in mates if item == ANY_ITEM or it.record.work_digest(item) == work]

    def owner_of(self, mark: Mark) -> int | None:
        return self._by_mark.get(mark.number)

    def is_latest(self, mark: Mark) -> bool:
        """Whether its owner is in the class, and nothing has replaced it."""
        place = self.owner_of(mark)
        return place is not None and self.rows[place].latest(mark.slot) == mark

    def _read_all(self, book: Gradebook) -> None:
        run, marks = book.last_run(), book.marks()
        if run is None:
            raise InputError("The first `autograder grade` has not finished. Run it again.")
        results = results_of(book, run, book.records(), marks)
        self.policy, self.points, self.rubric = results.policy, results.points, results.rubric
        self.rubric_number = max((entry.number for entry in book.rubric()), default=0)
        self.results = results  # its rows are these, and are kept up to date
        self.rows, self._last = results.rows, marks[-1:]
        has_prelabs = PRELAB in self.points or any(row.record.prelabs for row in self.rows)
        self.by_hand = [*[PRELAB] * has_prelabs, *self.policy.by_hand]
        self.items = list(dict.fromkeys([*self.by_hand, *self.points]))
        self.unmatched = [
            at for at, it in enumerate(self.rows) if it.record.standing == "unmatched"
        ]
        self.mistake_titles: dict[str, str] = {}
        # A handle stands for a student in an address. It tells no name, and outlasts a regrade.
        self.handles = [
            hmac.new(
                self._handle_key, row.student.id.encode(errors="replace"), "sha256"
            ).hexdigest()[:16]
            for row in self.rows
        ]
        self._by_handle = {handle: place for place, handle in enumerate(self.handles)}
        self._by_id = {row.student.id: place for place, row in enumerate(self.rows)}
        self._by_mark: dict[int, int] = {}
        self._places: dict[tuple[Topic, str], dict[str, set[int]]] = defaultdict(dict)
        self._keys_of: list[set[tuple[Topic, str, str]]] = [set() for _ in self.rows]
        for place in range(len(self.rows)):
            self._index_row(book, place)

    def _reindex(self, book: Gradebook, mark: Mark) -> bool:
        """Update one student after a new mark. False if the mark affects others too."""
        row = load_row(book, mark.student_id)
        if mark.kind == "match" or row is None or row.terms.points != self.points:
            return False
        place = self._by_id[row.student.id]
        self.rows[place] = row
        self._index_row(book, place)
        return True

    def _index_row(self, book: Gradebook, place: int) -> None:
        old, new = self._keys_of[place], set(self._keys(book, place))
        for topic, item, value in old - new:
            self._places[topic, item][value].remove(place)
            if not self._places[topic, item][value]:
                del self._places[topic, item][value]
        for topic, item, value in new - old:
            self._places[topic, item].setdefault(value, set()).add(place)
        self._keys_of[place] = new
        self._by_mark.update((mark.number, place) for mark in self.rows[place].history)

    def _keys(self, book: Gradebook, place: int) -> Iterator[tuple[Topic, str, str]]:
        row = self.rows[place]
        yield "section", ANY_ITEM, row.student.section
        if row.record.address.group:
            yield "group", ANY_ITEM, row.record.address.group
        yield from (("line", ANY_ITEM, mark.comment) for mark in row.line_comments)
        yield from (("entry", entry.item, entry.label) for entry in row.rubric)
        doubted = {doubt.item for doubt in row.grade.doubts}
        if doubted:
            yield "doubt", ANY_ITEM, ""
        for item in self.items:
            yield "share", item, self._markers[place % len(self._markers)]
            marks = marks_on(row, item)
            yield from (("by", item, mark.marker) for mark in marks)
            is_marked = row.is_scored_by_hand(item) if item in self.by_hand else marks
            if is_marked and item not in doubted:
                yield "done", item, ""
            if item in doubted or not why_nothing_to_mark(row, item):
                yield "due", item, ""
            mistakes = named_mistakes(book, row.record, item)
            self.mistake_titles |= mistakes
            yield from (("mistake", item, name) for name in mistakes)


def marks_on(row: Row, item: str) -> list[Mark]:
    """All that markers have given this one student for the item, and that still holds."""
    marks = (*row.in_force, *row.line_comments, *row.rubric_marks)
    return [mark for mark in marks if mark.item == item]


def why_nothing_to_mark(row: Row, item: str) -> str:
    record = row.record
    if row.grade.status == "excused":
        return "excused"
    if item == PRELAB:
        return "late, so 0" if row.grade.prelab_is_late else "" if record.prelabs else "no work"
    if item in row.terms.policy.by_hand:
        return "" if item in row.grade.to_mark or row.is_scored_by_hand(item) else "no work"
    return "" if item in record.programs or item in record.unreadable else "no work"
