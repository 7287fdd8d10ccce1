"""Giving unmatched work to its owners, and what the Unmatched page lists."""

from autograder.desk.conflicts import OutOfDate
from autograder.desk.index import ClassIndex
from autograder.desk.request import Request
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import DAYS_LATE, TOTAL, Mark
from autograder.grading.histories import marked_differently
from autograder.grading.matches import KEEPS_FOUND, KEEPS_OWN, choice_between
from autograder.grading.results import Row
from autograder.sheets.writing import number_text
from labs.errors import InputError

_CHOICES = {"found": KEEPS_FOUND, "own": KEEPS_OWN}


def match(request: Request) -> None:
    """Several owners are a group."""
    index, work = request.index, request.text("work")
    owners = [index.rows[index.place_of(each)] for each in request.text("owners").split()]
    if not owners or any(row.record.standing == "unmatched" for row in owners):
        raise InputError("Choose whose work it is, from the roster.")
    marks = [request.marker.match(row, work) for row in owners]
    if all((now := row.latest(marks[0].slot)) and not now.is_clearing for row in owners):
        return
    if (found := _unmatched_row(index, work)) is None:
        raise OutOfDate(f"The work under {work} has been settled since you opened this page.")
    choice = _CHOICES.get(request.text("keep"))
    for at, row in enumerate(owners):
        if not (items := marked_differently(row.history, found.history)):
            continue
        if choice is None:
            raise InputError(
                f"Both are marked. This work has {_scores(found, items)}, and {row.student.label} "
                f"has {_scores(row, items)}. Choose which counts, and match it again."
            )
        answers = choice_between(row.record, found.record)
        marks[at] = marks[at]._replace(points=choice, answers=answers)
    request.book.add_marks(marks)


def check_undoing(index: ClassIndex, restored: Mark) -> None:
    """`restored` is the match, or the lack of one, that the undoing would bring back."""
    if not restored.is_clearing and _unmatched_row(index, restored.label) is None:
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


def _unmatched_row(index: ClassIndex, work: str) -> Row | None:
    rows = (index.rows[place] for place in index.unmatched)
    return next((row for row in rows if row.student.keys[0] == work), None)


def _scores(row: Row, items: list[str]) -> str:
    figures = row.grade.scores | {TOTAL: row.grade.total, DAYS_LATE: row.grade.days_late}
    return " and ".join(f"{number_text(figures.get(it)) or 'marks'} for {it}" for it in items)
