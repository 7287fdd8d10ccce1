"""Moodle: the names in its download, its grading worksheet, and what it takes in an upload.

A folder is `Full Name_NUMBER_assignsubmission_file`, or else each file's name starts so. NUMBER is
the participant's in this one assignment. For a team, the name and the number are the group's.
"""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cached_property

from autograder.lms.grade_import import PAGE_NAME, Feedback, GradeImport, PackedFeedback, as_html
from autograder.lms.labels import Label, Sender, written_time
from autograder.lms.system import Columns, Lms, Worksheet, WorksheetTimes
from autograder.sheets.reading import Sheet
from autograder.sheets.writing import number_text
from labs.errors import InputError

_BLIND_NAME = "Participant"
# A worksheet has this column only for a team assignment.
_GROUP_HEADINGS = ("group", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupa", "グループ")

_NAME = re.compile(r"((.*?)(?:_([0-9]+))?_assignsubmission_[a-z]+)(?:_(.*))?", re.DOTALL)
_PARTICIPANT = re.compile(r"([^\x00-@_a-z][^0-9]{2,40}?)[ _]?([0-9]+)")
_EXTENSION = re.compile(r"extension granted until:?(.*)", re.IGNORECASE)
_CLOCK = re.compile(r"[0-9]:[0-9]{2}")
_CHANGED_AT = re.compile(rf"-|.*{_CLOCK.pattern}.*")
# Around our own comment, so that a later export can tell that nobody has added to it.
_FIRST_WORDS, _LAST_WORDS = "Autograder feedback", "End of feedback."
_WORKSHEET_WIDTH = 7
_NO = ("no", "nein", "non", "não", "nee", "nie", "ne", "nej", "nei", "ei", "нет", "いいえ", "否")


def read_label(name: str, is_folder: bool) -> Label | None:
    """The default group, of those who are in no other, has a name and no number."""
    found = _NAME.fullmatch(name)
    if not found or not (found[2] or found[3]):
        return None
    return Label(Sender("moodle", found[3] or found[2], found[2]), found[4] or "", prefix=found[1])


def participant_number(text: str) -> str:
    found = _PARTICIPANT.fullmatch(text)
    return found[2] if found else ""


def _feedback_folder(name: str, number: str) -> str:
    """In a zip of feedback files, the number that follows the first `_` says whose it is."""
    words = " ".join(re.findall(r"[^\W_]+", name))[:50].strip()
    return f"{words or _BLIND_NAME}_{number}_assignsubmission_file"


def participant_column(sheet: Sheet, row: int) -> int | None:
    """Headings are translated, but a worksheet's first column is always "<a word> <number>"."""
    headings = sheet.headings(row)
    first = next((at for at, text in enumerate(headings) if text), 0)
    column = headings.index("identifier") if "identifier" in headings else first
    if not headings[column] or participant_number(sheet.cell(row, column)):
        return None
    below = [at for at in range(row + 1, min(row + 4, len(sheet.rows))) if sheet.cell(at, column)]
    if not below or not all(participant_number(sheet.cell(at, column)) for at in below):
        return None
    if headings[column] == "identifier":
        return column
    # A plain list's ids may be ABC123, but it has no "last modified" in every row.
    is_wide = sum(map(bool, headings)) >= _WORKSHEET_WIDTH
    is_dated = all(
        any(_CHANGED_AT.fullmatch(sheet.cell(at, each)) for each in range(len(headings)))
        for at in below
    )
    return column if is_wide and is_dated else None


def recognise_sheet(columns: Columns) -> Columns | None:
    """Only a grading worksheet. The gradebook's export is read as a plain list."""
    if (column := participant_column(columns.sheet, columns.row)) is None:
        return None
    # Where the headings are translated, the name is known only by its place.
    has_name = columns.headings[column] != "identifier" and column + 1 not in columns.ids
    has_name &= columns.headings[column + 1 : column + 2] != ["status"]
    return columns.with_main_id(column)._replace(names=columns.names or [column + 1] * has_name)


def worksheet_times(sheet: Sheet, top: int, rows: Iterable[int]) -> dict[int, WorksheetTimes]:
    """An extension shows inside Status. Once anyone has an override, all have a Due date."""
    changed = sheet.column(top, "lastmodifiedsubmission")
    status, due_date = sheet.column(top, "status"), sheet.column(top, "duedate")

    def due_time(row: int, text: str) -> datetime | None:
        time = written_time(text)
        if time is None and text.strip(" -") and written_time(sheet.cell(row, changed)):
            raise sheet.fault(row, f"{text.strip()!r} is not a time. Download the worksheet again.")
        return time

    dues = {row: due_time(row, sheet.cell(row, due_date)) for row in rows}
    usual = min(filter(None, dues.values()), default=None)
    times = {}
    for row, due in dues.items():
        state = sheet.cell(row, status)
        extension = _EXTENSION.search(state)
        own = [due if due != usual else None, due_time(row, extension[1]) if extension else None]
        has_work = not state.lower().startswith(("no submission", "reopened"))
        submitted = written_time(sheet.cell(row, changed)) if has_work else None
        times[row] = WorksheetTimes(
            submitted, max(filter(None, own), default=None), shows_work(sheet, top, row)
        )
    return times


def shows_work(sheet: Sheet, top: int, row: int) -> bool:
    """Whether a worksheet's student has handed anything in, or may have.

    Once an attempt is reopened, its grade and its files are in no download. In a translated sheet,
    all that can be told is that something has a time.
    """
    status = sheet.cell(row, sheet.column(top, "status")).casefold()
    if _is_english(sheet, top):
        return status.startswith(("submitted", "draft", "reopened"))
    return any(_CLOCK.search(cell) for cell in sheet.rows[row])


def _is_english(sheet: Sheet, top: int) -> bool:
    return sheet.column(top, "identifier") is not None


class MoodleImport(GradeImport):
    """For a worksheet, or the gradebook's export. Moodle silently skips a grade it cannot take."""

    where_to_download = "the assignment's Download grading worksheet"
    where_feedback_goes = (
        'after the sheet, with "Upload multiple feedback files in a zip". If the zip goes first, '
        "Moodle takes the sheet to be out of date, and skips every grade."
    )
    where_comments_go = "as a grading worksheet. It holds the teams' feedback."
    grade_heading = re.compile(r"Grade|(?!.* total \().* \(Real\)", re.IGNORECASE)
    translates_headings = True
    takes_code_pages = False
    takes_bonus = False

    def find_maximum(self) -> str:
        return next(filter(None, (self._limit(row).strip() for row in self.students)), "")

    def refusal(self, row: int, points: float | None) -> str:
        # "Grade can be changed" follows the maximum, or else the marking workflow's state does.
        place = self.sheet.column(self.top, "gradecanbechanged")
        places = [self.column + 2, self.column + 3] if place is None else [place]
        if self.is_worksheet and any(self.sheet.cell(row, at).casefold() in _NO for at in places):
            return "locked or overridden in Moodle"
        if self.stated_maximum and self.maximum is None:
            scale = map(str.strip, self.stated_maximum.splitlines())
            return (
                ""
                if number_text(points) in scale
                else "Moodle grades this on a scale, not in points"
            )
        if self.maximum is not None and (points or 0) > self.maximum:
            return f"above Moodle's maximum of {number_text(self.maximum)}"
        return super().refusal(row, points)

    def shows_work(self, row: int) -> bool:
        is_shown = self.is_worksheet and shows_work(self.sheet, self.top, row)
        return is_shown or super().shows_work(row)

    def kept_columns(self) -> list[int]:
        """Comments are downloaded without their markup and pictures, and would be stored so."""
        kept = (at for at in super().kept_columns() if at not in self._comment_columns)
        return [at for at in kept if not self.titles[at].endswith("(Feedback)")]

    def pack_feedback(self, feedback: dict[int, Feedback], has_groups: bool) -> PackedFeedback:
        """For a team assignment, a number in a zip is a participant's to some versions of Moodle
        and a group's to others. So there the feedback goes by row, as a comment."""
        if not self.is_worksheet:
            raise InputError(
                "Moodle knows whose a feedback file is only by the participant's number, which "
                f"{self.sheet.path} lacks. Use the sheet from {self.where_to_download}."
            )
        if not has_groups:
            folders = {_feedback_folder(each.name, each.id): each for each in feedback.values()}
            return PackedFeedback(
                {f"{at}/{PAGE_NAME}.html": it.html() for at, it in folders.items()}
            )
        refused = {row: why for row in feedback if (why := self._comment_refusal(row))}
        texts = {row: each.text() for row, each in feedback.items() if row not in refused}
        return PackedFeedback({}, self._rows_with_comments(texts) if texts else None, refused)

    def _comment_refusal(self, row: int) -> str:
        """Why feedback cannot go in this row's Feedback comments, if it cannot."""
        if len(self._comment_columns) != 1:
            return "a team's feedback goes in Feedback comments, which the worksheet lacks"
        old = self.sheet.cell(row, self._comment_columns[0])
        if old.startswith(_FIRST_WORDS) and old.endswith(_LAST_WORDS):
            return ""
        was_graded = self.sheet.cell(row, self._graded_at) not in ("", "-")
        if old or was_graded:  # a comment that is only a picture shows as blank
            return "it could replace a comment that a marker has made in Moodle"
        return ""

    def _rows_with_comments(self, texts: Mapping[int, str]) -> list[list[str]]:
        """A second upload, of just these rows. Each has its grade, so the two do not clash."""
        [column], kept = self._comment_columns, self.kept_columns()
        rows = [[*(self.titles[at] for at in kept), self.titles[column]]]
        for row, text in texts.items():
            comment = as_html(f"{_FIRST_WORDS}\n{text}\n{_LAST_WORDS}")
            rows.append([*(self.sheet.cell(row, at) for at in kept), comment])
        return rows

    @cached_property
    def _graded_at(self) -> int | None:
        """Last modified (grade). In any language it is the last column of times."""
        if _is_english(self.sheet, self.top):
            return self.sheet.column(self.top, "lastmodifiedgrade")
        times = (
            at
            for at in range(len(self.titles))
            if all(_CHANGED_AT.fullmatch(self.sheet.cell(row, at)) for row in self.students)
        )
        return max(times, default=None) if self.is_worksheet else None

    @cached_property
    def _comment_columns(self) -> list[int]:
        if (named := self.sheet.column(self.top, "feedbackcomments")) is not None:
            return [named]
        if self._graded_at is None or _is_english(self.sheet, self.top):
            return []
        return [
            at
            for at, title in enumerate(self.titles)
            if title and at > max(self._graded_at, self.column)
        ]

    @cached_property
    def is_worksheet(self) -> bool:
        return participant_column(self.sheet, self.top) is not None

    def _limit(self, row: int) -> str:
        """The maximum, or a scale's items on a line each. It follows the grade in any language."""
        place = self.sheet.column(self.top, "maximumgrade", "scale")
        if place is None and self.is_worksheet and self.title.casefold() != "grade":
            place = self.column + 1
        if place is None or not self.sheet.cell(row, place):
            return ""
        raw = self.sheet.rows[row][place].strip()
        return raw if "\n" in raw else self.sheet.cell(row, place)


LMS = Lms(
    "moodle",
    read_label,
    recognise_sheet,
    MoodleImport,
    help_order=2,
    sheet_order=1,
    download_order=2,
    no_time_hint="give Moodle's grading worksheet as the roster",
    id_format="Participant {}",
    worksheet=Worksheet(participant_number, worksheet_times, _GROUP_HEADINGS, _BLIND_NAME),
)
