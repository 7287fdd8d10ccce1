"""Reading a sheet of marks, which may be an edited copy of grades.csv.

Whatever the sheet holds is recorded, is there already, or is named in a note.
"""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from autograder.gradebook.records import TOTAL, Mark
from autograder.grading.grades_csv import WORKED_OUT, RowFigures, unedited
from autograder.grading.marking import Marker, replaced_by, row_of
from autograder.grading.results import ClassResults, Row
from autograder.roster.columns import Columns, find_columns
from autograder.roster.reading import student_rows
from autograder.sheets.reading import heading, read_number, read_sheets
from autograder.sheets.writing import number_text
from labs.errors import InputError

# What a heading may have after an item's name, and what the column then holds.
_ROLES = {
    **dict.fromkeys(("", "score", "mark", "marks", "points", "grade"), "score"),
    **dict.fromkeys(("comment", "comments", "feedback", "note", "notes"), "comment"),
    **dict.fromkeys(("deduction", "deductions"), "deduction"),
    **dict.fromkeys(("reason", "deductionreason"), "reason"),
}
# A heading such as "Pre-lab (10)", "step4 / 30" or "style [max 5 pts]".
_OUT_OF = re.compile(
    r"(.{1,80}?) ?(?:[(\[/]|out of)[ /]?(?:out of |max:? )?"
    r"([0-9.,]+) ?(?:pts?|points|marks)?[)\]]?",
    re.IGNORECASE,
)
_ABOUT_THE_STUDENT = ("status", "section", "maxtotal")
_WHOLE = ""  # in place of an item, for a column about the whole row
Cells = dict[tuple[str, str], str]  # by role and item


class SheetMarks(NamedTuple):
    marks: list[Mark]  # only those that differ from the gradebook
    notes: list[str]


def read_marks(
    path: Path,
    results: ClassResults,
    marker: Marker,
    shown: dict[str, list[RowFigures]],
    comment: str,
) -> SheetMarks:
    """`comment` goes with each new mark that has none in the sheet."""
    columns = find_columns(path)
    sheet, headings = columns.sheet, columns.sheet.headings(columns.row)
    is_copy = "maxtotal" in headings
    places, unread = _find_roles(columns, marker, is_copy)
    if all(role in ("reason", "worked out") for role, _ in places):
        raise InputError(
            f"{path} needs a column headed {', '.join(marker.most)}, comment or deduction."
        )

    asked: dict[tuple[str, ...], tuple[Mark, Row]] = {}
    outdated, edited = [], []
    for place, student in student_rows(columns).items():
        if "".join(sheet.rows[place][len(headings) :]).strip():
            raise sheet.fault(place, "it has more cells than there are headings.")
        cells = {
            key: (sheet.prose if key[0] in ("comment", "reason") else sheet.cell)(place, at)
            for key, at in places.items()
        }
        if not any(text for (role, _), text in cells.items() if role != "worked out"):
            continue
        try:
            row = row_of(results, student.keys[0])
            if is_copy:
                cells, old, ignored = _edits(row, cells, shown.get(row.student.keys[0], []))
                outdated += [f"{row.student.id} {item}" for item in old]
                edited += [f"{row.student.id} {item}" for item in ignored]
            for mark in _row_marks(row, cells, marker, comment):
                first, _ = asked.setdefault((mark.student_id, *mark.slot), (mark, row))
                if (first.points, first.comment) != (mark.points, mark.comment):
                    raise InputError(f"{student.id} already has another mark for {mark.item}.")
        except InputError as error:
            raise sheet.fault(place, f"{error} Nothing was recorded.") from None

    notes = {
        "Not read, as no item or comment has that heading": unread,
        "Changed since the sheet was copied, and left as they are now": outdated,
        "Edited, but not recorded, as grades.csv works these out from the scores": edited,
    }
    said = [f"{note}: {', '.join(found)}." for note, found in notes.items() if found]
    if sheet.guess:
        said.append(sheet.guess)
    if not sheet.delimiter and sum(any(map(any, tab.rows)) for tab in read_sheets(path)) > 1:
        said.append(
            "Only the first tab with students' ids was read. Save each other one by itself."
        )
    return SheetMarks([mark for mark, row in asked.values() if _is_news(mark, row)], said)


