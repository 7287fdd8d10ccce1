"""The cells of an xlsx workbook, as Excel shows them."""

import io
import re
import warnings
import zipfile
from itertools import islice
from pathlib import Path
from typing import Any

from labs.errors import InputError
from labs.extras import require

_LARGEST_UNPACKED = 200 * 2**20
_MOST_COLUMNS = 2000


def read_workbook(path: Path, data: bytes, most_rows: int) -> list[list[list[str]]]:
    require("instructor", "openpyxl")
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_UNPACKED:
                raise InputError(f"{path} unpacks to over {_LARGEST_UNPACKED // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            tabs = [_rows(tab, most_rows) for tab in book if tab.sheet_state == "visible"]
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(f"{path} is damaged, or is not xlsx. Save it as CSV or xlsx.") from None
    if any(len(rows) > most_rows and any(rows[-1]) for rows in tabs):
        raise InputError(f"{path} has more than {most_rows:,} rows.")
    return tabs


def _rows(tab: Any, most_rows: int) -> list[list[str]]:
    tab.reset_dimensions()  # some programs state the wrong size
    rows = islice(tab.iter_rows(), most_rows + 1)
    return [[_text(cell) for cell in row[:_MOST_COLUMNS]] for row in rows]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and re.fullmatch("0+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))  # the id 007 is stored as 7
    return "" if value is None else str(value)
