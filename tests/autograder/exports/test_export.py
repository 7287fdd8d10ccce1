"""Exports fill one column of the instructor's own sheet, with only what its system will take."""

import csv
import io
import os

import pytest

from autograder.exports.filling import fill_sheet
from autograder.gradebook.opening import open_gradebook
from autograder.grading.results import load_results
from tests.autograder.support import STEP6, autograder, grade, write

CANVAS = (
    "\ufeffStudent;ID;SIS Login ID;Section;Quiz (7);Lab 6 (501);Current Score\r\n"
    ";;;;;Manual Posting;\r\n"
    "    Points Possible;;;;5,00;10,00;(read only)\r\n"
    "One, Sample;101;sample-01;A;4,50;{};=1+1\r\n"
    "Two, Sample;102;sample-02;A;;{};\r\n"
    "Three, Sample;103;sample-03;A;;;\r\n"
    "Four, Sample;104;sample-04;A;;;\r\n"
    "Student, Test;999;abc;A;;;\r\n"
)
CANVAS_UPLOAD = (
    "\ufeffStudent;ID;SIS Login ID;Section;Lab 6 (501)\r\n"
    ";;;;Manual Posting\r\n"
    "    Points Possible;;;;10,00\r\n"
    "One, Sample;101;sample-01;A;{}\r\n"
    "Two, Sample;102;sample-02;A;{}\r\n"
    "Three, Sample;103;sample-03;A;\r\n"
    "Four, Sample;104;sample-04;A;\r\n"
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Total [Total Pts: up to 9 Score] |1"\t'
    '"Lab 6 [Total Pts: 10 Score] |77"\n'
    '"One"\t"José"\t"SAMPLE-01"\t"3"\t"{}"\n'
    '"Two"\t"Sample"\t"sample-02"\t""\t"{}"\n'
    '"Four"\t"Sample"\t"sample-04"\t""\t""\n'
)
MOODLE = (
    "Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)\n"
    "Participant 102,Sample One,sample-01@example.edu,{},10.00,-\n"
    "Participant 101,Sample Two,sample-02@example.edu,{},10.00,-\n"
    "Participant 5,Sample Four,sample-04@example.edu,,10.00,-\n"
)


def export(home, system, content, *options, code=0):
    write(home, {"sheet.csv": content})
    output = autograder("export", system, home / "out", home / "sheet.csv", *options, code=code)
    return output, b"" if code else next(home.glob(f"out/{system}-upload.*")).read_bytes()


@pytest.mark.parametrize(
    ("system", "sheet", "encoding", "score", "options"),
    [
        ("canvas", CANVAS, "utf-8", "2,5", ["--column", "lab 6"]),
        ("blackboard", BLACKBOARD, "utf-16", "2.5", []),
        ("moodle", MOODLE, "utf-8", "2.5", []),
    ],
    ids=["canvas", "blackboard", "moodle"],
)
def test_only_known_totals_are_filled_in(graded, system, sheet, encoding, score, options):
    autograder("mark", graded / "out", "102", "step6", "2.5")
    output, data = export(graded, system, sheet.format("", "1").encode(encoding), *options)
    assert data == (CANVAS_UPLOAD if system == "canvas" else sheet).format("10", score).encode(
        encoding
    )
    assert "error: " in output and "1 cell held another grade" in output


def test_missing_work_is_zero_only_on_request_and_an_error_never(graded):
    write(graded, {"c.toml": "excused = ['102']"})
    options = ["--roster", graded / "roster.csv", "--course", graded / "c.toml"]
    grade(graded / "in", graded / "out", *options)
    _, data = export(graded, "canvas", CANVAS.format("", ""), "--column=501", "--missing-as-zero")
    assert data.decode() == CANVAS_UPLOAD.format("10", "EX").replace("03;A;", "03;A;0")


def test_a_flagged_grade_waits_for_the_instructor(graded):
    os.utime(graded / "in/sample-02/step6.py")
    write(graded, {"in/sample-02/step_6.py": STEP6})
    grade(graded / "in", graded / "out", "--roster", graded / "roster.csv")
    assert export(graded, "moodle", MOODLE.format("", ""))[1].decode() == MOODLE.format(10, "")
    autograder("mark", graded / "out", "102", "step6", "10")
    assert export(graded, "moodle", MOODLE.format("", ""))[1].decode() == MOODLE.format(10, 10)


