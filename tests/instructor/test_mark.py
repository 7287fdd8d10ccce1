"""Marks given by hand."""

import pytest

from tests.instructor.support import STEP6, autograder, grade, grades, write


def mark(home, *words, code=0):
    return autograder("mark", home / "out", *words, code=code)


def test_an_override_survives_a_regrade_and_keeps_its_history(graded):
    mark(graded, "sample-02", "step6", "3", "-m", "First thought")
    mark(graded, "102", "step6", "6,5", "-m", "Nearly <b>there</b>")
    write(graded, {"in/sample-02/step6.py": STEP6})
    output = grade(graded / "in", graded / "out", "--roster", graded / "roster.csv")
    assert grades(graded / "out")["102"]["total"] == "6.5"
    assert "changed since you marked step6" in output
    page = (graded / "out/feedback/102.html").read_text(encoding="utf-8")
    assert "Nearly &lt;b&gt;there" in page and "First thought" not in page

    mark(graded, "102", "step6", "--clear")
    assert grades(graded / "out")["102"]["total"] == "10"
    history = mark(graded, "102", "--history").splitlines()
    assert [line.split()[3] for line in history] == ["3", "6.5", "cleared"]


def test_the_first_prelab_mark_makes_it_count_and_the_unmarked_are_blank(graded):
    assert "still to mark: 1" in mark(graded, "101", "prelab", "8/10")
    rows = grades(graded / "out")
    assert [rows["101"][key] for key in ("prelab", "total", "max_total")] == ["8", "18", "20"]
    assert [rows["102"][key] for key in ("status", "prelab", "total")] == ["unmarked", "", ""]


def test_a_sheet_of_marks_can_be_loaded_twice(graded):
    sheet = "Marks;;\nUsername;Pre-lab;Comment\nsample-01;7,5;Très bien\nsample-02;;\n;;\n"
    write(graded, {"marks.csv": sheet.encode("cp1252")})
    mark(graded, "--sheet", graded / "marks.csv")
    assert "no mark that differs" in mark(graded, "--sheet", graded / "marks.csv")
    assert grades(graded / "out")["101"]["total"] == "17.5"
    assert mark(graded, "--history").count("Très bien") == 1


def test_a_copy_of_grades_csv_records_only_what_was_changed(graded):
    text = (graded / "out/grades.csv").read_text(encoding="utf-8")
    write(graded, {"copy.csv": text.replace("graded,0,0", "graded,2,0")})
    for _ in range(2):
        mark(graded, "--sheet", graded / "copy.csv")
    assert len(mark(graded, "--history").splitlines()) == 1
    assert grades(graded / "out")["102"]["total"] == "2"


def test_an_old_copy_of_grades_csv_undoes_no_later_mark_or_regrade(graded):
    text = (graded / "out/grades.csv").read_text(encoding="utf-8")
    write(
        graded, {"copy.csv": text.replace("missing,", "missing,4"), "in/sample-02/step6.py": STEP6}
    )
    grade(graded / "in", graded / "out", "--roster", graded / "roster.csv")
    mark(graded, "101", "step6", "7")
    assert "as they are now: 101 step6, 102 step6." in mark(graded, "--sheet", graded / "copy.csv")
    assert [row["total"] for row in grades(graded / "out").values()] == ["7", "10", "4", ""]


def test_a_new_copy_of_grades_csv_can_put_an_old_score_back(graded):
    mark(graded, "101", "step6", "7")
    text = (graded / "out/grades.csv").read_text(encoding="utf-8")
    write(graded, {"copy.csv": text.replace("graded,7,7", "graded,10,7")})
    mark(graded, "--sheet", graded / "copy.csv")
    assert grades(graded / "out")["101"]["total"] == "10"


def test_the_zero_shown_for_a_late_prelab_does_not_replace_its_mark(tmp_path):
    write(tmp_path, {"in/sample_LATE_1_2_prelab.txt": "plan"})
    grade(tmp_path / "in", tmp_path / "out", "--steps", "prelab")
    mark(tmp_path, "1", "prelab", "8")
    assert "no mark that differs" in mark(tmp_path, "--sheet", tmp_path / "out/grades.csv")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("nobody,5", "no student nobody"),
        ("102,good", "'good' is not a mark"),
        ("102,nan", "'nan' is not a mark"),
        ("102,-1", "not a mark"),
        ("102,11", "--extra-credit"),
        ("102,7,5", "more cells"),
        ("sample-01,4", "already has another mark"),
    ],
)
def test_one_bad_row_stops_the_whole_sheet(graded, row, cause):
    write(graded, {"marks.csv": f"student_id,prelab\n101,5\n{row}\n"})
    output = mark(graded, "--sheet", graded / "marks.csv", code=2)
    assert "row 3" in output and cause in output
    assert "No marks" in mark(graded, "--history")


def test_bad_usage_is_explained(graded):
    assert "Give STUDENT ITEM POINTS" in mark(graded, "101", "step6", code=2)
    assert "Choose from prelab, step6" in mark(graded, "101", "step3", "5", code=2)
    assert "no gradebook" in autograder("mark", graded / "in", "--history", code=2)