def _find_roles(
    columns: Columns, marker: Marker, is_copy: bool
) -> tuple[dict[tuple[str, str], int], list[str]]:
    """Where each role and item is, and the headings of the other columns that hold something."""
    sheet = columns.sheet
    known = {
        heading(item) + ending: (role, item)
        for ending, role in reversed(_ROLES.items())  # so that a bare name wins
        for item in (_WHOLE, *marker.uncounted, *marker.most)
        if (item or role != "score") and (not item or role != "reason")
    }
    if is_copy:
        known |= {heading(name): ("worked out", name) for name in WORKED_OUT}
    places: dict[tuple[str, str], int] = {}
    unread = []
    for at in range(len(sheet.rows[columns.row])):
        title = unicodedata.normalize("NFKC", sheet.cell(columns.row, at))
        stated = None if heading(title) in known else _OUT_OF.fullmatch(title)
        key = known.get(heading(stated[1] if stated else title))
        if key and key[0] == "score":
            if key in places:
                raise sheet.fault(columns.row, f"two columns hold marks for {key[1]}. Keep one.")
            most = marker.most.get(key[1])
            if stated and most is not None and read_number(stated[2]) != most:
                raise sheet.fault(
                    columns.row,
                    f"the heading is {title!r}, but {key[1]} is out of {number_text(most)}.",
                )
        if key and key not in places:
            places[key] = at
        elif at not in columns.ids + columns.names and heading(title) not in _ABOUT_THE_STUDENT:
            below = range(columns.row + 1, len(sheet.rows))
            if any(sheet.cell(row, at) for row in below):
                unread.append(title or f"column {at + 1}")
    return places, unread


def _edits(row: Row, cells: Cells, shown: list[RowFigures]) -> tuple[Cells, list[str], list[str]]:
    """For a copy of grades.csv: the cells less the scores that were only copied, those of them
    that are out of date, and the worked-out figures that were edited."""
    figures = {
        item: text for (role, item), text in cells.items() if role in ("score", "worked out")
    }
    copied = unedited(figures, shown)
    outdated = [
        item
        for item, text in figures.items()
        if text and item in copied and item not in WORKED_OUT
        if read_number(text) not in (_points_now(row, item), row.grade.scores.get(item))
    ]
    edited = [
        item
        for item in WORKED_OUT
        if figures.get(item) and (past := [each[item] for each in shown if item in each])
        if read_number(figures[item]) not in past
    ]
    kept = {key: text for key, text in cells.items() if key[0] != "score" or key[1] not in copied}
    return kept, outdated, edited


def _row_marks(row: Row, cells: Cells, marker: Marker, fallback: str) -> Iterator[Mark]:
    scores, comments, deductions = (
        {
            item and marker.item(item): text
            for (its, item), text in cells.items()
            if text and its == role
        }
        for role in ("score", "comment", "deduction")
    )
    reason = cells.get(("reason", _WHOLE), "")
    general = comments.pop(_WHOLE, "")
    deducted = [
        mark
        for item, text in deductions.items()
        for mark in marker.deductions(row, item or TOTAL, text, reason or general or fallback)
        if reason or general or not mark.is_clearing
    ]
    yield from deducted
    if not deducted:
        general = " ".join(filter(None, (general, reason)))
    elif not reason:
        general = ""

    changed = [item for item, text in scores.items() if _is_new_score(row, item, text)]
    # The row's comment goes with its one mark, or else is about the work as a whole.
    about = next((each[0] for each in (list(scores), changed) if len(each) == 1), TOTAL)
    is_shown = any(mark.comment == general for mark in row.in_force)
    if general and (not is_shown or about in changed):
        about = TOTAL if about in comments else about
        comments[about] = " ".join(filter(None, (comments.get(about), general)))
    for item, text in scores.items():
        if item in changed:
            yield marker.score(row, item, text, comments.pop(item, fallback or None))
        elif item in row.marks and item not in comments:
            yield row.marks[item]  # no news, but another row may contradict it
    for item, text in comments.items():
        if not any(mark.item == item and mark.comment == text for mark in row.in_force):
            yield marker.comment(row, item, text)


def _points_now(row: Row, item: str) -> float | None:
    return row.marks[item].points if item in row.marks else row.grade.scores.get(item)


def _is_new_score(row: Row, item: str, text: str) -> bool:
    """A score that is in doubt is settled by a mark, even one that agrees with it. But a mark that
    is there already says nothing new: the sheet may just have been loaded twice."""
    now = _points_now(row, item)
    in_doubt = any(doubt.item == item for doubt in row.grade.doubts)
    return now is None or read_number(text) != now or (in_doubt and item not in row.marks)


def _is_news(mark: Mark, row: Row) -> bool:
    old = replaced_by(mark, row)
    return old is None or (old.points, old.comment) != (mark.points, mark.comment)
