"""Canvas: the names in its download, its gradebook, and what it takes in an upload of grades.

A file is `NAME[_LATE]_USERID_FILEID_its own name`. A text entry or a link ends in
`_USERID_text.html` or `_USERID_link.html`. For a group, NAME is the group's, and USERID is that
of one member: the download names no other.
"""

import re
from collections import Counter
from typing import ClassVar

from autograder.lms import canvas_pull
from autograder.lms.grade_import import FilledGrade, GradeImport
from autograder.lms.labels import Label, Labels, ReturnAddress, Sender, is_name_of
from autograder.lms.system import Columns, Lms, NameOf, Replies

_REST = r"_(?:(?P<number>[0-9]{1,20})_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_NUMBERED = r"(?P<late>_LATE)?_(?P<user>[0-9]+)" + _REST
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon(?P<name>)_(?P<user>[0-9A-Za-z]+)" + _REST, re.DOTALL)
_NAMED = re.compile(r"(?P<name>[^\sA-Z.]*?)" + _NUMBERED, re.DOTALL)
_NAME_ENDS_IN_A_NUMBER = re.compile(r"(?P<name>[^\sA-Z.]*?_[0-9]+)" + _NUMBERED, re.DOTALL)
_DATED_ZIP = re.compile(r"\D*_20[0-9]{2}_[01]?[0-9]_[0-9_-]+\.zip", re.IGNORECASE)
_OWN_ROWS = {"pointspossible", "manualposting", "muted"}  # "Muted" is the older wording
_STUDENT_COLUMNS = (
    "student lastname firstname id sisuserid sisloginid integrationid rootaccount section"
)


def read_label(name: str, is_folder: bool) -> Label | None:
    """A folder fits too, as someone may have unzipped a student's file in place."""
    found = _ANONYMOUS.fullmatch(name) or _NAMED.fullmatch(name)
    return _label(found) if found else None


def is_likely(labels: Labels) -> bool:
    """False for names that fit by chance: `ann_2030_03_04.zip`, or Blackboard's for `lab_6_2`."""
    numbers = [label.number for label in labels.values() if label.number]
    is_chance = all(
        _DATED_ZIP.fullmatch(name) or label.file.startswith("attempt_")
        for name, label in labels.items()
    )
    return not is_chance and (len(numbers) < 2 or len(set(numbers)) > 1)


def settle_labels(labels: Labels, _: object, name_of: NameOf) -> Labels:
    """Tell `pair_7_101_9001_a.py`, of user 101, from user 7's file called `9001_a.py`.

    Canvas wrote both of those numbers, so no file name can be made to name a classmate.
    """
    seconds = {}
    for name, first in labels.items():
        found = _NAME_ENDS_IN_A_NUMBER.fullmatch(name)
        if found and found["name"] == f"{first.sender.name}_{first.sender.id}":
            seconds[name] = _label(found)
    certain = {label.sender for name, label in labels.items() if name not in seconds}
    repeats = Counter(label.sender for label in seconds.values())  # a file's id never repeats

    def choose(first: Label, second: Label) -> Label:
        one, other = name_of(first.sender.id), name_of(second.sender.id)
        if first.sender in certain or (one and is_name_of(first.sender.name, one)):
            return first
        if second.sender in certain or repeats[second.sender] > 1:
            return second
        if (one is None) != (other is None):
            return first if other is None else second
        if len(first.sender.id) <= 2 < len(second.sender.id):
            return second
        if one is None:
            return first
        return first._replace(sender=first.sender._replace(other_ids=(second.sender.id,)))

    return labels | {name: choose(labels[name], second) for name, second in seconds.items()}


def _feedback_name(to: ReturnAddress, suffix: str) -> str:
    """For Re-Upload Submissions, which takes a name's first two numbers for the user and the file.

    The student sees it under the name of that file of theirs, so it must be plain text.
    """
    return f"{'anon' if _is_anonymous(to) else 'student'}_{to.id}_{to.file_id}_feedback.txt"


def _is_from(work: ReturnAddress, student_id: str, name: str) -> bool:
    if not work.name:  # anonymous, so [matches] said whose it is
        return work.id == student_id or _is_anonymous(work)
    return work.id == student_id and is_name_of(work.name, name)


