"""Sheets of marks as people save them, and edited copies of grades.csv."""

import csv
import io
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.grading.grades_csv import source_rows
from autograder.roster.reading import read_roster
from tests.autograder.support import QUICK, STEP6, autograder, grade, grades, write, zipped


def regrade(home):
    options = ["--roster", home / "roster.csv", "--course", home / "course.toml"]
    grade(home / "in", home / "out", *options)


@pytest.fixture
def styled(graded):
    """Style is out of 5, and nobody has a total yet. 101 has 10 for step6, and 102 has 0."""
    regrade(write(graded, {"course.toml": "[by_hand]\nstyle = 5"}))
    return graded


def load(home, content, code=0):
    write(home, {"marks": content})
    return autograder("mark", home / "out", "--sheet", home / "marks", code=code)


def scores(home, item):
    return [grades(home / "out")[student][item] for student in ("101", "102")]


def workbook(*rows, merged=(), **formats):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell, number_format in formats.items():
        book.active[cell].number_format = number_format
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(stream)
    return stream.getvalue()


def rewritten(data, *changes):
    """A workbook with other XML than openpyxl writes."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for old, new in changes:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


HEADINGS = ["id", "style"]
FORMULA = workbook(HEADINGS, [101, "=2+2"])
NO_VALUE = b"<f>2+2</f><v />"


@pytest.mark.parametrize(
    "content",
    [
        "id,style\n101,80%",
        "style;id\n80,0 %;101",
        "id,Style (%)\n101,80",
        "id,style\n101,4 / 5",
        workbook(HEADINGS, [101, 0.8], B2="0%"),
        workbook(HEADINGS, [101, 80], B2='0"%"'),
        workbook(HEADINGS, [101, 0.8], B2="# ?/?"),
        rewritten(FORMULA, (NO_VALUE, b"<f>2+2</f><v>4</v>")),
        workbook([*HEADINGS, "Sum"], [101, 4, "=B2"]),
    ],
    ids=range(9),
)
def test_a_mark_is_what_the_spreadsheet_shows(styled, content):
    load(styled, content)
    assert scores(styled, "style") == ["4", ""]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (workbook(HEADINGS, [101, date(2030, 4, 5)]), "'2030-04-05' under style is a date"),
        ("id,style\n101,5-Apr", "is a date"),
        ("id,style\n101,4/5/2030", "is a date"),
        ("id,style %\n101,0.8", "may be 0.8% or 80%"),
        ("id,style\n101,120%", "--extra-credit"),
        ("id,deduction,reason\n101,10%,Untidy", "cannot be a percentage"),
        ("id,comment\n101,#N/A", "The formula under comment gives #N/A"),
        (FORMULA, "row 2: column 2 holds a formula whose value was not saved"),
        (rewritten(FORMULA, (NO_VALUE, b"<f>2+2</f><v>0</v>")), "value was not saved"),
        (workbook(HEADINGS, ["=100+1", 4]), "column 1 holds a formula"),
        ("id,step6\n101,10\nsample-01,8", "row 3: sample-01 already has another mark"),
        ("id,name,style\n101,Sample One,4\n101,Sample Two,4", "given to both"),
    ],
    ids=range(12),
)
def test_a_cell_that_is_not_clear_is_refused_with_its_cause(styled, content, cause):
    assert cause in load(styled, content, code=2)
    assert scores(styled, "style") == ["", ""]


def test_a_formula_that_a_spreadsheet_worked_out_may_be_zero_or_blank(styled):
    saved = rewritten(
        workbook(HEADINGS, [101, "=2+2"], [102, '=""']),
        (NO_VALUE, b"<f>2-2</f><v>0</v>"),
        (b'<c r="B3">', b'<c r="B3" t="str">'),
        (b' fullCalcOnLoad="1"', b""),
    )
    load(styled, saved)
    assert scores(styled, "style") == ["0", ""]


def test_a_merged_cell_is_about_each_of_its_rows(styled):
    rows = HEADINGS, [None, None], [101, 4], [102, None]
    load(styled, workbook(*rows, merged=["A1:A2", "B1:B2", "B3:B4"]))
    assert scores(styled, "style") == ["4", "4"]


def test_a_workbooks_day_lasts_until_its_end(tmp_path):
    midnight = datetime(2030, 3, 8)
    rows = ["id", "Own due time"], [1, midnight.date()], [2, midnight]
    roster = read_roster(write(tmp_path, {"roster.xlsx": workbook(*rows)}) / "roster.xlsx")
    assert [(each.due.day, each.due.hour) for each in roster.students] == [(8, 23), (8, 0)]


def test_both_of_a_students_rows_are_read_and_a_row_with_no_student_is_named(styled):
    said = load(styled, "id,section,style,step6\n101,A,4,\n101,B,,9\n,,3,\nid,section,style,step6")
    assert (scores(styled, "style"), scores(styled, "step6")) == (["4", ""], ["9", "0"])
    assert "no student is named there: row 4." in said


def copy_of(rows, without=(), **edits):
    """A copy of grades.csv, with its columns reversed and 102's row edited."""
    stream = io.StringIO()
    columns = [name for name in reversed(rows["102"]) if name not in without]
    writer = csv.DictWriter(stream, columns, extrasaction="ignore")
    writer.writeheader()
    writer.writerows((rows | {"102": rows["102"] | edits}).values())
    return stream.getvalue()