def test_totals_are_scaled_to_the_sheets_maximum_unless_told(graded):
    sheet = MOODLE.replace("10.00", "25.00")
    output, data = export(graded, "moodle", sheet.format("", ""))
    assert data.decode() == sheet.format(25, 0) and "scaled" in output
    assert export(graded, "moodle", sheet.format("", ""), "--no-scale")[1].decode() == sheet.format(
        10, 0
    )


@pytest.mark.parametrize(
    ("system", "sheet", "cause"),
    [
        ("canvas", CANVAS, "--column:\n  Quiz (7)\n  Lab 6 (501)"),
        ("canvas", MOODLE, "not a sheet from Canvas"),
        ("canvas", "Student,ID,Section,Lab\nA,101,B,\n", "no assignment's column"),
        ("moodle", MOODLE.replace("sample-0", "other-0"), "Grade again with --roster"),
    ],
    ids=["two assignments", "another system", "no assignment", "another class"],
)
def test_a_sheet_that_does_not_fit_is_refused(graded, system, sheet, cause):
    assert cause in export(graded, system, sheet, code=2)[0]


def test_the_downloaded_sheet_is_never_overwritten(graded):
    output, _ = export(graded, "moodle", MOODLE, "--to", graded / "sheet.csv", code=2)
    assert "overwrite" in output and (graded / "sheet.csv").read_bytes() == MOODLE.encode()


