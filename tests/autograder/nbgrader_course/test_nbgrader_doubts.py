"""What `nbgrader export` withholds, and what settles it."""

import random
import shutil
import stat
from base64 import b64encode
from datetime import datetime, timedelta
from itertools import count

import nbformat
import pytest
from nbgrader.api import Gradebook

from tests.autograder.nbgrader_course.term import Term, answer, edit
from tests.project import SOLUTIONS

pytestmark = pytest.mark.slow

RIGHT = (SOLUTIONS / "step6/step6.py").read_text(encoding="utf-8")
CRASHES = "count = 1\nprint(cuont)"
COURSE = """seed = 1
[prelab]
points = 4
[steps]
step6 = 30
step1 = 5
step7 = { points = 3, bonus = true }
"""
_MINUTES = count()


class Class(Term):
    """With one student, Ann, whose folder is `home`."""

    @property
    def home(self):
        return self.root / "home"

    @property
    def collected(self):
        return self.course / "submitted/ann/vegas"

    def write(self, step, program):
        answer(self.home / f"{step}.ipynb", f"%%writefile {step}.py\n{program}")

    def collect(self):
        shutil.rmtree(self.collected, ignore_errors=True)
        shutil.copytree(self.home, self.collected)
        time = datetime(2030, 3, 1) + timedelta(minutes=next(_MINUTES))
        (self.collected / "timestamp.txt").write_text(f"{time}.000000 UTC")

    def hand_in(self):
        self.collect()
        self.nbgrader("autograde", "vegas")

    def mark(self, item, score, extra=None):
        """As Formgrader saves it, whether it was typed or Resolve was pressed."""
        cell = "prelab-answer" if item == "prelab" else f"{item}-checks"
        with Gradebook(f"sqlite:///{self.course}/gradebook.db") as gradebook:
            grade = gradebook.find_grade(cell, item, "vegas", "ann")
            grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
            gradebook.db.commit()

    def exported(self):
        """Her score, or else why there is none."""
        self.nbgrader("export")
        row = self.rows("course/grades.csv")["ann"]
        assert bool(row["score"]) == bool(row["raw_score"]) != bool(row["why_blank"])
        return row["why_blank"] or float(row["score"])


@pytest.fixture(scope="module")
def released(tmp_path_factory, server):
    term = Class(tmp_path_factory.mktemp("released"), server)
    term.course.mkdir()
    (term.course / "course.toml").write_text(COURSE, encoding="utf-8")
    term.autograder("nbgrader", "course", "--solutions", SOLUTIONS)
    term.nbgrader("generate_assignment", "vegas")
    shutil.copytree(term.course / "release/vegas", term.home)
    return term.root


@pytest.fixture
def term(released, tmp_path, server):
    return Class(shutil.copytree(released, tmp_path / "term"), server)


def test_right_work_validates_whatever_its_step_is_worth(term):
    for step in ("step1", "step6", "step7"):
        term.write(step, (SOLUTIONS / step / f"{step}.py").read_text(encoding="utf-8"))
        assert "Success" in term.nbgrader("validate", f"{step}.ipynb", cwd=term.home)
    term.hand_in()
    assert term.exported() == 38
    term.write("step1", CRASHES)
    assert "Success" not in term.nbgrader("validate", "step1.ipynb", cwd=term.home)


def test_a_hand_mark_holds_only_for_the_work_that_it_was_given_for(term):
    term.write("step6", CRASHES)
    answer(term.home / "prelab.ipynb", "my plan")
    term.collect()
    assert "has not been autograded" in term.exported()
    term.nbgrader("autograde", "vegas")
    term.mark("step6", 2)
    assert term.exported() == "It still needs a mark for prelab-answer."
    term.mark("prelab", 4)
    assert term.exported() == 6

    term.write("step6", RIGHT)
    edit(term.home / "prelab.ipynb", lambda cells: cells[0].metadata.update(saved="again"))
    term.collect()
    assert "handed in again" in term.exported()
    term.nbgrader("autograde", "vegas")
    overtaken = "The work has changed since step6 was marked. Mark it again, or press Resolve."
    assert term.exported() == overtaken
    term.mark("step6", 2)
    term.nbgrader("autograde", "vegas", "--force")
    assert term.exported() == 6
    term.mark("step6", None)
    assert term.exported() == 34


