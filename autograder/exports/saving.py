"""Saving a filled sheet in the form that it came in, as far as its system reads that."""

import codecs
import csv
import io
import re

from autograder.lms.grade_import import GradeImport


def usual_suffix(target: GradeImport) -> str:
    return target.separators.get(target.sheet.delimiter, ".csv")


def upload_bytes(target: GradeImport, rows: list[list[str]], suffix: str) -> bytes:
    """A sheet that a spreadsheet saved in some other form goes back to one that is taken."""
    sheet = target.sheet
    original = sheet.path.read_bytes() if sheet.delimiter else b""
    text = original.decode(sheet.encoding, errors="replace")
    first_line = text.partition("\n")[0].strip()
    quoted = r'"(?:[^"]|"")*"'
    quotes_all = re.fullmatch(f"{quoted}(?:{re.escape(sheet.delimiter)}{quoted})*", first_line)
    is_named_csv = suffix.lower() == ".csv"
    readable = [
        each for each, its in target.separators.items() if its == ".csv" or not is_named_csv
    ]
    delimiter = sheet.delimiter if sheet.delimiter in readable else ","
    stream = io.StringIO()
    csv.writer(
        stream,
        delimiter=delimiter,
        quoting=csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL,
        lineterminator="\r\n" if "\r" in text or not text else "\n",
    ).writerows(rows)
    if delimiter == "\t" and sheet.encoding.startswith("utf-16"):  # Blackboard's own form
        return stream.getvalue().encode("utf-16", errors="replace")
    if sheet.is_in_code_page and target.takes_code_pages:
        return _in_code_page(stream.getvalue(), original, sheet.encoding)
    encoding = "utf-8-sig" if original.startswith(codecs.BOM_UTF8) else "utf-8"
    return stream.getvalue().encode(encoding, errors="replace")


def _in_code_page(text: str, original: bytes, encoding: str) -> bytes:
    """The code page was a guess, and some have two spellings of a character. So each word goes
    back as the bytes that it came as. A character that the page lacks is in our feedback's HTML."""
    word = r"[^\0-/;]+"  # these bytes are never part of a longer character
    came_as = {
        each.decode(encoding, "replace"): each for each in re.findall(word.encode(), original)
    }
    pieces = re.split(f"({word})", text)
    return b"".join(came_as.get(it) or it.encode(encoding, "xmlcharrefreplace") for it in pieces)
