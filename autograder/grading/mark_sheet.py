"""Reading a sheet of marks, which may be an edited copy of grades.csv."""

from pathlib import Path
from typing import NamedTuple

from autograder.gradebook.records import DAYS_LATE, TOTAL, Mark
from autograder.grading.copies import Figures, unedited
from autograder.grading.marking import Marker
from autograder.grading.results import Row
from autograder.roster.columns import find_columns
from autograder.roster.reading import student_rows
from autograder.sheets.reading import heading, read_number
from labs.errors import InputError
from labs.steps import step_names

_COMMENTS = ("comment", "comments", "feedback", "reason", "note", "notes")


class SheetMarks(NamedTuple):
    marks: list[Mark]  # only those that differ from the gradebook
    outdated: list[str]  # unedited cells of a copy that the gradebook has since left behind


def read_marks(path: Path, marker: Marker, shown: dict[str, list[Figures]]) -> SheetMarks:
    columns = find_columns(path)
    sheet, headings = columns.sheet, columns.sheet.headings(columns.row)
    markable = {heading(item): item for item in (*marker.items, *step_names())}
    items = {markable[text]: at for at, text in enumerate(headings) if text in markable}
    is_copy = "maxtotal" in headings
    results = {TOTAL, DAYS_LATE} if is_copy else set()  # in grades.csv these are not marks
    if not items.keys() - results:
        raise InputError(f"{path} needs a column of marks, headed {', '.join(marker.items)}.")
    comments = next((at for at, text in enumerate(headings) if text in _COMMENTS), None)

    marks: dict[tuple[str, str], Mark] = {}
    outdated = []
    for place, student in student_rows(columns).items():
        if "".join(sheet.rows[place][len(headings) :]).strip():
            raise sheet.fault(place, "it has more cells than there are headings.")
        cells = {item: sheet.cell(place, at) for item, at in items.items()}
        filled = {item: text for item, text in cells.items() if text and item not in results}
        if not filled:
            continue
        comment = sheet.cell(place, comments)
        try:
            row = marker.row_of(student.keys[0])
            copied = unedited(cells, shown.get(row.student.keys[0], [])) if is_copy else set()
            for item, text in filled.items():
                if item in copied and read_number(text) != _points_now(row, item):
                    if read_number(text) != row.grade.scores.get(item):
                        outdated.append(f"{row.student.id} {item}")
                elif _is_news(row, item, text, comment):
                    mark = marker.mark(student.keys[0], item, text, comment)
                    if marks.setdefault((mark.student_id, item), mark).points != mark.points:
                        raise InputError(f"{student.id} already has another mark for {item}.")
        except InputError as error:
            raise sheet.fault(place, f"{error} Nothing was recorded.") from None
    return SheetMarks(list(marks.values()), outdated)


def _points_now(row: Row, item: str) -> float | None:
    return row.marks[item].points if item in row.marks else row.grade.scores.get(item)


def _is_news(row: Row, item: str, text: str, comment: str) -> bool:
    now = _points_now(row, item)
    is_reworded = item in row.marks and comment not in ("", row.marks[item].comment)
    return now is None or read_number(text) != now or is_reworded
