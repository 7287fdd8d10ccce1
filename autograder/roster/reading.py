"""A roster: a plain list, or the gradebook that a learning system exports."""

import re
from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from autograder.lms.registry import lms_named
from autograder.lms.system import Columns
from autograder.roster.columns import find_columns
from autograder.roster.students import Student, fold, natural_order
from autograder.sheets.reading import Sheet, heading
from labs.course.fields import last_second_of
from labs.errors import InputError

OWN_DUE = "Own due time"  # the heading of a column of extensions
_SECTIONS = "section sections labsection sectionname sectionnumber sectionid sec"
_GROUPS = "group groupname projectgroup team teamname pair"
_NOT_STUDENTS = re.compile(
    r"points possible|(grand )?totals?:?|average|mean|(#|```).*", re.IGNORECASE
)
# Each field of which a student can have only one, and what to say of two.
_CONFLICTS = {
    "name": "the id {} is given to both {} and {}.",
    "group": "{} is in two groups, {} and {}.",
    "due": "{} has two due times of their own, {} and {}.",
    "submitted": "{} handed in at two times, {} and {}.",
}


class Roster(NamedTuple):
    students: list[Student]
    system: str
    guess: str = ""  # of its encoding


def read_roster(path: Path) -> Roster:
    columns = find_columns(path)
    rows = _as_written(columns)
    if worksheet := lms_named(columns.system).worksheet:
        for row, times in worksheet.read_times(columns.sheet, columns.row, rows).items():
            rows[row] = rows[row]._replace(**times._asdict())
    if (own_due := columns.sheet.column(columns.row, heading(OWN_DUE))) is not None:
        rows = {
            row: each._replace(due=_time(columns.sheet, row, own_due)) for row, each in rows.items()
        }
    if not rows:
        raise InputError(f"{path} has headings, but no students under them.")
    students = _joined(columns.sheet, rows, must_agree=_CONFLICTS)
    return Roster(list(students.values()), columns.system, columns.sheet.guess)


def student_rows(columns: Columns) -> dict[int, Student]:
    """Who each row is about. Someone who is listed twice is the same `Student` on both rows."""
    rows = _as_written(columns)
    students = _joined(columns.sheet, rows, must_agree=("name",))
    return {row: students[each.id] for row, each in rows.items()}


def _joined(
    sheet: Sheet, rows: dict[int, Student], must_agree: Collection[str]
) -> dict[str, Student]:
    """By id. A registrar's list has a row for each of a student's sections."""
    listed: dict[str, dict[int, Student]] = {}
    for row, student in rows.items():
        listed.setdefault(student.id, {})[row] = student
    students = {}
    for its_id, theirs in listed.items():
        agreed = {field: _only_value(sheet, theirs, field) for field in must_agree}
        other_ids = dict.fromkeys(other for each in theirs.values() for other in each.other_ids)
        sections = sorted({each.section for each in theirs.values()} - {""}, key=natural_order)
        students[its_id] = Student(
            its_id,
            other_ids=tuple(other_ids),
            section=" and ".join(sections),
            may_have_work=any(each.may_have_work for each in theirs.values()),
            **agreed,
        )
    return students


def _only_value(sheet: Sheet, theirs: dict[int, Student], field: str) -> Any:
    """What one student's rows say. A blank gives way, and two values are refused."""
    values = {row: getattr(student, field) for row, student in theirs.items()}
    first = next((row for row, value in values.items() if value), min(values))
    for row, value in values.items():
        if value and row != first and _comparable(value) != _comparable(values[first]):
            conflict = _CONFLICTS[field].format(theirs[row].id, values[first], value)
            raise sheet.fault(row, f"{conflict} Correct this row or row {first + 1}.")
    return values[first]


def _comparable(value: str | datetime) -> object:
    """`Lee, Sam` and `SAM LEE` are one name."""
    return sorted(re.split(r"[\s,]+", fold(value))) if isinstance(value, str) else value


def _as_written(columns: Columns) -> dict[int, Student]:
    sheet, lms = columns.sheet, lms_named(columns.system)
    headings = sheet.headings(columns.row)
    section = sheet.column(columns.row, *_SECTIONS.split())
    group_headings = lms.worksheet.group_headings if lms.worksheet else _GROUPS.split()
    group = sheet.column(columns.row, *group_headings)
    sheet.require_values(range(len(sheet.rows)), (section, group))
    students = {}
    for row in range(columns.row + 1, len(sheet.rows)):
        ids = list(filter(None, (lms.plain_id(sheet.cell(row, at)) for at in columns.ids)))
        name = " ".join(filter(None, (sheet.cell(row, column) for column in columns.names)))
        if sheet.headings(row) == headings or _is_no_student(columns, row, ids, name):
            continue
        if not ids:
            raise sheet.fault(row, f"{name} has no id.")
        if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", ids[0]):
            raise sheet.fault(row, f"Excel has rounded an id to {ids[0]}. Format ids as text.")
        ids = [_whole(each) for each in ids]
        others = [*ids[1:], *(each.partition("@")[0] for each in ids if "@" in each[1:])]
        if lms.worksheet and (number := lms.worksheet.read_number(ids[0])):
            ids[0] = number
            others.append(lms.id_format.format(number))
        students[row] = Student(
            ids[0],
            name,
            tuple(others),
            section=_whole(sheet.cell(row, section)),
            group=_whole(sheet.cell(row, group)),
        )
    return students


def _time(sheet: Sheet, row: int, column: int) -> datetime | None:
    text = sheet.cell(row, column)
    try:
        return last_second_of(text) if text else None
    except ValueError:
        example = "Write it as 2030-03-08T23:59:59+00:00."
        raise sheet.fault(row, f"{sheet.cell(row, column)!r} is not a time. {example}") from None


def _whole(text: str) -> str:
    """`101` for the `101.0` of a program that saved it as a number."""
    return re.sub(r"^([0-9]+)\.0$", r"\1", text)


def _is_no_student(columns: Columns, row: int, ids: list[str], name: str) -> bool:
    if fold(name) in lms_named(columns.system).test_students:
        return True
    if not ids:
        first_cell = columns.sheet.cell(row, 0)
        return not name or any(map(_NOT_STUDENTS.fullmatch, (name, first_cell)))
    return len(ids) == 1 and not name and bool(_NOT_STUDENTS.fullmatch(ids[0]))
