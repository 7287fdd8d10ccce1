"""Whether a walkthrough that was copied earlier still teaches the folder's course."""

import json
from contextlib import suppress
from pathlib import Path

from labs.checking.step import Step
from labs.errors import InputError
from labs.workspace.folder import head
from labs.workspace.ipynb import LARGEST_NOTEBOOK, read_cells


def lines_lacking(copy: Path, step: Step, fresh: str) -> list[str]:
    """Of the lines of a fresh copy that depend on the course, those that this copy does not have.

    So a teacher's own cells and notes do not make it out of date.
    """
    template = json.loads(step.walkthrough.read_bytes())["cells"]
    always = (cell for cell in template if not cell.get("metadata", {}).get("when"))
    fixed = {line.strip() for cell in always for line in "".join(cell["source"]).split("\n")}
    with suppress(InputError):  # Jupyter will say what is wrong with it
        known = fixed.union(_lines(head(copy, LARGEST_NOTEBOOK + 1)))
        return [line for line in _lines(fresh.encode()) if line and line not in known]
    return []


def _lines(notebook: bytes) -> list[str]:
    return [line.strip() for cell in read_cells(notebook) for line in cell.source.split("\n")]
