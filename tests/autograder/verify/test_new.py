"""`autograder new`, and what each command says once the step that it wrote is broken."""

import re
import shutil
from pathlib import Path

import pytest

from labs.course.course_file import read_course
from tests.own_course import course_zip


@pytest.mark.parametrize(("language", "right"), [("python", 2), ("cpp", 3)])
def test_a_new_step_verifies_from_another_folder(autograder, tmp_path, language, right):
    if language == "cpp" and not shutil.which("g++"):
        pytest.skip("no C++ compiler")
    (tmp_path / "my lab").mkdir()
    course = tmp_path / "my lab/lab.toml"
    course.write_text(f'language = "{language}"\n[steps]\nstep13 = 10\n', encoding="utf-8")
    code, output = autograder("new", "step13", "--course", course)
    assert code == 0, output
    assert "step13 = 10" in output
    assert "unconfined" in output
    code, output = autograder("verify", "--course", course, "--jobs", 1)
    assert code == 0, output
    assert re.search(rf"step13 +{right} +1 +[1-9]", output)


def test_with_no_course_file_it_writes_one(autograder, tmp_path):
    assert autograder("new", "bonus_round")[0] == 0
    assert read_course(tmp_path / "course.toml").own_step_names() == ["bonus_round"]


@pytest.mark.parametrize("folder", ["steps/step13", "solutions/step13"])
def test_nothing_is_overwritten(autograder, tmp_path, folder):
    (tmp_path / folder).mkdir(parents=True)
    before = sorted(tmp_path.rglob("*"))
    code, output = autograder("new", "13")
    assert (code, sorted(tmp_path.rglob("*"))) == (2, before)
    assert f"{folder} is already there" in output


@pytest.mark.parametrize("name", ["step3", "part3", "../up", "hint", "random", "total", "con", ""])
def test_a_name_that_could_not_be_used_is_refused(autograder, tmp_path, name):
    assert autograder("new", name)[0] == 2
    assert not list(tmp_path.iterdir())


@pytest.fixture
def checks(autograder, tmp_path):
    (tmp_path / "course.toml").write_text("seed = 1\n[steps]\nstep13 = 10\n", encoding="utf-8")
    autograder("new", "step13")
    (tmp_path / "in/sample").mkdir(parents=True)
    for folder in (tmp_path, tmp_path / "in/sample"):
        shutil.copy(tmp_path / "solutions/step13/step13.py", folder)
    return tmp_path / "steps/step13/checks.py"


def test_naming_the_projects_solutions_does_not_hide_an_own_steps(autograder, checks):
    stock = Path(__file__).parents[3] / "solutions"
    code, output = autograder("verify", "--solutions", stock, "--jobs", 1)
    assert code == 0, output
    assert re.search(r"step13 +[23] +1 +[1-9]", output)


def edit(file, old, new):
    """Returns the number of the line."""
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace(old, new), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1


GRADE = "autograder grade in --out out --unconfined"


@pytest.mark.parametrize(
    "command",
    [
        GRADE,
        "autograder publish --out out",
        "labs step13 --json",
        "labs status",
        "labs show step13",
    ],
)
def test_checks_that_do_not_load_are_named_with_the_line(autograder, checks, tmp_path, command):
    line = edit(checks, "= Function(", "= Funct(")
    program, *words = command.split()
    code, output = autograder(*words, program=program)
    assert code == 3
    assert f'step13/checks.py", line {line}' in output
    assert not (tmp_path / "out/grades.csv").exists()


def test_so_are_those_of_a_published_course(autograder, checks, tmp_path):
    course = read_course(tmp_path / "course.toml")
    (tmp_path / "course.zip").write_bytes(course_zip(course))
    assert autograder("init", "--course", "course.zip", program="labs")[0] == 0
    line = edit(tmp_path / ".labs-course/steps/step13/checks.py", "= Function(", "= Funct(")
    code, output = autograder("step13", program="labs")
    assert code == 3
    assert f'step13/checks.py", line {line}' in output
    assert autograder("--help", program="labs")[0] == 0


@pytest.mark.parametrize("command", [GRADE, "labs step13"])
def test_a_check_that_raises_is_named_with_its_line_and_is_no_zero(autograder, checks, command):
    line = edit(checks, "expect(trial, SPOT_PRIZE, cases", "expect(trial, SPOT_PRIZE, None")
    program, *words = command.split()
    code, output = autograder(*words, program=program)
    assert code == 3
    assert f"(checks.py, line {line})" in " ".join(output.split())


def test_so_is_a_slip_in_a_steps_pages(autograder, checks):
    checks.with_name("pages.py").write_text("def blanks(*_):\n    1 / 0\n", encoding="utf-8")
    code, output = autograder("show", "step13", program="labs")
    assert code == 3
    assert 'step13/pages.py", line 2' in output
