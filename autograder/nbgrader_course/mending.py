"""`nbgrader autograde`: putting right what a student copied, deleted, renamed or changed.

Left to nbgrader, one copied cell stops the whole class's run, and a deleted test cell earns 0.
"""

import io
import re
from pathlib import Path
from typing import Any

from nbconvert import NotebookExporter
from nbformat import NotebookNode, from_dict, v4
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor

from autograder.nbgrader_course.folders import course_of, folder_of
from autograder.nbgrader_course.notebooks import answer_id, cell_metadata
from autograder.nbgrader_course.submissions import current_submission
from labs.course.course import PRELAB
from labs.text import decode
from labs.workspace.ipynb import LARGEST_NOTEBOOK, read_cells

_LOOK_ELSEWHERE = "\n\n*This cell was left blank or deleted. The answer may be in: {}*"
# Formgrader and the feedback give a table's cells no room, and a photo all that it asks for.
_PAGE_STYLE = """\
<style>
.rendered_html table { margin-bottom: 1em }
.rendered_html th, .rendered_html td { padding: .3em 1.5em .3em 0; border-bottom: 1px solid #8885 }
div.nbgrader_cell, div.inner_cell { min-width: 0 }
.rendered_html img { max-width: 100%; height: auto }
</style>"""


class ReadAsSaved(NotebookExporter):
    """nbgrader takes plain UTF-8 only, and an editor may have added a BOM.

    A notebook that is not there reads as empty, and then gets its graded cells from `MendCells`.
    """

    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        if Path(filename).exists():
            return super().from_filename(filename, resources, **options)
        return self.from_notebook_node(v4.new_notebook(), resources, **options)

    def from_file(self, file_stream: Any, resources: Any = None, **options: Any) -> Any:
        data = file_stream.buffer.read(LARGEST_NOTEBOOK + 1)
        read_cells(data)  # nbformat has no limits, so ours come first
        return super().from_file(io.StringIO(decode(data)), resources, **options)


class AddAbsentNotebooks(NbGraderPreprocessor):
    """nbgrader gives 0 for a notebook that was renamed or left out, and no page to mark it on.

    So it joins those that are still to be graded, and its step is looked for in all the files.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        where, queue = resources["nbgrader"], self.parent.parent.notebooks
        if current_submission(self, where) is None:
            return nb, resources
        with Gradebook(where["db_url"]) as gradebook:
            names = {each.name for each in gradebook.find_assignment(where["assignment"]).notebooks}
        queued = {Path(path).stem for path in queue}
        for name in sorted(names & {PRELAB, *course_of(self).step_names()} - queued):
            path = Path(queue[0]).with_name(f"{name}.ipynb")
            if not path.exists():
                (folder_of(self, "autograded", where) / path.name).unlink(missing_ok=True)
                queue.append(str(path))
        return nb, resources


class MendCells(NbGraderPreprocessor):
    """Leaves one cell for each id in the gradebook, with the roles that it was released with."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        copies: dict[str, list[NotebookNode]] = {}
        for cell in nb.cells:
            claim = cell.metadata.pop("nbgrader", None)
            if isinstance(claim, dict):
                copies.setdefault(str(claim.get("grade_id")), []).append(cell)

        where = resources["nbgrader"]
        submission = current_submission(self, where)
        prelabs = [prelab.name for prelab in submission.record.prelabs] if submission else []
        for released in _released_cells(where):
            record = released.metadata.nbgrader
            found = copies.get(record.grade_id, [])
            if len(found) > 1:
                self.log.warning("Cell %s was copied. Only one copy keeps its id.", record.grade_id)
            worked_on = [cell for cell in found if cell.source != released.source]
            kept = (worked_on or found or [released])[-1]
            kept.metadata.nbgrader = record
            if not found and (record.grade or record.task):
                if copies:
                    self.log.warning("Cell %s was deleted, and is put back.", record.grade_id)
                _append(nb, released)
            # nbgrader gives an untouched answer 0 without anyone looking.
            if record.grade_id == answer_id(PRELAB) and prelabs and not worked_on:
                kept.source += _LOOK_ELSEWHERE.format(_as_plain_markdown(", ".join(prelabs)))
        if submission:
            _append(nb, v4.new_markdown_cell(_PAGE_STYLE))
        return nb, resources


def _append(nb: NotebookNode, cell: NotebookNode) -> None:
    if nb.nbformat_minor < 5:  # before this, cells had no ids
        del cell["id"]
    nb.cells.append(cell)


def _as_plain_markdown(text: str) -> str:
    return re.sub(r"[^\w ,.]|_", lambda found: f"&#{ord(found[0])};", text)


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
