"""In a copy of grades.csv, what was edited, as against what has changed since it was copied."""

from typing import NamedTuple, get_args

from autograder.grading.grades_csv import (
    ROW_VERSION,
    WORKED_OUT,
    RowFigures,
    row_figures,
    shows,
    source_rows,
)
from autograder.grading.results import Row
from autograder.policy.grades import Status
from autograder.sheets.reading import heading
from autograder.sheets.writing import number_text
from labs.errors import InputError

STATUS = "status"
NOT_SCORES = (*WORKED_OUT, STATUS, ROW_VERSION)


class Edits(NamedTuple):
    """Each field lists columns of one row."""

    copied: list[str]  # scores that were not edited
    outdated: list[str]  # those of them that have changed since
    emptied: list[str]
    unrecordable: list[str]  # edited, but not a score


def find_edits(row: Row, cells: dict[str, str], shown: list[RowFigures]) -> Edits:
    """`cells` is the student's row in the copy, by column. InputError if there is no telling."""
    now, sources = row_figures(row), source_rows(cells, shown)
    edits, is_retyped = Edits([], [], [], []), False
    for item, text in cells.items():
        if item in NOT_SCORES:
            continue
        fits = [shows(text, each.get(item)) for each in sources]
        mark = row.marks.get(item)  # a late pre-lab shows 0, whatever its mark
        is_current = shows(text, now.get(item)) or bool(mark and shows(text, mark.points))
        if not text:
            if not (any(fits) or is_current):
                edits.emptied.append(item)
        elif not any(fits):
            is_retyped |= is_current and item not in row.marks
        elif all(fits) or is_current:
            edits.copied.append(item)
            if not is_current:
                edits.outdated.append(item)
        else:
            raise InputError(
                f"{row.student.id} had {text} for {item} in an older grades.csv, and now has "
                f"{number_text(now.get(item)) or 'no score'}. So this {text} may be your edit, or "
                "the copy may be old. Empty the cell, and if you mean it, give that mark by itself."
            )
    for name in WORKED_OUT:
        text = cells.get(name, "")
        # An old total beside today's scores was typed in: nobody retypes the grader's scores.
        is_copied = not is_retyped and any(shows(text, each.get(name)) for each in sources)
        if text and not (is_copied or shows(text, now[name])):
            edits.unrecordable.append(name)
    if _is_edited_status(heading(cells.get(STATUS, "")), row):
        edits.unrecordable.append(STATUS)
    return edits


def _is_edited_status(text: str, row: Row) -> bool:
    """Past statuses are not kept, so one that the grader gives by itself is taken as copied."""
    return text not in {"", row.grade.status, *set(get_args(Status)) - {"excused"}}
