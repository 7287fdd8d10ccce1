"""A mark in words: what it is, and what giving it has changed."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, tzinfo

from autograder.gradebook.records import TOTAL, CodeLine, Mark
from autograder.grading.marking import replaced_by
from autograder.grading.results import ClassResults, Row
from autograder.grading.rubric import GIVEN
from autograder.sheets.writing import number_text
from labs.course.course import PRELAB


def mark_text(mark: Mark) -> str:
    """Such as `step4 8`, `step4 minus 2` or `step4 comment`."""
    if mark.kind == "score":
        return f"{mark.item} {number_text(mark.points) or 'cleared'}"
    if mark.kind == "line":
        line = CodeLine.of(mark)
        return f"{line.file} line {line.number} comment{' cleared' * mark.is_clearing}"
    if mark.kind == "rubric":
        return f"{mark.item} rubric entry {'given' if mark.points == GIVEN else 'taken back'}"
    if mark.kind == "extension":
        return f"{'pre-lab ' * (mark.item == PRELAB)}extension{' taken back' * mark.is_clearing}"
    if mark.kind == "excusal":
        return "no longer excused" if mark.is_clearing else "excused"
    if mark.kind == "match":
        return "match undone" if mark.is_clearing else "work matched"
    if mark.is_clearing:
        return f"{mark.item} {mark.kind} cleared"
    if mark.kind == "deduction":
        return f"{mark.item} minus {number_text(mark.points)}"
    return f"{mark.item} {mark.kind}"


def mark_detail(mark: Mark, zone: tzinfo | None = None) -> str:
    """What goes with `mark_text`: the comment, or an extension's time."""
    if mark.kind == "extension" and mark.comment:
        due = datetime.fromisoformat(mark.comment)
        return f"until {due.astimezone(zone or due.tzinfo):%d %b %Y, %H:%M %Z}"
    return "" if mark.kind == "excusal" else mark.comment


def history_line(mark: Mark) -> str:
    by = f" by {mark.marker}" if mark.marker else ""
    comment = " ".join(mark_detail(mark).split())
    return f"{mark.time}  {mark.student_id}  {mark_text(mark)}{by}  {comment}".rstrip()


def outcome_text(mark: Mark, before: Row, after: Row) -> str:
    """What the mark did, with whatever its giver may not have expected."""
    grade, old = after.grade, replaced_by(mark, before)
    total = f"{number_text(grade.total)} / {number_text(grade.max_total)}"
    total = f"blank ({grade.status})" if grade.total is None else total
    said = [f"{after.student.id}: {mark_text(mark)}. Total: {total}."]
    is_changed = (old.points if old else None) != mark.points
    if old and is_changed:
        by = f" by {old.marker}" if old.marker else ""
        said.append(f"It replaces {number_text(old.points)}, given{by} on {old.time[:10]}.")
    if old and old.comment and (mark.is_clearing or old.comment != mark.comment):
        said.append(f'The earlier comment is no longer shown: "{old.comment}"')
    elif old and old.comment and is_changed:
        said.append(f'The comment stays: "{old.comment}"')
    if mark.kind == "deduction" and len(after.deductions) > 1:
        listed = "; ".join(f"{mark_text(each)} ({each.comment})" for each in after.deductions)
        said.append(f"Deductions now: {listed}.")
    if is_changed and TOTAL in after.marks and mark.slot != after.marks[TOTAL].slot:
        said.append("A total given by hand overrides this, and hides it until you --clear that.")
    if mark.kind == "score" and not old and before.is_scored_by_hand(mark.item):
        said.append("It overrides the score from the rubric.")
    if is_changed and mark.item == PRELAB and grade.prelab_is_late:
        said.append("The pre-lab was late, so it earns 0 without an extension.")
    return " ".join(said)


def effects_on_class(before: ClassResults, after: ClassResults) -> Iterator[str]:
    if after.points.keys() - before.points.keys():
        yield "The pre-lab now counts for the whole class. Those who handed none in get 0 for it."
    if before.points.keys() - after.points.keys():
        yield "No pre-lab is marked now, so it no longer counts for anyone."
    grades = [row.grade for row in after.rows if row.grade.total is None]
    for item, count in Counter(item for grade in grades for item in grade.to_mark).items():
        what = "Pre-labs" if item == PRELAB else item
        yield f"{what} still to mark: {count}. Those totals are blank until you do."
