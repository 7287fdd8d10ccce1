"""A student whom a sheet lists once for each of their sections."""

from tests.autograder.support import STEP6, autograder, grade, grades, write

COURSE = """
time_zone = "UTC"
late.percent_per_day = 10
sections.A.due = 2020-03-06
sections.B.due = 2020-03-09
"""
SHEET = "Student,ID,Section,Lab (5)\nSample One,101,A,{0}\nSample One,101,B,{0}\n"


def test_they_have_until_the_later_time_and_both_rows_are_filled(tmp_path):
    work = STEP6, "2020-03-09 12:00+00:00"
    write(tmp_path, {"course.toml": COURSE, "in/101/step6.py": work, "sheet.csv": SHEET.format("")})
    grade("in", "out", "--roster", "sheet.csv")
    assert [(it["section"], it["total"]) for it in grades(tmp_path / "out").values()] == [
        ("A and B", "10")
    ]
    autograder("export", "canvas", "out", "sheet.csv")
    assert (tmp_path / "out/canvas-upload.csv").read_text(encoding="utf-8") == SHEET.format(10)
