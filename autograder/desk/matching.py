"""Giving unmatched work to its owners, and what the Unmatched page lists."""

from autograder.desk.conflicts import OutOfDate, is_in_force
from autograder.desk.index import ClassIndex
from autograder.desk.request import Request
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Mark
from labs.errors import InputError


def match(request: Request) -> None:
    """Several owners are a group."""
    index, work = request.index, request.text("work")
    owners = [index.rows[index.place_of(each)] for each in request.text("owners").split()]
    if not owners or any(row.record.standing == "unmatched" for row in owners):
        raise InputError("Choose whose work it is, from the roster.")
    marks = [request.marker.match(row, work) for row in owners]
    if all(is_in_force(mark, row) for mark, row in zip(marks, owners, strict=True)):
        return
    if not _is_unmatched(index, work):
        raise OutOfDate(f"The work under {work} has been settled since you opened this page.")
    request.book.add_marks(marks)


def check_undoing(index: ClassIndex, restored: Mark) -> None:
    """`restored` is the match, or the lack of one, that the undoing would bring back."""
    if not restored.is_clearing and not _is_unmatched(index, restored.label):
        raise OutOfDate("That work has been given to someone else since.")


def possible_owners(index: ClassIndex) -> list[tuple[str, list[int]]]:
    """The likelier come first."""
    records = [row.record for row in index.rows]
    listed = [at for at, record in enumerate(records) if record.standing != "unmatched"]
    return [
        ("With no program", [at for at in listed if not records[at].programs]),
        ("With work of their own", [at for at in listed if records[at].programs]),
    ]


def matches(book: Gradebook, index: ClassIndex) -> list[Mark]:
    """Those in force."""
    return [mark for mark in book.match_marks() if index.is_latest(mark) and not mark.is_clearing]


def _is_unmatched(index: ClassIndex, work: str) -> bool:
    return any(index.rows[place].student.keys[0] == work for place in index.unmatched)
