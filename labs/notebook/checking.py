"""Checking a step from a notebook cell. The program runs in a child, never in the kernel."""

import os
import shutil
import sysconfig
from contextlib import suppress
from pathlib import Path

from labs import steps
from labs.checking.results import Report
from labs.checking.sources import Sources
from labs.course.course import Course
from labs.course.file_names import step_named
from labs.errors import GraderError, InputError
from labs.reporting.html import report_html
from labs.reporting.summary import score_text
from labs.text import printable
from labs.workspace.cell_lines import as_in_cells, remember_cells, saved_cells
from labs.workspace.folder import Folder, head
from labs.workspace.ipynb import LARGEST_NOTEBOOK, points_of
from labs.workspace.programs import sources_of

# Jupyter takes the styles out of a notebook that it does not trust, and this then shows.
_IF_UNTRUSTED = """<style>[data-untrusted]{display:none}</style>
<p data-untrusted><i>This report was saved earlier. For its colours and buttons, run the cell again.
</i></p>"""


class NoScore(Exception):
    """There is nothing to check, or the checker could not do its job."""

    def _render_traceback_(self) -> list[str]:
        """Jupyter shows this in place of our frames."""
        return printable(str(self)).split("\n")


def check(step: str | int, seed: int = steps.DEFAULT_SEED) -> float:
    """Check the file that a `%%writefile step3.py` cell wrote: `check("step3")`.

    Draws the report that `labs step3` prints, and returns the score. nbgrader gives full marks
    to a cell that ends in anything but a number, so without a score this raises `NoScore`.
    """
    from IPython.display import display

    try:
        report = _report(step, seed)
    except (InputError, GraderError, OSError) as error:
        raise NoScore(str(error)) from None
    if not shutil.which("labs"):  # so that `!labs` runs in a kernel that was never activated
        os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    display(report_output(report), raw=True)  # type: ignore[no-untyped-call]
    if report.score is None:
        raise NoScore("The checker could not finish, so there is no score. This is not a zero.")
    if os.environ.get("NBGRADER_EXECUTION") and (points := _cell_points(report.step)) is not None:
        return report.score / report.max_score * points  # nbgrader reads it as the cell's score
    return report.score


def report_output(report: Report, *, unfold: bool = False) -> dict[str, str]:
    """A report as a cell's output, with a summary for where HTML cannot be shown."""
    lines = [f"{report.step}: {score_text(report)}", *report.notes]
    lines += [f"{finding.title}. {finding.message}" for finding in report.findings]
    html = report_html(report, unfold=unfold).replace("<code>labs ", "<code>!labs ")  # for a cell
    return {"text/html": html + _IF_UNTRUSTED, "text/plain": printable("\n".join(lines))}


def _step_named(word: str | int, course: Course) -> str:
    names, step = course.assigned(), step_named(str(word), course)
    if step is None:
        raise InputError(
            f'There is no step {word!r}. Write check("{names[0]}"), up to check("{names[-1]}").'
        )
    return step


def _report(word: str | int, seed: int) -> Report:
    if not isinstance(seed, int):
        raise InputError(f"The seed must be a whole number, not {seed!r}.")
    folder = Folder(Path.cwd())
    step = _step_named(word, folder.course)
    work, stem = folder.work(step, thorough=True), folder.course.stem(step)
    if work is None:
        problem = f"There is no {stem}.py here yet. Write your program in a cell whose first line"
        advice = f"{problem} is\n\n    %%writefile {stem}.py\n\nRun that cell, and then this one."
        raise InputError("\n".join([advice, *folder.warnings]))
    if work.cells:
        folder.warn(
            f"This checked {work.path.name} as it was last saved. "
            f"Run the %%writefile {work.name} cell first, to check your newest changes."
        )
    sources = _numbered_as_cells(sources_of(work), folder.path)
    report = steps.check(step, sources, seed, folder.course)
    return report._replace(notes=(*folder.warnings, *report.notes))


def _numbered_as_cells(sources: Sources, folder: Path) -> Sources:
    from IPython.core.getipython import get_ipython

    history = (shell := get_ipython()) and shell.history_manager
    run = history.input_hist_raw if history else []
    remember_cells(run)
    return Sources(sources.name, as_in_cells(sources.files, [*saved_cells(folder), *run]), folder)


def _cell_points(step: str) -> float | None:
    """What the step's test cell is out of, in the assignment that nbgrader is running."""
    for path in (Path(f"{step}.ipynb"), *sorted(Path().glob("*.ipynb"))):
        with suppress(InputError, OSError):
            points = points_of(head(path, LARGEST_NOTEBOOK + 1), f"{step}-checks")
            if points is not None:
                return points
    return None
