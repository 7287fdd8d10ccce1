"""`autograder doctor`: what this machine can do, and what it protects against."""

import json
import sys
from dataclasses import asdict, dataclass
from importlib.util import find_spec

import click

from autograder.site.tools import Tools
from labs.checking.running.cpp.compiler import find_compiler
from labs.checking.running.sandbox import confinement
from labs.checking.running.sandbox.protections import Protection, probe
from labs.cli.exits import EXIT_NOT_YET
from labs.errors import GraderError, InputError
from labs.extras import install_command
from labs.text import printable

_EXTRAS = {
    "instructor": ("copydetect", "flask", "jinja2", "openpyxl", "waitress"),
    "canvas": ("canvasapi",),
    "lti": ("pylti1p3",),
    "notebooks": ("ipywidgets", "jupyterlab", "matplotlib", "nbgrader"),
    "casino": ("matplotlib", "numba", "textual"),
}


@dataclass(frozen=True)
class Tool:
    name: str
    title: str
    present: bool
    detail: str


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def command(as_json: bool) -> None:
    """Show which protections hold on this machine, and which tools are installed.

    Each protection is tried on files made for the purpose. The exit code is 1 if any is missing.
    """
    protections = probe()
    tools = [_compiler(), _node(), *map(_extra, _EXTRAS)]
    confined = all(protection.holds for protection in protections)
    if as_json:
        lists = {"protections": list(map(asdict, protections)), "tools": list(map(asdict, tools))}
        click.echo(json.dumps({"version": 1, "confined": confined, **lists}, indent=2))
    else:
        _show(protections, tools)
        click.echo("Submissions are confined on this machine." if confined else _advice())
    if not confined:
        sys.exit(EXIT_NOT_YET)


def _compiler() -> Tool:
    try:
        return Tool("compiler", "C++ compiler", True, str(find_compiler().path))
    except GraderError as error:
        return Tool("compiler", "C++ compiler", False, str(error))


def _node() -> Tool:
    try:
        Tools()
    except InputError as error:
        return Tool("node", "Node.js, for the pages", False, " ".join(str(error).split()))
    return Tool("node", "Node.js, for the pages", True, "installed")


def _extra(name: str) -> Tool:
    present = all(map(find_spec, _EXTRAS[name]))
    detail = "installed" if present else f"install it with: {install_command(name)}"
    return Tool(name, f"The '{name}' extra", present, detail)


def _show(protections: list[Protection], tools: list[Tool]) -> None:
    click.secho("While a submission runs", bold=True)
    for protection in protections:
        _row(protection.holds, "red", protection.title, protection.detail)
    click.secho("\nTools", bold=True)
    for tool in tools:
        _row(tool.present, "yellow", tool.title, tool.detail)
    click.echo()


def _row(good: bool, colour_if_not: str, title: str, detail: str) -> None:
    mark = click.style("ok", fg="green") if good else click.style("NO", fg=colour_if_not, bold=True)
    click.echo(f"  {mark}  {title:<31}{printable(detail)}")


def _advice() -> str:
    return (
        f"Submissions are NOT fully confined on this machine.\n{confinement.what_it_takes()}\n"
        "To grade here all the same, pass --unconfined, in an account with nothing to lose."
    )
