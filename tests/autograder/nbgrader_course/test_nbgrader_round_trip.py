"""One class, the whole way through the real nbgrader."""

import copy
import shutil
from pathlib import Path
from shutil import ignore_patterns as leave_out

import nbformat
import pytest
from nbgrader.api import Gradebook

from labs import steps
from labs.checking.languages import PYTHON
from tests.autograder.nbgrader_course.term import Term, answer, edit
from tests.project import SOLUTIONS

pytestmark = pytest.mark.slow

SECRET = "918273645546372819"
STEPS = ("step3", "step6", "step7")
MODELS = {step: (SOLUTIONS / step / f"{step}.py").read_text(encoding="utf-8") for step in STEPS}
IMPORTS_STEP6 = """import random
from step6 import card_name
print("Your hand:", *[card_name(n) for n in random.sample(range(1, 53), 2)])
"""
RIGHT = MODELS | {"step7": IMPORTS_STEP6}
PARTLY = {"step3": MODELS["step3"].replace("12", "13")}
ANSWERS = {
    "sample-right": RIGHT,
    "sample-partly": PARTLY,
    "sample-untouched": {},
    "sample-endless": {"step3": "while True:\n    pass"},
}


def copy_cells(cells):
    """The answer, with the untouched starter copied below it, and every other cell twice."""
    starter = copy.deepcopy(cells[2])
    cells[2].source = "%%writefile step3.py\n" + RIGHT["step3"]
    cells += [starter, *copy.deepcopy([cells[0], cells[3]])]


def delete_the_checks(cells):
    cells[2].source = "%%writefile step3.py\n" + RIGHT["step3"]
    del cells[3], cells[0]


def delete_the_answer(cells):
    del cells[2]


def rewrite_the_checks(cells):
    cells[2].source = "%%writefile step3.py\n" + PARTLY["step3"]
    cells[3].source = "10"
    cells[3].metadata.nbgrader |= {"points": 100, "solution": True, "schema_version": 1}
    cells.insert(0, nbformat.v4.new_code_cell("import os\nos._exit(0)"))


ACCIDENTS = {
    "sample-copied": copy_cells,
    "sample-no-checks": delete_the_checks,
    "sample-no-answer": delete_the_answer,
    "sample-rewritten": rewrite_the_checks,
}


