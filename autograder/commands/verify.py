"""`autograder verify`"""

from pathlib import Path

import click

from labs.cli.exits import EXIT_NOT_YET
from labs.errors import InputError


@click.command()
@click.option(
    "--solutions",
    type=click.Path(path_type=Path),
    default="solutions",
    show_default=True,
    metavar="DIR",
    help="The folder that holds a folder of sample programs for each step.",
)
@click.option("--steps", metavar="step3,step4", help="Only these steps.  [default: all]")
@click.option(
    "--jobs", type=click.IntRange(1, 61), metavar="N", help="Checks at once.  [default: one a core]"
)
def command(solutions: Path, steps: str | None, jobs: int | None) -> None:
    """Prove that the course's checks, handouts and solutions agree.

    \b
    For each step, in each of its languages:
      - checks.py loads beside those of all the other steps
      - the model solution and all in right/ pass, under two seeds
      - wrong/MISTAKE.py and wrong/MISTAKE--VARIANT.py are told MISTAKE first
      - the starter runs without an error, and earns nothing
      - the handout's sample runs are what the model solution prints
      - there are three hints and a walkthrough
      - each mutant of the Python model solution (one operator or constant
        changed, or one statement dropped) fails, or is listed with a reason
        in still-right.toml. Prompts and exceptions' texts are not mutated,
        because their wording is free.

    Exits with 0 if all of that holds, and 1 if there is something to fix.
    """
    from autograder.verify.display import show_problems, show_proofs
    from autograder.verify.loading import unloadable_steps
    from autograder.verify.proof import prove_steps, runnable_languages
    from labs.steps import load_step, step_names

    if problems := unloadable_steps():
        click.secho("Not verified: every step must load first.", fg="red")
        show_problems(problems)
        raise SystemExit(EXIT_NOT_YET)
    chosen = step_names() if steps is None else steps.replace(",", " ").split()
    names = [load_step(name).name for name in dict.fromkeys(chosen)]
    if not names:
        raise InputError("--steps names no step. Write it like this: --steps step3,step4")
    if not solutions.is_dir():
        raise InputError(
            f"There is no folder {solutions}. The solutions are not installed with the package: "
            "run this in the project's folder, or say where they are with --solutions."
        )
    languages, why_not_all = runnable_languages()
    if not show_proofs(prove_steps(names, solutions, languages, jobs), why_not_all):
        raise SystemExit(EXIT_NOT_YET)
