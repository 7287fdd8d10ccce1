"""Source code as highlighted HTML, one element a line."""

import re
from functools import cache
from html import escape
from typing import Any

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from autograder.gradebook.book import Gradebook
from labs.text import decode, printable

_MOST_LINES, _LONGEST_LINE = 1500, 400
_MOST_COLOURED = 30_000  # characters
_MOST_COLOURED_FILES = 5  # of one program
# A lexer's time can grow with the square of its input, so it gets a piece at a time: if possible
# one that ends between two functions, and otherwise at the end of a line.
_PIECE = re.compile(r".{1,2500}(?:\Z|\n\n(?=\S))|.{1,2500}\n", re.DOTALL)


def stored_listings(book: Gradebook, files: dict[str, str]) -> dict[str, str]:
    """For each of a program's files. Colouring is the dearest part of a page, so it is kept."""
    listings = {}
    for place, (name, file) in enumerate(files.items()):
        language = language_name(name) if place < _MOST_COLOURED_FILES else None
        key = f"{language}:{file}"
        if (html := book.listing(key)) is None:
            html = "".join(f"<li>{line}</li>" for line in coloured_lines(book.file(file), language))
            book.put_listing(key, html)
        listings[name] = html
    return listings


def language_name(file_name: str) -> str:
    return "python" if file_name.endswith(".py") else "cpp"


def shown_text(text: str, longest_line: int = _LONGEST_LINE) -> str:
    lines = text.rstrip("\n").split("\n", _MOST_LINES)
    shown = [line[:longest_line] + " ..." * (len(line) > longest_line) for line in lines]
    if len(lines) > _MOST_LINES:
        left = lines[-1].count("\n") + 1
        shown[-1] = f"... and {left:,} more lines"
    return printable("\n".join(shown))


def coloured_lines(data: bytes, language: str | None) -> list[str]:
    text = shown_text(decode(data))
    if language is None or len(text) > _MOST_COLOURED:
        return escape(text).split("\n")
    html = "".join(highlight(piece, *_tools(language)) for piece in _PIECE.findall(text + "\n"))
    return html.removesuffix("\n").split("\n")


@cache
def _tools(language: str) -> tuple[Any, Any]:
    return get_lexer_by_name(language, stripnl=False), HtmlFormatter(nowrap=True)
