"""The proofs as plain, unwrapped text, so that any part of it can be pasted into a file."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

import click

from autograder.verify.problems import Problem
from autograder.verify.proof import Proof
from labs.text import printable

_ROW = "{:<10}{:>7}{:>7}{:>16}{:>13}  {}"


def show_proofs(proofs: Iterable[Proof], why_untried: str) -> bool:
    """Print a row as each step finishes, then the problems. Return whether there were none."""
    click.secho(
        _ROW.format("step", "right", "wrong", "mutants caught", "still right", ""), bold=True
    )
    problems: list[Problem] = []
    untried = 0
    for proof in proofs:
        count = len(proof.problems)
        verdict = click.style(f"{count} to fix", "red") if count else click.style("ok", "green")
        counts = proof.right, proof.wrong, proof.caught, proof.listed
        click.echo(_ROW.format(proof.step, *counts, verdict))
        problems += proof.problems
        untried += proof.untried
    show_problems(problems)
    if untried:
        notice = f"C++ was NOT verified: {untried} programs were not tried. {why_untried}"
        click.secho(f"\n{_paragraph(notice)}", fg="yellow")
    if problems:
        click.secho(f"\nNot verified: {len(problems)} to fix.", fg="red")
    else:
        scope = " in Python only" if untried else ""
        click.secho(f"\nVerified{scope}.", fg="green")
    return not problems


def show_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        click.secho(f"\n{printable(_short(problem.file))}", bold=True)
        click.echo(_paragraph(problem.message, indent="  "))
        if problem.detail:
            click.echo(f"\n{printable(problem.detail)}")


def _paragraph(text: str, indent: str = "") -> str:
    wrapper = textwrap.TextWrapper(79, indent, indent, break_long_words=False)
    wrapper.break_on_hyphens = False
    return wrapper.fill(printable(text))


def _short(file: Path) -> str:
    here = Path.cwd()
    return str(file.relative_to(here) if file.is_relative_to(here) else file)
