"""The code in docs/authors.md, put into a copy of the package as its reader would put it."""

import json
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import labs

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/authors.md").read_text(encoding="utf-8")
CHECKS, MODEL, PLAN = re.findall(r"^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
STEP = "labs/steps/step13"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(Path(labs.__file__).parent, folder / "labs")
    shutil.rmtree(folder / STEP, ignore_errors=True)  # the course may have its own by now
    (folder / STEP).mkdir()
    (folder / STEP / "starter.py").write_text("def prize(rolls):\n    pass\n", encoding="utf-8")
    return folder


@pytest.fixture
def check(project, tmp_path):
    """The program's score, and the mistakes that it is told of."""

    def run(program, checks=CHECKS):
        (project / STEP / "checks.py").write_text(checks, encoding="utf-8")
        (file := tmp_path / "step13.py").write_text(program, encoding="utf-8")
        script = (
            "import json, sys, labs.steps; report = labs.steps.check('step13', sys.argv[1]);"
            "print(json.dumps([report.score, *(each.mistake for each in report.findings)]))"
        )
        command = [sys.executable, "-c", script, file]
        return json.loads(subprocess.check_output(command, cwd=project))

    return run


def test_the_model_solution_passes(check):
    assert check(MODEL) == [10]


@pytest.mark.parametrize(
    ("right", "wrong", "score", "mistake"),
    [
        ("max(7 - rolls, 0)", "6", 6, "flat-prize"),
        ("Die shows", "Rolled", 4, "no-die"),
        ("randint(1, 6)", "randint(2, 6)", 4, "loaded-die"),
        ("randint(1, 6)", "randint(1, 7)", 4, "bad-face"),
        ("face == 6", "face >= 5", 7, "bad-stop"),
        ("while True:", "random.seed(1)\nwhile True:", 4, "fixed-seed"),
    ],
)
def test_a_wrong_program_is_told_its_mistake(check, right, wrong, score, mistake):
    assert check(MODEL.replace(right, wrong)) == [score, mistake]


def test_the_planned_answer_is_typed_and_a_second_question_is_a_foul(check):
    method = f"{textwrap.indent(PLAN, '    ')}\n    def judge("
    checks = "from labs.checking.plans import Plan\n" + CHECKS.replace("    def judge(", method)
    asks = 'assert 1 <= int(input("Which face? ")) <= 6\n'
    assert check(MODEL + asks, checks) == [10]
    assert check(MODEL + asks + asks, checks) == [4, "keeps-asking"]


@pytest.mark.parametrize("command", [["check"], ["format", "--check"]])
def test_ruff_accepts_the_checks_as_printed(command):
    ruff = [sys.executable, "-m", "ruff", *command, "--no-cache"]
    ruff += ["--stdin-filename", f"{STEP}/checks.py"]
    done = subprocess.run(ruff, input=CHECKS, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
