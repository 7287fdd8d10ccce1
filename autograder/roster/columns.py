"""Finding a sheet's row of headings, and the columns that say who each student is."""

import re
from pathlib import Path
from typing import NamedTuple

from autograder.intake.lms import System
from autograder.sheets.reading import Sheet, read_sheets
from labs.errors import InputError

# Best first. Every one that is there finds the student, and the first becomes `student_id`.
_IDS = (
    "studentid id studentnumber studentno sid idnumber userid username login loginid netid user "
    "alpha sisloginid sisuserid canvasid identifier emailaddress email"
)
_NAMES = "name fullname studentname student displayname"
_FIRST_NAMES = "firstname givenname first forename"
_LAST_NAMES = "lastname surname familyname last"
_PARTICIPANT = re.compile(r"([^\x00-@_a-z][^0-9]{2,}?)[ _]?([0-9]+)")
_WORKSHEET_WIDTH = 7
_MOST_TITLE_ROWS = 50


class Columns(NamedTuple):
    sheet: Sheet
    row: int  # of the headings
    system: System  # "moodle" only for a grading worksheet, and "folder" for a plain list
    ids: list[int]
    names: list[int]  # one column, or the first and the last name


def find_columns(path: Path) -> Columns:
    for sheet in read_sheets(path):
        filled = [row for row, cells in enumerate(sheet.rows) if "".join(cells).strip()]
        found = [each for row in filled[:_MOST_TITLE_ROWS] if (each := _columns_at(sheet, row))]
        if found:  # a title such as "ID: CS101" has fewer known headings than the real row
            return max(found, key=lambda columns: len(columns.ids) + len(columns.names))
    raise InputError(
        f"{path} has no column of student ids. Give one of its columns the heading "
        "student_id (or ID, Username, Login or Email), in a row above the students."
    )


def participant_number(text: str) -> str:
    found = _PARTICIPANT.fullmatch(text)
    return found[2] if found else ""


def _columns_at(sheet: Sheet, row: int) -> Columns | None:
    headings = sheet.headings(row)

    def places(wanted: str) -> list[int]:
        return [headings.index(each) for each in wanted.split() if each in headings]

    ids = places(_IDS)
    names = places(_FIRST_NAMES)[:1] + places(_LAST_NAMES)[:1]
    names = names if len(names) == 2 else places(_NAMES)[:1] or names
    if (column := _worksheet_column(sheet, row)) is not None:
        ids = [column, *(each for each in ids if each != column)]
        return Columns(sheet, row, "moodle", ids, names or ([] if ids[1:] else [column + 1]))
    if not ids and "student" in headings and len(places(_NAMES)) > 1:
        ids = places("student")
    if not ids:
        return None
    if {"student", "id"} <= set(headings):
        return Columns(sheet, row, "canvas", list(dict.fromkeys(places("id") + ids)), names)
    if {"username", "lastname", "firstname"} <= set(headings) and _is_blackboard(sheet, row):
        ids = list(dict.fromkeys(places("username") + ids))
        return Columns(sheet, row, "blackboard", ids, names)
    return Columns(sheet, row, "folder", ids, names)


def _is_blackboard(sheet: Sheet, row: int) -> bool:
    headings = sheet.headings(row)
    has_grades = any(re.search(r"\|\s*[0-9]+\s*$", cell) for cell in sheet.rows[row])
    in_its_order = headings[:3] == ["lastname", "firstname", "username"]
    return has_grades or in_its_order or "lastaccess" in headings


def _worksheet_column(sheet: Sheet, row: int) -> int | None:
    """Moodle translates its headings, but the first column is always "<a word> <number>"."""
    headings = sheet.headings(row)
    first = next((at for at, text in enumerate(headings) if text), 0)
    column = headings.index("identifier") if "identifier" in headings else first
    if not headings[column] or participant_number(sheet.cell(row, column)):
        return None
    below = range(row + 1, min(row + 4, len(sheet.rows)))
    cells = [cell for each in below if (cell := sheet.cell(each, column))]
    if not cells or not all(map(participant_number, cells)):
        return None
    is_wide = sum(map(bool, headings)) >= _WORKSHEET_WIDTH
    is_translated = is_wide and headings[column] not in set(_IDS.split()) - {"id"} | {"student"}
    return column if headings[column] == "identifier" or is_translated else None
