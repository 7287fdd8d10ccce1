"""`labs quiz`."""

import click

from labs.checking.languages import Language
from labs.cli.options import language_option, step_argument
from labs.errors import InputError
from labs.workspace.folder import Folder


@click.command()
@step_argument(required=False)
@language_option("Default: the language of your work.")
@click.option(
    "--answers",
    metavar="LETTERS",
    help="Your answers in order, such as bac, for a notebook's cell, where nothing can be asked.",
)
def command(step: str | None, language: Language | None, answers: str | None) -> None:
    """Try a few questions before you write a step.

    STEP is like `step3`. Without it, you get the step that you are on. The quiz carries no marks.
    """
    from labs.cli.views.quiz import explain_answers, give_quiz, list_questions
    from labs.course.quiz import quiz_for
    from labs.reporting.screen import input_never_comes
    from labs.workspace.progress import current_step

    folder = Folder()
    step = step or current_step(folder)[0]
    again = f"labs quiz {step}" + (f" --lang {language.name}" if language else "")
    asked, language = folder.course.step(step), language or folder.language(step)
    if language not in asked.languages:
        raise InputError(f"{step} has no {language.title} version.")
    questions = quiz_for(asked, language)
    if not questions:
        raise InputError(f"{step} has no quiz. Its handout: labs show {step}")
    if answers is not None:
        explain_answers(step, questions, answers)
    elif input_never_comes():
        list_questions(step, questions, again)
    else:
        give_quiz(step, questions)
