"""Keeping a solution that was left in source/ out of the release and the feedback.

Running a source notebook writes its solution beside it, as stepN.py. nbgrader copies every such
file into the release, and over each student's own file, from where it reaches their feedback.
"""

from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

from labs.steps import step_names


class RemoveCopiedSolutions(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        course = self.parent.parent.coursedir  # we belong to an exporter, and it to the command
        student, assignment = (resources["nbgrader"][key] for key in ("student", "assignment"))
        stage = course.release_directory if student == "." else course.autograded_directory
        source = Path(course.format_path(course.source_directory, ".", assignment))
        copies = Path(course.format_path(stage, student, assignment))
        for step in step_names():
            if (source / f"{step}.py").exists() and (source / f"{step}.ipynb").exists():
                (copies / f"{step}.py").unlink(missing_ok=True)
        return nb, resources
