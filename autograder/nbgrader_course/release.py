"""What nbgrader releases and hands back: the rules that are graded, and no model solution."""

from pathlib import Path
from typing import Any

from nbconvert import NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import GenerateAssignment
from nbgrader.converters.base import NbGraderException
from nbgrader.preprocessors import ClearSolutions, NbGraderPreprocessor

from autograder.nbgrader_course.course import ASSIGNMENT, changes_since_written, taught_course
from autograder.nbgrader_course.folders import course_of, folder_of
from autograder.nbgrader_course.notebooks import answer_id, answer_source
from labs.checking.languages import PYTHON


class CheckedSource(NotebookExporter):
    """Refuses a release that cannot be made. Of all that a course can configure, only this is made
    before `generate_assignment --force` deletes the last release."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        command: Any = self.parent
        if why := _refusal(command):
            message = f"{why} The last release is as it was."
            command.log.error("%s", message)  # the command line does not show the exception
            raise NbGraderException(message)


def _refusal(command: GenerateAssignment) -> str:
    places = command.coursedir
    source = Path(places.format_path(places.source_directory, ".", ASSIGNMENT))
    if source not in map(Path, command.assignments):
        return ""
    course, taught = course_of(command), taught_course(source)
    changes, own = changes_since_written(source, course), taught.own_step_names()
    if taught.step_files(own) != course.step_files(own):
        changes.append("steps/ changed")
    elif any(course.model_digest(step) not in ("", taught.model_digest(step)) for step in own):
        changes.append("a model solution changed")
    if changes:
        return (
            f"Since the notebooks were written, {', and '.join(changes)}. "
            "Run `autograder nbgrader` again, with --force."
        )
    if command.no_database or places.notebook_id != "*":
        return ""
    with Gradebook(places.db_url, places.course_id) as gradebook:
        begun = [it for it in gradebook.assignments if it.name == ASSIGNMENT and it.submissions]
        graded = {notebook.name for each in begun for notebook in each.notebooks}
    if graded and (differ := graded ^ {path.stem for path in source.glob("*.ipynb")}):
        names = ", ".join(sorted(differ))
        return f"nbgrader cannot add or remove a notebook once work is autograded: {names}."
    return ""


class HandOutStarters(ClearSolutions):
    """`nbgrader generate_assignment`: each step's starter takes the place of its solution."""

    def preprocess_cell(
        self, cell: NotebookNode, resources: Any, cell_index: int
    ) -> tuple[NotebookNode, Any]:
        cell, resources = super().preprocess_cell(cell, resources, cell_index)
        course = course_of(self)
        for step in course.step_names():
            if cell.metadata.get("nbgrader", {}).get("grade_id") == answer_id(step):
                cell.source = answer_source(course.step(step), course.step(step).starter(PYTHON))
        return cell, resources


class RemoveCopiedSolutions(NbGraderPreprocessor):
    """Running a source notebook writes its solution beside it, as stepN.py.

    nbgrader copies every such file into the release, and over each student's own file, from where
    it would reach their feedback.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        where = resources["nbgrader"]
        source = folder_of(self, "source", where)
        copies = folder_of(self, "release" if where["student"] == "." else "autograded", where)
        course = course_of(self)
        for step in course.step_names():
            program = f"{course.stem(step)}.py"
            if (source / program).exists() and (source / f"{step}.ipynb").exists():
                (copies / program).unlink(missing_ok=True)
        return nb, resources
