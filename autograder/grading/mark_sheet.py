"""Reading a sheet of marks, which may be an edited copy of grades.csv.

Whatever the sheet holds is recorded, is there already, or is named in a note.
"""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from autograder.gradebook.records import DAYS_LATE, TOTAL, Mark
from autograder.grading.copy_edits import NOT_SCORES, STATUS, find_edits
from autograder.grading.grades_csv import ROW_VERSION, RowFigures, shows_other_work
from autograder.grading.marking import Marker, replaced_by, row_of
from autograder.grading.results import ClassResults, Row
from autograder.lms.system import Columns
from autograder.roster.columns import find_columns
from autograder.roster.reading import student_rows
from autograder.sheets.reading import Sheet, heading, read_number, read_sheets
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
# Such as 2030-07-10, 7/10/2030, 10-Jul or 07. Okt, however the spreadsheet shows it.
_DATE = re.compile(
    r"[0-9]+([-./])[0-9]+\1[0-9]+( [0-9:]+)?|[0-9]{1,2}(-|\. ?)[^\W\d]{3,4}\.?|[^\W\d]{3}-[0-9]+"
)
_FORMULA_ERROR = re.compile(r"#(N/A|[A-Z]+(/0)?[!?])")
# Any one of these sets of headings. Its columns may have been moved, and some deleted.
_SIGNS_OF_A_COPY = ({"maxtotal"}, {heading(ROW_VERSION)}, {"studentid", STATUS})
_ABOUT_THE_STUDENT = ("status", "section", "maxtotal", "latedaysused")
_WHOLE = ""  # in place of an item, for a column about the whole row
Cells = dict[tuple[str, str], str]  # by role and item

_UNREAD = "Not read, as no item or comment has that heading"
_NOBODYS = "Not read, as no student is named there"
_OUTDATED = "Not recorded, as an older grades.csv had these scores. Left as they are now"
_EMPTIED = "Emptied, but a blank cell takes no score away (--clear does)"
_UNRECORDABLE = "Edited, but not recorded, as grades.csv works these out from the scores"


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
    is_copy = any(signs <= set(headings) for signs in _SIGNS_OF_A_COPY)
    places, unread = _find_roles(columns, marker, is_copy)
    asking = [at for (role, _), at in places.items() if role != "worked out"]
    if all(role in ("reason", "worked out") for role, _ in places):
        raise InputError(
            f"{path} needs a column headed {', '.join(marker.most)}, comment or deduction."
        )

    students = student_rows(columns)
    sheet.require_values(students, asking)
    asked: dict[tuple[str, ...], tuple[Mark, Row]] = {}
    scores: dict[tuple[str, str], str] = {}
    notes = {_UNREAD: unread, _NOBODYS: [], _OUTDATED: [], _EMPTIED: [], _UNRECORDABLE: []}
    for place in range(columns.row + 1, len(sheet.rows)):
        is_filled = any(sheet.cell(place, at) for at in asking)
        if place not in students:
            if is_filled and sheet.headings(place) != headings:
                notes[_NOBODYS].append(f"row {place + 1}")
            continue
        if "".join(sheet.rows[place][len(headings) :]).strip():
            raise sheet.fault(place, "it has more cells than there are headings.")
        key = students[place].keys[0]
        if not (is_filled or (is_copy and results.directory.only(key))):
            continue
        try:
            row, cells = row_of(results, key), _cells(columns, place, places, marker)
            if is_copy:
                cells = _only_edits(row, cells, shown.get(row.student.keys[0], []), notes)
            for (role, item), text in cells.items():
                if role == "score" and text:
                    other = scores.setdefault((row.student.id, item), text)
                    if read_number(other) != read_number(text):
                        raise InputError(f"{key} already has another mark for {item}.")
            is_for_old_work = shows_other_work(cells.get(("worked out", ROW_VERSION), ""), row)
            for mark in _row_marks(row, cells, marker, comment):
                mark = mark._replace(work="", answers="") if is_for_old_work else mark
                first, _ = asked.setdefault((mark.student_id, *mark.slot), (mark, row))
                if (first.points, first.comment) != (mark.points, mark.comment):
                    raise InputError(f"{key} already has another mark for {mark.item}.")
        except InputError as error:
            raise sheet.fault(place, f"{error} Nothing was recorded.") from None

    marks = [mark for mark, row in asked.values() if _changes_anything(mark, row)]
    said = [f"{note}: {', '.join(found)}." for note, found in notes.items() if found]
    return SheetMarks(marks, [*said, *_about_the_file(sheet, marks)])


def _about_the_file(sheet: Sheet, marks: list[Mark]) -> Iterator[str]:
    if sheet.guess:
        yield sheet.guess
        # A deduction is known by its reason, so the corrected one would come off as well.
        if any(mark.kind == "deduction" and not mark.comment.isascii() for mark in marks):
            yield "Before you load it again, undo any deduction whose reason is garbled."
    if not sheet.delimiter and sum(any(map(any, tab.rows)) for tab in read_sheets(sheet.path)) > 1:
        yield "Only the first tab with students' ids was read. Save each other one by itself."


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
        known |= {heading(name): ("worked out", name) for name in NOT_SCORES}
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


def _cells(columns: Columns, row: int, places: dict[tuple[str, str], int], marker: Marker) -> Cells:
    sheet, cells = columns.sheet, {}
    for (role, item), at in places.items():
        text, title = sheet.cell(row, at), sheet.cell(columns.row, at)
        if role != "worked out" and _FORMULA_ERROR.fullmatch(text):
            raise InputError(f"The formula under {title} gives {text}.")
        if role in ("comment", "reason"):
            text = sheet.prose(row, at)
        elif role == "score" and item in marker.most:
            text = _as_points(text, title, item, marker.most[item])
        elif role == "deduction" and text and "%" in title + text:
            raise InputError("A deduction is in points, and cannot be a percentage.")
        cells[role, item] = text
    return cells


def _as_points(text: str, title: str, item: str, most: float) -> str:
    """For an item out of 5, `80%` and `4/5` are `4`. What is no mark is left as it is."""
    text = text.replace("\uff05", "%")  # the wide one, from a Japanese or Chinese keyboard
    if _DATE.fullmatch(text):
        raise InputError(
            f"{text!r} under {title} is a date, which is what a spreadsheet makes of a mark "
            "such as 7/10. Format the column as numbers, and type only the points."
        )
    earned, _, out_of = text.partition("/")
    if out_of:
        return earned.strip() if read_number(out_of.strip()) == most else text
    percent = read_number(text.removesuffix("%").strip())
    if "%" not in title + text or percent is None or item == DAYS_LATE:
        return text
    if "%" not in text and 0 < percent <= 1:
        raise InputError(f"{text} under {title} may be {text}% or {percent:.0%}. Write which.")
    return number_text(percent * most / 100)


def _only_edits(
    row: Row, cells: Cells, shown: list[RowFigures], notes: dict[str, list[str]]
) -> Cells:
    """For a copy of grades.csv: the cells less the scores that were only copied."""
    own = {item: text for (role, item), text in cells.items() if role in ("score", "worked out")}
    edits = find_edits(row, own, shown)
    for note, items in (
        (_OUTDATED, edits.outdated),
        (_EMPTIED, edits.emptied),
        (_UNRECORDABLE, edits.unrecordable),
    ):
        notes[note] += [f"{row.student.id} {item}" for item in items]
    return cells | {("score", item): "" for item in edits.copied}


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


def _changes_anything(mark: Mark, row: Row) -> bool:
    old = replaced_by(mark, row)
    return old is None or (old.points, old.comment) != (mark.points, mark.comment)
