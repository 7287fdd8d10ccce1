"""A step's given files, in a student's folder."""

from labs.course.course_file import read_course
from tests.autograder.support import write
from tests.own_course import course_zip, write_course

GIVEN = {"data/faces.bin": b"\0\xff\r\n", "words.txt": b"one\r\n"}


def test_they_are_handed_out_with_the_starter_and_never_over_a_changed_one(student, tmp_path):
    course_file = write_course(tmp_path / "course")
    write(tmp_path / "course/steps/twice/given", GIVEN)
    write(tmp_path, {"course.zip": course_zip(read_course(course_file))})

    def handed_out():
        return {name: (student.folder / name).read_bytes() for name in GIVEN}

    student.labs("init", "--course", tmp_path / "course.zip")
    assert handed_out() == GIVEN

    student.write("words.txt", "mine")
    for command in (["twice"], ["init", "--course", tmp_path / "course.zip"]):
        for name in ("twice.py", "data/faces.bin"):
            (student.folder / name).unlink()
        student.labs(*command)
        assert handed_out() == GIVEN | {"words.txt": b"mine"}
