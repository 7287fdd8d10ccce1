"""D2L Brightspace: the names in its download, and its export and import of grades.

A folder is `USERID-FOLDERID - First Last - Mar 8, 2030 905 AM`. Older versions start each file's
name so, followed by ` - its own name`. USERID is in no export, so students are known by name.
"""

import re
from datetime import datetime, timedelta

from autograder.lms.grade_import import FilledGrade, GradeImport
from autograder.lms.labels import Label, Sender, written_time
from autograder.lms.system import Columns, Lms, Replies
from autograder.sheets.writing import number_text

# The date is in the site's language, so it is known by its year and by the digits of its clock.
_DATE = r"(?:(?! - ).){0,24}?(?<![0-9])20[0-9]{2}\b.{1,10}?[0-9][:._h]?[0-9]{2}(?:(?! - ).){0,6}"
_NAME = re.compile(rf"(([0-9]+)-[0-9]+ ?- (.+?)) ?- ({_DATE})(?: - (.+))?", re.DOTALL)
_STUDENT_NUMBER = re.compile(r"(?<![^\s_(-])[A-Za-z]{0,3}[0-9]{5,}(?![^\s_)-])")


def read_label(name: str, is_folder: bool) -> Label | None:
    """Each submission adds to the ones before it, so they are numbered by their minute."""
    found = _NAME.fullmatch(name)
    if not found or not (is_folder or found[5]):
        return None
    numbers = tuple(_STUDENT_NUMBER.findall(found[3]))  # some sites add it to the name
    who = _STUDENT_NUMBER.sub("", found[3]).replace("()", "").strip(" _-")
    time = written_time(found[4])
    minute = (time - datetime.min) // timedelta(minutes=1) if time else 0
    sender = Sender("brightspace", found[2], who, numbers)
    unread = "" if time else found[4]
    return Label(sender, found[5] or "", minute, time, prefix=found[1], unread_time=unread)


def recognise_sheet(columns: Columns) -> Columns | None:
    return columns if {"orgdefinedid", "endoflineindicator"} & set(columns.headings) else None


class BrightspaceImport(GradeImport):
    """It takes ids, grades and a `#` at the end of each row, and nothing else."""

    where_to_download = "Grades > Enter Grades > Export, with Points grade ticked"
    where_feedback_goes = 'with "Add Feedback Files", and then publish the drafts.'
    grade_heading = re.compile(r".* Points Grade(?: <Numeric\b.*>)?", re.IGNORECASE)
    after_name = re.compile(f"{GradeImport.after_name.pattern}| Points Grade")

    def find_maximum(self) -> str:
        found = re.search(r"Max ?Points: ?([0-9.,]+)", self.title, re.IGNORECASE)
        return found[1] if found else ""

    def kept_columns(self) -> list[int]:
        ids = (self.sheet.column(self.top, name) for name in ("orgdefinedid", "username"))
        return [*(at for at in ids if at is not None), self.column]

    def upload_rows(self) -> list[list[str]]:
        headings, *rows = super().upload_rows()
        return [[*headings, "End-of-Line Indicator"], *([*row, "#"] for row in rows)]

    def warnings(self, filled: list[FilledGrade]) -> list[str]:
        said = ["Brightspace publishes imported grades to the assignment that is linked to them."]
        most = self.maximum
        if most and (over := [each.student for each in filled if (each.points or 0) > most]):
            said.append(
                f"It cuts these down to {number_text(most)}, unless the grade item has Can Exceed "
                f"ticked: {', '.join(over)}"
            )
        return said


LMS = Lms(
    "brightspace",
    read_label,
    recognise_sheet,
    BrightspaceImport,
    Replies(),
    help_order=4,
    sheet_order=2,
    download_order=1,
    index_file="index.html",
    id_format="Brightspace {}",
    sheet_has_its_ids=False,
    plain_id=lambda cell: cell.removeprefix("#"),  # it makes a spreadsheet keep leading zeros
)
