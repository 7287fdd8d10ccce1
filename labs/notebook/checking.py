"""Checking a step from a notebook cell. The program runs in a child, never in the kernel."""

import re
from pathlib import Path

from labs import steps
from labs.checking.results import Report
from labs.errors import GraderError, InputError
from labs.reporting.html import report_html
from labs.reporting.summary import score_text
from labs.text import printable
from labs.workspace.folder import Folder, Work
from labs.workspace.names import step_meant_by
from labs.workspace.staging import check_work, staged

_IMPORTS_A_STEP = re.compile(r"\b(?:from|import)\b.*\bstep[0-9]")


class NoScore(Exception):
    """There is nothing to check, or the checker could not do its job."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of our frames."""
        return printable(str(self)).split("\n")


def check(step: str | int, seed: int = steps.DEFAULT_SEED) -> int:
    """Check the file that a `%%writefile step3.py` cell wrote: `check("step3")`.

    Draws the report that `labs step3` prints, and returns the score. nbgrader gives full marks
    to a cell that ends in anything but a number, so without a score this raises `NoScore`.
    """
    from IPython.display import display

    try:
        report = _report(_step_named(step), seed)
    except (InputError, GraderError, OSError) as error:
        raise NoScore(str(error)) from None
    display(report_output(report), raw=True)  # type: ignore[no-untyped-call]
    if report.score is None:
        raise NoScore("The checker could not finish, so there is no score. This is not a zero.")
    return report.score


def report_output(report: Report, *, unfold: bool = False) -> dict[str, str]:
    """A report as a cell's output, with a summary for where HTML cannot be shown."""
    lines = [f"{report.step}: {score_text(report)}", *report.notes]
    lines += [f"{finding.title}. {finding.message}" for finding in report.findings]
    return {
        "text/html": report_html(report, unfold=unfold),
        "text/plain": printable("\n".join(lines)),
    }


def _step_named(word: str | int) -> str:
    names = steps.step_names()
    step = step_meant_by(str(word).strip())
    if step is None or step not in names:
        raise InputError(
            f'There is no step {word!r}. Write check("{names[0]}"), up to check("{names[-1]}").'
        )
    return step


def _report(step: str, seed: int) -> Report:
    if not isinstance(seed, int):
        raise InputError(f"The seed must be a whole number, not {seed!r}.")
    folder = Folder(Path.cwd())
    work = folder.work(step)
    if work is None:
        problem = f"There is no {step}.py here yet. Write your program in a cell whose first line"
        advice = f"{problem} is\n\n    %%writefile {step}.py\n\nRun that cell, and then this one."
        raise InputError("\n".join([advice, *folder.warnings]))
    if work.cells:
        folder.warn(
            f"This checked {work.path.name} as it was last saved. "
            f"Run the %%writefile {work.name} cell first, to check your newest changes."
        )
    if unwritten := _steps_still_in_cells(work):
        with staged([*unwritten, work], folder.path) as stage:
            report = steps.check(step, stage / work.name, seed)
    else:
        report = check_work(work, seed)
    return report._replace(notes=(*folder.warnings, *report.notes))


def _steps_still_in_cells(work: Work) -> list[Work]:
    """Step 7 may import step 6 before that notebook has run: nbgrader runs step10 before step9."""
    if not _IMPORTS_A_STEP.search(work.text):
        return []
    folder = Folder(work.path.parent)
    others = (folder.work(name) for name in steps.step_names() if name != work.step)
    return [other for other in others if other and other.cells]
