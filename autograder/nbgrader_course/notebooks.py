"""The assignment's source notebooks, made from the handouts, starters and model solutions."""

import re
from typing import Any

from nbformat import v4

from labs import steps
from labs.checking.languages import PYTHON
from labs.checking.step import Step
from labs.course.course import Course
from labs.steps.teaching.lessons import lessons_for

Cell = dict[str, Any]

_CODE_OR_DOLLAR = re.compile(r"^ *```.*?^ *```|`[^`]*`|\$", re.MULTILINE | re.DOTALL)
_HANDING_IN = re.compile(r"^## Handing it in\n.*?(?=^## |\Z)", re.MULTILINE | re.DOTALL)

_STEP_DIRECTIONS = """\
## In this notebook

1. Write your program in the next cell. Leave its first line, `%%writefile {file}`, as it is.
2. Run that cell. This saves your program, but does not run it.
3. Run the last cell to check your work. It does what `labs {step}` does in a terminal.

To play your program yourself, add a cell with `%run {file}`. The other `labs` commands work in
a cell too, after an exclamation mark: `!labs hint {step}`. Save the notebook before you submit it.
"""
_PRELAB_DIRECTIONS = """\
## Handing it in

Double-click the next cell and type your plans there, or drag a picture of them into it. Put a line
of three backquotes above and below pseudocode, so that it keeps its indents. Save the notebook,
and submit the assignment. The steps do not have to be finished yet.
"""
_PRELAB_MARKING = """\
There is no model answer: this cell is marked by hand. Step 4's walkthrough draws its flowchart.
"""


def answer_id(step: str) -> str:
    return f"{step}-answer"


def checks_id(step: str) -> str:
    return f"{step}-checks"


def answer_source(step: Step, program: str) -> str:
    return f"%%writefile {step.file_name(PYTHON)}\n{program.rstrip()}"


def step_notebook(step: Step, solution: str, points: float, is_bonus: bool) -> str:
    # The markers keep the solution out of a release that is made without our settings, too.
    marked = f"### BEGIN SOLUTION\n{solution.rstrip()}\n### END SOLUTION"
    test = f'from labs.notebook import check\n\ncheck("{step.name}")'
    directions = _STEP_DIRECTIONS.format(step=step.name, file=step.file_name(PYTHON))
    lessons = (lesson.markdown for lesson in lessons_for(step, PYTHON))
    handout = "\n\n".join([step.handout(PYTHON).rstrip(), *lessons])
    if is_bonus:
        directions += f"\nThis step is a bonus, worth up to {points:g} points of extra credit."
    return _notebook(
        _cell("markdown", f"{step.name}-handout", _for_notebook(handout)),
        _cell("markdown", f"{step.name}-directions", directions),
        _cell("code", answer_id(step.name), answer_source(step, marked), solution=True),
        _cell("code", checks_id(step.name), test, points=0 if is_bonus else points),
    )


def prelab_notebook(course: Course, points: float) -> str:
    handout = _HANDING_IN.sub("", steps.prelab_handout(course))
    return _notebook(
        _cell("markdown", "prelab-handout", _for_notebook(handout)),
        _cell("markdown", "prelab-directions", _PRELAB_DIRECTIONS),
        _cell("markdown", answer_id("prelab"), _PRELAB_MARKING, solution=True, points=points),
    )


def cell_metadata(name: str, *, solution: bool, points: float | None) -> dict[str, Any]:
    """nbgrader's own record of a cell. Whatever is not an answer is locked."""
    roles = {"grade": points is not None, "solution": solution, "locked": not solution}
    worth = {} if points is None else {"points": points}
    return {"schema_version": 3, "grade_id": name, "task": False, **roles, **worth}


def _cell(
    kind: str, name: str, source: str, *, solution: bool = False, points: float | None = None
) -> Cell:
    new_cell = v4.new_code_cell if kind == "code" else v4.new_markdown_cell
    metadata = {"nbgrader": cell_metadata(name, solution=solution, points=points)}
    cell: Cell = new_cell(source.rstrip(), id=name, metadata=metadata)
    return cell


def _notebook(*cells: Cell) -> str:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return f"{v4.writes(v4.new_notebook(cells=list(cells), metadata=metadata))}\n"


def _for_notebook(markdown: str) -> str:
    """Jupyter would set the words between "$5" and "$15" as a formula."""
    return _CODE_OR_DOLLAR.sub(
        lambda found: "<span>&#36;</span>" if found[0] == "$" else found[0], markdown
    )
