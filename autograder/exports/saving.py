"""Saving a filled sheet the way that it came: same encoding, separator, quoting and line ends."""

import codecs
import csv
import io

from autograder.sheets.reading import Sheet
from labs.text import encoding_of


def sheet_bytes(sheet: Sheet) -> bytes:
    """A workbook becomes plain UTF-8 CSV, which is what the three systems take in."""
    original = sheet.path.read_bytes() if sheet.delimiter else b""
    encoding = encoding_of(original)
    text = original.decode(encoding, errors="replace")
    first_line = text.partition("\n")[0].strip()
    quotes_all = (
        first_line.startswith('"')
        and first_line.endswith('"')
        and (first_line.count(f'"{sheet.delimiter}"') == len(sheet.rows[0]) - 1)
    )
    stream = io.StringIO()
    csv.writer(
        stream,
        delimiter=sheet.delimiter or ",",
        quoting=csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL,
        lineterminator="\r\n" if "\r" in text or not text else "\n",
    ).writerows(sheet.rows)
    if original.startswith(codecs.BOM_UTF16_BE):
        return codecs.BOM_UTF16_BE + stream.getvalue().encode("utf-16-be")
    return stream.getvalue().encode(encoding, errors="replace")
