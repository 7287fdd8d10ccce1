"""One marker's request for a change: what it names, and what its page showed.

`seen` and `rubric` are the numbers of the last mark and the last rubric entry on that page.
`own_marks` and `own_entries` are those that the same tab has saved since, while this one waited.
"""

from collections.abc import Mapping

from autograder.desk.conflicts import (
    OutOfDate,
    Unconfirmed,
    entry_conflict_text,
    entry_content,
    marks_since,
)
from autograder.desk.index import ClassIndex
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Mark, RubricEntry
from autograder.grading.marking import Marker
from autograder.grading.results import Row
from autograder.grading.rubric import COUNTS_UP, Rubric
from labs.errors import InputError
from labs.text import printable

_LONGEST_TEXT = 5000


class Request:
    """It is served inside a transaction, on a fresh index."""

    def __init__(
        self,
        book: Gradebook,
        index: ClassIndex,
        marker: Marker,
        fields: Mapping[str, str],
        hides_names: bool,
    ) -> None:
        self.book, self.index, self.marker = book, index, marker
        self._fields, self._hides_names = fields, hides_names
        self.notes: list[str] = []  # what the marker should know, though the change is saved

    def text(self, name: str) -> str:
        text = self._fields.get(name, "").replace("\r\n", "\n").strip()
        if len(text) > _LONGEST_TEXT:
            raise InputError(f"That is longer than {_LONGEST_TEXT:,} characters.")
        return printable(text)

    def numbers(self, name: str) -> list[int]:
        words = self.text(name).split()
        if not all(word.isdecimal() and len(word) < 12 for word in words):
            raise InputError(f"{self.text(name)!r} is not a whole number.")
        return list(map(int, words))

    def number(self, name: str) -> int:
        return next(iter(self.numbers(name)), 0)

    @property
    def row(self) -> Row:
        return self.index.rows[self.index.place_of(self.text("student"))]

    @property
    def item(self) -> str:
        if (item := self._fields.get("item", "")) not in self.index.items:
            raise InputError(f"{item} does not count in the class as it now stands.")
        return item

    @property
    def entry(self) -> RubricEntry:
        if entry := self.index.rubric.entry(self.item, self.text("label")):
            return entry
        raise InputError("The rubric has no such entry.")

    def name(self, row: Row) -> str:
        return self.index.name(row, self._hides_names)

    def unseen_marks(self, items: set[str]) -> list[Mark]:
        marks, own = marks_since(self.row, self.number("seen"), items), self.numbers("own_marks")
        return [mark for mark in marks if mark.number not in own]

    def check_entry_was_shown(self, label: str) -> None:
        """Refuses the change if the page showed another version of the item's entry."""
        now = self.index.rubric.entry(self.item, label)
        if now is None or not self.text("rubric"):
            return
        last, own = self.number("rubric"), self.numbers("own_entries")
        known = (it for it in self.book.rubric() if it.number <= last or it.number in own)
        shown = Rubric(known, self.marker.most).entry(self.item, label)
        shown = shown or now._replace(is_removed=label == COUNTS_UP)
        if entry_content(shown) != entry_content(now):
            raise OutOfDate(f"{entry_conflict_text(now)} Your change was not made.")

    def confirm(self, question: str, button: str) -> None:
        """Goes on only once the marker has pressed that button."""
        if not self.text("confirmed"):
            raise Unconfirmed(question, button)
