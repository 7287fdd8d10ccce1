"""What `autograder nbgrader` writes."""

import re
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbconvert.filters import markdown2html_mistune
from nbgrader.nbgraderformat import MetadataValidator

from autograder.main import main
from autograder.policy.course_file import read_policy
from labs import steps
from labs.checking.languages import PYTHON
from tests.project import SOLUTIONS


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*options, folder="course", solutions=SOLUTIONS):
        words = ["nbgrader", folder, "--solutions", str(solutions), *options]
        return CliRunner().invoke(main, words)

    return write


def source(name):
    return Path("course/source/vegas", name)


def test_every_step_gets_a_valid_notebook_and_its_given_files(write):
    assert write().exit_code == 0
    expected = {"prelab.ipynb"}
    for name in steps.step_names():
        step = steps.load_step(name)
        expected |= {f"{name}.ipynb", *step.given(PYTHON)}
        notebook = nbformat.read(source(f"{name}.ipynb"), as_version=4)
        MetadataValidator().validate_nb(notebook)
        *_, answer, checks = notebook.cells
        model = (SOLUTIONS / name / f"{name}.py").read_text(encoding="utf-8")
        assert answer.source.startswith(f"%%writefile {name}.py\n")
        assert model.strip() in answer.source
        assert checks.metadata.nbgrader.points == step.max_score
    assert {path.name for path in source("").iterdir()} == expected


def test_dollars_in_a_handout_stay_dollars(write):
    write("--steps", "step5")
    handout = nbformat.read(source("step5.ipynb"), as_version=4).cells[0].source
    assert "`You won $15!`" in handout
    assert "$" not in re.sub(r"```.*?```|`[^`]*`", "", handout, flags=re.DOTALL)
    assert re.search(r"<span>(\$|&#36;)</span>5", markdown2html_mistune(handout))


def test_an_instructors_changes_are_kept_and_force_keeps_a_copy(write):
    write("--steps", "step1")
    source("step1.ipynb").write_text("edited", encoding="utf-8")

    result = write("--steps", "1-2")
    assert "step1.ipynb" in result.output
    assert source("step1.ipynb").read_text(encoding="utf-8") == "edited"
    assert source("step2.ipynb").exists()

    write("--steps", "1-2", "--force")
    assert "%%writefile" in source("step1.ipynb").read_text(encoding="utf-8")
    (kept,) = Path("course/replaced").iterdir()
    assert kept.read_text(encoding="utf-8") == "edited"


def test_a_course_gets_a_secret_seed_of_its_own_once(write):
    write("--steps", "step1")
    seed = read_policy(Path("course/course.toml")).seed
    assert seed not in (None, steps.DEFAULT_SEED)
    assert "kept" not in write("--steps", "step1").output
    write("--steps", "step1", "--force")
    assert read_policy(Path("course/course.toml")).seed == seed


def test_the_course_file_chooses_the_steps(write):
    Path("course.toml").write_text("[steps]\nstep6 = 10\n[prelab]\npoints = 4\n", encoding="utf-8")
    write()
    assert {path.stem for path in source("").glob("*.ipynb")} == {"prelab", "step6"}
    prelab = nbformat.read(source("prelab.ipynb"), as_version=4).cells[-1]
    assert prelab.metadata.nbgrader.points == 4


@pytest.mark.parametrize(
    ("options", "places", "cause"),
    [
        (["--steps", "step99"], {}, "There is no step"),
        ([], {"solutions": "."}, "step1.py was not found"),
        ([], {"solutions": "nowhere"}, "does not exist"),
        ([], {"folder": "term [2]"}, "as patterns"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(write, tmp_path, options, places, cause):
    result = write(*options, **places)
    assert result.exit_code == 2
    assert cause in result.output
    assert not list(tmp_path.iterdir())
