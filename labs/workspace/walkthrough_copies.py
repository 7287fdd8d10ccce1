"""Whether a walkthrough that was copied earlier still teaches the folder's course."""

import json
from pathlib import Path
from typing import Any

from labs.checking.step import Step


def lines_lacking(copy: Path, step: Step, fresh: str) -> list[str]:
    """What the course gives a fresh copy, and this one does not have.

    That is a line with a filled blank, or the first line of a cell that only some courses get. So
    a teacher's own cells and notes do not make a copy out of date.
    """
    try:
        kept = json.loads(copy.read_bytes())["cells"]
        known = {line for cell in kept for line in _lines(cell)}
        ids = {cell.get("id") for cell in kept}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []  # Jupyter will say what is wrong with it
    template = json.loads(step.walkthrough.read_bytes())["cells"]
    optional = {cell.get("id") for cell in template if cell.get("metadata", {}).get("when")}
    known |= {line for cell in template for line in _lines(cell)}
    lacking = []
    for cell in json.loads(fresh)["cells"]:
        if cell.get("id") in optional - ids:
            lacking += _lines(cell)[:1]
        else:
            lacking += [line for line in _lines(cell) if line not in known]
    return lacking


def _lines(cell: Any) -> list[str]:
    """Without the comments that end them."""
    lines = "".join(cell.get("source", "")).split("\n")
    return [text for line in lines if (text := line.strip().partition("  #")[0])]
