"""The template engine, set so that whatever a user wrote stays text."""

from functools import cache
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from autograder.sheets.writing import number_text
from labs.reporting.html import STYLE, prose_html
from labs.text import printable


@cache
def environment() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["number"] = number_text
    templates.filters["signed"] = _signed
    templates.filters["prose"] = lambda text: Markup(prose_html(text))
    templates.globals["report_style"] = Markup(STYLE)
    return templates


def with_folder(shared: Environment, folder: Path) -> Environment:
    """The same engine and templates, with more beside them."""
    assert shared.loader
    return shared.overlay(loader=ChoiceLoader([FileSystemLoader(folder), shared.loader]))


def _signed(points: float) -> str:
    sign = "\N{MINUS SIGN}" if points < 0 else "+" if points else ""
    return f"{sign}{number_text(abs(points))}"
