"""Points are never lost in silence to a file's name, or to a file that does not count."""

import pytest

from labs.checking.languages import PYTHON
from labs.steps import load_step
from tests.autograder.conftest import ROSTER
from tests.autograder.support import STEP3, STEP6, autograder, grade, grades, write

ON_TIME, LATE = "2030-03-04T12:00Z", "2030-03-09T12:00Z"


@pytest.mark.parametrize("name", ["Cards.java", "step6.docx", "lab.ipynb", "text.html"])
def test_work_under_no_steps_name_is_not_missing_and_is_never_exported_as_zero(tmp_path, name):
    write(tmp_path, {f"in/sample-01/{name}": '{"cells": []}', "roster.csv": ROSTER})
    output = grade("in", "out", "--roster", "roster.csv", "--steps", "6")
    assert f"rename or mark the work: {name}" in output
    assert [row["status"] for row in grades(tmp_path / "out").values()][:2] == [
        "unnamed",
        "missing",
    ]

    assert "unnamed: 101" in autograder(
        "export", "canvas", "out", "roster.csv", "--missing-as-zero"
    )
    autograder("mark", "out", "101", "step6", "8")
    assert grades(tmp_path / "out")["101"]["status"] == "graded"


def test_a_zero_beside_a_file_that_may_be_the_work_is_pointed_out_until_it_is_marked(tmp_path):
    write(tmp_path / "in/sample", {"step6.py": STEP6, "main.py": STEP3, "IMG_1.jpg": "x"})
    output = grade("in", "out", "--steps", "prelab,3,6")
    assert "0 for step3, which may be in main.py." in output
    assert "0 for the pre-lab, which may be IMG_1.jpg." in output
    page = (tmp_path / "out/feedback/sample.html").read_text(encoding="utf-8")
    assert "No file that you handed in is named step3" in page

    autograder("mark", "out", "sample", "step3", "10")
    autograder("mark", "out", "sample", "prelab", "0")
    assert "may be" not in grade("in", "out", "--steps", "prelab,3,6")


def test_helpers_tests_and_given_files_are_not_taken_for_lost_work(tmp_path):
    files = {"step6.py": "from cards import card_name", "cards.py": STEP6, "README.md": "x"}
    files |= {"test_cards.py": "x", "step4-walkthrough.ipynb": '{"cells": []}'}
    write(tmp_path / "in/sample", files | load_step("step12").given(PYTHON))
    output = grade("in", "out", "--steps", "prelab,3,6")
    assert "may be" not in output and "Worth a look" not in output


def test_only_work_that_counts_can_make_a_folder_late(tmp_path):
    starter = load_step("step4").starter(PYTHON)
    write(
        tmp_path,
        {
            "course.toml": "due = 2030-03-08 23:59:59Z\n[late]\npercent_per_day = 10",
            "in/ahead/step6.py": (STEP6, ON_TIME),
            "in/ahead/step4.py": (starter, LATE),
            "in/ahead/step7.py": ("print('next week')", LATE),
            "in/behind/step6.py": ("from cards import card_name", ON_TIME),
            "in/behind/cards.py": (STEP6, LATE),
        },
    )
    grade("in", "out", "--steps", "4,6")
    rows = grades(tmp_path / "out")
    assert (rows["ahead"]["late_penalty"], rows["behind"]["late_penalty"]) == ("0", "1")
