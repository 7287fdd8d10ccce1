"""A step's quiz: a few questions to try before writing code. They carry no marks.

A step has one if its folder has a quiz.py, with a function `questions(step, language)`.
"""

import zlib
from collections.abc import Mapping
from importlib import import_module
from textwrap import dedent
from typing import Any, NamedTuple

from labs.checking.languages import Language
from labs.checking.step import Step
from labs.errors import BrokenStep, raised_in


class QuizQuestion(NamedTuple):
    """All of it is plain text, in which backticks mark code."""

    text: str
    code: str  # if there is any, the right choice is what it prints
    choices: tuple[str, ...]
    answer: int  # the place of the right choice
    replies: tuple[str, ...]  # the explanation that follows each choice


def quiz_for(step: Step, language: Language) -> list[QuizQuestion]:
    """By the step's course's rules, and the same each time. Empty if the step has no quiz."""
    if not has_quiz(step):
        return []
    try:
        questions = list(import_module(f"{step.package}.quiz").questions(step, language))
        if all(isinstance(each, QuizQuestion) for each in questions):
            return questions
        why = "`questions` must give only what `ask` and `predict` make."
    except (Exception, SystemExit) as error:
        why = raised_in(step.folder.parent, error)
    raise BrokenStep(f"{step.name}'s quiz.py does not work. That is for its author to mend.\n{why}")


def has_quiz(step: Step) -> bool:
    return (step.folder / "quiz.py").is_file()


def ask(text: str, right: object, why: str, wrong: Mapping[Any, str]) -> QuizQuestion:
    """`wrong` has each wrong choice, and what is amiss with it, which may be left empty.

    One that a course's rules make right is dropped.
    """
    faults = {str(choice): fault for choice, fault in wrong.items()} | {str(right): ""}
    if len(faults) < 2:
        raise ValueError(f"The question {text!r} has no wrong choice.")
    # Mixed by the words alone, so that the place of the right choice gives nothing away.
    choices = sorted(faults, key=lambda choice: zlib.crc32(f"{choice}{why}".encode()) % 1009)
    replies = tuple(f"{faults[choice]} {why}".strip() for choice in choices)
    return QuizQuestion(text, "", tuple(choices), choices.index(str(right)), replies)


def predict(
    language: Language, prints: object, why: str, wrong: Mapping[Any, str], **code: str
) -> QuizQuestion:
    """`code` is the program, as `python=` and `cpp=`. C++ may leave out `main` and its includes."""
    question = ask("What does this print?", prints, why, wrong)
    return question._replace(code=dedent(code[language.name]).strip("\n").rstrip())
