"""The changes that are made on one student's page, to their marks."""

from collections.abc import Callable
from datetime import datetime

from autograder.desk import groups
from autograder.desk.conflicts import (
    OutOfDate,
    entry_conflict_text,
    is_already_saved,
    mark_conflict_text,
)
from autograder.desk.request import Request
from autograder.gradebook.records import DAYS_LATE, TOTAL, CodeLine, Mark, RubricEntry
from autograder.grading.results import Row
from autograder.grading.rubric import COUNTS_UP
from autograder.policy.lateness import local_time
from autograder.reports.code_views import line_comments, lines_of
from autograder.sheets.writing import number_text
from labs.course.course import PRELAB
from labs.errors import InputError


def give(request: Request) -> None:
    entry = request.entry
    if entry.is_removed:
        raise OutOfDate(entry_conflict_text(entry))
    if request.text("on"):
        request.check_entry_was_shown(entry.label)
        request.check_entry_was_shown(COUNTS_UP)
    give_entry(request, entry, bool(request.text("on")))


def give_entry(request: Request, entry: RubricEntry, is_given: bool) -> None:
    def marks_for(row: Row) -> list[Mark]:
        is_so = (entry in row.rubric) == is_given
        return [] if is_so else [request.marker.rubric(row, entry, is_given)]

    _save(request, marks_for)


def score(request: Request) -> None:
    marker, points = request.marker, request.text("points")
    item = marker.item(request.text("of") or request.item)
    if points:
        _save(request, lambda row: [marker.score(row, item, points, None)])
    else:
        _save(request, lambda row: marker.clear(row, item, "") if item in row.marks else [])


def keep(request: Request) -> None:
    """Keep marks that were given for an earlier submission."""
    item = request.marker.item(request.text("of"))

    def marks_for(row: Row) -> list[Mark]:
        is_overtaken = any(mark.item == item for mark in row.overtaken)
        return request.marker.keep(row, item) if is_overtaken else []

    _save(request, marks_for)


def comment(request: Request) -> None:
    item = request.item

    def marks_for(row: Row) -> list[Mark]:
        if item in row.marks and not row.marks[item].comment:
            row = row._replace(marks={})  # kept apart from the score, it outlasts clearing that
        return [request.marker.comment(row, item, request.text("text"))]

    _save(request, marks_for)


def line_comment(request: Request) -> None:
    """A line's number means the marker's own comment there. A `label` may name anyone's."""
    step, _, file = request.text("file").partition("/")
    lines, name = lines_of(request.book, request.row, step, file), request.marker.name
    comments = line_comments(request.book, request.row, step)
    if label := request.text("label"):
        found = [each.line for each in comments if each.mark.label == label]
    elif 1 <= (number := request.number("line")) <= len(lines):
        place = file, number, name
        found = [it.line for it in comments if (it.line.file, it.number, it.author) == place]
        found.append(CodeLine(file, number, lines[number - 1], name))
    else:
        raise InputError(f"Choose a line of {file} from 1 to {len(lines)}.")
    if found:
        text = request.text("text")
        _save(request, lambda row: [request.marker.line_comment(row, step, found[0], text)])


def extension(request: Request) -> None:
    text = request.text("due")
    try:
        due = local_time(datetime.fromisoformat(text), request.index.policy) if text else None
        if due and not 1970 < due.year < 3000:
            raise ValueError
    except (ValueError, OverflowError):
        raise InputError(f"{text!r} is not a time such as 2030-03-08 23:59.") from None
    item = PRELAB if request.text("of") == PRELAB else TOTAL
    # The page asks for a minute, and all of that minute is in time.
    _save(
        request, lambda row: [request.marker.extension(row, item, due and due.replace(second=59))]
    )


def excuse(request: Request) -> None:
    _save(request, lambda row: [request.marker.excusal(row, bool(request.text("on")))])


def why_hidden(row: Row, item: str) -> str:
    """Why the total does not follow the item's score, if it does not."""
    if row.terms.is_excused:
        return "they are excused"
    if item != TOTAL and TOTAL in row.marks:
        return f"the total is overridden with {number_text(row.marks[TOTAL].points)}"
    if item == PRELAB and row.grade.prelab_is_late:
        return "the pre-lab was late, and earns 0"
    return ""


def _save(request: Request, marks_for: Callable[[Row], list[Mark]]) -> None:
    """For the student, and for those of their group to whom it also goes."""

    def changes_for(row: Row) -> list[tuple[Row, Mark]]:
        return [(row, mark) for mark in marks_for(row) if not is_already_saved(mark, row)]

    changes = changes_for(request.row)
    for mate in groups.marked_together(request):
        changes += [
            (mate, it) for _, it in changes_for(mate) if groups.applies_to_member(request, mate, it)
        ]
    if changes:
        _check_page(request, [mark for _, mark in changes])
    request.book.add_marks(mark for _, mark in changes)
    for row, mark in changes:
        if reason := _why_without_effect(row, mark):
            name = request.name(row)
            request.notes.append(f"Saved, but it does not change the total of {name}: {reason}.")


def _check_page(request: Request, marks: list[Mark]) -> None:
    row = request.row
    if request.text("work") != row.record.work_digest(request.item):
        raise OutOfDate("A regrade has brought other work. It is shown now: look again.")
    unseen = request.unseen_marks({request.item, *(mark.item for mark in marks)})
    # The page may have caught up since the typing began, while its field hid what had come.
    began = request.number("version" if request.text("version") else "seen")
    replaced = filter(None, (row.latest(mark.slot) for mark in marks))
    unseen += [it for it in replaced if it.number > began and it.marker != request.marker.name]
    if unseen:
        raise OutOfDate(f"{mark_conflict_text(unseen[-1])} Your change was not made.")


def _why_without_effect(row: Row, mark: Mark) -> str:
    if mark.kind == "extension":
        if mark.item == TOTAL and DAYS_LATE in row.marks:
            return "the days late are overridden"
        return why_hidden(row, DAYS_LATE)
    if mark.kind == "rubric" and mark.item in row.marks:
        return f"a score of {number_text(row.marks[mark.item].points)} is typed over the rubric"
    return why_hidden(row, mark.item) if mark.has_points else ""
