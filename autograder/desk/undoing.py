"""Undoing changes. What was there before is written again, so the history keeps both."""

from autograder.desk import groups, matching
from autograder.desk.conflicts import OutOfDate, entry_content, is_already_saved, mark_conflict_text
from autograder.desk.request import Request
from autograder.gradebook.records import Mark
from autograder.grading.results import Row
from autograder.grading.rubric import Rubric
from labs.errors import InputError


def undo(request: Request) -> None:
    undone_for = set()
    for number in request.numbers("marks"):
        mark = request.book.mark(number)
        place = mark and request.index.owner_of(mark)
        if mark is None or place is None:
            raise InputError("That mark belongs to nobody in the class as it now stands.")
        _undo_mark(request, row := request.index.rows[place], mark)
        if is_already_saved(mark, row):  # not so if this request has been served before
            _undo_for_group(request, mark)
        undone_for.add(place)
    for number in request.numbers("entries"):
        _undo_entry(request, number, undone_for)


def _undo_mark(request: Request, row: Row, mark: Mark) -> None:
    versions = [each for each in row.history if each.slot == mark.slot]
    earlier = [each for each in versions if each.number < mark.number]
    restored = earlier[-1] if earlier else mark._replace(points=None, comment="")
    if is_already_saved(restored, row):
        return
    if not is_already_saved(mark, row):
        raise OutOfDate(f"{mark_conflict_text(versions[-1])} So it was not undone.")
    if mark.kind == "match":
        matching.check_undoing(request.index, restored)
    # It may have come with matched work, under the id that the work had.
    restored = restored._replace(student_id=row.student.keys[0])
    request.book.add_marks([request.marker.signed(restored)])


def _undo_for_group(request: Request, mark: Mark) -> None:
    """A match says who is in the group, so it is undone for one member at a time."""
    for mate in groups.marked_together(request) if mark.kind != "match" else ():
        theirs = mate.latest(mark.slot)
        if (
            theirs
            and theirs.number != mark.number
            and groups.applies_to_member(request, mate, theirs)
        ):
            _undo_mark(request, mate, theirs)


def _undo_entry(request: Request, number: int, undone_for: set[int]) -> None:
    history = request.book.rubric()
    entry = next((each for each in history if each.number == number), None)
    if entry is None:
        raise InputError("The rubric has no such change.")
    before = Rubric((it for it in history if it.number < number), request.marker.most)
    restored = before.entry(*entry.slot) or entry._replace(is_removed=True)
    now = request.index.rubric.entry(*entry.slot) or entry
    if entry_content(now) == entry_content(restored):
        return
    if entry_content(now) != entry_content(entry):
        raise OutOfDate(f"{now.marker} has changed that entry since, so it was not undone.")
    holders = request.index.places("entry", *entry.slot) - undone_for
    if restored.is_removed and holders and not entry.mistake:
        raise OutOfDate("Other students have that entry now. Edit the rubric to remove it.")
    request.book.add_to_rubric(request.marker.signed(restored))
