"""Putting each total in its student's row. A total that is not known leaves its cell alone."""

import re
from pathlib import Path
from typing import NamedTuple

from autograder.exports.grade_column import grade_column, points_possible
from autograder.grading.results import ClassResults, Row
from autograder.roster.columns import find_columns
from autograder.roster.reading import student_rows
from autograder.roster.students import Directory, Student
from autograder.sheets.reading import Sheet, read_number
from autograder.sheets.writing import number_text
from labs.errors import InputError


class Filled(NamedTuple):
    sheet: Sheet
    column: str
    grades: int
    replaced: int  # cells that held another grade
    scaled_to: float | None
    left_alone: dict[str, list[Student]]  # why -> whose


def fill_sheet(
    results: ClassResults, path: Path, system: str, wanted: str | None, scale: bool, zeros: bool
) -> Filled:
    columns = find_columns(path)
    sheet, column = columns.sheet, grade_column(columns, system, wanted)
    listed = student_rows(columns)
    owners = _owners(results.rows, list(dict.fromkeys(listed.values())))
    if not owners:
        raise InputError(
            f"Nobody in {path} has an id that was graded. Grade again with --roster {path}."
        )
    most, possible = sum(results.points.values()), points_possible(columns, column)
    scaled_to = possible if scale and most and possible and possible != most else None
    factor = scaled_to / most if scaled_to else 1
    point = "," if _has_decimal_commas(sheet) else "."

    count = replaced = 0
    left_alone: dict[str, list[Student]] = {}
    for place, student in listed.items():
        row = owners.get(student)
        status = row.grade.status if row else "not in this run"
        if row and row.grade.total is not None and status != "flagged":
            text = number_text(row.grade.total * factor).replace(".", point)
        elif status == "excused" and system == "canvas":
            text = "EX"
        elif status == "missing" and zeros and not sheet.cell(place, column):
            text = "0"
        else:
            left_alone.setdefault(status, []).append(student)
            continue
        before = sheet.cell(place, column)
        if before == "EX" and text != "EX":
            left_alone.setdefault("already excused in the sheet", []).append(student)
            continue
        count += 1
        replaced += read_number(before) not in (None, read_number(text))
        sheet.rows[place] += [""] * (column + 1 - len(sheet.rows[place]))
        sheet.rows[place][column] = text
    placed = {row.student.id for row in owners.values()}
    for row in results.rows:
        if row.student.id not in placed and row.grade.total is not None:
            left_alone.setdefault("graded, but not in the sheet", []).append(row.student)
    return Filled(sheet, sheet.cell(columns.row, column), count, replaced, scaled_to, left_alone)


def _owners(rows: list[Row], listed: list[Student]) -> dict[Student, Row]:
    """Match on each student's own id first, and only then on their logins and addresses."""
    directory = Directory(listed)
    owners: dict[Student, Row] = {}
    for keys in (slice(1), slice(1, None)):
        placed = {row.student.id for row in owners.values()}
        claims: dict[Student, list[Row]] = {}
        for row in rows:
            found = {each for key in row.student.keys[keys] for each in directory.find(key)}
            if len(found) == 1 and row.student.id not in placed:
                claims.setdefault(found.pop(), []).append(row)
        owners = {student: each[0] for student, each in claims.items() if len(each) == 1} | owners
    return owners


def _has_decimal_commas(sheet: Sheet) -> bool:
    cells = (cell.strip() for row in sheet.rows for cell in row)
    return any(re.fullmatch(r"[0-9]+,[0-9]{1,2}", cell) for cell in cells)
