"""Marks given by hand."""

import pytest

from tests.autograder.support import STEP6, autograder, grade, grades, write


def mark(home, *words, code=0):
    return autograder("mark", home / "out", *words, code=code)


def test_an_override_survives_a_regrade_and_keeps_its_history(graded):
    mark(graded, "sample-02", "step6", "3", "-m", "First thought")
    mark(graded, "102", "step6", "6,5", "-m", "Nearly <b>there</b>")
    write(graded, {"in/sample-02/step6.py": STEP6})
    output = grade(graded / "in", graded / "out", "--roster", graded / "roster.csv")
    assert grades(graded / "out")["102"]["total"] == "6.5"
    assert "changed since step6 was marked" in output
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
    write(graded, {"marks.csv": sheet})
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


def page(home, student):
    return (home / f"out/feedback/{student}.html").read_text(encoding="utf-8")


def load(home, sheet, code=0):
    write(home, {"marks.csv": sheet})
    return mark(home, "--sheet", home / "marks.csv", code=code)


@pytest.fixture
def styled(graded):
    write(graded, {"course.toml": "[by_hand]\nstyle = { points = 5 }"})
    options = ["--roster", graded / "roster.csv", "--course", graded / "course.toml"]
    assert "Other items to mark by hand (3)" in grade(graded / "in", graded / "out", *options)
    return graded


def test_an_item_by_hand_leaves_the_total_blank_until_it_is_marked(styled):
    assert "style still to mark: 2" in mark(styled, "101", "Style", "4", "--by", "Sample TA")
    rows = grades(styled / "out")
    assert [(row["status"], row["style"], row["total"]) for row in rows.values()] == [
        ("graded", "4", "14"),
        ("unmarked", "", ""),
        ("missing", "", ""),
        ("error", "", ""),
    ]
    assert rows["101"]["max_total"] == "15" and "Waiting to be marked" in page(styled, 102)
    assert "style 4 by Sample TA" in mark(styled, "--history")
    assert "style, which no longer counts" in grade(
        styled / "in", styled / "out", "--roster", styled / "roster.csv"
    )


def test_a_comment_changes_no_grade_and_can_be_reworded_or_removed(graded):
    before = grades(graded / "out")
    mark(graded, "101", "step6", "-m", "Neat <names>")
    mark(graded, "103", "-m", "Come and see me")
    mark(graded, "101", "prelab", "-m", "A good plan")
    assert grades(graded / "out") == before
    assert "Neat &lt;names&gt;" in page(graded, 101) and "A good plan" in page(graded, 101)
    assert "Come and see me" in page(graded, 103)
    assert 'no longer shown: "Neat <names>"' in mark(graded, "101", "step6", "-m", "")
    assert "Neat" not in page(graded, 101)


def test_a_new_mark_says_what_it_replaces_and_keeps_the_comment(graded):
    mark(graded, "102", "step6", "3", "-m", "Half there", "--by", "First TA")
    said = mark(graded, "102", "step6", "5")
    assert "replaces 3, given by First TA" in said and 'stays: "Half there"' in said
    mark(graded, "102", "step6", "-m", "Nearly there")
    assert grades(graded / "out")["102"]["total"] == "5"
    assert "Nearly there" in page(graded, 102) and "Half there" not in page(graded, 102)


def test_a_total_by_hand_is_said_to_hide_a_later_change(graded):
    assert "hides" not in mark(graded, "102", "total", "6")
    assert "hides" in mark(graded, "102", "step6", "9")
    assert "hides" in mark(graded, "102", "--deduct", "1", "-m", "No name")
    assert "Total: 8 / 10" in mark(graded, "102", "total", "--clear")


def test_deductions_add_up_by_reason_and_never_pass_zero(graded):
    assert "needs a reason" in mark(graded, "101", "--deduct", "2", code=2)
    for item, points, reason in [("step6", 1, "Magic"), ("total", 3, "Name"), ("total", 2, "name")]:
        mark(graded, "101", item, "--deduct", points, "-m", reason)
    mark(graded, "102", "step6", "--deduct", "4", "-m", "Magic")
    rows = grades(graded / "out")
    assert [rows["101"][key] for key in ("step6", "deducted", "total")] == ["10", "3", "7"]
    assert (rows["102"]["deducted"], rows["102"]["total"]) == ("0", "0")
    assert "Magic" in page(graded, 101)
    assert "Total: 9 / 10" in mark(graded, "101", "--deduct", "0")


def test_a_sheet_gives_items_comments_and_deductions_once(styled):
    sheet = (
        "id,Style\uff085\uff09,style comment,Deduction,Reason,Comment,Effort\n"
        "101,4,Tidy,-2,No name,Well done,A\n103,,,,,Where is it?,\n"
    )
    assert "heading: Effort." in load(styled, sheet)
    assert grades(styled / "out")["101"]["total"] == "12"
    assert all(text in page(styled, 101) for text in ("Tidy", "No name", "Well done"))
    assert "Where is it?" in page(styled, 103)
    assert "no mark that differs" in load(styled, sheet)


def test_a_comment_beside_an_unchanged_score_is_kept(graded):
    load(graded, "id,step6,comment\n101,10,Flawless\n")
    assert "Flawless" in page(graded, 101) and "marked by hand" not in page(graded, 101)


def test_in_a_copy_of_grades_csv_an_edited_total_is_named_and_an_added_column_is_read(graded):
    head, first, *_ = (graded / "out/grades.csv").read_text(encoding="utf-8").splitlines()
    said = load(graded, f"{head},days_late\n{first.replace('10,10,10', '10,9,10')},2\n")
    assert "101: days_late 2" in said and "from the scores: 101 total." in said


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("id,prelab,Pre-lab mark\n101,1,2", "two columns hold marks for prelab"),
        ("id,step6 / 20\n101,8", "step6 is out of 10"),
        ("id,step3\n101,8", "step3 cannot be marked"),
        ("id,comment\n101,Good\nsample-01,Bad", "already has another mark"),
        ("id,deduction\n101,2", "needs a reason"),
    ],
)
def test_a_sheet_that_is_not_clear_records_nothing(graded, sheet, cause):
    assert cause in load(graded, sheet, code=2)
    assert "No marks" in mark(graded, "--history")


def test_a_zero_beside_a_file_that_may_be_the_work_is_flagged_until_a_mark_settles_it(tmp_path):
    write(tmp_path, {"in/a/prelab.txt": "plan", "in/a/cards.py": STEP6, "in/a/b.py": "1"})
    grade("in", "out", "--steps", "prelab,6")
    mark(tmp_path, "a", "prelab", "9")
    assert grades(tmp_path / "out")["a"]["status"] == "flagged"
    load(tmp_path, "id,step6\na,0")
    assert grades(tmp_path / "out")["a"]["status"] == "graded"
