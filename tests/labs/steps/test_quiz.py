"""Every answer in a quiz is true: programs are really run, and games judged afresh."""

import json
import re
from contextlib import closing

import pytest

from autograder.verify.constructs import constructs_in
from autograder.verify.lessons import examples_in, untrue_examples
from labs.checking.languages import CPP, PYTHON
from labs.checking.plans import Plan
from labs.checking.running.cpp.compiler import find_compiler
from labs.checking.running.programs import program_for
from labs.checking.sources import Sources
from labs.course.course import STOCK
from labs.course.course_file import course_from
from labs.course.quiz import quiz_for
from labs.errors import BrokenStep, GraderError
from labs.steps.teaching.lessons import lessons_for
from tests.labs.course.random_courses import random_course

COURSES = [STOCK, *map(random_course, range(25))]
NEXT = "=== next ==="


def questions_of(course, language):
    steps = map(course.step, course.step_names())
    return [q for step in steps if language in step.languages for q in quiz_for(step, language)]


def right(question):
    return question.choices[question.answer]


def all_in_one(codes, language):
    """One program that runs them in turn, since each compilation takes a second."""
    if language is PYTHON:
        return "\n".join(f"exec({code!r}, {{}})\nprint({NEXT!r})" for code in codes)
    whole = [
        code if "int main(" in code else f"int main() {{\n{code}\nreturn 0; }}" for code in codes
    ]
    spaces = [f"namespace q{number} {{\n{code}\n}}" for number, code in enumerate(whole)]
    calls = [f'q{number}::main(); cout << "{NEXT}\\n";' for number in range(len(codes))]
    top = ["#include <iostream>", "#include <cstdlib>", "#include <string>", "using namespace std;"]
    return "\n".join([*top, *spaces, "int main() {", *calls, "}"])


@pytest.mark.parametrize("language", [PYTHON, CPP], ids=["python", "cpp"])
def test_each_program_prints_its_right_answer(language):
    if language is CPP:
        try:
            find_compiler()
        except GraderError as error:
            pytest.skip(str(error))
    asked = {(q.code, right(q)) for each in COURSES for q in questions_of(each, language) if q.code}
    codes, answers = zip(*sorted(asked), strict=True)
    name = f"quiz{language.suffix}"
    sources = Sources(name, {name: all_in_one(codes, language).encode()})
    with closing(program_for(sources, STOCK.step("step1").given(sources.language))) as program:
        program.prepare()
        (run,) = program.play([Plan.of(1)])
    assert run.pieces[0].split(f"\n{NEXT}\n") == [*answers, ""]


def craps_winner(sums, rules, has_setpoint):
    """Worked out here, apart from the code that the quiz uses."""
    for place, total in enumerate(sums):
        is_later = has_setpoint and place > 0
        wins = [sums[0]] if is_later else rules.first_wins
        loses = rules.later_loses if is_later else rules.first_loses
        if total in (*wins, *loses):
            assert place == len(sums) - 1, "the game goes on after it is decided"
            return "The player" if total in wins else "The house"
    return "Nobody"


@pytest.mark.parametrize("course", COURSES, ids=range(len(COURSES)))
def test_who_wins_follows_the_courses_rules(course):
    rules, judged = course.rules, 0
    for name in ("step3", "step4", "step5", "step8"):
        for question in quiz_for(course.step(name), PYTHON):
            numbers = [int(each) for each in re.findall(r"\d+", question.text)]
            if question.text.startswith("A game begins"):
                expected = craps_winner(numbers, rules, name != "step3")
            elif question.text.startswith("The round ends"):
                player, dealer = numbers
                lead = -1 if player > 21 else 1 if dealer > 21 else player - dealer
                expected = "The player" if lead > 0 else "The house" if lead else "Nobody"
                assert player > 21 or dealer >= rules.dealer_stands
            elif question.text.endswith("What does the dealer do?"):
                expected = "Draws" if numbers[1] < rules.dealer_stands else "Stops"
            elif question.text.startswith("The player wins 2 games"):
                expected = course.phrases.say("owed", amount=3 * rules.stake)
            else:
                continue
            assert right(question).startswith(expected), question
            judged += 1
    assert judged >= 13


def test_the_answers_about_cards_are_the_handouts():
    answers = {
        name: [right(q) for q in quiz_for(STOCK.step(name), PYTHON) if not q.code]
        for name in ("step6", "step9", "step10", "step11", "step12")
    }
    assert answers == {
        "step6": ["KC", "AD"],
        "step9": ["21", *["The dealer: nothing comes back"] * 2],
        "step10": ["Only double", "Only split", "Neither"],
        "step11": ["2", "-7", "Bet 4, and do not insure"],
        "step12": ["hit", "stand", "11"],
    }


@pytest.mark.parametrize("language", [PYTHON, CPP], ids=["python", "cpp"])
def test_every_step_has_a_quiz_that_uses_only_what_has_been_taught(language):
    taught = set()
    for step in map(STOCK.step, STOCK.step_names()):
        if language not in step.languages:
            continue
        for lesson in lessons_for(step, language):
            for example in examples_in(lesson.markdown, language):
                taught |= constructs_in(example.code, language)
        questions = quiz_for(step, language)
        assert 3 <= len(questions) <= 6
        assert any(question.code for question in questions)
        for question in questions:
            assert constructs_in(question.code, language) <= taught, step.name
            assert not any(f.spellings[language is CPP] in question.code for f in step.functions)
            assert len(question.choices) == len(question.replies) > 1
            assert all(question.replies)
            assert json.loads(json.dumps(question._asdict()))["answer"] == question.answer


def own_course(folder, quiz):
    (folder / "step13").mkdir()
    checks = "from labs.authoring import Step\nstep = Step(__name__, 'A')\nstep.rule('a', 1, 'A')"
    (folder / "step13" / "checks.py").write_text(checks, encoding="utf-8")
    (folder / "step13" / "quiz.py").write_text(quiz, encoding="utf-8")
    return course_from({}, folder)


@pytest.mark.parametrize(("prints", "problems"), [(3, 0), (4, 1)])
def test_an_instructors_own_quiz_is_given_and_verified(tmp_path, prints, problems):
    quiz = f"""from labs.authoring import predict
def questions(step, language):
    yield predict(language, python="print(7 % 4)", prints={prints}, why="So.", wrong={{1: ""}})
"""
    course = own_course(tmp_path, quiz)
    assert [right(each) for each in quiz_for(course.step("step13"), PYTHON)] == [str(prints)]
    assert len(untrue_examples(course, "step13", PYTHON)) == problems


def test_a_broken_quiz_names_its_line(tmp_path):
    course = own_course(tmp_path, "def questions(step, language):\n    return [1 / 0]\n")
    with pytest.raises(BrokenStep, match=r'quiz.py", line 2'):
        quiz_for(course.step("step13"), PYTHON)
