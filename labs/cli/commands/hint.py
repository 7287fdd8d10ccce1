"""`labs hint`."""

import click

from labs.cli.options import step_argument
from labs.errors import InputError
from labs.workspace.folder import Folder
from labs.workspace.memory import Memory


@click.command()
@step_argument(required=False)
@click.argument("number", type=int, required=False)
def command(step: str | None, number: int | None) -> None:
    """Get a hint, and one more each time you ask.

    They begin with what still fails in your work. STEP is like `step3`. Without it, you get the
    step that you are on. NUMBER shows the hints up to that one. Hints cost no points.
    """
    from labs.cli.views.handout import show_hints
    from labs.steps.teaching.held_back import hints_of
    from labs.workspace.progress import current_step, report_on

    folder = Folder()
    step, report = (step, None) if step else current_step(folder)
    own, language = folder.course.step(step), folder.language(step)
    hints = hints_of(own, language)
    if not hints:
        raise InputError(f"{step} has no hints. Its handout: labs show {step}")
    memory, report = Memory(folder.path), report or report_on(folder, step)
    seen, first = max(0, memory.hints.get(step, 0)), 1
    if number is None:
        first = own.first_hint(language, report) if report else 1
        number = min(max(seen + 1, first), len(hints))
    elif not 1 <= number <= len(hints):
        raise InputError(f"{step} has hints 1 to {len(hints)}.")
    memory.hints[step] = max(seen, number)
    show_hints(step, hints, range(first, number + 1), report, remembered=memory.save())