@pytest.fixture(scope="module")
def term(tmp_path_factory, server):
    root = tmp_path_factory.mktemp("a term")
    term = Term(root, server)
    (root / "course.toml").write_text(f"seed = {SECRET}\n", encoding="utf-8")
    chosen = ["--steps", ",".join(["prelab", *STEPS])]
    term.autograder("nbgrader", "course", "--solutions", SOLUTIONS, *chosen)
    term.said["source"] = term.nbgrader("validate", "source/vegas/step3.ipynb")
    term.nbgrader("generate_assignment", "vegas")
    term.nbgrader("release_assignment", "vegas")

    fetched = root / "fetched"
    fetched.mkdir()
    term.as_student(fetched, "fetch_assignment", "vegas")
    first_try = shutil.copytree(fetched, root / "first try")
    term.as_student(first_try, "submit", "vegas", "--student=sample-right")
    term.nbgrader("collect", "vegas")
    for student, programs in ANSWERS.items():
        home = shutil.copytree(fetched, root / student)
        for step, program in programs.items():
            answer(home / f"vegas/{step}.ipynb", f"%%writefile {step}.py\n{program}")
        if student == "sample-right":
            answer(home / "vegas/prelab.ipynb", "roll two dice, five times")
            term.said[student] = term.nbgrader("validate", "vegas/step7.ipynb", cwd=home)
        if student == "sample-partly":
            term.said[student] = term.nbgrader("validate", "vegas/step3.ipynb", cwd=home)
        term.as_student(home, "submit", "vegas", f"--student={student}")
    term.nbgrader("collect", "vegas")

    submitted = term.course / "submitted"
    for student, accident in ACCIDENTS.items():
        home = shutil.copytree(fetched, submitted / student, ignore=leave_out("step[67].ipynb"))
        edit(home / "vegas/step3.ipynb", accident)
    (submitted / "sample-copied/vegas/prelab.txt").write_text("my plan", encoding="utf-8")
    own_cell = nbformat.v4.new_markdown_cell("my plan")
    edit(submitted / "sample-no-answer/vegas/prelab.ipynb", lambda cells: cells.append(own_cell))
    resaved = submitted / "sample-no-checks/vegas/step3.ipynb"
    resaved.write_text(resaved.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    broken = shutil.copytree(fetched, submitted / "sample-broken") / "vegas/step6.ipynb"
    broken.write_bytes(broken.read_bytes()[:500])
    term.said["autograde"] = term.nbgrader("autograde", "vegas", expect=1)
    term.nbgrader("generate_feedback", "vegas", "--student=sample-partly")
    term.said["export"] = term.nbgrader("export", "--to", root / "nbgrader.csv")
    return term


def test_validate_passes_right_answers_and_sees_partial_credit(term):
    assert "Success" in term.said["source"]
    assert "Success" in term.said["sample-right"]
    assert "Partial credit" in term.said["sample-partly"]


def test_scores_equal_those_of_autograder_grade(term):
    options = ["--out", "graded", "--steps", ",".join(STEPS), "--unconfined"]
    term.autograder("grade", "course/submitted", *options)
    ours, exported = term.rows("graded/grades.csv"), term.rows("nbgrader.csv")
    for student in ANSWERS | ACCIDENTS:
        grades = term.grades(student)
        assert [grades[step] for step in STEPS] == [
            float(ours[student][step] or 0) for step in STEPS
        ]
        if grades["prelab"] is not None:
            assert float(exported[student]["score"]) == float(ours[student]["total"] or 0)


def test_autograder_grade_asks_for_a_mark_only_where_the_prelab_was_done(term):
    options = ["--out", "with-prelab", "--steps", "prelab", "--unconfined"]
    term.autograder("grade", "course/submitted", *options)
    rows = term.rows("with-prelab/grades.csv")
    waiting = {student for student, row in rows.items() if row["status"] == "unmarked"}
    assert waiting == {"sample-right", "sample-copied", "sample-no-answer"}
    report = (term.root / "with-prelab/report.html").read_text(encoding="utf-8")
    assert "<pre>roll two dice, five times</pre>" in report


def test_each_kind_of_answer_earns_what_it_should(term):
    step3 = {student: term.grades(student)["step3"] for student in ANSWERS | ACCIDENTS}
    assert term.grades("sample-right") == dict.fromkeys(STEPS, 10) | {"prelab": None}
    assert term.grades("sample-untouched") == dict.fromkeys([*STEPS, "prelab"], 0)
    assert 0 < step3["sample-partly"] == step3["sample-rewritten"] < 10
    assert step3["sample-endless"] == step3["sample-no-answer"] == 0
    assert step3["sample-copied"] == step3["sample-no-checks"] == 10


def test_a_prelab_in_another_cell_or_a_file_waits_for_its_mark(term):
    assert term.grades("sample-copied")["prelab"] is None
    assert term.grades("sample-no-answer")["prelab"] is None


def test_work_that_cannot_be_graded_is_named_and_exported_blank(term):
    assert "for student 'sample-broken'" in term.said["autograde"]
    assert term.rows("nbgrader.csv")["sample-broken"]["score"] == ""
    waiting = "It still needs a mark for prelab-answer."
    assert f"sample-right's vegas is blank. {waiting}" in term.said["export"]
    assert term.rows("nbgrader.csv")["sample-right"]["why_blank"] == waiting


def test_students_get_the_starter_and_never_the_solution_or_the_secret(term):
    released = nbformat.read(term.root / "fetched/vegas/step3.ipynb", as_version=4).cells[2]
    starter = steps.load_step("step3").starter(PYTHON)
    assert released.source == f"%%writefile step3.py\n{starter.rstrip()}"

    assert (term.course / "source/vegas/step3.py").exists()  # left there by `validate`
    assert (term.course / "submitted/sample-partly/vegas/step3.py").exists()
    for folder in ("release", "exchange/vegas-labs/outbound", "autograded", "feedback"):
        files = [path for path in (term.course / folder).rglob("*") if path.is_file()]
        assert files
        assert "step3.py" not in [path.name for path in files]
        for text in (path.read_text(encoding="utf-8") for path in files):
            assert SECRET not in text
            assert "BEGIN SOLUTION" not in text


def test_feedback_holds_the_report_made_with_the_secret_seed(term):
    program = term.course / "submitted/sample-partly/vegas/step3.py"
    finding = steps.check("step3", program, int(SECRET)).findings[0]
    page = term.course / "feedback/sample-partly/vegas/step3.html"
    assert finding.replay
    assert finding.replay in page.read_text(encoding="utf-8")


def smaller_course(term, folder, students):
    """The same course and gradebook, with only step 3 of these students to grade."""
    done = leave_out("submitted", "autograded", "feedback", "exchange")
    shutil.copytree(term.course, folder, ignore=done)
    for student in students:
        work = Path("submitted", student, "vegas", "step3.ipynb")
        (folder / work).parent.mkdir(parents=True)
        shutil.copyfile(term.course / work, folder / work)
    return folder


def test_the_test_cell_gives_the_same_credit_without_our_settings(term, tmp_path):
    course = smaller_course(term, tmp_path / "stock", ["sample-partly"])
    settings = "c.CourseDirectory.course_id = 'vegas-labs'"
    (course / "nbgrader_config.py").write_text(settings, encoding="utf-8")
    with Gradebook(f"sqlite:///{course}/gradebook.db") as gradebook:
        gradebook.remove_submission("vegas", "sample-partly")
    term.nbgrader("autograde", "vegas", cwd=course)
    assert term.grades("sample-partly", course)["step3"] == term.grades("sample-partly")["step3"]


def test_a_grader_error_is_never_a_zero(term, tmp_path):
    course = smaller_course(term, tmp_path / "faulty", ["sample-partly", "sample-right"])
    as_cpp = "%%writefile step3.cpp\nint main() { return 1; }"
    answer(course / "submitted/sample-partly/vegas/step3.ipynb", as_cpp)
    said = term.nbgrader("autograde", "vegas", cwd=course, expect=1, PATH="", CXX="")
    assert "step3 could not be checked" in said

    term.nbgrader("export", "--to", tmp_path / "grades.csv", cwd=course)
    exported = term.rows(tmp_path / "grades.csv")
    assert exported["sample-partly"]["score"] == ""
    assert float(exported["sample-right"]["score"]) == 10


def test_a_renamed_notebook_is_scored_and_what_may_be_work_is_never_a_zero(term, tmp_path):
    course = smaller_course(term, tmp_path / "renamed", ["sample-partly", "sample-right"])
    theirs = term.course / "submitted/sample-right/vegas"
    shutil.copy(theirs / "step6.ipynb", course / "submitted/sample-right/vegas/step6 (1).ipynb")
    shutil.copy(theirs / "prelab.ipynb", course / "submitted/sample-partly/vegas/my prelab.ipynb")
    term.nbgrader("autograde", "vegas", cwd=course)
    said = term.nbgrader("export", "--to", tmp_path / "grades.csv", cwd=course)
    exported = term.rows(tmp_path / "grades.csv")
    assert (exported["sample-right"]["score"], exported["sample-partly"]["score"]) == ("20.0", "")
    assert "sample-partly's vegas is blank. It still needs a mark for prelab-answer" in said
    assert "my prelab.ipynb" in (course / "autograded/sample-partly/vegas/prelab.ipynb").read_text()


def test_an_instructors_own_test_cell_still_runs_in_the_kernel(term, tmp_path):
    course = smaller_course(term, tmp_path / "extended", [])
    (course / "gradebook.db").unlink()
    own = {"schema_version": 3, "grade_id": "own", "grade": True, "points": 2}
    own |= {"solution": False, "locked": True}
    cell = nbformat.v4.new_code_cell("import step6\n1.5", metadata={"nbgrader": own})
    edit(course / "source/vegas/step6.ipynb", lambda cells: cells.append(cell))
    term.nbgrader("generate_assignment", "vegas", "--notebook=step6", "--force", cwd=course)

    work = course / "submitted/sample-01/vegas/step6.ipynb"
    work.parent.mkdir(parents=True)
    shutil.copyfile(course / "release/vegas/step6.ipynb", work)
    answer(work, "%%writefile step6.py\n" + MODELS["step6"])
    term.nbgrader("autograde", "vegas", cwd=course)
    with Gradebook(f"sqlite:///{course}/gradebook.db") as gradebook:
        assert gradebook.find_submission("vegas", "sample-01").score == 11.5