def _is_anonymous(work: ReturnAddress) -> bool:
    return work.prefix.removeprefix("LATE_").startswith(f"anon_{work.id}_")


def late_policy_warning(students: list[str]) -> str:
    return (
        "A late policy in Canvas will deduct from totals in which lateness is already settled. "
        f"Turn it off, or take [late] out of the course file and grade again: {', '.join(students)}"
    )


def recognise_sheet(columns: Columns) -> Columns | None:
    """With Split Student Names, two columns take the place of Student."""
    sheet, row, headings = columns.sheet, columns.row, columns.headings
    has_its_own = not {"student", "sisloginid", "sisuserid"}.isdisjoint(headings)
    below = range(row + 1, min(row + 3, len(sheet.rows)))
    has_its_row = any("pointspossible" in sheet.headings(each) for each in below)
    in_its_order = list(filter(None, headings))[:4] == ["lastname", "firstname", "id", "section"]
    is_own = "id" in headings and (has_its_own or has_its_row or in_its_order)
    return columns.with_main_id(headings.index("id")) if is_own else None


def _label(found: re.Match[str]) -> Label:
    file = found["file"] or found["entry"]
    prefix = found.string.removesuffix(f"_{file}")
    sender = Sender("canvas", found["user"], found["name"])
    number = int(found["number"] or 0)
    return Label(sender, file, number, late=bool(found["late"]), prefix=prefix, file_id=number)


class CanvasImport(GradeImport):
    """It takes each cell that differs from its gradebook, even a blank, for a change."""

    where_to_download = "Grades > Export"
    where_feedback_goes = 'once, with "Re-Upload Submissions". Each upload adds a comment.'
    grade_heading = re.compile(r".* \([0-9]+\)")
    separators: ClassVar = {",": ".csv", ";": ".csv"}
    takes_plain_list = False
    excused = "EX"

    def find_maximum(self) -> str:
        rows = (row for row in self.kept_rows() if "pointspossible" in self.sheet.headings(row))
        return next((self.sheet.cell(row, self.column) for row in rows), "")

    def refusal(self, row: int, points: float | None) -> str:
        if self.sheet.cell(row, self.column).upper() == "N/A":
            return "not assigned to them in Canvas, or anonymous there"
        return super().refusal(row, points)

    def kept_rows(self) -> list[int]:
        """It has two rows of its own above the students. Any other would be taken for one."""
        above = range(self.top + 1, min(self.students, default=len(self.sheet.rows)))
        own = [row for row in above if not _OWN_ROWS.isdisjoint(self.sheet.headings(row))]
        return [self.top, *own, *self.students]

    def kept_columns(self) -> list[int]:
        """It knows the students' columns by their place, so they go back in its own order."""
        places = (self.sheet.column(self.top, name) for name in _STUDENT_COLUMNS.split())
        return [*(at for at in places if at is not None), self.column]

    def warnings(self, filled: list[FilledGrade]) -> list[str]:
        said = []
        if late := [grade.student for grade in filled if grade.has_late_penalty]:
            said.append(late_policy_warning(late))
        grades: dict[str, set[float | None]] = {}
        for grade in filled:
            grades.setdefault(grade.group, set()).add(grade.points)
        if mixed := [group for group, theirs in grades.items() if group and len(theirs) > 1]:
            said.append(
                "Canvas gives a whole group one grade, unless the assignment is set to assign "
                f"grades individually. Set that first, as these differ within: {', '.join(mixed)}"
            )
        return said


LMS = Lms(
    "canvas",
    read_label,
    recognise_sheet,
    CanvasImport,
    Replies(_feedback_name, _is_from, takes_html=False, needs_file_id=True),
    help_order=1,
    sheet_order=3,
    download_order=4,
    makes_folders=False,
    is_likely=is_likely,
    settle_labels=settle_labels,
    index_file=canvas_pull.LIST_NAME,
    read_index=canvas_pull.with_times,
    marks_late=True,
    no_time_hint="`autograder canvas pull` gets it",
    uses_member_id=True,
    test_students=("student, test", "test student", "student test"),
)
