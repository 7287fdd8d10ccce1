"""A learning system's sheet whose columns were moved about in a spreadsheet."""

import csv
import io
import random

import pytest

from tests.autograder.support import autograder, write

SHEETS = {
    "canvas": "Student,ID,SIS Login ID,Section,Quiz (7),Lab (5),Current Score\n"
    "Points Possible,,,,5,20,\nSample One,101,sample-01,A,4,,80",
    "canvas split": "LastName,FirstName,ID,Section,Lab (5)\nPoints Possible,,,,20\n"
    "One,Sample,101,A,",
    "moodle": "Identifier,Email address,Status,Grade,Maximum Grade,Grade can be changed\n"
    "Participant 7,sample-01@example.edu,Submitted,,20,Yes",
    "blackboard": "Last Name,First Name,Username,Lab [Total Pts: 20 Score] |7,Grading Notes,"
    "Notes Format,Feedback to Learner,Feedback Format\nOne,Sample,sample-01,,,,Neat,HTML",
    "brightspace": "OrgDefinedId,Username,Lab Points Grade <Numeric MaxPoints:20>,"
    "End-of-Line Indicator\n#101,#sample-01,,#",
}


def upload(home, system, rows):
    write(home, {"sheet.csv": "\n".join(map(",".join, rows))})
    column = "Grade" if system == "moodle" else "Lab"
    autograder("export", system, home / "out", home / "sheet.csv", "--column", column)
    text = (home / f"out/{system}-upload.csv").read_text(encoding="utf-8")
    return list(zip(*csv.reader(io.StringIO(text)), strict=True))


@pytest.mark.parametrize("name", SHEETS)
def test_the_upload_is_the_same_whatever_the_order(graded, name):
    system, rows = name.split()[0], [line.split(",") for line in SHEETS[name].splitlines()]
    expected, chance = upload(graded, system, rows), random.Random(1)
    assert "20" in (column[-1] for column in expected if column[0].startswith(("Lab", "Grade")))
    for _ in range(6):
        order = chance.sample(range(len(rows[0])), len(rows[0]))
        columns = upload(graded, system, [[row[at] for at in order] for row in rows])
        # Canvas knows its columns by their place, and the others by their headings.
        assert columns == expected if system == "canvas" else set(columns) == set(expected)
