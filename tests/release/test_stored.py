"""What users stored with the first release still opens, whole."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from labs.checking.results import Report
from tests.release.support import (
    STORED,
    WRONG_STEP6,
    assert_history_is_whole,
    assert_holds,
    grade,
    model,
    restore,
    rows,
    run,
    set_times,
)

LANGUAGES = ["python", "cpp"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_lab_folder_looks_as_unbegun_as_a_new_one_and_remembers_its_hints(language, tmp_path):
    def step_rows(folder):
        return re.findall(r"^.{0,12}\bstep\d+  .*", run("labs", "status", cwd=folder), re.MULTILINE)

    old, new = restore(f"{language}-folder", tmp_path), tmp_path / "new"
    run("labs", "init", new, "--lang", language, cwd=tmp_path)
    assert step_rows(old) == step_rows(new) != []
    first, second = (run("labs", "hint", "step1", cwd=new) for _ in range(2))
    assert run("labs", "hint", "step1", cwd=old) == second != first


@pytest.mark.parametrize("language", LANGUAGES)
def test_untouched_starters_are_not_submitted(language, tmp_path):
    folder = restore(f"{language}-folder", tmp_path)
    (folder / "prelab.txt").write_text("Roll, then decide.", encoding="utf-8")
    run("labs", "submit", "--id", "sample-01", cwd=folder)
    with zipfile.ZipFile(next(folder.glob("*.zip"))) as archive:
        assert sorted(archive.namelist()) == ["manifest.json", "prelab.txt"]


def test_untouched_starters_are_not_graded(tmp_path):
    folders = [restore(f"{language}-folder", tmp_path / "in") for language in LANGUAGES]
    for folder in folders:
        (folder / "step9.py").write_text(model("step9"), encoding="utf-8")
    grades = grade("in", cwd=tmp_path)
    for folder in folders:
        steps = {name: cell for name, cell in grades[folder.name].items() if name[:4] == "step"}
        assert steps == {"step9": "10"}


def test_a_lab_folder_remembers_its_language(tmp_path):
    shutil.copy(STORED / "cpp-folder/.labs.json", tmp_path)
    run("labs", "step1", cwd=tmp_path, expect=1)
    assert [path.name for path in tmp_path.glob("step1.*")] == ["step1.cpp"]


@pytest.mark.parametrize(
    ("program", "code"), [(model("step6"), 0), (WRONG_STEP6, 1)], ids=["0", "1"]
)
def test_a_lab_folders_pytest_ini_runs_the_checks(program, code, tmp_path):
    folder = restore("python-folder", tmp_path)
    (folder / "step6.py").write_text(program, encoding="utf-8")
    said = run("pytest", "-v", cwd=folder, expect=code, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert re.search(r"step6\.py::.* " + ("FAILED" if code else "PASSED"), said)


def test_a_submission_zip_is_graded_with_its_helper_file_and_pre_lab(tmp_path):
    grades = grade(restore("drop-folder", tmp_path), cwd=tmp_path)
    assert list(grades) == ["Sample.01"]
    assert_holds(grades, {"Sample.01": {"status": "graded", "step6": "10", "total": "10"}})
    [prelab] = (tmp_path / "out/prelabs").rglob("*.txt")
    assert prelab.read_bytes() == b"Roll, then decide.\n"


def test_a_json_report_is_read_whole():
    stored = json.loads((STORED / "report.json").read_bytes())
    report = Report.from_json(stored)
    assert (report.step, report.status, report.score) == ("step6", "failed", stored["score"])
    for check, then in zip(report.checks, stored["checks"], strict=True):
        assert (check.name, check.status) == (then["name"], then["status"])
    found = next(check["finding"] for check in stored["checks"] if check["finding"])
    assert report.findings[0].message == found["message"]
    assert report.findings[0].excerpt[0].text == found["excerpt"][0]["text"]


@pytest.fixture
def marked(tmp_path):
    """A class that was graded under a course file with every key, and then marked by hand."""
    home = restore("class", tmp_path)
    set_times(home / "submissions")
    return home


def test_a_gradebook_exports_the_same_totals_without_a_regrade(marked):
    run("autograder", "export", "canvas", "out", "canvas.csv", "--to", "up.csv", cwd=marked)
    then = rows(STORED / "class/out/canvas-upload.csv", "ID")
    del then[""]  # Points Possible
    totals = {key: {"Cards (501)": row["Cards (501)"]} for key, row in then.items()}
    assert_holds(rows(marked / "up.csv", "ID"), totals)
    assert_history_is_whole(marked, STORED / "history.txt")


def test_a_gradebook_takes_a_new_mark_without_a_regrade(marked):
    run("autograder", "mark", "out", "sample-01", "prelab", "5", cwd=marked)
    expected = rows(STORED / "class/out/grades.csv")
    expected["sample-01"] |= {"prelab": "5", "total": "35"}
    assert_holds(rows(marked / "out/grades.csv"), expected)
    assert "card_name" in (marked / "out/report.html").read_text(encoding="utf-8")


def test_a_regrade_keeps_the_policy_the_marks_and_the_comments(marked):
    grades = grade("submissions", "--roster", "roster.csv", "--force", cwd=marked)
    expected = rows(STORED / "class/out/grades.csv")
    del expected["sample-10"]["step6"]  # a wrong program's partial credit may change
    assert_holds(grades, expected)
    assert_history_is_whole(marked, STORED / "history.txt")
    feedback = (marked / "out/feedback/sample-01.html").read_text(encoding="utf-8")
    assert "Clearer, José." in feedback


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")
def test_gradescopes_settings_and_script_run_todays_grader(tmp_path):
    run("autograder", "gradescope", "--steps", "1", cwd=tmp_path)
    shutil.unpack_archive(tmp_path / "autograder.zip", tmp_path / "source")
    shutil.copytree(STORED / "gradescope", tmp_path / "source", dirs_exist_ok=True)
    shutil.copytree(STORED / "class/submissions/sample-06", tmp_path / "submission")
    metadata = {"created_at": "2024-02-11T12:00:00-05:00", "users": [{"sid": "sample-06"}]}
    (tmp_path / "submission_metadata.json").write_text(json.dumps(metadata), encoding="utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    script = tmp_path / "source/run_autograder"
    subprocess.run(["bash", script], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    results = json.loads((tmp_path / "results/results.json").read_bytes())
    assert results["score"] == 24  # 30 points, two days late


@pytest.mark.slow
def test_an_nbgrader_course_autogrades_and_exports(tmp_path):
    course = restore("nbgrader-course", tmp_path)
    run("nbgrader", "autograde", "vegas", cwd=course)
    run("nbgrader", "export", cwd=course)
    scores = {key: float(row["score"]) for key, row in rows(course / "grades.csv").items()}
    assert scores == {"sample-right": 10, "sample-untouched": 0}


def test_an_nbgrader_courses_untouched_notebooks_are_not_work(tmp_path):
    course = restore("nbgrader-course", tmp_path)
    grades = grade("submitted", cwd=course)
    assert grades["sample-right"]["total"] == "10"
    assert grades["sample-untouched"]["total"] in ("", "0")
    assert not list(course.glob("out/prelabs/*"))
