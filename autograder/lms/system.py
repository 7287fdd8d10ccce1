"""`Lms`: all that differs from one learning management system to another."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from autograder.lms.grade_import import PAGE_NAME, GradeImport
from autograder.lms.labels import Label, Labels, ReturnAddress, is_name_of
from autograder.sheets.reading import Sheet

NameOf = Callable[[str], str | None]  # the roster's name for an id, or None if it lacks the id


class Columns(NamedTuple):
    """The columns of a sheet that say who each student is."""

    sheet: Sheet
    row: int  # of the headings
    ids: list[int]  # the first becomes `student_id`
    names: list[int]  # one column, or the first and the last name
    system: str = "folder"  # the name of the LMS that it is from, or "folder" for a plain list

    @property
    def headings(self) -> list[str]:
        return self.sheet.headings(self.row)

    def with_main_id(self, column: int) -> "Columns":
        return self._replace(ids=list(dict.fromkeys([column, *self.ids])))


class WorksheetTimes(NamedTuple):
    submitted: datetime | None
    due: datetime | None  # only if it is the student's own
    may_have_work: bool


class Worksheet(NamedTuple):
    """A sheet for one assignment, as in Moodle. It numbers the students anew, and has the times."""

    read_number: Callable[[str], str]  # "Participant 7" -> "7", or "" if the cell has none
    read_times: Callable[[Sheet, int, Iterable[int]], dict[int, WorksheetTimes]]
    group_headings: tuple[str, ...]
    blind_name: str  # in place of every name, when marking is anonymous


class Replies(NamedTuple):
    """A zip of feedback whose names answer those in the download. A group shares one reply."""

    # Given the suffix, ".html" or ".txt".
    file_name: Callable[[ReturnAddress, str], str] = lambda to, suffix: (
        f"{to.prefix}/{PAGE_NAME}{suffix}"
    )
    # Whether the work is from the student with this id and name.
    is_from: Callable[[ReturnAddress, str, str], bool] = lambda work, _, name: (
        not name or is_name_of(work.name, name)
    )
    takes_html: bool = True
    needs_file_id: bool = False


@dataclass(frozen=True)
class Lms:
    name: str  # as typed in `autograder export NAME`, and stored in the gradebook
    read_label: Callable[[str, bool], Label | None]  # given a name, and whether it is a folder's
    recognise_sheet: Callable[[Columns], Columns | None]  # None if the sheet is not its own
    grade_import: type[GradeImport]
    replies: Replies | None = None  # without them, `grade_import` packs the feedback
    help_order: int = 100
    sheet_order: int = 0  # the lowest is tried first, so a loose test needs a high number
    download_order: int = 100  # the lowest wins where two systems fit the names equally well

    # Its download
    makes_folders: bool = True
    is_likely: Callable[[Labels], bool] = lambda _: True  # False for names that fit by chance
    # Settles names that can be read two ways, given the text of each page of details.
    settle_labels: Callable[[Labels, dict[str, str], NameOf], Labels] = lambda labels, *_: labels
    index_file: str = ""  # its own list of the download's files
    read_index: Callable[[Labels, bytes], Labels] | None = None  # adds what the names cannot say
    backslash_marker: str = ""  # in a zip, a name with this text may hold a real backslash
    marks_late: bool = False  # it labels all late work, so the rest was on time
    no_time_hint: str = "the times inside a zip are not believed"

    # Whose work it is
    id_format: str = "{}"  # such as "Participant {}", where a bare number could be someone else's
    sheet_has_its_ids: bool = True  # or else work is matched by name
    names_groups: bool = True  # a group's work comes under the group's name...
    uses_member_id: bool = False  # ...and one member's id, where others give the group's

    # Its sheet
    plain_id: Callable[[str], str] = lambda cell: cell
    test_students: tuple[str, ...] = ()  # their names, in lower case
    worksheet: Worksheet | None = None

    @property
    def title(self) -> str:
        return self.name.title()
