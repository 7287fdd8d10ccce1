"""Grading a class by its instructor's own course."""

import shutil
import zipfile

import pytest

from labs.checking.languages import PYTHON
from labs.course.course import STOCK, Assignment, Course
from labs.course.course_file import read_course
from labs.workspace.submission import write_submission
from tests.autograder.support import STEP6, autograder, grade, grades, take_in, write, zipped
from tests.own_course import COURSE, PART4, STOCK_RULES, TWICE, write_course

ONE_STEP = Course(assignments={"step6": Assignment(file="cards")})
WORKSHEET = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed\n"
    "Participant 1,Sample Right,right@example.edu,Submitted for grading,,100.00,Yes\n"
)


@pytest.fixture
def home(tmp_path):
    course = write_course(tmp_path / "course")
    right = {"part4.py": PART4, "P6.py": STEP6, "Twice (1).py": TWICE}
    write(tmp_path / "in/right@example.edu", right)
    write(tmp_path / "in/stock", {"step4.py": STOCK_RULES})
    grade("in", "out", "--course", course)
    return tmp_path


def test_rules_names_bonus_and_own_steps_all_count_and_a_changed_rule_regrades(home):
    right, stock = grades(home / "out").values()
    columns = ("step4", "step6", "twice", "total", "max_total")
    assert [right[each] for each in columns] == ["30", "3", "5", "38", "35"]
    assert float(stock["step4"]) < 30

    write(home, {"course/course.toml": COURSE.replace("[7, 12]", "[2, 3, 7, 12]")})
    said = " ".join(grade("in", "out", "--course", "course/course.toml").split())
    assert "Checked 4 programs" in said
    assert "to 30 (rules.later_loses went from [7, 12] to [2, 3, 7, 12])" in said


def test_the_gradebook_alone_serves_for_marks_exports_and_likeness(home):
    shutil.rmtree(home / "course")
    write(home, {"course.toml": "not TOML", "sheet.csv": WORKSHEET})
    autograder("mark", "out", "stock", "twice", "4")
    assert grades(home / "out")["stock"]["twice"] == "4"
    assert "Double or nothing" in (home / "out/report.html").read_text(encoding="utf-8")
    assert "0 pairs" in autograder("similar", "out", "--steps", "twice")
    said = autograder("export", "moodle", "out", "sheet.csv")
    assert "bonus points beyond that were left off" in " ".join(said.split())
    [upload] = (home / "out").glob("moodle*.csv")
    assert ",100,100.00," in upload.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("files", "taken"),
    [
        ({"lab.py": "1"}, {"cards.py": "1"}),
        ({"part5.py": "1", "cstdlib.py": "2", "test_it.py": "3"}, {"cards.py": "1"}),
        ({"lab.py": "1", "lab (2).py": "2"}, {"cards.py": "2"}),
        ({"try1/lab.py": "1", "try2/lab.py": "2"}, {"cards.py": "2"}),
        (
            {"a/lab.py": "import dice", "a/dice.py": "2"},
            {"cards.py": "import dice", "dice.py": "2"},
        ),
        ({"m.c": '#include "m.h"', "m.h": "2"}, {"cards.c": '#include "m.h"', "m.h": "2"}),
        ({"cards.py": STOCK.step("step6").starter(PYTHON), "a.py": "1"}, {"cards.py": "1"}),
        ({"one.py": "1", "two.py": "2"}, None),
    ],
)
def test_with_one_step_the_only_program_is_that_step(tmp_path, files, taken):
    write(tmp_path / "in/class/ann", files)
    write(tmp_path / "in/class/bob", {"dice.py": "1"})
    ann = take_in(tmp_path / "in", course=ONE_STEP)["ann"]
    assert ann.files.get("step6") == taken
    assert bool(ann.record.unplaced.programs) == (taken is None)


def test_parts_are_steps_and_import_each_other_under_their_own_names(tmp_path):
    write(tmp_path / "ann", {"part6-1.py": "1", "part7.py": "import part6", "p3.c": "2"})
    assert take_in(tmp_path / "ann")["ann"].files == {
        "step3": {"step3.c": "2"},
        "step6": {"step6.py": "1"},
        "step7": {"step7.py": "import part6", "part6.py": "1"},
    }


def test_work_checked_under_another_course_is_pointed_out(tmp_path):
    course = read_course(write_course(tmp_path / "course"))
    courses = {
        "same": course,
        "older": course._replace(names={}),
        "other": course._replace(names={}, title="Last term"),
        "stock": STOCK,
    }
    for name, each in courses.items():
        path = write_submission(name, {"step6.py": b"1"}, tmp_path / "in", each).path
    with zipfile.ZipFile(path) as archive:  # as the first release wrote it
        manifest = (
            archive.read("manifest.json").replace(b'"course_', b'"x').replace(b"stock", b"v1")
        )
    write(tmp_path, {"in/v1.zip": zipped({"manifest.json": manifest, "step6.py": "1"})})
    said = {
        name: str(it.record.warnings)
        for name, it in take_in(tmp_path / "in", course=course).items()
    }
    assert said["same"] == "[]"
    assert "another version of this course" in said["older"] and "Last term" in said["other"]
    assert "the stock course" in said["stock"] and "the stock course" in said["v1"]


@pytest.mark.parametrize(
    "planted",
    [
        {"course.toml": "[rules]\nlater_loses = [7]"},
        {"course.toml": "[steps]\nstep6 = { checks = { hearts = 0 } }"},
        {"course.toml": "steps = ['step3']", "steps/step6/checks.py": "open('ran', 'w')"},
    ],
)
def test_a_course_found_among_the_submissions_changes_no_check(tmp_path, planted):
    write(tmp_path, {"ann/step6.py": STEP6, **planted})
    assert "a student could have put it" in " ".join(grade(".", "out", code=2).split())
    assert not (tmp_path / "ran").exists() and not (tmp_path / "out").exists()


def test_a_named_course_among_the_submissions_is_used_and_is_no_student(tmp_path):
    write_course(tmp_path)
    forged = {".labs-course/course.json": "{}", "course.toml": "", "part4.py": STOCK_RULES}
    write(tmp_path / "ann", forged)
    grade(".", "out", "--course", "course.toml")
    [(name, row)] = grades(tmp_path / "out").items()
    assert name == "ann" and float(row["step4"]) < 30
