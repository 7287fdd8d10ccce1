"""What a learning system takes when grades are uploaded. Each system's module has its own rules."""

import re
from collections.abc import Callable, Mapping
from html import escape
from typing import ClassVar, NamedTuple

from autograder.sheets.reading import Sheet, read_number
from labs.errors import InputError

# Not `feedback.html`: Moodle would replace a file of that name that a marker had attached.
PAGE_NAME = "autograder-feedback"
_EXCUSED = ("ex", "excused", "exempt")
_THOUSANDS = re.compile(r"([0-9]{1,3})(?:,([0-9]{3})(\.[0-9]+)?|[. ]([0-9]{3})(,[0-9]+))")


class FilledGrade(NamedTuple):
    """A grade that was filled in."""

    student: str  # as the instructor knows them
    points: float | None  # None is excused
    has_late_penalty: bool
    group: str


class Feedback(NamedTuple):
    """One student's, with their id and name as the sheet has them."""

    id: str
    name: str
    html: Callable[[], str]
    text: Callable[[], str]


class PackedFeedback(NamedTuple):
    files: Mapping[str, str] = {}  # for a zip
    rows: list[list[str]] | None = None  # for a second sheet
    refused: Mapping[int, str] = {}  # why, by row


def as_html(text: str) -> str:
    """For a comment's cell, which the system shows as HTML."""
    return "<pre>" + escape(text, quote=False).replace("\n", "<br>") + "</pre>"


class GradeImport:
    """One column of a sheet that the instructor downloaded, and will upload again."""

    where_to_download: ClassVar[str]
    where_feedback_goes: ClassVar[str]  # for those that take a zip of it
    where_comments_go: ClassVar[str]  # for those that take a second sheet of it
    grade_heading: ClassVar[re.Pattern[str]]
    after_name: ClassVar = re.compile(r" \(\w+\)$| \[| ?\|")  # as in `Lab 6 (501)` or `Lab 6 |77`
    translates_headings: ClassVar[bool] = False  # then --column may name any column
    takes_plain_list: ClassVar[bool] = True  # a sheet that is not recognised as its own
    feedback_needs_grade: ClassVar[bool] = False  # a comment is stored only with a grade
    separators: ClassVar[dict[str, str]] = {",": ".csv"}  # those it reads, with the file's ending
    takes_code_pages: ClassVar[bool] = True  # or else it is given UTF-8
    takes_bonus: ClassVar[bool] = True  # a grade above the column's maximum
    excused: ClassVar[str] = ""  # how a cell says so, if it can

    def __init__(self, sheet: Sheet, top: int, students: list[int], column: int) -> None:
        """`top` is the row of headings, and `students` are the rows that are students'."""
        self.sheet, self.top, self.students, self.column = sheet, top, students, column
        self.title = self.titles[column]
        self.came_with_grades = any(re.search("[0-9]", sheet.cell(row, column)) for row in students)
        self.stated_maximum = self.find_maximum()
        self.maximum = read_number(_THOUSANDS.sub(r"\1\2\3\4\5", self.stated_maximum))

    @property
    def titles(self) -> list[str]:
        return [self.sheet.cell(self.top, at) for at in range(len(self.sheet.rows[self.top]))]

    @property
    def grade_columns(self) -> list[int]:
        return [at for at, title in enumerate(self.titles) if self.grade_heading.fullmatch(title)]

    def find_maximum(self) -> str:
        """What the column is out of, as the sheet writes it. Empty if it does not say."""
        raise NotImplementedError

    def decimal_mark(self) -> str:
        """That of the sheet's own grades. Other cells hold whatever people typed."""
        grades = (self.sheet.cell(row, at) for at in self.grade_columns for row in self.students)
        numbers = (
            re.fullmatch(r"[0-9]+([.,])[0-9]{1,2}", each) for each in (self.stated_maximum, *grades)
        )
        return next((found[1] for found in numbers if found), ".")

    def refusal(self, row: int, points: float | None) -> str:
        """Why this row cannot take this grade, if it cannot."""
        is_excused = self.sheet.cell(row, self.column).casefold() in _EXCUSED
        return "already excused in the sheet" if is_excused and points is not None else ""

    def shows_work(self, row: int) -> bool:
        """Whether the sheet says that this student has a grade, or something to grade."""
        return bool(self.sheet.cell(row, self.column))

    def put(self, row: int, column: int, text: str) -> None:
        cells = self.sheet.rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    def kept_columns(self) -> list[int]:
        """Another assignment's grades would undo any that were given since the download."""
        others = set(self.grade_columns) - {self.column}
        return [at for at, title in enumerate(self.titles) if title and at not in others]

    def kept_rows(self) -> list[int]:
        """Without the titles, totals and empty rows that may have been added in a spreadsheet."""
        return [self.top, *self.students]

    def upload_rows(self) -> list[list[str]]:
        kept = self.kept_columns()
        rows = (self.sheet.rows[row] for row in self.kept_rows())
        return [[row[at] if at < len(row) else "" for at in kept] for row in rows]

    def warnings(self, filled: list[FilledGrade]) -> list[str]:
        """What the system may do with these grades that the instructor would not expect."""
        return []

    def pack_feedback(self, feedback: dict[int, Feedback], has_groups: bool) -> PackedFeedback:
        """For a system that knows whose feedback is by the row. It may write in the sheet."""
        raise InputError("This system takes no upload of feedback. Leave out --feedback.")
