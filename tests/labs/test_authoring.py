"""The code in docs/authors.md, put where its reader would put it."""

import re

import pytest

from autograder.new_step.template import step_files
from labs import authoring
from labs.checking.languages import PYTHON
from labs.checking.sources import Sources
from labs.course.course import STOCK
from labs.course.course_file import course_from
from labs.steps import check
from tests.project import ROOT

PAGE = (ROOT / "docs/authors.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"(?ms)^```python\n(.*?)^```", PAGE)
MODEL, CASES, FUNCTIONS, GAME, GUESSING, REFEREE, QUIZ = BLOCKS


def test_the_quiz_asks_its_questions():
    names = {}
    exec(QUIZ, names)
    assert [q.choices[q.answer] for q in names["questions"](None, PYTHON)] == ["Nobody", "3"]


def test_the_first_examples_are_the_files_that_verify_proves():
    assert step_files("step13", None)["steps/step13/checks.py"].decode().endswith(FUNCTIONS)
    course = ROOT / "examples/courses/first-course"
    assert (course / "solutions/tip/tip.py").read_text(encoding="utf-8") == MODEL
    assert (course / "steps/tip/checks.py").read_text(encoding="utf-8") == CASES
    assert CASES in (ROOT / "README.md").read_text(encoding="utf-8")
    example = ROOT / "examples/courses/chuck-a-luck/steps/step13/checks.py"
    assert example.read_text(encoding="utf-8").endswith(GAME)
    example = ROOT / "examples/courses/guess-the-number/steps/guess/checks.py"
    assert GUESSING in example.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("program", "mistakes"),
    [("print('You said', input())", []), ("input(); print('You said hit')", ["no-echo"])],
)
def test_the_referee_of_ones_own_judges_programs(tmp_path, program, mistakes):
    (tmp_path / "step13").mkdir()
    (tmp_path / "step13/checks.py").write_text(REFEREE, encoding="utf-8")
    (tmp_path / "step13/starter.py").touch()
    sources = Sources("step13.py", {"step13.py": program.encode()})
    report = check("step13", sources, course=course_from({}, tmp_path))
    assert [finding.mistake for finding in report.findings] == mistakes


def test_each_name_that_is_offered_is_explained():
    assert [name for name in authoring.__all__ if not re.search(rf"\b{name}\b", PAGE)] == []


def test_each_blank_that_is_listed_is_filled():
    rows = re.findall(r"^\| (`.*?) \|", PAGE[PAGE.index("| blank |") :], re.MULTILINE)
    names = re.findall(r"`([a-z_.0-9]+)`", " ".join(rows))
    assert len(names) > 10
    assert "{{" not in STOCK.step("step3").page("".join(f"{{{{{n}}}}}" for n in names), PYTHON)
