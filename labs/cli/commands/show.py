"""`labs show`."""

import click

from labs import steps
from labs.checking.languages import Language
from labs.cli.options import PRELAB, language_option, step_argument
from labs.errors import InputError
from labs.workspace.folder import Folder


@click.command()
@step_argument(or_prelab=True)
@language_option("Default: the language of your work.")
def command(step: str, language: Language | None) -> None:
    """Show a handout. STEP is like `step3`, or `prelab`."""
    from labs.cli.views.handout import show_handout

    if step == PRELAB:
        show_handout(steps.prelab_handout())
        return
    lesson = steps.load_step(step)
    language = language or Folder().language(step)
    if language not in lesson.languages:
        raise InputError(f"{step} has no {language.title} version.")
    show_handout(lesson.handout(language))
