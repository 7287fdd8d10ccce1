"""The cells of an xlsx workbook, as Excel shows them."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from labs.errors import InputError
from labs.extras import require

_LARGEST_UNPACKED = 200 * 2**20
_MOST_COLUMNS = 2000
# openpyxl tells of merged cells only if it loads every cell of the workbook at once.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]+([0-9]{1,7})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ />]")
_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')  # in a number format


class Tab(NamedTuple):
    rows: list[list[str]]
    uncalculated: frozenset[tuple[int, int]]  # the row and column of each formula with no value
    merged: tuple[tuple[range, int], ...]  # the rows and first column of each merged cell


def read_workbook(path: Path, data: bytes, most_rows: int) -> list[Tab]:
    require("instructor", "openpyxl")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _LARGEST_UNPACKED:
                raise InputError(f"{path} unpacks to over {_LARGEST_UNPACKED // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            tabs = list(_tabs(data, most_rows))
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise InputError(f"{path} is damaged, or is not xlsx. Save it as CSV or xlsx.") from None
    if any(len(tab.rows) > most_rows and any(tab.rows[-1]) for tab in tabs):
        raise InputError(f"{path} has more than {most_rows:,} rows.")
    return tabs


def _tabs(data: bytes, most_rows: int) -> Iterator[Tab]:
    from openpyxl.reader.excel import ExcelReader, load_workbook
    from openpyxl.utils import column_index_from_string

    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
    reader.read()
    parts = {entry.name: link.target for entry, link in reader.parser.find_sheets()}
    # Some programs store 0 for every formula, and ask Excel to work them out when it opens.
    zero_is_a_value = b'fullCalcOnLoad="1"' not in reader.archive.read(
        reader.parser.workbook_part_name
    )
    for tab in reader.wb.worksheets:
        if tab.sheet_state != "visible":
            continue
        xml, rows = reader.archive.read(parts[tab.title]), _cells(tab, most_rows)
        uncalculated = set()
        if _FORMULA.search(xml):
            as_typed = _cells(load_workbook(io.BytesIO(data), read_only=True)[tab.title], most_rows)
            uncalculated = {
                (row, column)
                for row, cells in enumerate(as_typed)
                for column, cell in enumerate(cells)
                if cell.data_type == "f" and not _has_value(rows[row][column], zero_is_a_value)
            }
        merged = tuple(
            (range(int(first) - 1, int(last)), column_index_from_string(column.decode()) - 1)
            for column, first, last in _MERGED.findall(xml)
        )
        yield Tab([[_text(cell) for cell in row] for row in rows], frozenset(uncalculated), merged)


def _cells(tab: Any, most_rows: int) -> list[tuple[Any, ...]]:
    tab.reset_dimensions()  # some programs state the wrong size
    return [row[:_MOST_COLUMNS] for row in islice(tab.iter_rows(), most_rows + 1)]


def _has_value(formula: Any, zero_is_a_value: bool) -> bool:
    if formula.value is None:
        return bool(formula.data_type != "n")  # one that gives "" is stored as empty text
    return zero_is_a_value or formula.value != 0


def _text(cell: Any) -> str:
    value, form = cell.value, cell.number_format or ""
    if isinstance(value, datetime) and not re.search("[hs]", _LITERAL.sub("", form).lower()):
        return str(value).removesuffix(" 00:00:00")  # a day, and not the midnight that begins it
    if type(value) not in (int, float):
        return "" if value is None else str(value)
    if "%" in form:
        return f"{value * 100 if '%' in _LITERAL.sub('', form) else value:.10g}%"
    if "?/" in form and 0 < value < 1:
        return str(Fraction(value).limit_denominator(1000))  # the mark 7/10 is stored as 0.7
    if isinstance(value, float) and not value.is_integer():
        return f"{value:.15g}"  # Excel's own precision, in which 0.1 + 0.2 is 0.3
    width = len(form) if re.fullmatch("0+", form) else 0  # the id 007 is stored as 7
    return str(int(value)).zfill(width)
