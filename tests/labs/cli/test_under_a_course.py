"""A lab folder that follows its instructor's course.zip."""

import json
import shutil
import sys
import zipfile

import pytest

from labs.course.course_file import read_course
from labs.course.published import install
from labs.errors import InputError
from tests.autograder.support import write, zipped
from tests.own_course import COURSE, PART4, STOCK_RULES, TWICE, course_zip, write_course


def published(folder, text=COURSE):
    course = read_course(write_course(folder, text))
    return write(folder, {"course.zip": course_zip(course)}) / "course.zip"


@pytest.fixture
def enrolled(student, tmp_path):
    student.labs("init", "--course", published(tmp_path / "first"))
    return student


def test_every_command_follows_the_course(enrolled):
    assert {name for name in enrolled.names() if name.endswith(".py")} == {
        *("part4.py", "step6.py", "twice.py", "cstdlib.py")
    }
    assert "throw_dice" in enrolled.read("part4.py")
    enrolled.write("part4.py", STOCK_RULES)
    assert enrolled.labs("step4").returncode == 1
    enrolled.write("part4.py", PART4)
    enrolled.write("twice.py", TWICE)
    enrolled.solve("step6.py")
    assert "that is 5 of twice's 5 points" in enrolled.labs("twice").said
    assert enrolled.run(sys.executable, "-m", "pytest", "-q").returncode == 0

    said = enrolled.labs("submit", "--id", "sample-01").said
    for words in ("Sample Lab <6> 38 / 35", "Cards (bonus) 3 / 3", "due Fri 2030-03-08 23:59"):
        assert words in said
    [path] = enrolled.folder.glob("*.zip")
    with zipfile.ZipFile(path) as archive:
        manifest = json.loads(archive.read("manifest.json"))
    assert set(manifest["files"]) == {"part4.py", "step6.py", "twice.py"}
    assert manifest["course_stamp"] == read_course(path.parents[1] / "first/course.toml").stamp()


def test_a_newer_course_touches_no_work_and_forgets_old_passes(enrolled, tmp_path):
    enrolled.write("part4.py", PART4)
    enrolled.write("step6.py", begun := enrolled.read("step6.py") + "# my note\n")
    assert "30 / 35" in enrolled.labs().said
    newer = COURSE.replace("[7, 12]", "[7]").replace("twice = 5", "step3 = 5")
    again = "init", "--course", published(tmp_path / "second", newer)
    assert "course has been updated" in enrolled.labs(*again).said
    assert "course has been updated" not in enrolled.labs(*again).said
    assert (enrolled.read("part4.py"), enrolled.read("step6.py")) == (PART4, begun)
    assert "step3.py" in enrolled.names() and "30 / 35" not in enrolled.labs().said


def test_work_on_a_dropped_step_keeps_the_file_that_it_imports(enrolled, tmp_path):
    enrolled.write("part4.py", PART4)
    enrolled.labs("init", "--course", published(tmp_path / "second", "steps.twice = 5"))
    assert "cstdlib.py" in enrolled.names() and "step6.py" not in enrolled.names()


def test_work_under_a_file_name_that_the_course_has_dropped_is_pointed_out(student, tmp_path):
    first = published(tmp_path / "first", COURSE.replace('"part4"', '"craps"'))
    student.labs("init", "--course", first)
    student.write("craps.py", PART4)
    said = student.labs("init", "--course", published(tmp_path / "second")).said
    assert student.read("craps.py") == PART4
    assert "craps.py holds your work on step4" in said and "Rename it to part4.py" in said


@pytest.mark.parametrize("form", ["folder", "fields", "zipped again", "with the handout"])
def test_a_course_that_was_unpacked_or_packed_again_is_the_same(tmp_path, form):
    source = published(tmp_path / "first")
    shutil.unpack_archive(source, tmp_path / "downloads/course")
    again = shutil.make_archive(tmp_path / "again", "zip", tmp_path / "downloads")
    write(tmp_path, {"both.zip": zipped({"lab/course.zip": source.read_bytes(), "lab/a.html": ""})})
    given = {
        "folder": "downloads/course",
        "fields": "downloads/course/course.json",
        "zipped again": again,
        "with the handout": "both.zip",
    }
    course = install(tmp_path / given[form], write(tmp_path / "lab", {}))
    assert course.stamp() == read_course(tmp_path / "first/course.toml").stamp()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<html>Please log in</html>", "is damaged, or is not a zip"),
        (zipped({"course.json": "{}"})[:-9], "is damaged, or is not a zip"),
        (zipped({"step3.py": ""}), "is not a published course"),
        (zipped({"course.json": "{"}), "course.json is damaged"),
        (zipped({"course.json": '{"format": 2}'}), "needs a newer version"),
        (zipped({"course.json": "{}", "steps/a:b.py": ""}), "cannot be used"),
    ],
)
def test_a_file_that_is_no_course_leaves_the_old_one_in_place(tmp_path, data, cause):
    lab = write(tmp_path / "lab", {})
    install(published(tmp_path / "first"), lab)
    before = sorted(lab.rglob("*"))
    with pytest.raises(InputError, match=cause):
        install(write(tmp_path, {"bad.zip": data}) / "bad.zip", lab)
    assert sorted(lab.rglob("*")) == before


def test_with_one_step_the_only_program_is_checked_and_handed_in(student, tmp_path):
    student.labs("init", "--course", published(tmp_path / "first", "[steps]\ntwice = 5"))
    student.write("my game.py", TWICE)
    assert student.labs("twice").returncode == 0
    said = student.labs("submit", "--id", "sample-01").said
    assert "5 / 5" in said and "Files twice.py Total" in said


def test_an_instructor_can_check_beside_the_course_file(student):
    write_course(student.folder)
    assert student.labs("twice", "solutions/twice/twice.py").returncode == 0
    assert "throw_dice" in student.labs("show", "step4").said


def test_a_step_that_does_not_load_keeps_nobody_from_handing_in(enrolled):
    enrolled.write("twice.py", TWICE)
    enrolled.write(".labs-course/steps/twice/checks.py", "def (")
    done = enrolled.labs("submit", "--id", "sample-01")
    assert done.returncode == 0
    assert "Your scores cannot be shown" in done.said
    (zip_name,) = (name for name in enrolled.names() if name.endswith(".zip"))
    assert "twice.py" in zipfile.ZipFile(enrolled.folder / zip_name).namelist()
