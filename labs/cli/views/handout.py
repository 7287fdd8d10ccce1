"""Handouts, lessons and hints."""

from collections.abc import Sequence

from labs.checking.languages import Language
from labs.checking.results import Report
from labs.checking.step import Step
from labs.cli.views.folders import wrong_folder
from labs.course.quiz import has_quiz
from labs.errors import InputError
from labs.reporting.markdown import add_markdown
from labs.reporting.page import Page
from labs.reporting.styled import Text
from labs.steps.teaching.lessons import lessons_for


def handout_with_lessons(step: Step, language: Language, flags: str = "") -> str:
    """The handout, and after it the command for each of the step's lessons, and for its quiz."""
    offers = [
        f"- {lesson.title}: `labs show {step.name} {number}{flags}`"
        for number, lesson in enumerate(lessons_for(step, language), start=1)
    ]
    quiz = [f"\nTry the quiz, for no marks: `labs quiz {step.name}{flags}`"] * has_quiz(step)
    if not offers:
        return "\n".join([step.handout(language), *quiz])
    why = f"These short lessons teach the {language.title} that is new in this step."
    return "\n".join([step.handout(language), "## Before you start\n", why, "", *offers, *quiz])


def lesson_page(step: Step, language: Language, number: int, flags: str) -> str:
    lessons = lessons_for(step, language)
    if not 1 <= number <= len(lessons):
        few = {0: "no lessons", 1: "one lesson"}
        has = few.get(len(lessons), f"lessons 1 to {len(lessons)}")
        raise InputError(f"{step.name} has {has}. Its handout: labs show {step.name}")
    if number < len(lessons):
        onward = f"Next, {lessons[number].title}: `labs show {step.name} {number + 1}{flags}`"
    else:
        onward = f"Back to the handout: `labs show {step.name}{flags}`"
    return f"{lessons[number - 1].markdown}\n\n{onward}"


def show_handout(markdown: str) -> None:
    page = Page()
    add_markdown(page, markdown)
    page.show_by_screens()


def show_beginning(
    step: Step, language: Language, written: Sequence[str], warnings: Sequence[str]
) -> None:
    page = Page()
    add_markdown(page, handout_with_lessons(step, language))
    page.show_by_screens()
    page.say("")
    page.notes([*warnings, *wrong_folder()])
    page.gap()
    page.say(f"Wrote {', '.join(written)}. Open {written[0]} in your editor.", "bold green")
    page.command("When you have saved it, check it:", f"labs {step.name}")
    page.show()


def show_hints(
    step: str, hints: Sequence[str], numbers: range, report: Report | None, remembered: bool
) -> None:
    """Those with these numbers, in turn, so that the newest is nearest the prompt."""
    page, count = Page(), numbers[-1]
    for check in report.problems[:1] if report and report.status == "failed" else ():
        page.say(check.title, label=Text("Not yet: ", "bold red"))
    for number in numbers:
        page.gap()
        page.say(f"{step}, hint {number} of {len(hints)}", "bold" if number == count else "dim")
        add_markdown(page, hints[number - 1])
    page.gap()
    if count < len(hints):
        number_to_type = "" if remembered else f" {count + 1}"
        page.command("Try that first. For one more:", f"labs hint {step}{number_to_type}")
    else:
        page.say("That is the last hint. Still stuck? Show your instructor the report.")
        page.command("Check again:", f"labs {step}")
    page.show()
