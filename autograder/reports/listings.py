"""Source code as highlighted HTML, one element a line."""

from functools import cache
from html import escape
from typing import Any

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from autograder.gradebook.book import Gradebook
from labs.text import decode, printable

_MOST_LINES, _LONGEST_LINE = 1500, 400
_MOST_COLOURED = 30_000  # characters; odd input can make a lexer very slow


def stored_listing(book: Gradebook, name: str, file: str) -> str:
    """Highlighting is the dearest part of a page, so it is done once for each file."""
    language = language_name(name)
    key = f"{language}:{file}"
    if (html := book.listing(key)) is None:
        html = "".join(f"<li>{line}</li>" for line in coloured_lines(book.file(file), language))
        book.put_listing(key, html)
    return html


def language_name(file_name: str) -> str:
    return "python" if file_name.endswith(".py") else "cpp"


def shown_text(data: bytes) -> str:
    lines = decode(data).rstrip("\n").split("\n")
    shown = [line[:_LONGEST_LINE] + " ..." * (len(line) > _LONGEST_LINE) for line in lines]
    if len(lines) > _MOST_LINES:
        shown[_MOST_LINES:] = [f"... and {len(lines) - _MOST_LINES:,} more lines"]
    return printable("\n".join(shown))


def coloured_lines(data: bytes, language: str) -> list[str]:
    text = shown_text(data)
    if len(text) > _MOST_COLOURED:
        return escape(text).split("\n")
    html: str = highlight(text, *_tools(language))
    return html.removesuffix("\n").split("\n")


@cache
def _tools(language: str) -> tuple[Any, Any]:
    return get_lexer_by_name(language, stripnl=False), HtmlFormatter(nowrap=True)
