"""`labs show`."""

import click

from labs import steps
from labs.checking.languages import LANGUAGES
from labs.cli.arguments import step_named
from labs.errors import InputError
from labs.workspace.folder import Folder


@click.command()
@click.argument("step")
@click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="Default: the language of your work.",
)
def command(step: str, lang: str | None) -> None:
    """Show a handout. STEP is like `step3`, or `prelab`."""
    from labs.cli.views.handout import show_handout

    if step.lower() in ("prelab", "pre-lab"):
        show_handout(steps.prelab_handout())
        return
    lesson = steps.load_step(step_named(step))
    language = LANGUAGES[lang] if lang else Folder().language(lesson.name)
    if language not in lesson.languages:
        raise InputError(f"{lesson.name} has no {language.title} version.")
    show_handout(lesson.handout(language))
