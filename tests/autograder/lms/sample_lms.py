"""Sampleboard, a made-up LMS. Copied into `autograder/lms/`, this file is all that it needs.

Its download has a folder for each student, such as `sb~ann~20300308T0905`. Its gradebook has the
headings `Learner Key,Name,Lab 6 {10}`.
"""

import re
from datetime import datetime

from autograder.lms.grade_import import GradeImport
from autograder.lms.labels import Label, Sender
from autograder.lms.system import Columns, Lms, Replies

_NAME = re.compile(r"(sb~(\w+))~([0-9]{8}T[0-9]{4})")


def read_label(name: str, is_folder: bool) -> Label | None:
    found = _NAME.fullmatch(name)
    if not (found and is_folder):
        return None
    time = datetime.fromisoformat(found[3])
    return Label(Sender("sampleboard", found[2]), "", time=time, prefix=found[1])


def recognise_sheet(columns: Columns) -> Columns | None:
    column = columns.sheet.column(columns.row, "learnerkey")
    return None if column is None else columns.with_main_id(column)


class SampleboardImport(GradeImport):
    where_to_download = "Marks > Save"
    where_feedback_goes = 'with "Return Work".'
    grade_heading = re.compile(r".* \{[0-9]+\}")

    def find_maximum(self) -> str:
        return self.title.rpartition("{")[2].removesuffix("}")


LMS = Lms(
    "sampleboard",
    read_label,
    recognise_sheet,
    SampleboardImport,
    Replies(is_from=lambda work, student_id, _: work.id == student_id),
)
