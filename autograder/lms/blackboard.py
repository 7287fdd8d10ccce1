"""Blackboard Original: the names in its download, and its Grade Center sheet, down and up.

A file is `ASSIGNMENT_USERNAME_attempt_TIME_its own name`. Each attempt also has a page of details,
which ends in `TIME.txt`.
"""

import os
import re
from datetime import datetime
from html import escape, unescape
from itertools import takewhile
from typing import ClassVar

from autograder.lms.grade_import import Feedback, GradeImport, PackedFeedback, as_html
from autograder.lms.labels import Label, Labels, Sender
from autograder.lms.system import Columns, Lms, NameOf
from autograder.sheets.reading import heading
from labs.errors import InputError

_NAME = re.compile(
    r"((.[^_]*_.+?)_attempt_([0-9]{4}(?:-[0-9]{2}){5}))(?:_(.+)|\.txt)", flags=re.DOTALL
)
_POINTS = re.compile(r"\[[^\]]*?: *([0-9.,]+) ([^\]]*)\] *\|")  # [Total Pts: 10 Score] |77
_NOT_POINTS = ("percentage", "letter", "text", "complete/incomplete")
# These follow a grade's column, if it was downloaded alone and with its comments.
_COMMENT_TITLES = ("Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format")
_COMMENT_HEADINGS = tuple(map(heading, _COMMENT_TITLES))
_FIRST_LINE = re.compile(r"[^:\n]*: *(.*)\(([^()\n]+)\) *(?:\n|$)")


def read_label(name: str, is_folder: bool) -> Label | None:
    """The id is `ASSIGNMENT_USERNAME`, until `settle_labels` splits it."""
    found = _NAME.fullmatch(name)
    if not found:
        return None
    try:
        time = datetime.strptime(found[3], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
    return Label(Sender("blackboard", found[2]), found[4] or "", time=time, prefix=found[1])


def settle_labels(labels: Labels, details: dict[str, str], _: NameOf) -> Labels:
    """Split each `ASSIGNMENT_USERNAME`, although both halves may hold underscores.

    `details` has the text of each page of details, by its name. Its first line settles the matter
    (the student's own words come further down). Otherwise the assignment is what all names share.
    """
    senders = {}
    for name, text in details.items():
        both, found = labels[name].sender.id, _FIRST_LINE.match(text.lstrip()[:300])
        if found and both.endswith(f"_{found[2]}"):
            senders[both] = Sender("blackboard", found[2], found[1].strip())
    known = {both.removesuffix(sender.id) for both, sender in senders.items()}
    ids = {label.sender.id for label in labels.values()}
    shared = os.path.commonprefix(list(ids))  # noqa: RUF071 (these are not paths)
    for both in ids - senders.keys():
        cuts = [at + 1 for at, letter in enumerate(both[:-1]) if letter == "_"]
        possible = [cut for cut in cuts if both[:cut] in known]
        possible = possible or [cut for cut in cuts if cut <= len(shared)] or cuts
        username, *others = (both[cut:] for cut in reversed(possible))
        senders[both] = Sender("blackboard", username, other_ids=tuple(others))
    return {name: label._replace(sender=senders[label.sender.id]) for name, label in labels.items()}


def recognise_sheet(columns: Columns) -> Columns | None:
    headings, cells = columns.headings, columns.sheet.rows[columns.row]
    if not {"username", "lastname", "firstname"} <= set(headings):
        return None
    has_grades = any(re.search(r"\|\s*[0-9]+\s*$", cell) for cell in cells)
    in_its_order = headings[:3] == ["lastname", "firstname", "username"]
    is_own = has_grades or in_its_order or "lastaccess" in headings
    return columns.with_main_id(headings.index("username")) if is_own else None


class BlackboardImport(GradeImport):
    """It knows a column by the number that ends its heading. A calculated one takes no grades."""

    where_to_download = "Grade Center > Work Offline > Download"
    grade_heading = re.compile(r"(?!.*\[Total Pts: up to).*\|\s*[0-9]+")
    separators: ClassVar = {",": ".csv", "\t": ".xls"}
    feedback_needs_grade = True

    def find_maximum(self) -> str:
        found = _POINTS.search(self.title)
        return found[1] if found else ""

    def refusal(self, row: int, points: float | None) -> str:
        found = _POINTS.search(self.title)
        if found and found[2].casefold() in _NOT_POINTS:
            return f"the column shows {found[2]}; set its Primary Display to Score and download it"
        return super().refusal(row, points)

    def kept_columns(self) -> list[int]:
        """Another assignment's comments would be taken for this one's."""
        own, headings = self._comment_columns(), self.sheet.headings(self.top)
        kept = [at for at in super().kept_columns() if headings[at] not in _COMMENT_HEADINGS]
        after = kept.index(self.column) + 1
        kept[after:after] = [own[name] for name in _COMMENT_HEADINGS if name in own]
        return kept

    def pack_feedback(self, feedback: dict[int, Feedback], has_groups: bool) -> PackedFeedback:
        self._make_room_for_feedback()
        for row, each in feedback.items():
            self._add_feedback(row, each.text())
        return PackedFeedback()

    def _make_room_for_feedback(self) -> None:
        """Without its comments' columns, only an assignment with no grade is known to have none."""
        if {"feedbacktolearner", "feedbackformat"} <= self._comment_columns().keys():
            return
        if self.came_with_grades or self._comment_columns():
            raise InputError(
                f"{self.sheet.path} does not show the comments that {self.title!r} may have, so "
                f"feedback could erase them. In {self.where_to_download}, choose Selected Column "
                "and tick Include Comments for this Column."
            )
        after = self.column + 1
        for row, cells in enumerate(self.sheet.rows):
            cells[after:after] = _COMMENT_TITLES if row == self.top else [""] * len(_COMMENT_TITLES)

    def _add_feedback(self, row: int, text: str) -> None:
        """After the comment that is there, unless an earlier upload has already added it."""
        columns = self._comment_columns()
        comment, form = columns["feedbacktolearner"], columns["feedbackformat"]
        old = "".join(self.sheet.rows[row][comment : comment + 1])
        if self.sheet.cell(row, form).upper().startswith("P"):  # PLAIN_TEXT
            old = escape(old)
        new = as_html(text)
        if _as_read(new) not in _as_read(old):
            self.put(row, comment, old + new)
            self.put(row, form, "HTML" if self.sheet.cell(row, form) == "HTML" else "SMART_TEXT")

    def _comment_columns(self) -> dict[str, int]:
        """Those that follow the grade's, or any at all if there is no other assignment."""
        headings = self.sheet.headings(self.top)
        if self.grade_columns == [self.column]:
            return {name: at for at, name in enumerate(headings) if name in _COMMENT_HEADINGS}
        following = enumerate(headings[self.column + 1 :], self.column + 1)
        own = takewhile(lambda each: each[1] in _COMMENT_HEADINGS, following)
        return {name: at for at, name in own}


def _as_read(html: str) -> str:
    """Without the markup and spacing, which Blackboard may rewrite."""
    return "".join(unescape(re.sub(r"<[^<>]*>", "", html)).split())


LMS = Lms(
    "blackboard",
    read_label,
    recognise_sheet,
    BlackboardImport,
    help_order=3,
    sheet_order=4,
    download_order=3,
    settle_labels=settle_labels,
    backslash_marker="_attempt_",  # a username may be CAMPUS\lee
    names_groups=False,
)
