"""Finding a sheet's row of headings, and the columns that say who each student is."""

from pathlib import Path

from autograder.lms.registry import all_lms
from autograder.lms.system import Columns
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
    if not ids and "student" in headings and len(places(_NAMES)) > 1:
        ids = places("student")
    plain = Columns(sheet, row, ids, names)
    for lms in sorted(all_lms(), key=lambda lms: lms.sheet_order):
        if (found := lms.recognise_sheet(plain)) and found.ids:
            return found._replace(system=lms.name)
    return plain if ids else None
