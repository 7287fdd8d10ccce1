"""Finding the assignment's column in a downloaded sheet, and filling the totals into it."""

import re
from pathlib import Path
from typing import NamedTuple

from autograder.exports.totals import PlacedTotals, place_totals
from autograder.grading.results import ClassResults, Row
from autograder.lms.grade_import import GradeImport
from autograder.lms.registry import lms_named
from autograder.lms.system import Columns, Lms, WorksheetTimes
from autograder.roster.columns import find_columns
from autograder.roster.reading import student_rows
from autograder.sheets.reading import heading, read_number
from autograder.sheets.writing import number_text
from labs.errors import InputError


class Filled(NamedTuple):
    lms: Lms
    target: GradeImport
    totals: PlacedTotals
    replaced: int  # cells that held another grade
    warnings: list[str]


def fill_sheet(
    results: ClassResults, path: Path, system: str, wanted: str | None, scale: bool, zeros: bool
) -> Filled:
    lms, columns = lms_named(system), find_columns(path)
    listed = student_rows(columns)
    target = _grade_column(columns, list(listed), lms, wanted)
    totals = place_totals(results, listed, target, scale, zeros)
    if not totals.rows:
        raise InputError(
            f"Nobody in {path} has an id that was graded. Grade again with --roster {path}."
        )
    if lms.worksheet and columns.system == lms.name:
        times = lms.worksheet.read_times(target.sheet, target.top, listed)
        stale = (it for it in totals.grades if _has_changed(times[it], totals.rows[it]))
        totals.hold(
            stale, "the sheet has later work or a new extension, so download and grade again"
        )
    point, replaced = target.decimal_mark(), 0
    for place, grade in totals.grades.items():
        old = read_number(columns.sheet.cell(place, target.column))
        replaced += old not in (None, grade.points)
        text = number_text(grade.points).replace(".", point) or target.excused
        target.put(place, target.column, text)
    warnings = totals.warnings + target.warnings(list(totals.grades.values()))
    return Filled(lms, target, totals, replaced, warnings)


def _has_changed(now: WorksheetTimes, row: Row) -> bool:
    """Whether there is later work, or a new due time, since the worksheet that was the roster."""
    graded = row.student
    is_later = graded.submitted and now.submitted and now.submitted > graded.submitted
    return bool(is_later or (graded.submitted and row.grade.penalty and now.due != graded.due))


def _grade_column(
    columns: Columns, students: list[int], lms: Lms, wanted: str | None
) -> GradeImport:
    sheet, rules = columns.sheet, lms.grade_import
    if columns.system != lms.name and not (columns.system == "folder" and rules.takes_plain_list):
        raise InputError(
            f"{sheet.path} is not a sheet from {lms.title}. "
            f"Use the one from {rules.where_to_download}."
        )
    titles = {at: sheet.cell(columns.row, at) for at in range(len(sheet.rows[columns.row]))}
    titles = {at: text for at, text in titles.items() if at not in columns.ids + columns.names}
    usual = {at: text for at, text in titles.items() if rules.grade_heading.fullmatch(text)}
    possible = titles if rules.translates_headings and (wanted or not usual) else usual
    if not possible:
        raise InputError(
            f"{sheet.path} has no assignment's column. Make the assignment in {lms.title}, "
            f"then download the sheet again from {rules.where_to_download}."
        )
    found = _named(possible, wanted, rules.after_name) if wanted else list(usual)
    if len(found) != 1:
        choices = "".join(f"\n  {possible[at]}" for at in found or possible)
        problem = f"{len(found) or 'no'} columns that fit {wanted!r}" if wanted else "these columns"
        raise InputError(f"{sheet.path} has {problem}. Choose one with --column:{choices}")
    return rules(sheet, columns.row, students, found[0])


def _named(titles: dict[int, str], wanted: str, after_name: re.Pattern[str]) -> list[int]:
    """The whole heading, or the assignment's name, or else any part of the heading."""
    whole = [at for at, text in titles.items() if text.casefold() == wanted.strip().casefold()]
    names = {at: heading(after_name.split(text)[0]) for at, text in titles.items()}
    named = [at for at, name in names.items() if name == heading(wanted)]
    part = re.compile(rf"(?<!\w){re.escape(wanted.strip())}(?!\w)", re.IGNORECASE)
    return whole or named or [at for at, text in titles.items() if part.search(text)]
