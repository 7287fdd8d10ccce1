"""Telling a pre-lab that was done from one that only came back with the rest of the folder."""

import hashlib
import json
from typing import Any

from autograder.intake.names import is_notebook
from labs.text import decode


def is_blank(name: str, data: bytes) -> bool:
    if is_notebook(name):
        return own_cells(data) == []
    return not data.strip()


def own_cells(notebook: bytes) -> list[str] | None:
    """The text of each cell that the student wrote or changed. None if it cannot be read."""
    try:
        cells = json.loads(decode(notebook), strict=False)["cells"]
        sources = [("".join(cell["source"]), cell) for cell in cells]
        return [text for text, cell in sources if text.strip() and not _is_as_released(text, cell)]
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        return None


def _is_as_released(text: str, cell: dict[str, Any]) -> bool:
    """By the checksum that nbgrader leaves in each cell. Grading does not need nbgrader itself."""
    record = cell.get("metadata", {}).get("nbgrader", {})
    if "checksum" not in record:
        return False
    is_graded, is_answer = record["grade"], record["solution"]
    is_locked = not is_answer and (is_graded or record["locked"])
    parts = [text, cell["cell_type"], is_graded, is_answer, is_locked, record["grade_id"]]
    parts += [float(record["points"])] if is_graded else []
    checksum = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
    return bool(checksum.hexdigest() == record["checksum"])
