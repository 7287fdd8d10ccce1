"""The cells of a notebook file, read without Jupyter and without running any of them."""

import json
from typing import Any, NamedTuple

from labs.errors import InputError
from labs.text import decode

LARGEST_NOTEBOOK = 64 * 2**20
NEWEST_NBFORMAT = 4


class Cell(NamedTuple):
    number: int  # from 1, counting cells of every kind
    source: str
    is_code: bool
    is_answer: bool  # nbgrader gave it to the student to fill in
    run_count: int  # 0 if it was never run
    run_time: str  # ISO 8601; only some editors record it


def read_cells(data: bytes) -> list[Cell]:
    if len(data) > LARGEST_NOTEBOOK:
        raise InputError(
            f"The notebook is over {LARGEST_NOTEBOOK // 2**20} MB. Clear its outputs and save it."
        )
    text = decode(data)
    if not text.strip():
        raise InputError("This is not a notebook: the file is empty.")
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        line = f" (at line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(
            f"This is not a notebook, or it is damaged{line}. Save it again from Jupyter."
        ) from None
    version = _field(notebook, "nbformat")
    if isinstance(version, int) and version > NEWEST_NBFORMAT:
        raise InputError(f"The notebook's format ({version}) is newer than this version can read.")
    cells = _field(notebook, "cells")
    if isinstance(sheets := _field(notebook, "worksheets"), list) and sheets:  # format 3
        cells = _field(sheets[0], "cells")
    if not isinstance(cells, list):
        raise InputError("This is not a notebook: it has no list of cells.")
    return [_cell(number, cell) for number, cell in enumerate(cells, start=1)]


def _field(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _cell(number: int, cell: Any) -> Cell:
    source = _field(cell, "source") or _field(cell, "input")
    pieces = source if isinstance(source, list) else [source]
    text = "".join(piece for piece in pieces if isinstance(piece, str))
    count = _field(cell, "execution_count") or _field(cell, "prompt_number")
    time = _field(cell, "metadata", "execution", "iopub.execute_input")
    return Cell(
        number,
        source=decode(text.encode("utf-8-sig", errors="replace")),
        is_code=_field(cell, "cell_type") == "code",
        is_answer=_field(cell, "metadata", "nbgrader", "solution") is True,
        run_count=max(count, 0) if isinstance(count, int) else 0,
        run_time=time if isinstance(time, str) else "",
    )
