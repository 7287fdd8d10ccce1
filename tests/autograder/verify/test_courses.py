"""`autograder verify --course`: the example courses, and a course with no solutions at hand."""

import re
import shutil
from pathlib import Path

import pytest

import autograder as package
import labs
from autograder.verify.house_play import prove_house_play
from labs.course.course import STOCK
from labs.course.course_file import read_course
from labs.course.phrases import Phrases
from labs.steps import check
from tests.project import ROOT

EXAMPLES = ROOT / "examples/courses"
NEEDS_CPP = pytest.mark.skipif(not shutil.which("g++"), reason="no C++ compiler")
COURSE = """
rules = { later_loses = [7], seeding = "typed" }
phrases = { roll = "You threw {die1} and {die2}, making {total}" }
names = { card_name = "name_of" }
steps = { step4 = 10, step6 = { points = 5, file = "cards" } }
"""


@NEEDS_CPP
@pytest.mark.parametrize(
    "file", sorted(EXAMPLES.glob("ic210-*/solutions/*/*.cpp")), ids=lambda file: file.name
)
@pytest.mark.one_in(2)
def test_a_program_in_an_example_courses_own_style_earns_full_marks(file):
    report = check(file.parent.name, file, course=read_course(file.parents[2] / "course.toml"))
    assert (report.score, report.findings) == (report.max_score, [])


@NEEDS_CPP
@pytest.mark.slow
def test_an_example_course_verifies(autograder):
    file = EXAMPLES / "ic210-later/course.toml"
    code, output = autograder("verify", "--course", file, "--steps", 5)
    assert (code, output.splitlines()[-1]) == (0, "Verified."), output


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment in which the packages are found as a wheel has them, with no solutions."""
    folder = tmp_path_factory.mktemp("site-packages")
    for each in (labs, package):
        shutil.copytree(Path(each.__file__).parent, folder / each.__name__)
    return {"PYTHONPATH": str(folder), "PATH": str(folder), "VEGAS_LABS_CXX": ""}


@pytest.mark.slow
def test_with_no_solutions_the_house_plays_and_the_rest_is_owned_up_to(
    autograder, installed, tmp_path
):
    (tmp_path / "course.toml").write_text(COURSE, encoding="utf-8")
    code, output = autograder("verify", **installed)
    assert code == 0, output
    assert re.search(r"step4 +0 +0 +- +- +judged +ok", output)
    assert "NOT tried: a right program for step4 or step6" in output

    code, output = autograder("verify", "--solutions", ROOT / "solutions", **installed)
    assert code == 0, output
    assert re.search(r"step4 +1 +0 .*\nstep6 +1 +0", output)
    assert "NOT tried" not in output


@pytest.mark.slow
def test_an_instructors_own_solution_to_a_stock_step_is_held_to_the_course(autograder, tmp_path):
    (tmp_path / "course.toml").write_text(COURSE, encoding="utf-8")
    (tmp_path / "solutions/step6").mkdir(parents=True)
    shutil.copy(ROOT / "solutions/step6/step6.py", tmp_path / "solutions/step6/cards.py")
    code, output = autograder("verify", "--steps", "6")
    assert code == 1
    assert "solutions/step6/cards.py\n  This right program fails" in output
    assert "name_of" in output


def test_the_houses_play_shows_up_phrases_that_cannot_be_told_apart():
    course = STOCK._replace(phrases=Phrases(player_wins="Game over", house_wins="Game over"))
    (problem,) = prove_house_play(course, "step3")
    assert "so a right program would too" in problem.message