def column(data, title):
    return [row[title] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


def worksheet(*rows, headings="Maximum grade,Grade can be changed"):
    """Each row is a status, then the cells after the grade."""
    top = f"Identifier,Email address,Status,Grade,{headings},Last modified (grade),Comments\n"
    return top + "".join(
        f'Participant {at},sample-0{at}@example.edu,{status},,{rest},-,"3,4"\n'
        for at, (status, rest) in enumerate(rows, start=1)
    )


@pytest.mark.parametrize(
    ("rest", "headings", "options", "cell", "said"),
    [
        ("10.00,Yes", None, [], "7.5", "Filled in 1 grade"),
        ('"10,00",Yes', None, [], "7,5", "Filled in 1 grade"),
        ('"1,000.00",Yes', None, [], "750", "scaled"),
        ("10.00,No", None, [], "", "locked"),
        ("5.00,Yes", None, ["--no-scale"], "", "above Moodle's maximum of 5"),
        ('"Poor\nGood",Yes', "Scale,Grade can be changed", [], "", "on a scale"),
        ('"5\n7.5\n10",Yes', "Scale,Grade can be changed", [], "7.5", "Filled in 1 grade"),
    ],
)
def test_moodle_is_given_only_what_it_will_take(graded, rest, headings, options, cell, said):
    autograder("mark", graded / "out", "101", "step6", "7.5")
    sheet = worksheet(("", rest), **{"headings": headings} if headings else {})
    output, data = export(graded, "moodle", sheet, *options)
    assert column(data, "Grade") == [cell] and said in output
    assert ("Filled in 0 grades" in output) == (not cell)


def test_a_translated_worksheet_has_its_maximum_and_locks_read_by_position(graded):
    sheet = worksheet(("", "20.00,Ja"), ("", "20.00,Nein"), headings="Bestwertung,Änderbar")
    _, data = export(graded, "moodle", sheet.replace(",Grade,", ",Note,"), "--column", "Note")
    assert column(data, "Note") == ["20", ""]


def test_nobody_gets_zero_whose_submission_the_sheet_shows(graded):
    sheet = worksheet(*[("Submitted for grading", "10.00,Yes")] * 3)
    output, data = export(graded, "moodle", sheet, "--missing-as-zero")
    assert column(data, "Grade") == ["10", "0", ""] and "the system shows work" in output


def test_a_reopened_attempt_is_not_taken_for_missing_work(graded):
    sheet = worksheet(*[("Reopened - - ", "10.00,Yes")] * 3)
    assert column(export(graded, "moodle", sheet, "--missing-as-zero")[1], "Grade")[2] == ""
    write(graded, {"worksheet.csv": sheet})
    said = grade(graded / "in", graded / "out", "--roster", graded / "worksheet.csv")
    assert "1 unclear" in said and "such as a reopened attempt" in said


def test_a_sheet_that_a_spreadsheet_saved_goes_back_to_the_form_that_moodle_reads(graded):
    sheet = MOODLE.replace("Sample One", "José")
    resaved = f"Lab 6\n\n{sheet.format('', '')}Total,,,0\n".replace(",", ";").encode("cp1252")
    assert export(graded, "moodle", resaved)[1].decode() == sheet.format(10, 0)


def test_canvas_keeps_excused_and_unassigned_cells_and_takes_split_names(graded):
    sheet = "LastName,FirstName,ID,Section,Notes,Lab (5)\nPoints Possible,,,,,10\n"
    sheet += "One,Sample,101,A,x,ex\nTwo,Sample,102,A,x,N/A\n"
    output, data = export(graded, "canvas", sheet)
    assert data.decode() == sheet.replace("Notes,", "").replace(",x,", ",").replace(",,10", ",10")
    assert "Filled in 0" in output and "already excused" in output and "not assigned" in output


def test_a_stray_row_above_canvass_students_is_left_out(graded):
    sheet = CANVAS_UPLOAD.replace("One, Sample", ";;;;marked on Friday\r\nOne, Sample")
    assert export(graded, "canvas", sheet.format("", ""))[1].decode() == CANVAS_UPLOAD.format(10, 0)


def test_canvas_is_warned_of_only_for_totals_that_had_a_late_penalty(graded):
    write(graded, {"c.toml": "late.percent_per_day = 10"})
    options = ["--roster", graded / "roster.csv", "--course", graded / "c.toml"]
    grade(graded / "in", graded / "out", *options)
    assert "late policy" not in export(graded, "canvas", CANVAS_UPLOAD)[0]
    autograder("mark", graded / "out", "101", "days_late", "1")
    assert "grade again: 101 (One, Sample)\n" in export(graded, "canvas", CANVAS_UPLOAD)[0]


def test_canvas_is_warned_of_when_a_groups_totals_differ(graded):
    with open_gradebook(graded / "out", print) as book:
        results = load_results(book)
    rows = [
        row._replace(record=row.record._replace(student=row.student._replace(group="Red")))
        for row in results.rows
    ]
    sheet = write(graded, {"sheet.csv": CANVAS_UPLOAD}) / "sheet.csv"
    [warning] = fill_sheet(results._replace(rows=rows), sheet, "canvas", None, True, False).warnings
    assert "individually" in warning and warning.endswith("Red")


def test_blackboards_separator_fits_the_files_name(graded):
    sheet = BLACKBOARD.format("", "").replace("up to 9", "9").encode("utf-16")
    output, data = export(graded, "blackboard", sheet, "--column", "Lab 6")
    assert "blackboard-upload.xls" in output and "|1" not in data.decode("utf-16")
    export(graded, "blackboard", sheet, "--column", "Lab 6", "--to", graded / "up.csv")
    assert column((graded / "up.csv").read_bytes(), "First Name")[0] == "José"


def test_a_blackboard_column_that_does_not_show_points_is_not_filled(graded):
    output, _ = export(graded, "blackboard", BLACKBOARD.replace("10 Score", "10 Percentage"))
    assert "Filled in 0" in output and "Primary Display" in output


def test_brightspace_gets_ids_one_grade_and_its_line_ends(graded):
    autograder("mark", graded / "out", "101", "step6", "11", "--extra-credit")
    lab = "Lab 6 Points Grade <Numeric MaxPoints:20 Weight:5>"
    sheet = (
        f"OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,{lab},"
        "End-of-Line Indicator\n#007,#sample-01,One,Sample,3,,#\n#008,#sample-04,Four,Sample,4,,#\n"
    )
    output, data = export(graded, "brightspace", sheet, "--column", "Lab 6")
    assert data.decode().splitlines() == [
        f"OrgDefinedId,Username,{lab},End-of-Line Indicator",
        "#007,#sample-01,22,#",
        "#008,#sample-04,,#",
    ]
    assert "Can Exceed" in output and "Filled in 1 grade" in output
