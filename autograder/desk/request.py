"""One marker's request for a change: its fields, read as the things that they name."""

from collections.abc import Mapping

from autograder.desk.index import ClassIndex
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import RubricEntry
from autograder.grading.marking import Marker
from autograder.grading.results import Row
from labs.errors import InputError
from labs.text import printable

_LONGEST_TEXT = 5000


class Request:
    """It is served inside a transaction, on a fresh index."""

    def __init__(
        self, book: Gradebook, index: ClassIndex, marker: Marker, fields: Mapping[str, str]
    ) -> None:
        self.book, self.index, self.marker, self._fields = book, index, marker, fields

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
