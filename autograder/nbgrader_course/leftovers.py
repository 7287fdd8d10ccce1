"""Keeping a solution that was left in source/ out of the release and the feedback.

Running a source notebook writes its solution beside it, as stepN.py. nbgrader copies every such
file into the release, and over each student's own file, from where it reaches their feedback.
"""

from typing import Any

from nbformat import NotebookNode
from nbgrader.preprocessors import NbGraderPreprocessor

from autograder.nbgrader_course.folders import folder_of
from labs.steps import step_names


class RemoveCopiedSolutions(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        where = resources["nbgrader"]
        source = folder_of(self, "source", where)
        copies = folder_of(self, "release" if where["student"] == "." else "autograded", where)
        for step in step_names():
            if (source / f"{step}.py").exists() and (source / f"{step}.ipynb").exists():
                (copies / f"{step}.py").unlink(missing_ok=True)
        return nb, resources
