"""The cells of a notebook file, read without Jupyter and without running any of them."""

import binascii
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from labs.errors import InputError
from labs.text import decode, plain_text

LARGEST_NOTEBOOK = 64 * 2**20
NEWEST_NBFORMAT = 4
MOST_CELLS = 2000
MOST_CELL_TEXT = 4 * 2**20  # characters, in all the cells together
_MOST_VALUES = 2_000_000  # parsing a value takes up to a hundred times its size in the file
_PASTED_PICTURE = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=]{1000,}")
_PICTURE_ADDRESS = re.compile(r"data:(image/[a-z+]{1,10});base64,([A-Za-z0-9+/=]+)")
PICTURE_TYPES = {
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/gif": ".gif",
    "image/webp": ".webp",
    "image/bmp": ".bmp",
    "image/svg+xml": ".svg",
}


class NotebookTooLarge(InputError):
    pass


class Cell(NamedTuple):
    number: int  # from 1, counting cells of every kind
    source: str
    is_code: bool
    is_answer: bool  # nbgrader gave it to the student to fill in
    run_count: int  # 0 if it was never run
    run_time: str  # ISO 8601; only some editors record it
    is_as_released: bool  # nbgrader released it, and it has not been changed


def _text(data: bytes) -> str:
    """Its JSON, if that is small enough to parse."""
    if len(data) > LARGEST_NOTEBOOK:
        problem = f"is over {LARGEST_NOTEBOOK // 2**20} MB"
    elif sum(map(data.count, b",[{")) > _MOST_VALUES:
        problem = "holds too much to read"
    else:
        return decode(data)
    raise NotebookTooLarge(f"The notebook {problem}. Clear its outputs and save it.")


def read_cells(data: bytes) -> list[Cell]:
    cells = _json_cells(data)
    sources = list(map(_source, cells))
    if sum(map(len, sources)) > MOST_CELL_TEXT:
        raise NotebookTooLarge(f"The notebook's cells hold over {MOST_CELL_TEXT // 2**20} MB.")
    return [_cell(at + 1, cell, sources[at]) for at, cell in enumerate(cells)]


def has_own_text(cells: list[Cell]) -> bool:
    """Whether the student wrote or changed any of them, or they only came back as released."""
    return any(cell.source.strip() and not cell.is_as_released for cell in cells)


def points_of(data: bytes, grade_id: str) -> float | None:
    """What nbgrader's cell of this name is out of, if the notebook has one."""
    for cell in _json_cells(data):
        record = _field(cell, "metadata", "nbgrader")
        points = _field(record, "points")
        if _field(record, "grade_id") == grade_id and isinstance(points, int | float):
            return points
    return None


def read_pictures(data: bytes) -> dict[int, list[tuple[str, bytes]]]:
    """By cell number, the suffix and bytes of each picture attached, pasted in or drawn."""
    return {at: list(_pictures(cell)) for at, cell in enumerate(_json_cells(data), start=1)}


def _json_cells(data: bytes) -> list[Any]:
    text = _text(data)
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
    if len(cells) > MOST_CELLS:
        raise NotebookTooLarge(f"The notebook has more than {MOST_CELLS:,} cells.")
    return cells


def _pictures(cell: Any) -> Iterator[tuple[str, bytes]]:
    attached, outputs = _field(cell, "attachments"), _field(cell, "outputs")
    bundles = list(attached.values()) if isinstance(attached, dict) else []
    bundles += [_field(each, "data") for each in outputs] if isinstance(outputs, list) else []
    # A bundle holds one picture, perhaps in several forms.
    forms = ([(it, _joined(_field(each, it))) for it in PICTURE_TYPES] for each in bundles)
    found = [next(((it, text) for it, text in each if text), ("", "")) for each in forms]
    if _field(cell, "cell_type") != "code":
        found += _PICTURE_ADDRESS.findall(_joined(_field(cell, "source")))
    for media_type, text in found:
        if media_type in PICTURE_TYPES:
            is_plain = text.lstrip().startswith("<")  # as an SVG may be
            with suppress(ValueError):
                data = text.encode() if is_plain else binascii.a2b_base64(text)
                yield PICTURE_TYPES[media_type], data


def _joined(text: Any) -> str:
    """A notebook may keep any text as a list of lines."""
    pieces = text if isinstance(text, list) else [text]
    return "".join(piece for piece in pieces if isinstance(piece, str))


def _field(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _source(cell: Any) -> str:
    """A picture pasted into the text, as Colab does it, is left out."""
    text = _joined(_field(cell, "source") or _field(cell, "input"))
    return text if _field(cell, "cell_type") == "code" else _PASTED_PICTURE.sub("", text)


def _cell(number: int, cell: Any, text: str) -> Cell:
    count = _field(cell, "execution_count") or _field(cell, "prompt_number")
    time = _field(cell, "metadata", "execution", "iopub.execute_input")
    return Cell(
        number,
        source=plain_text(text.encode(errors="replace").decode()),
        is_code=_field(cell, "cell_type") == "code",
        is_answer=_field(cell, "metadata", "nbgrader", "solution") is True,
        run_count=max(count, 0) if isinstance(count, int) else 0,
        run_time=time if isinstance(time, str) else "",
        is_as_released=_is_as_released(text, cell),
    )


def _is_as_released(text: str, cell: Any) -> bool:
    """By the checksum that nbgrader leaves in each cell. Grading does not need nbgrader itself."""
    record = _field(cell, "metadata", "nbgrader")
    if not _field(record, "checksum"):
        return False
    import hashlib  # late, as a student's own notebooks have no checksums

    try:
        is_graded, is_answer = record["grade"], record["solution"]
        is_locked = not is_answer and (is_graded or record["locked"])
        parts = [text, cell["cell_type"], is_graded, is_answer, is_locked, record["grade_id"]]
        parts += [float(record["points"])] if is_graded else []
        checksum = hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False)
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        return False
    return bool(checksum.hexdigest() == record["checksum"])
