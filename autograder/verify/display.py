"""The proofs as plain, unwrapped text, so that any part of it can be pasted into a file."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

import click

from autograder.verify.problems import Problem
from autograder.verify.proof import Proof
from labs.course.rules import listed
from labs.text import printable

_ROW = "{:<10}{:>7}{:>7}{:>16}{:>13}{:>13}  {}"
_HEADINGS = "step", "right", "wrong", "mutants caught", "still right", "house play", ""


def show_proofs(proofs: Iterable[Proof], why_untried: str) -> bool:
    """Print a row as each step finishes, then the problems. Return whether there were none."""
    click.secho(_ROW.format(*_HEADINGS).rstrip(), bold=True)
    done = []
    for proof in proofs:
        count = len(proof.problems)
        verdict = click.style(f"{count} to fix", "red") if count else click.style("ok", "green")
        mutants = (proof.mutants.caught, proof.mutants.listed) if proof.mutants else ("-", "-")
        house = "judged" if proof.house_played else "-"
        click.echo(_ROW.format(proof.step, proof.right, proof.wrong, *mutants, house, verdict))
        done.append(proof)
    if read := [(proof.step, line) for proof in done for line in proof.answers_read]:
        click.secho(
            "\nWhat must be printed. In [brackets] is the answer, and the rest is wording.",
            bold=True,
        )
        for step, line in read:
            click.echo(printable(f"{step:<10} {line}"))
    problems = [problem for proof in done for problem in proof.problems]
    _show_problems(problems)
    for notice in (each for proof in done for each in proof.notices):
        _notice(notice)
    untried = sum(proof.untried for proof in done)
    if untried:
        _notice(f"C++ was NOT verified: {untried} programs were not tried. {why_untried}")
    if unmodelled := [proof.step for proof in done if not proof.has_model]:
        _notice(
            f"NOT tried: a right program for {listed(unmodelled)}, because the model solutions are "
            "not installed with the package. The pages and starters were tried, and so were the "
            "rules and phrases wherever the house played. To try the checks on functions too, put "
            f"a solution in solutions/{unmodelled[0]}/, or give the project's own with --solutions."
        )
    if problems:
        click.secho(f"\nNot verified: {len(problems)} to fix.", fg="red")
    else:
        scope = " in Python only" * bool(untried) + ", as far as was tried" * bool(unmodelled)
        click.secho(f"\nVerified{scope}.", fg="green")
    return not problems


def _show_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        click.secho(f"\n{printable(_short(problem.file))}", bold=True)
        click.echo(_paragraph(problem.message, indent="  "))
        if problem.detail:
            click.echo(f"\n{printable(problem.detail)}")


def _notice(text: str) -> None:
    click.secho(f"\n{_paragraph(text)}", fg="yellow")


def _paragraph(text: str, indent: str = "") -> str:
    wrapper = textwrap.TextWrapper(79, indent, indent, break_long_words=False)
    wrapper.break_on_hyphens = False
    return wrapper.fill(printable(text))


def _short(file: Path) -> str:
    here = Path.cwd()
    return str(file.relative_to(here) if file.is_relative_to(here) else file)