def resubmit(home):
    """Gives grades.csv before and after 102's step6 goes from 0 to 10."""
    old = grades(home / "out")
    regrade(write(home, {"in/sample-02/step6.py": STEP6}))
    return old, grades(home / "out")


def test_while_totals_are_blank_an_edit_is_still_told_from_an_old_copy(styled):
    old, new = resubmit(styled)
    assert "as they are now: 102 step6." in load(styled, copy_of(old, style="3"))
    assert scores(styled, "total") == ["", "13"]
    load(styled, copy_of(new, step6="0", style="3"))
    assert scores(styled, "total") == ["", "3"]


def test_an_edit_that_cannot_be_told_from_an_old_copy_is_refused_by_name(styled):
    _, new = resubmit(styled)
    said = load(styled, copy_of(new, ["row_version"], step6="0", style="3"), code=2)
    assert "102 had 0 for step6 in an older grades.csv, and now has 10" in said
    load(styled, copy_of(new, ["row_version"], step6="1", style="3"))
    assert scores(styled, "total") == ["", "4"]


@pytest.mark.parametrize(
    ("edits", "note"),
    [
        ({"step6": ""}, "(--clear does): 102 step6."),
        ({"total": "0"}, "from the scores: 102 total."),
        ({"status": "Excused"}, "from the scores: 102 status."),
    ],
)
def test_an_edit_that_is_no_mark_is_named(graded, edits, note):
    _, new = resubmit(write(graded, {"course.toml": ""}))
    assert note in load(graded, copy_of(new, **edits))
    assert grades(graded / "out") == new


def test_a_copy_without_max_total_does_not_override_every_total(graded):
    load(graded, copy_of(grades(graded / "out"), ["max_total"], step6="2"))
    assert scores(graded, "total") == ["10", "2"]


figures = st.fixed_dictionaries(dict.fromkeys(["a", "b", "total"], st.sampled_from([None, 0, 1.5])))


@QUICK
@given(st.lists(figures, min_size=1), st.data(), st.sampled_from(["", "0", "1.5", "7"]))
def test_whatever_score_is_edited_the_row_that_was_copied_is_never_ruled_out(shown, data, edit):
    copied = data.draw(st.sampled_from(shown))
    cells = {name: "" if value is None else str(value) for name, value in copied.items()}
    assert copied in source_rows(cells | {"a": edit}, shown)
