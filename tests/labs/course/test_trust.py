"""A marker in a student's folder is told whose course it is, and runs none of its code unasked."""

import os
import py_compile
import shutil
import subprocess
import sys
import zipfile
from importlib.util import cache_from_source
from py_compile import PycInvalidationMode

import pytest
from click.testing import CliRunner

from labs import steps
from labs.cli.main import main
from labs.course.course_file import read_course
from labs.errors import InputError
from tests.autograder.support import CASINO_RULES, write, zipped
from tests.own_course import CHECKS, TWICE, course_zip, write_course

COURSE = """\
title = "Sample"
rules.later_loses = [7]
names.doubled = "doubled"
steps = { step4 = 10, twice = { points = 5, checks = { doubles = 2 } } }
"""
COMMANDS = ["", "--help", "step4", "show step4", "hint step4", "show prelab", "submit --id 1"]
MANIFEST = '{"kind": "vegas-labs submission"}'
KEPT_BY_AN_ARCHIVE = (1_700_000_000, 1_700_000_000)


@pytest.fixture
def ran(tmp_path, monkeypatch):
    """The file that the course's code leaves when it is run. This user has trusted nothing yet."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr(sys, "pycache_prefix", sys.pycache_prefix)
    return tmp_path / "ran"


@pytest.fixture
def labs(monkeypatch):
    def labs(words, folder):
        monkeypatch.chdir(folder)
        return CliRunner().invoke(main, words.split(), catch_exceptions=False)

    return labs


def course_folder(folder, ran, step="twice"):
    write_course(folder, COURSE)
    checks = f"{CHECKS}\nopen({str(ran)!r}, 'w').close()\n"
    if step != "twice":
        shutil.copytree(folder / "steps/twice", folder / "steps" / step)
    return write(folder, {f"steps/{step}/checks.py": checks, "step4.py": CASINO_RULES})


def lab_folder(folder, ran):
    """As another user's `labs init` left it, or version 2.0's, which kept no record."""
    source = course_folder(ran.with_name("source"), ran)
    write(source, {"course.zip": course_zip(read_course(source / "course.toml"))})
    shutil.unpack_archive(source / "course.zip", folder / ".labs-course")
    ran.unlink(missing_ok=True)
    return write(folder, {"step4.py": CASINO_RULES, "twice.py": TWICE})


def unzipped(folder):
    for path in folder.rglob("*"):
        os.utime(path, KEPT_BY_AN_ARCHIVE)
    return folder


def unzipped_without_times(folder, zip_name="copy"):
    archive = shutil.make_archive(folder.with_name(zip_name), "zip", folder)
    os.utime(archive, KEPT_BY_AN_ARCHIVE)
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder.with_name("copy"))
    return folder.with_name("copy")


def owned_by_another(folder):
    if sys.platform == "win32" or os.geteuid():
        pytest.skip("only root can give files away")
    for path in folder.rglob("*"):
        os.chown(path, 54321, -1)
    return folder


def moved_to(name):
    return lambda folder: folder.rename(write(folder.parent / name, {}) / "lab")


ARRIVALS = {
    "unzipped": unzipped,
    "beside-its-zip": unzipped_without_times,
    "beside-a-zip-of-another-name": lambda folder: unzipped_without_times(folder, "sample_lab1"),
    "owned": owned_by_another,
    "manifest": lambda folder: write(folder, {"manifest.json": MANIFEST}),
    "canvas": moved_to("sampleone_LATE_1234_567890_lab"),
    "moodle": moved_to("Sample One_77_assignsubmission_file"),
    "nbgrader": moved_to("submitted/sample-01"),
}


def test_no_command_runs_a_step_that_was_not_asked_for_and_each_names_the_course(labs, ran):
    folder = course_folder(ran.with_name("sample-01"), ran)
    write(folder, {"step3.py": TWICE})  # it looks like the own step's
    for words in [*COMMANDS, "step3"]:
        said = labs(words, folder).output
        assert ("Course: Sample (from the course.toml" in said) == (words != "--help"), said
        assert not ran.exists(), words
    assert "Double or nothing" in labs("", folder).output


@pytest.mark.parametrize("arrival", ARRIVALS)
@pytest.mark.parametrize("make", [course_folder, lab_folder])
def test_a_submissions_steps_run_only_after_a_yes(make, arrival, labs, ran):
    folder = ARRIVALS[arrival](write(make(ran.with_name("work"), ran), {"twice.py": TWICE}))
    refused = labs("twice", folder)
    assert (refused.exit_code, "labs trust" in refused.output) == (2, True)
    with pytest.raises(InputError, match="were not run"):
        steps.check("twice", folder / "twice.py")
    assert not ran.exists()
    labs("trust", folder)
    assert "Double or nothing" in labs("show twice", folder).output
    assert ran.exists()


@pytest.mark.parametrize("step", ["twice", "step4"])
def test_no_command_gets_round_the_refusal(step, labs, ran):
    folder = unzipped(write(course_folder(ran.with_name("work"), ran, step), {"twice.py": TWICE}))
    for words in [*COMMANDS, "init", "hint", "quiz twice", "run twice", "trace step4"]:
        labs(words, folder)
        assert not ran.exists(), words
    assert list(folder.glob("1-*.zip"))  # a student who is wrongly asked can still hand in


def test_a_stock_steps_name_is_refused_even_with_no_program_in_sight(labs, ran):
    folder = unzipped(course_folder(ran.with_name("work"), ran, "step4"))
    (folder / "step4.py").unlink()
    assert labs("step4", folder).exit_code == 2
    assert not ran.exists()


def test_a_yes_is_for_those_very_files(labs, ran):
    labs("trust", unzipped(lab_folder(ran.with_name("honest"), ran)))
    same, other = (lab_folder(ran.with_name(name), ran) for name in ("same", "other"))
    write(other, {".labs-course/steps/twice/__init__.py": ""})
    assert [labs("show twice", unzipped(each)).exit_code for each in (same, other)] == [0, 2]


def test_a_notebook_that_nbgrader_is_running_is_not_refused(labs, ran, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    folder = lab_folder(ran.with_name("autograded") / "sample-01", ran)
    assert labs("show twice", folder).exit_code == 0


def test_own_folders_need_no_yes(labs, ran):
    lab = lab_folder(ran.with_name("lab"), ran)
    shutil.make_archive(ran.with_name("renamed"), "zip", lab)
    os.utime(ran.with_name("renamed.zip"), (4e9, 4e9))  # the student zipped it afterwards
    written = write(course_folder(ran.with_name("course"), ran, "step4"), {"twice.py": TWICE})
    colleagues = unzipped(write_course(ran.with_name("colleagues"), COURSE).parent)
    write(colleagues, {"twice.py": TWICE})
    write(written, {"sample-01.zip": zipped({"course.toml": COURSE, "steps/x/checks.py": "# no"})})
    os.utime(written / "sample-01.zip", KEPT_BY_AN_ARCHIVE)
    for folder in (lab.rename(ran.with_name("renamed")), written, colleagues):
        assert labs("twice", folder).exit_code == 0

    labs("init submissions/lab --course source/course.zip", ran.parent)
    checked = labs("show twice", unzipped(ran.parent / "submissions/lab"))
    assert (checked.exit_code, checked.stderr) == (0, "Course: Sample (from a course.zip)\n")


@pytest.mark.slow
def test_the_quick_path_and_pytest_name_the_course_and_refuse_too(ran):
    def output(*words):
        command = [sys.executable, "-m", *words]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        return done.stdout + done.stderr

    folder = unzipped(lab_folder(ran.with_name("work"), ran))
    plugin = ["pytest", "-p", "labs.cli.pytest_plugin", "--collect-only"]
    assert "Course: Sample" in output("labs", "step4")
    assert "labs trust" in output(*plugin)
    assert not ran.exists()
    output("labs", "trust")
    assert "Course: Sample" in output(*plugin)


def test_bytecode_that_comes_with_trusted_files_is_not_run(labs, ran):
    folder = lab_folder(ran.with_name("work"), ran)
    forged = write(ran.parent, {"forged.py": "raise SystemExit('forged')"}) / "forged.py"
    cache = cache_from_source(folder / ".labs-course/steps/twice/checks.py")
    py_compile.compile(forged, cache, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
    labs("trust", unzipped(folder))
    assert labs("show twice", folder).exit_code == 0
