"""The lessons: their examples print what they say, and a model solution needs nothing more."""

import re
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from autograder.verify.constructs import constructs_in
from autograder.verify.problems import Problem, describe
from autograder.verify.samples import Sample
from labs.checking.games.phrases import Reader
from labs.checking.games.transcript import Transcript
from labs.checking.languages import CPP, Language
from labs.checking.mistakes import Failed
from labs.checking.plans import Plan
from labs.checking.running.programs import program_for
from labs.checking.sources import Sources
from labs.checking.step import Step
from labs.course.course import Course
from labs.course.paths import STOCK_STEPS
from labs.course.quiz import quiz_for
from labs.errors import BrokenStep
from labs.steps.teaching.lessons import lessons_for
from labs.steps.teaching.walkthroughs import words_of_walkthrough

_TWELVE_STEPS = {f"step{number}" for number in range(1, 13)}
_BLOCK = r"(?ms)^```(\w*)\n(.*?)^```$"
_CPP_TOP = "#include <cstdlib>\n#include <ctime>\n#include <iostream>\n#include <string>\n"


class Example(NamedTuple):
    code: str
    typed: tuple[str, ...]
    printed: str | None  # None where the page does not say


def examples_in(markdown: str, language: Language) -> Iterator[Example]:
    """Each block of code. A `text` block after it is its output, given "If you type `this`"."""
    pieces = [*re.split(_BLOCK, markdown), "", ""]
    for at in range(1, len(pieces) - 4, 3):
        kind, code, words, next_kind, printed = pieces[at : at + 5]
        if kind == language.name:
            typed = re.findall("`(.*?)`", words.partition("If you type")[2].partition("\n")[0])
            yield Example(code, tuple(typed), printed if next_kind == "text" else None)


def untrue_examples(course: Course, name: str, language: Language) -> list[Problem]:
    """Run those in the step's lessons, and those that its walkthrough shows but cannot run."""
    step = course.step(name)
    pages = [(lesson.file, lesson.markdown) for lesson in lessons_for(step, language)]
    if language is CPP and step.folder.parent == STOCK_STEPS:
        pages.append((step.walkthrough, words_of_walkthrough(step, language)))
    problems = []
    for file, markdown in pages:
        for example in examples_in(markdown, language):
            if fault := _fault_in(example, step, language):
                problems.append(
                    Problem(file, "An example is not true.", f"{example.code}\n{fault}")
                )
    return problems + _untrue_predictions(step, language)


def _untrue_predictions(step: Step, language: Language) -> list[Problem]:
    """In the quiz of an instructor's own step. The project's tests run the stock steps'."""
    if step.folder.parent == STOCK_STEPS:
        return []
    file = step.folder / "quiz.py"
    try:
        questions = quiz_for(step, language)
    except BrokenStep as error:
        return [Problem(file, "The quiz does not load.", str(error))]
    examples = [Example(e.code, (), f"{e.choices[e.answer]}\n") for e in questions if e.code]
    return [
        Problem(file, "A quiz's answer is not true.", f"{example.code}\n{fault}")
        for example in examples
        if (fault := _fault_in(example, step, language))
    ]


def untaught_constructs(course: Course, name: str, model: Sample) -> list[Problem]:
    """A step that an instructor adds, even inside the package, is theirs to teach."""
    step, language = course.step(name), model.sources.language
    if step.folder.parent != STOCK_STEPS or name not in _TWELVE_STEPS:
        return []
    names = course.step_names()
    earlier = [each for each in names[: names.index(name)] if each in course.assigned()]
    taught = {
        construct
        for each in (*map(course.step, earlier), step)
        for lesson in lessons_for(each, language)
        for example in examples_in(lesson.markdown, language)
        for construct in constructs_in(example.code, language)
    }
    if untaught := sorted(constructs_in(model.sources.text, language) - taught):
        advice = (
            "The model solution uses what no lesson has shown by this step. Do without it, or "
            f"teach it with an example in {name}'s lessons.md:"
        )
        return [Problem(model.file, advice, ", ".join(untaught))]
    return []


def _fault_in(example: Example, step: Step, language: Language) -> str:
    name = f"example{language.suffix}"
    text = _whole_cpp_program(example.code) if language is CPP else example.code
    with closing(
        program_for(Sources(name, {name: text.encode()}), step.given(language))
    ) as program:
        try:
            program.prepare()
            (run,) = program.play([Plan.of(1)._replace(answers=example.typed)])
        except Failed as failed:
            return describe(failed.finding)
    if run.ending:
        return describe(run.ending.finding)
    printed = "".join(f"{line.rstrip()}\n" for line in Transcript(run, Reader(())).lines)
    return "" if example.printed in (None, printed) else f"It prints:\n{printed}"


def _whole_cpp_program(code: str) -> str:
    """As the first lesson says: examples leave out the lines at the top, and perhaps `main`."""
    if "int main(" not in code:
        code = f"int main() {{\n{code}\n}}\n"
    return code if code.startswith("#include") else f"{_CPP_TOP}using namespace std;\n{code}"
