"""The zip's own scripts, run on a folder shaped like Gradescope's."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.autograder.support import CASINO_RULES, STEP3, autograder, model, write
from tests.own_course import PART4, TWICE, write_course

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
SCRIPTS = ("setup.sh", "run_autograder")
SEED = 481516234200
COURSE = (
    f"seed = {SEED}\n[steps]\nstep3 = 20\nstep4 = 10\nstep6 = 5\n[late]\npercent_per_day = 50\n"
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    home = write(tmp_path_factory.mktemp("gradescope"), {"c.toml": COURSE})
    autograder("gradescope", "--course", home / "c.toml", "--out", home / "a.zip", "--unconfined")
    with zipfile.ZipFile(home / "a.zip") as archive:
        archive.extractall(home / "source")
    return home


@pytest.fixture
def root(built, tmp_path):
    root = tmp_path / "autograder"
    shutil.copytree(built / "source", root / "source")
    shutil.copy(root / "source/run_autograder", root)
    return root


def run(root, files, script="run_autograder", **environment):
    write(root / "submission", files)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", root / script], env=os.environ | environment | {"PATH": path})
    return json.loads((root / "results/results.json").read_bytes())


def test_the_zip_has_executable_scripts_and_no_solutions(built):
    with zipfile.ZipFile(built / "a.zip") as archive:
        assert all(archive.getinfo(name).external_attr >> 16 & 0o111 for name in SCRIPTS)
        assert not any(STEP3.encode() in archive.read(name) for name in archive.namelist())


def test_setup_makes_an_environment_and_installs_the_requirements(root):
    """The real installers need the network, so stand-ins record what they are asked."""
    fake = '#!/bin/sh\necho "$*" >> "$LOG"\n'
    fake += '[ "$2" != venv ] || { mkdir -p "$3/bin"; cp "$0" "$3/bin/python"; }\n'
    for name in ("python3", "g++", "apt-get"):
        (write(root / "bin", {name: fake}) / name).chmod(0o755)
    environment = {"PATH": f"{root / 'bin'}:/usr/bin:/bin", "LOG": str(root / "log")}
    subprocess.run(["bash", root / "source/setup.sh"], env=environment, check=True)
    assert f"-r {root}/source/requirements.txt" in (root / "log").read_text(encoding="utf-8")
    assert "rich" in (root / "source/requirements.txt").read_text(encoding="utf-8")


def test_setup_does_not_settle_for_a_release_candidate(root):
    """Each Python here is the real one, which claims to be 3.11.0rc1."""
    claim = "import sys, collections; sys.version_info = collections.namedtuple("
    claim += "'v', 'major minor micro releaselevel')(3, 11, 0, 'candidate')"
    tools = dict.fromkeys(("g++", "apt-get", "add-apt-repository"), 'echo "$*" >> "$LOG"')
    for version in ("3", "3.11", "3.12", "3.13"):
        tools[f"python{version}"] = f'exec "{sys.executable}" -c "{claim}; $2"'
    for name, script in tools.items():
        (write(root / "bin", {name: f"#!/bin/sh\n{script}\n"}) / name).chmod(0o755)
    environment = {"PATH": f"{root / 'bin'}:/usr/bin:/bin", "LOG": str(root / "log")}
    done = subprocess.run(["bash", root / "source/setup.sh"], env=environment, capture_output=True)
    assert "install -y python3.12" in (root / "log").read_text(encoding="utf-8")
    assert done.returncode == 1 and b"Choose a base image" in done.stderr


def test_python_and_cpp_are_scored_with_feedback_but_no_seed(root):
    results = run(root, {"lab/Step3.cpp": model("step3.cpp"), "lab/step4-1.py": CASINO_RULES})
    right, wrong, absent = results["tests"]
    assert (right["score"], right["max_score"], right["status"]) == (20, 20, "passed")
    assert 0 < wrong["score"] < 10 and "labs run step4" in wrong["output"]
    assert (absent["score"], results["score"]) == (0, 20 + wrong["score"])
    assert str(SEED) not in json.dumps(results)


@pytest.mark.parametrize(
    ("own_due", "score"), [("2030-03-08", 10), ("2030-03-10", 20), ("2030-03-01", 10)]
)
@pytest.mark.one_in(2)
def test_lateness_comes_from_gradescopes_metadata(root, own_due, score):
    metadata = {
        "created_at": "2030-03-08T23:30:00.5-08:00",
        "assignment": {"due_date": "2030-03-08T23:00:00.000000-08:00"},
        "users": [{"email": "a@example.edu", "assignment": {"due_date": f"{own_due}T23:00-08:00"}}],
    }
    write(root, {"submission_metadata.json": json.dumps(metadata)})
    assert run(root, {"step3.py": STEP3}, script="source/run_autograder")["score"] == score


def test_a_copy_that_earns_less_than_the_steps_own_file_is_in_doubt(root):
    results = run(root, {"step3.py": STEP3, "step3 (1).py": "print('a draft')"})
    assert "the earlier step3.py earns 20" in results["extra_data"]["doubts"][0]


@pytest.mark.parametrize(("day", "is_sure"), [(7, True), (9, False)])
def test_a_score_that_depends_on_the_section_is_in_doubt(root, day, is_sure):
    settings = json.loads((root / "source/settings.json").read_bytes())
    times = 'time_zone = "UTC"\ndue = 2030-03-08\nsections.late.due = 2030-03-10\n'
    settings["course"] = times + settings["course"]
    metadata = {"created_at": f"2030-03-0{day}T12:00:00Z"}
    write(root, {"submission_metadata.json": json.dumps(metadata)})
    write(root, {"source/settings.json": json.dumps(settings)})
    results = run(root, {"step3.py": STEP3})
    assert (results["score"], "extra_data" not in results) == (20, is_sure)
    assert ("Your section is not known" not in results["output"]) == is_sure


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"submission/work.zip": "cut"}, "cut off"),
        ({"source/settings.json": "{"}, "The autograder failed"),
        ({"source/packages/autograder/__init__.py": "raise SystemExit(1)"}, "stopped before"),
    ],
)
def test_there_is_always_a_result_with_the_score_that_gradescope_needs(root, damage, cause):
    results = run(write(root, damage), {})
    assert cause in results["output"] and "not your grade" in results["output"]
    assert (results["score"], results["extra_data"]) == (0, {"graded": False})


@pytest.mark.parametrize("name", ["work.rar", "craps.py"])
def test_an_upload_that_cannot_be_graded_keeps_the_score_of_the_one_before(root, name):
    earlier = [
        {"submission_time": f"2030-03-0{day}T10:00:00-08:00", "score": score}
        for day, score in [(2, "12.5"), (1, 30), (3, None), (4, 0)]
    ]
    earlier[-1]["autograder_error"] = True
    write(root, {"submission_metadata.json": json.dumps({"previous_submissions": earlier})})
    results = run(root, {name: "print(1)"})
    assert results["score"] == 12.5 and name in results["output"]


def test_a_score_in_doubt_is_marked_as_no_grade(root):
    results = run(root, {"step3.py": STEP3, "cards.py": model("step6.py")})
    assert results["score"] == 20 and "not yet your grade" in results["output"]
    assert not results["extra_data"]["graded"]
    assert "0 for step6, which may be in cards.py." in results["extra_data"]["doubts"]


def test_an_unconfined_container_needs_the_instructors_consent(root):
    path = root / "source/settings.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"unconfined": False}), "utf-8")
    results = run(root, {"step3.py": STEP3}, VEGAS_LABS_UNCONFINED="1")
    assert "--unconfined" in results["output"] and not results["extra_data"]["graded"]


def test_the_zip_carries_a_course_with_its_rules_bonus_and_own_steps(tmp_path):
    course, root = write_course(tmp_path / "mine"), tmp_path / "autograder"
    said = autograder("gradescope", "--course", course, "--out", "a.zip", "--unconfined")
    assert "Autograder Points set to 35" in said
    shutil.unpack_archive("a.zip", root / "source")
    shutil.rmtree(tmp_path / "mine")
    files = {"part4.py": PART4, "step6.py": model("step6.py"), "twice.py": TWICE}
    results = run(root, files, "source/run_autograder")
    assert results["score"] == 38
    assert [(it["score"], it["max_score"]) for it in results["tests"]] == [(30, 30), (3, 0), (5, 5)]
