"""Printing for the instructor. Students' names and files pass through here, so all is plain."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from labs.text import printable

if TYPE_CHECKING:
    from autograder.exports.totals import Reasons
    from autograder.term.following import Move


def say(text: str = "") -> None:
    click.echo(printable(text))


def tell(text: str) -> None:
    """Print progress or a warning on stderr. Results go through `say`."""
    click.echo(printable(text), err=True)


def say_heading(text: str) -> None:
    click.secho(f"\n{printable(text)}", bold=True)


def say_item(text: str) -> None:
    if not sys.stdout.isatty():
        say(f"  {text}")
        return
    width = max(shutil.get_terminal_size().columns - 1, 20)
    lines = textwrap.wrap(printable(text), width - 4, break_on_hyphens=False)
    click.echo("  " + "\n    ".join(lines))


def say_reasons(heading: str, reasons: "Reasons") -> None:
    if reasons:
        say(heading)
    for reason, students in reasons.items():
        say_item(f"{reason}: {', '.join(student.label for student in students)}")


def say_moves(moves: "Sequence[Move]") -> None:
    if moves:
        say_heading(f"Grades that the term moved ({len(moves):,})")
    for lab, student, text in moves:
        say_item(f"{student.label}, in {lab}: {text}")


def count_text(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
