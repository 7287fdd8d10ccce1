"""Changes to the rubric. Each rescores everyone who has the entry."""

from autograder.desk.conflicts import OutOfDate, entry_conflict_text, entry_content
from autograder.desk.request import Request
from autograder.desk.student_marks import give_entry
from autograder.gradebook.records import RubricEntry
from autograder.grading.rubric import COUNTS_UP
from autograder.sheets.reading import read_number
from autograder.sheets.writing import number_text
from labs.errors import InputError


def add(request: Request) -> None:
    """On a student's page, they are given it too."""
    index, item, mistake = request.index, request.item, request.text("mistake")
    if mistake and not index.places("mistake", item, mistake):
        raise OutOfDate("Nobody has that mistake any more.")
    entries = index.rubric.entries(item, with_removed=True)
    entry = _edited_entry(request, RubricEntry(item, str(len(entries) + 1), "", 0, mistake))
    rivals = [it for it in index.rubric.entries(item) if mistake and it.mistake == mistake]
    if twin := next((it for it in entries if entry_content(it) == entry_content(entry)), None):
        entry = twin
    elif rivals:
        raise OutOfDate(f"{rivals[0].marker} has just written to them. Yours was not saved.")
    else:
        request.book.add_to_rubric(entry)
    if request.text("student"):
        give_entry(request, entry, True)


def edit(request: Request) -> None:
    _replace(request, _edited_entry(request, request.entry._replace(is_removed=False)))


def remove(request: Request) -> None:
    _replace(request, request.marker.signed(request.entry._replace(is_removed=True)))


def count_up(request: Request) -> None:
    index, item, is_on = request.index, request.item, bool(request.text("on"))
    if item not in index.by_hand:
        raise InputError("A step's score always starts from the checker's.")
    if is_on == (item in index.rubric.counting_up):
        return
    if count := sum(any(it.item == item for it in row.rubric) for row in index.rows):
        start = number_text(0 if is_on else request.marker.most[item])
        request.confirm(
            f"{count} student{' has' if count == 1 else 's have'} marks from this rubric. "
            f"Its entries keep their points, so starting from {start} rescores them.",
            f"Start from {start}",
        )
    switch = RubricEntry(item, COUNTS_UP, "Count up from 0", 0, is_removed=not is_on)
    request.book.add_to_rubric(request.marker.signed(switch))


def _replace(request: Request, entry: RubricEntry) -> None:
    old = request.entry
    if entry_content(old) == entry_content(entry):
        return
    if old.number not in (request.number("version"), *request.numbers("own_entries")):
        raise OutOfDate(f"{entry_conflict_text(old)} Your change was not made.")
    request.book.add_to_rubric(entry)


def _edited_entry(request: Request, entry: RubricEntry) -> RubricEntry:
    """The entry as the form has it. An unsigned `2` means -2, unless the item counts up from 0."""
    request.check_entry_was_shown(COUNTS_UP)
    text, written = request.text("text"), request.text("points").replace("\u2212", "-")
    points, most = read_number(written.lstrip("+") or "0"), request.marker.most[entry.item]
    if points is None or abs(points) > most:
        raise InputError(f"{written!r} is not a number of points up to {number_text(most)}.")
    if not text:
        raise InputError("An entry needs its words, which the student will see.")
    if written[:1] not in "+-" and entry.item not in request.index.rubric.counting_up:
        points = -points
    points = round(points, 2) or 0.0  # never minus zero
    return request.marker.signed(entry._replace(text=text, points=points))
