"""Finding a sheet's row of headings, and the columns that say who each student is."""

from pathlib import Path
from typing import NamedTuple

from autograder.lms import blackboard, brightspace, canvas, moodle
from autograder.lms.labels import System
from autograder.sheets.reading import Sheet, read_sheets
from labs.errors import InputError

# Best first. Every one that is there finds the student, and the first becomes `student_id`.
_IDS = (
    "orgdefinedid studentid id studentnumber studentno sid idnumber userid username login "
    "loginid netid user alpha sisloginid sisuserid canvasid identifier emailaddress email"
)
_NAMES = "name fullname studentname student displayname"
_FIRST_NAMES = "firstname givenname first forename"
_LAST_NAMES = "lastname surname familyname last"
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
            best = max(found, key=lambda columns: len(columns.ids) + len(columns.names))
            sheet.unmerge_below(best.row)
            sheet.require_values(range(best.row + 1, len(sheet.rows)), best.ids[:1])
            return best
    raise InputError(
        f"{path} has no column of student ids. Give one of its columns the heading "
        "student_id (or ID, Username, Login or Email), in a row above the students."
    )


def _columns_at(sheet: Sheet, row: int) -> Columns | None:
    headings = sheet.headings(row)

    def places(wanted: str) -> list[int]:
        return [headings.index(each) for each in wanted.split() if each in headings]

    ids = places(_IDS)
    names = places(_FIRST_NAMES)[:1] + places(_LAST_NAMES)[:1]
    names = names if len(names) == 2 else places(_NAMES)[:1] or names
    if (column := moodle.participant_column(sheet, row)) is not None:
        ids = [column, *(each for each in ids if each != column)]
        # Where the headings are translated, the name is known only by its place.
        has_name = headings[column] != "identifier" and column + 1 not in ids
        has_name &= headings[column + 1 : column + 2] != ["status"]
        return Columns(sheet, row, "moodle", ids, names or [column + 1] * has_name)
    if not ids and "student" in headings and len(places(_NAMES)) > 1:
        ids = places("student")
    if not ids:
        return None
    if brightspace.is_its_sheet(headings):
        return Columns(sheet, row, "brightspace", ids, names)
    if canvas.is_its_sheet(sheet, row):
        return Columns(sheet, row, "canvas", list(dict.fromkeys(places("id") + ids)), names)
    if blackboard.is_its_sheet(sheet, row):
        ids = list(dict.fromkeys(places("username") + ids))
        return Columns(sheet, row, "blackboard", ids, names)
    return Columns(sheet, row, "folder", ids, names)
