"""`labs show`."""

import click

from labs import steps
from labs.checking.languages import Language
from labs.cli.options import language_option, step_argument
from labs.course.course import PRELAB, has_prelab
from labs.errors import InputError
from labs.workspace.folder import Folder


@click.command()
@step_argument(or_prelab=True)
@click.argument("lesson", type=int, required=False)
@language_option("Default: the language of your work.")
def command(step: str, lesson: int | None, language: Language | None) -> None:
    """Show a handout, or one of its lessons.

    STEP is a name that `labs` lists. The handout lists the lessons in the language that the step
    needs, and LESSON is the number of one.
    """
    from labs.cli.views.handout import handout_with_lessons, lesson_page, show_handout

    folder = Folder()
    if step == PRELAB:
        if not (has_prelab(folder.course) or folder.course.has_stock_steps()):
            raise InputError("This course has no such handout. `labs` lists its steps.")
        if lesson is not None:
            raise InputError("The pre-lab has no lessons. Its handout: labs show prelab")
        show_handout(steps.prelab_handout(folder.course))
        return
    shown = folder.course.step(step)
    language = language or folder.language(step)
    if language not in shown.languages:
        raise InputError(f"{step} has no {language.title} version.")
    # The commands that the page offers must stay in its language.
    flags = "" if language is folder.language(step) else f" --lang {language.name}"
    if lesson is None:
        show_handout(handout_with_lessons(shown, language, flags))
    else:
        show_handout(lesson_page(shown, language, lesson, flags))
