"""Writing an nbgrader course folder, without losing anything that its instructor changed."""

import shutil
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from autograder.files import make_folder, make_private, reserve, write_whole
from autograder.grading.regrade_changes import course_changes
from autograder.nbgrader_course.folders import RECORDS
from autograder.nbgrader_course.notebooks import prelab_notebook, step_notebook
from autograder.policy.template import new_seed
from autograder.publishing.shipping import shipped_files
from autograder.verify.models import holds_stock_models, model_for
from labs.checking.languages import PYTHON
from labs.checking.sources import Sources
from labs.checking.step import Step
from labs.course.course import PRELAB, STOCK, Course
from labs.course.course_file import COURSE_FILE
from labs.course.paths import COURSE_FOLDER, write_tree
from labs.course.published import read_published, record_files
from labs.errors import InputError
from labs.text import decode

ASSIGNMENT = "vegas"
COURSE_ID = "vegas-labs"
CONFIG_FILE = "nbgrader_config.py"
_PRIVATE_FOLDERS = ("source", "submitted", "autograded", "feedback")
_GRADEBOOK = "gradebook.db"

_CONFIG = '''\
"""nbgrader's settings for this course. Keep this folder from students: it holds the solutions."""

import shutil
from pathlib import Path

try:
    from autograder.nbgrader_course.settings import configure
except ImportError as error:  # nbgrader would carry on, and give every student 0
    raise SystemExit(f"Run nbgrader from the Python that has Vegas Labs: {{error}}") from None

c = get_config()  # noqa: F821
here = Path(__file__).resolve().parent

c.CourseDirectory.course_id = {course_id!r}
c.CourseDirectory.root = str(here)

# Where students fetch and submit. They must be able to reach it.
c.Exchange.root = {exchange}

# The checks follow this course, and run with its secret seed.
configure(c, {files})
'''


class WrittenFiles(NamedTuple):
    new: list[Path]
    kept: list[Path]  # these differ from what would be written now


def source_folder(
    course: Course, points: dict[str, float], solutions: list[Path]
) -> dict[str, bytes]:
    """The files of source/vegas. No step's .py is among them: it would replace the student's."""
    files = {}
    for name, most in points.items():
        if name == PRELAB:
            files[f"{PRELAB}.ipynb"] = prelab_notebook(course, most).encode()
            continue
        step, is_bonus = course.step(name), course.assignment(name).bonus
        if PYTHON not in step.languages:
            raise InputError(f"{name} has no Python version. Leave it out with --steps.")
        notebook = step_notebook(step, _model(course, step, solutions), most, is_bonus)
        files[f"{name}.ipynb"] = notebook.encode()
        for path, data in step.given(PYTHON).items():
            if path.endswith(".ipynb"):
                raise InputError(f"nbgrader hands out only notebooks that it grades, not {path}.")
            if files.setdefault(path, data) != data:
                raise InputError(f"{name} and an earlier step give different files named {path}.")
    return {f"source/{ASSIGNMENT}/{name}": data for name, data in files.items()}


def write_records(course: Course, steps: Collection[str], seed: int, folder: Path) -> None:
    """Both draws of each step with cases, for `autograde` to use where the model is not at hand."""
    for name, data in record_files(course, steps, seed).items():
        write_whole(folder / RECORDS / name, data)


def publish_course(course: Course, folder: Path, has_old_notebooks: bool) -> None:
    """What `check()` follows in a fetched assignment. It stays in step with the notebooks."""
    source = folder / "source" / ASSIGNMENT
    if has_old_notebooks and changes_since_written(source, course):
        return
    files = shipped_files(course._replace(language=PYTHON))
    shutil.rmtree(source / COURSE_FOLDER, ignore_errors=True)
    if course._replace(chosen=()) != STOCK:
        write_tree(files, source / COURSE_FOLDER)


def changes_since_written(source: Path, course: Course) -> list[str]:
    """Where the notebooks in this folder teach, or count, otherwise than the course now does."""
    taught = taught_course(source)
    changes = course_changes(taught, course, *course.step_names())
    for step in course.step_names():
        if step in taught.step_names() and (source / f"{step}.ipynb").exists():
            was, now = ((it.points(step), it.assignment(step).bonus) for it in (taught, course))
            changes += [f"{step}'s points changed"] * (was != now)
    return changes


def taught_course(source: Path) -> Course:
    """The one that the notebooks in this folder were written for."""
    return read_published(source / COURSE_FOLDER) if (source / COURSE_FOLDER).is_dir() else STOCK


def config_text(folder: Path, exchange: Path, course_file: Path, seed_file: Path) -> str:
    def as_code(path: Path) -> str:
        """A Python expression for the path. Inside the course it is relative, so it can move."""
        here, there = folder.resolve(), path.resolve()
        if there.is_relative_to(here):
            return f"str(here / {there.relative_to(here).as_posix()!r})"
        return repr(str(there))

    files = f"course_file={as_code(course_file)}"
    if seed_file != course_file:
        files += f", seed_file={as_code(seed_file)}"
    return _CONFIG.format(course_id=COURSE_ID, exchange=as_code(exchange), files=files)


def seed_file_text() -> str:
    return f"# Keep this secret. `autograder grade` reads it too.\nseed = {new_seed()}\n"


def write_course(folder: Path, files: dict[str, bytes], replace: bool) -> WrittenFiles:
    """A file that is there and differs is kept, or with `replace` moved to `replaced/` first."""
    make_folder(folder, public=True)  # for its release and its exchange
    for name in _PRIVATE_FOLDERS:
        make_folder(folder / name)
    reserve(folder / _GRADEBOOK)
    written = WrittenFiles([], [])
    for name, data in files.items():
        path = folder / name
        if path.exists():
            old = path.read_bytes()
            if data in (old, old.replace(b"\r\n", b"\n")):
                continue
            if not replace:
                written.kept.append(path)
                continue
            write_whole(_unused_name(folder / "replaced" / path.name), old)
        write_whole(path, data)
        written.new.append(path)
    make_private(folder, (*_PRIVATE_FOLDERS, "replaced", _GRADEBOOK, "grades.csv", COURSE_FILE))
    return written


def _model(course: Course, step: Step, solutions: list[Path]) -> str:
    """From the first of these folders that has one. A stock model gets the course's rules."""
    names = f"{step.name}.py", step.file_name(PYTHON)
    models = [folder / step.name / name for folder in solutions for name in names]
    model = next(filter(Path.is_file, models), None)
    if model is None:
        raise InputError(
            f"{models[0]} was not found. --solutions names the folder that holds one folder a "
            "step: `solutions` in the Vegas Labs source."
        )
    given = step.given(PYTHON)
    if helpers := [name for name in Sources.of(model).files if name not in (model.name, *given)]:
        raise InputError(f"{model} imports {helpers[0]}, but an answer cell holds one file.")
    if step.name not in course.own_step_names() and holds_stock_models(model.parents[1]):
        return model_for(course, step.name, model).text
    return decode(model.read_bytes())


def _unused_name(path: Path) -> Path:
    number = 1
    while (numbered := path.with_stem(f"{path.stem}.{number}")).exists():
        number += 1
    return numbered
