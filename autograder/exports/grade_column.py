"""Which column of a downloaded sheet takes the grades, and what it is out of."""

import re

from autograder.roster.columns import Columns
from autograder.sheets.reading import heading, read_number
from labs.errors import InputError

_GRADE_HEADINGS = {
    "canvas": re.compile(r".* \([0-9]+\)"),
    "blackboard": re.compile(r".*\|\s*[0-9]+"),
    "moodle": re.compile(r"Grade|(?!.* total \().* \(Real\)", re.IGNORECASE),
}
_CALCULATED = re.compile(r"(Weighted )?Total \[Total Pts: up to")
_BLACKBOARD_POINTS = re.compile(r"\[[^\]]*?: *([0-9.,]+) [^\]]*\] *\|")
_WHERE_TO_DOWNLOAD = {
    "canvas": "Grades > Export",
    "moodle": "the assignment's Download grading worksheet",
    "blackboard": "Grade Center > Work Offline > Download",
}


def grade_column(columns: Columns, system: str, wanted: str | None) -> int:
    sheet = columns.sheet
    if columns.system != system and (system == "canvas" or columns.system != "folder"):
        raise InputError(
            f"{sheet.path} is not a sheet from {system.title()}. "
            f"Use the one from {_WHERE_TO_DOWNLOAD[system]}."
        )
    titles = {at: sheet.cell(columns.row, at) for at in range(len(sheet.rows[columns.row]))}
    titles = {at: text for at, text in titles.items() if at not in columns.ids + columns.names}
    usual = {
        at: text
        for at, text in titles.items()
        if _GRADE_HEADINGS[system].fullmatch(text) and not _CALCULATED.match(text)
    }
    # Moodle translates its headings; the others need the number in theirs.
    possible = titles if system == "moodle" and (wanted or not usual) else usual
    if not possible:
        raise InputError(
            f"{sheet.path} has no assignment's column. Make the assignment in {system.title()}, "
            f"then download the sheet again from {_WHERE_TO_DOWNLOAD[system]}."
        )
    found = _named(possible, wanted) if wanted else list(usual)
    if len(found) != 1:
        choices = "".join(f"\n  {possible[at]}" for at in found or possible)
        problem = f"{len(found) or 'no'} columns that fit {wanted!r}" if wanted else "these columns"
        raise InputError(f"{sheet.path} has {problem}. Choose one with --column:{choices}")
    return found[0]


def points_possible(columns: Columns, column: int) -> float | None:
    sheet, headings = columns.sheet, columns.sheet.headings(columns.row)
    below = range(columns.row + 1, len(sheet.rows))
    if found := _BLACKBOARD_POINTS.search(sheet.cell(columns.row, column)):
        return read_number(found[1])
    if columns.system == "moodle":  # the maximum is in the next column, whatever the language
        place = headings.index("maximumgrade") if "maximumgrade" in headings else column + 1
        return next(filter(None, (read_number(sheet.cell(row, place)) for row in below)), None)
    row = next((row for row in below if "pointspossible" in sheet.headings(row)), None)
    return None if row is None else read_number(sheet.cell(row, column))


def _named(titles: dict[int, str], wanted: str) -> list[int]:
    """The whole heading, or the assignment's name, or else any part of the heading."""
    whole = [at for at, text in titles.items() if text.casefold() == wanted.strip().casefold()]
    names = {at: heading(re.split(r" \(\w+\)$| \[| ?\|", text)[0]) for at, text in titles.items()}
    named = [at for at, name in names.items() if name == heading(wanted)]
    part = re.compile(rf"(?<!\w){re.escape(wanted.strip())}(?!\w)", re.IGNORECASE)
    return whole or named or [at for at, text in titles.items() if part.search(text)]
