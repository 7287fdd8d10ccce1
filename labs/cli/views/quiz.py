"""A step's quiz: one question at a time, or all at once where nothing can be asked."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_lowercase

from rich.text import Text

from labs.checking.results import Line
from labs.course.quiz import QuizQuestion
from labs.errors import InputError
from labs.games.seat import Leaving, Misheard, Seat, key
from labs.reporting.page import Page


def give_quiz(step: str, questions: Sequence[QuizQuestion]) -> None:
    page, seat = _first_page(step), Seat()
    with suppress(Leaving, KeyboardInterrupt):
        for place, question in enumerate(questions):
            if place:
                seat.wait("Enter for the next question:")
            _add_question(page, questions, place)
            page.show()
            _add_reply(page, question, _ask(question, seat))
            page.show()
    _finish(page, step)


def list_questions(step: str, questions: Sequence[QuizQuestion], command: str) -> None:
    page = _first_page(step)
    for place in range(len(questions)):
        _add_question(page, questions, place)
    page.gap()
    page.say("Choose a letter for each question. Then put your letters in place of these:")
    page.command("In a new cell:", f"{command} --answers {'a' * len(questions)}")
    page.show()


def explain_answers(step: str, questions: Sequence[QuizQuestion], answers: str) -> None:
    """`answers` such as "bac" or "b, a" are to the first questions, in order."""
    letters = [letter for letter in answers.lower() if letter not in ", "]
    if not 0 < len(letters) <= len(questions):
        raise InputError(f"Give one letter for each question. This quiz has {len(questions)}.")
    page = _first_page(step)
    for place, (letter, question) in enumerate(zip(letters, questions, strict=False)):
        offered = _letters(question)
        if letter not in offered:
            raise InputError(f"Question {place + 1} takes a to {offered[-1]}, not {letter}.")
        _add_question(page, questions, place)
        page.say(f"Your answer: {letter}")
        _add_reply(page, question, offered.index(letter))
    _finish(page, step)


def _first_page(step: str) -> Page:
    page = Page()
    page.say(f"A quiz on {step}. It carries no marks, and nothing is recorded.")
    return page


def _letters(question: QuizQuestion) -> list[str]:
    return list(ascii_lowercase[: len(question.choices)])


def _add_question(page: Page, questions: Sequence[QuizQuestion], place: int) -> None:
    question = questions[place]
    page.say(f"\nQuestion {place + 1} of {len(questions)}", "bold yellow")
    page.say(question.text, "bold")
    if question.code:
        page.excerpt([Line(line) for line in question.code.split("\n")], indent=2)
    page.gap()
    for letter, choice in zip(_letters(question), question.choices, strict=True):
        page.say(choice, label=f"  {letter}) ")


def _ask(question: QuizQuestion, seat: Seat) -> int:
    letters = _letters(question)

    def understand(answer: str) -> int:
        """The answer itself will do as well as its letter."""
        for ways in (letters, [choice.lower() for choice in question.choices]):
            if answer.removesuffix(")") in ways:
                return ways.index(answer.removesuffix(")"))
        raise Misheard(f"Type a letter from a to {letters[-1]}, or q to stop.")

    prompt = Text.assemble(f"Your answer (a to {letters[-1]}) or ", key("q"), "uit:")
    return seat.ask(prompt, understand)


def _add_reply(page: Page, question: QuizQuestion, chosen: int) -> None:
    if chosen == question.answer:
        page.say("Right.", "bold green")
    else:
        label = f"Not quite. It is {_letters(question)[question.answer]}) "
        page.say(question.choices[question.answer], "bold", label=label)
    page.say(question.replies[chosen])


def _finish(page: Page, step: str) -> None:
    page.say("")
    page.command("The handout and its lessons:", f"labs show {step}")
    page.command("Check your program:         ", f"labs {step}")
    page.show()
