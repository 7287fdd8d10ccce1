"""`labs watch`."""

import contextlib
import time
from pathlib import Path

import click

from labs import steps
from labs.cli.exits import explain
from labs.cli.options import step_argument
from labs.course.file_names import step_named
from labs.course.published import course_in, course_line
from labs.errors import GraderError, InputError
from labs.reporting.screen import OPEN_A_TERMINAL, in_a_cell
from labs.workspace.folder import Folder
from labs.workspace.programs import check_work
from labs.workspace.watching import saved_files, stamps


@click.command()
@step_argument(required=False)
def command(step: str | None) -> None:
    """Check your work every time you save it.

    Follows whichever step you save, or only STEP if you name one. Ctrl+C stops it.
    """
    if in_a_cell():
        raise InputError(f"This never ends, so no other cell could run. {OPEN_A_TERMINAL}")
    with contextlib.suppress(KeyboardInterrupt):
        course = course_in()
        seen, texts = stamps(Path()), _programs()
        current = step or next(iter(texts), None)
        _show(current)
        for saved in saved_files(Path(), seen):
            before, texts = texts, _programs()
            edited = [name for name in texts if texts[name] != before.get(name)]
            resaved = [name for path in saved if (name := step_named(path.name, course))]
            current = step or next(iter(edited + resaved), current)
            _show(current)


def _programs() -> dict[str, str]:
    """The text of each step that has been started, the latest saved first."""
    folder, found = Folder(), []
    for step in folder.course.step_names():
        with contextlib.suppress(OSError):
            if (work := folder.work(step)) and work.started:
                found.append((work.path.stat().st_mtime_ns, step, work.text))
    return {step: text for _, step, text in sorted(found, reverse=True)}


def _show(step: str | None) -> None:
    from labs.cli.views.verdict import show_verdict
    from labs.reporting.page import ROWS, Page

    folder, page = Folder(), Page()
    try:
        work = folder.work(step) if step else None
        if work:  # a program that never ends takes seconds, and the last report is still on show
            page.say(f"Checking {work.path.name} ...", "dim")
            page.show()
        report = check_work(work, steps.DEFAULT_SEED) if work else None
    except (InputError, GraderError, OSError) as error:  # the next save may well put it right
        work = report = None
        folder.warn(explain(error)[0])
    page.screen.clear()
    if work and report:
        show_verdict(report, work, folder, rows=ROWS - 3)
    else:
        page.notes(folder.warnings)
        page.command(
            "Nothing to check yet. Begin with:", f"labs {step or folder.course.assigned()[0]}"
        )
    print(flush=True)
    if line := course_line(folder.course):  # clearing the screen took it away
        page.say(line, "dim")
    page.say(f"{time.strftime('%H:%M:%S')}  Watching for your next save. Ctrl+C stops.", "dim")
    page.show()
    print(flush=True)
