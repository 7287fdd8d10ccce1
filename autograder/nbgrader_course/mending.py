"""`nbgrader autograde`: putting right the cells that a student copied, deleted or changed.

Left to nbgrader, one copied cell stops the whole class's run, and a deleted test cell earns 0.
"""

import io
from typing import Any

from nbconvert import NotebookExporter
from nbformat import NotebookNode, from_dict, v4
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor

from autograder.nbgrader_course.notebooks import cell_metadata
from labs.text import decode

_PUT_BACK = "\n\nThis cell was missing. Look for the answer in the rest of the notebook."


class ReadAsSaved(NotebookExporter):
    """nbgrader takes plain UTF-8 only, and an editor may have added a BOM."""

    def from_file(self, file_stream: Any, resources: Any = None, **options: Any) -> Any:
        text = decode(file_stream.buffer.read())
        return super().from_file(io.StringIO(text), resources, **options)


class MendCells(NbGraderPreprocessor):
    """Leaves one cell for each id in the gradebook, with the roles that it was released with."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        copies: dict[str, list[NotebookNode]] = {}
        for cell in nb.cells:
            claim = cell.metadata.pop("nbgrader", None)
            if isinstance(claim, dict):
                copies.setdefault(str(claim.get("grade_id")), []).append(cell)

        for released in _released_cells(resources["nbgrader"]):
            record = released.metadata.nbgrader
            found = copies.get(record.grade_id, [])
            if len(found) > 1:
                self.log.warning("Cell %s was copied. One copy is kept as it.", record.grade_id)
            if found:
                worked_on = [cell for cell in found if cell.source != released.source]
                (worked_on or found)[-1].metadata.nbgrader = record
            elif record.grade or record.task:
                self.log.warning("Cell %s was deleted, and is put back.", record.grade_id)
                if record.solution:  # as released, it would get 0 without anyone looking
                    released.source += _PUT_BACK if released.cell_type == "markdown" else "\n"
                if nb.nbformat_minor < 5:  # before this, cells had no ids
                    del released["id"]
                nb.cells.append(released)
        return nb, resources


def _released_cells(where: dict[str, str]) -> list[NotebookNode]:
    with Gradebook(where["db_url"]) as gradebook:
        notebook = gradebook.find_notebook(where["notebook"], where["assignment"])
        points = {cell.name: cell.max_score for cell in notebook.grade_cells}
        tasks = {cell.name: cell.max_score for cell in notebook.task_cells}
        answers = {cell.name for cell in notebook.solution_cells}
        cells = []
        for saved in notebook.source_cells:
            name = saved.name
            record = cell_metadata(name, solution=name in answers, points=points.get(name))
            record |= {"locked": saved.locked, "cell_type": saved.cell_type}
            if name in tasks:
                record |= {"task": True, "points": tasks[name]}
            new_cell = v4.new_code_cell if saved.cell_type == "code" else v4.new_markdown_cell
            cells.append(new_cell(saved.source, metadata=from_dict({"nbgrader": record})))
        return cells
