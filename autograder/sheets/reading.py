"""A CSV or xlsx file as rows of text."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Container
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from labs.errors import InputError
from labs.text import decode, encoding_of

LARGEST_SHEET = 50 * 2**20
MOST_ROWS = 100_000
_DELIMITERS = "\t;|,"  # on a tie the comma loses, as it also turns up in names and numbers
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n')
_NUMBER = re.compile(r"[-+]?([0-9]{1,9}(\.[0-9]*|,[0-9]{1,2})?|[.,][0-9]{1,2})([eE][-+]?0?[0-9])?")
_SAMPLE = re.compile(r".{0,20}[^\x00-\x7f].{0,20}")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class Sheet(NamedTuple):
    path: Path
    rows: list[list[str]]  # row 1 of the spreadsheet is rows[0]
    delimiter: str = ""  # empty for a workbook
    encoding: str = "utf-8"
    uncalculated: frozenset[tuple[int, int]] = frozenset()  # as in a workbook's `Tab`
    merged: tuple[tuple[range, int], ...] = ()

    @property
    def is_in_code_page(self) -> bool:
        """As when Excel saves plain "CSV". The file does not say which, so that was a guess."""
        return not self.encoding.startswith(("utf", "ascii"))

    @property
    def guess(self) -> str:
        """What every command that reads the sheet says of a guessed encoding. Else empty."""
        cells = [cell for row in self.rows for cell in row if not cell.isascii()]
        if not (self.is_in_code_page or (self.delimiter and "\ufffd" in "".join(cells))):
            return ""
        samples = dict.fromkeys(found[0] for cell in cells if (found := _SAMPLE.search(cell)))
        shown = ", ".join(f'"{each}"' for each in islice(samples, 3))
        return (
            f"The encoding of {self.path.name} was taken to be {self.encoding}"
            f"{', which gives ' * bool(shown)}{shown}. "
            'If that is wrong, save it as "CSV UTF-8".'
        )

    def cell(self, row: int, column: int | None) -> str:
        """Without stray spaces, or the marks that keep a spreadsheet from changing it."""
        return " ".join(self.prose(row, column).split())

    def prose(self, row: int, column: int | None) -> str:
        """The same, but with its line breaks and indentation."""
        if column is None or column >= len(self.rows[row]):
            return ""
        lines = re.sub("[\ufeff\u200b]|_x000D_", "", self.rows[row][column]).strip().splitlines()
        text = "\n".join(line.rstrip() for line in lines)
        text = re.sub(r"""^="(.*)"$|^'(?=[-=+@0-9])""", lambda found: found[1] or "", text)
        return unicodedata.normalize("NFC", text)

    def headings(self, row: int) -> list[str]:
        return [heading(cell) for cell in self.rows[row]]

    def column(self, row: int, *wanted: str) -> int | None:
        """The place of the first of these headings that the row has."""
        headings = self.headings(row)
        return next((headings.index(each) for each in wanted if each in headings), None)

    def require_values(self, rows: Container[int], columns: Container[int | None]) -> None:
        """These cells matter, so a formula that was never worked out must not pass for a blank."""
        for row, column in sorted(self.uncalculated):
            if row in rows and column in columns:
                raise self.fault(
                    row,
                    f"column {column + 1} holds a formula whose value was not saved. "
                    "Open the file in a spreadsheet, and save it again.",
                )

    def unmerge_below(self, top: int) -> None:
        """A cell that is merged over several students' rows is about each of them."""
        for rows, column in self.merged:
            if top < rows.start < len(self.rows) and column < len(self.rows[rows.start]):
                for cells in self.rows[rows.start + 1 : rows.stop]:
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = self.rows[rows.start][column]

    def fault(self, row: int, message: str) -> InputError:
        return InputError(f"{self.path}, row {row + 1}: {message} {self.guess}".rstrip())


def heading(text: str) -> str:
    """`Student ID`, `student_id` and `STUDENT-ID` are one heading."""
    return re.sub(r"[\W_]", "", text.casefold())


def read_sheets(path: Path) -> list[Sheet]:
    """One for a CSV file, and one for each visible tab of a workbook."""
    if path.stat().st_size > LARGEST_SHEET:
        raise InputError(f"{path} is larger than {LARGEST_SHEET // 2**20} MB.")
    data = path.read_bytes()
    if data.startswith(b"PK\3\4"):
        from autograder.sheets.workbook import read_workbook

        return [Sheet(path, **tab._asdict()) for tab in read_workbook(path, data, MOST_ROWS)]
    encoding = encoding_of(data)
    text = "\0" if data.startswith(_OLD_EXCEL) else decode(data, encoding).rstrip("\0")
    if "\0" in text:
        raise InputError(f"{path} is neither CSV nor xlsx. Save it as one of those.")
    if text.count("\n") > 20 * MOST_ROWS:
        raise InputError(f"{path} has too many rows.")
    stated = _SEPARATOR_LINE.match(text)
    delimiter = stated[1] if stated and stated[1] in _DELIMITERS else _delimiter(text)
    return [Sheet(path, _rows(path, text, delimiter), delimiter, encoding)]


def read_number(text: str) -> float | None:
    """`7.5` or `7,5`. None for anything else, `1,000` included, which could be either."""
    text = unicodedata.normalize("NFKC", text)
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _delimiter(text: str) -> str:
    def evenness(delimiter: str) -> tuple[int, int]:
        try:
            rows = list(csv.reader(io.StringIO(text[:50_000]), delimiter=delimiter))
        except csv.Error:
            return 0, 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total(), max(widths.values(), default=0)

    best = max(_DELIMITERS, key=evenness)
    return best if evenness(best)[0] else ","


def _rows(path: Path, text: str, delimiter: str) -> list[list[str]]:
    padded = bool(re.search(f'{re.escape(delimiter)} +"', text))
    end = "end of the sheet"  # a quote that is never closed swallows this row too
    lines = io.StringIO(text.removesuffix("\n") + f"\n{end}")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=padded)
    try:
        *rows, last = reader
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}.") from None
    if last != [end]:
        raise InputError(f"{path}, row {len(rows) + 1}: a quotation mark is never closed.")
    return rows
