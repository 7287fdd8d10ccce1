"""An instructor's own course, through the real nbgrader."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from nbgrader.api import Gradebook

from labs.course.paths import write_tree
from tests.autograder.support import STEP6, autograder
from tests.own_course import COURSE, PART4, SECRET, STOCK_RULES, TWICE, write_course
from tests.project import ROOT


def answer(folder, step, program):
    notebook = nbformat.read(folder / f"{step}.ipynb", as_version=4)
    [cell] = [cell for cell in notebook.cells if cell.id == f"{step}-answer"]
    cell.source = cell.source.partition("\n")[0] + "\n" + program
    nbformat.write(notebook, folder / f"{step}.ipynb")
    return cell.source


@pytest.mark.slow
def test_notebooks_checks_and_grades_follow_the_course(tmp_path, jupyter_env, kernel):
    def nbgrader(*words):
        command = [sys.executable, "-m", "nbgrader", *words, "vegas"]
        return subprocess.run(command, cwd=root, env=jupyter_env, capture_output=True, text=True)

    path, root = write_course(tmp_path / "mine"), tmp_path / "nb"
    data = {"data/faces.bin": bytes(range(256)), "rules.txt": b"Roll.\r\n"}
    write_tree(data, path.parent / "steps/twice/given")
    autograder("nbgrader", root, "--course", path, "--solutions", ROOT / "solutions")
    assert "in (7, 12)" in (root / "source/vegas/step4.ipynb").read_text(encoding="utf-8")
    assert nbgrader("generate_assignment").returncode == 0
    release = root / "release/vegas"
    given = "".join(each.read_text("latin-1") for each in release.rglob("*") if each.is_file())
    assert "%%writefile part4.py" in given and "throw_dice" in given
    assert {name: (release / name).read_bytes() for name in data} == data
    assert SECRET not in given and "return 2 * face" not in given

    right = shutil.copytree(release, tmp_path / "home/vegas")
    forger = shutil.copytree(release, root / "submitted/b/vegas")
    cell = answer(right, "step4", PART4)
    answer(right, "step6", STEP6)
    answer(right, "twice", TWICE)
    kernel.run(f"import os; os.chdir({str(right)!r})")
    kernel.run(cell)
    for step in ("step4", "twice"):
        report = kernel.run(f"from labs.notebook import check\ncheck({step!r})")[0]
        assert "vl-report vl-passed" in report["data"]["text/html"]
    shutil.copytree(right, root / "submitted/a/vegas")
    answer(forger, "step4", STOCK_RULES)
    (forger / ".labs-course/course.json").write_text('{"names": {"roll_dice": "throw_dice"}}')

    assert nbgrader("autograde").returncode == 0
    with Gradebook(f"sqlite:///{root}/gradebook.db") as gradebook:
        one, other = (gradebook.find_submission("vegas", name) for name in "ab")
        assert (one.score, one.max_score) == (38, 35) and 0 < other.score < 30

    path.write_text(COURSE.replace("[7, 12]", "[7]"), encoding="utf-8")
    autograder("nbgrader", root, "--course", path, "--solutions", ROOT / "solutions")  # unforced
    stale = nbgrader("generate_assignment", "--force")
    assert stale.returncode and "rules.later_loses went from [7, 12] to [7]" in stale.stderr
    assert (release / "step4.ipynb").exists()