def test_only_a_mark_for_the_step_settles_an_overtaken_one(term):
    chance, version, marked = random.Random(4), 0, 0
    term.write("step6", CRASHES)
    term.hand_in()
    term.mark("step6", 2)
    acts = ["change", "resend", "rename", "regrade", "mark", "mark another"] * 2
    for act in chance.sample(acts, len(acts)):
        if act == "change":
            term.write("step6", f"{CRASHES} + {(version := version + 1)}")
        if act in ("change", "resend", "rename"):
            term.hand_in()
        if act == "rename":  # nbgrader then drops its own request to resolve the mark
            (term.home / "step6.ipynb").rename(term.home / "step6 (1).ipynb")
            term.hand_in()
            (term.home / "step6 (1).ipynb").rename(term.home / "step6.ipynb")
        elif act == "regrade":
            term.nbgrader("autograde", "vegas", "--force")
        elif act == "mark":
            term.mark("step6", 2)
            marked = version
        elif act == "mark another":
            term.mark("step1", 0)
        assert (term.exported() == 2) == (marked == version), act


def test_extra_credit_by_hand_is_a_mark_too(term):
    term.write("step7", CRASHES)
    term.hand_in()
    term.mark("step7", None, extra=1.5)
    term.nbgrader("autograde", "vegas", "--force")
    assert term.exported() == 1.5
    term.write("step7", CRASHES + " + 1")
    term.hand_in()
    assert "changed since step7 was marked" in term.exported()


def test_a_zero_beside_a_file_waits_until_it_is_renamed_and_graded(term):
    (term.home / "cards.py").write_text(RIGHT, encoding="utf-8")
    term.hand_in()
    assert "0 for step6, which may be in cards.py" in term.exported()
    (term.collected / "cards.py").rename(term.collected / "step6.py")
    assert "files have changed since it was autograded" in term.exported()
    term.nbgrader("autograde", "vegas", "--force", "--student=ann")
    assert term.exported() == 30


@pytest.mark.parametrize("place", ["a plain cell", "a second version"])
def test_a_cell_that_may_be_the_work_waits_for_a_mark(term, place):
    for step in ("step1", "step7"):
        term.write(step, CRASHES)
    if place == "a second version":
        term.write("step6", CRASHES)
    source = RIGHT if place == "a plain cell" else f"%%writefile step6.py\n{RIGHT}"
    edit(
        term.home / "step6.ipynb", lambda cells: cells.insert(2, nbformat.v4.new_code_cell(source))
    )
    term.hand_in()
    assert "step6.ipynb" in term.exported()
    term.mark("step6", 30)
    assert term.exported() == 30


def test_a_notebook_that_was_left_out_can_be_marked_and_gets_feedback(term):
    term.write("step6", CRASHES)
    (term.home / "step6.ipynb").rename(term.home / "step6 (1).ipynb")
    term.hand_in()
    term.nbgrader("generate_feedback", "vegas")
    page = (term.course / "feedback/ann/vegas/step6.html").read_text(encoding="utf-8")
    assert "step6 (1).ipynb" in page
    assert "line 3" in page  # the cell's, whose first is %%writefile


def test_a_refused_generate_keeps_the_last_release(term):
    term.hand_in()
    before = sorted((term.course / "release").rglob("*"))
    course_file = term.course / "course.toml"
    course_file.write_text(COURSE.replace("30", "20"), encoding="utf-8")
    assert "step6's points" in term.nbgrader("generate_assignment", "vegas", "--force", expect=1)
    course_file.write_text(COURSE + "step8 = 10\n", encoding="utf-8")
    term.autograder("nbgrader", "course", "--solutions", SOLUTIONS)
    assert ": step8." in term.nbgrader("generate_assignment", "vegas", "--force", expect=1)
    assert sorted((term.course / "release").rglob("*")) == before


def test_grades_are_private_and_the_release_is_not(term):
    term.hand_in()
    term.exported()

    def others_read(path):
        return bool(path.stat().st_mode & stat.S_IROTH)

    private = ("grades.csv", "gradebook.db", "source", "submitted", "autograded", "feedback")
    assert not any(others_read(term.course / name) for name in private)
    assert all(map(others_read, (term.course / "release").rglob("*")))


def test_a_phone_photo_fits_the_feedback_page(term, browser):
    photo = b'<svg xmlns="http://www.w3.org/2000/svg" width="3024" height="4032"/>'
    attached = {"plan.svg": {"image/svg+xml": b64encode(photo).decode()}}
    changes = {"source": "![plan](attachment:plan.svg)", "attachments": attached}
    edit(term.home / "prelab.ipynb", lambda cells: cells[2].update(changes))
    term.hand_in()
    term.nbgrader("generate_feedback", "vegas", "--notebook=prelab")
    with browser.new_page(viewport={"width": 1024, "height": 768}, offline=True) as page:
        page.set_content((term.course / "feedback/ann/vegas/prelab.html").read_text("utf-8"))
        box = page.get_by_alt_text("plan").bounding_box()
    assert 300 < box["width"] < box["x"] + box["width"] < 1024
