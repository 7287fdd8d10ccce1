"""Another LMS is one new file."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.autograder.support import BROKEN, STEP6, autograder, grades, write, zipped
from tests.project import ROOT

SAMPLE = Path(__file__).with_name("sample_lms.py").read_text(encoding="utf-8")
CLASS = {
    "course.toml": (
        'time_zone = "UTC"\ndue = 2030-03-08 12:00:00\n'
        "[steps]\nstep6 = 10\n[late]\npercent_per_day = 10\n"
    ),
    "sheet.csv": (
        "Learner Key,Name,Quiz {5},Lab 6 {20}\n"
        "s1,Sample One,4,\ns2,Sample Two,3,\ns3,Sample Three,2,\ns4,Sample Four,1,\n"
    ),
    "download.zip": zipped(
        {
            "sb~s1~20300307T0905/step6.py": BROKEN,
            "sb~s1~20300308T0905/step6.py": STEP6,
            "sb~s2~20300309T0905/step6.py": STEP6,
            "sb~s3~20300308T0905/step6.py": BROKEN,
        }
    ),
}
EXPORT = ["export", "sampleboard", "out", "sheet.csv", "--column", "Lab 6"]


def with_lms(source, home):
    """Runs `autograder` from a copy of the package that has this one file more."""
    unwanted = shutil.ignore_patterns("node_modules", "__pycache__")
    package = shutil.copytree(ROOT / "autograder", home / "copy/autograder", ignore=unwanted)
    write(package, {"lms/sampleboard.py": source})

    def run(*words, code=0):
        done = subprocess.run(
            [sys.executable, "-m", "autograder", *words],
            env=os.environ | {"PYTHONPATH": str(package.parent)},
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == code, done.stdout + done.stderr
        return " ".join((done.stdout + done.stderr).split())

    return run


@pytest.fixture
def run(tmp_path):
    write(tmp_path, CLASS)
    run = with_lms(SAMPLE, tmp_path)
    run("grade", "download.zip", "--roster", "sheet.csv", "--out", "out", "--unconfined")
    return run


def test_a_new_file_takes_a_download_through_grade_and_export(run, tmp_path):
    assert "Blackboard, Brightspace or Sampleboard." in run("grade", "--help")
    assert 'with "Return Work".' in run(*EXPORT, "--feedback")
    assert (tmp_path / "out/sampleboard-upload.csv").read_text(encoding="utf-8") == (
        "Learner Key,Name,Lab 6 {20}\n"
        "s1,Sample One,20\ns2,Sample Two,18\ns3,Sample Three,0\ns4,Sample Four,\n"
    )
    with zipfile.ZipFile(tmp_path / "out/sampleboard-feedback.zip") as bundle:
        assert bundle.namelist() == [f"sb~s{n}/autograder-feedback.html" for n in (1, 2, 3)]
        assert b"Sample Two" in bundle.read("sb~s2/autograder-feedback.html")


def test_feedback_is_refused_where_the_lms_takes_none(run, tmp_path):
    source = "".join(line for line in SAMPLE.splitlines(True) if "Replies(" not in line)
    run = with_lms(source, tmp_path / "other")
    assert "takes no upload of feedback" in run(*EXPORT, "--feedback", code=2)
    assert "Filled in 3 grades" in run(*EXPORT)


def test_a_gradebook_opens_without_the_file_of_its_lms(run, tmp_path):
    autograder("mark", "out", "s3", "step6", "4")
    assert [row["total"] for row in grades(tmp_path / "out").values()] == ["10", "9", "4", ""]
