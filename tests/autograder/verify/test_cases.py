"""`verify` on a step with cases, and `new --from`."""

import pytest

from labs.checking.plans import DEFAULT_SEED
from labs.course.course_file import read_course
from tests.autograder.support import autograder, write
from tests.labs.checking.cases.exercise import exercise, one_check

SIGN = 'print("Signs")\nprint("big" if int(input()) > 50 else "small")\n'
EDGES = "yield from (run(50), run(51))\n"
DRAWN = "for _ in range(30): yield run(rng.randrange(0, 101, 1))"


def verified(folder, model, checks, *options, code):
    exercise(folder, model, checks, files={"course.toml": "[steps]\ntask = 10\n"})
    said = autograder("verify", "--course", folder / "course.toml", *options, code=code)
    return " ".join(said.split())


def test_a_model_checks_and_a_handout_are_all_that_a_step_needs(tmp_path):
    said = verified(tmp_path, SIGN, one_check(EDGES + DRAWN), code=0)
    assert said.endswith("the rest is wording. task [small] Verified.")


def test_a_mutant_that_only_an_unpublished_case_catches_is_named_with_that_case(tmp_path):
    cases = "yield from (run(1), run(51))\nyield run(49 if rng.random() == FIRST else 50)"
    first = f"FIRST = __import__('random').Random('vegas-labs task {DEFAULT_SEED}').random()\n"
    said = verified(tmp_path, SIGN, first + one_check(cases), code=1)
    assert "[> to >=]` passes the published cases and fails others" in said
    assert "Typed: 50" in said


@pytest.mark.parametrize(
    ("model", "cases", "told"),
    [
        (SIGN, EDGES, "has no case that varies from draw to draw"),
        (SIGN, "yield from (run(rng.randint(0, 40)), run(1))", "always gave that would pass"),
        ("print(__import__('random').random())", DRAWN, "gives different results for run("),
    ],
)
def test_cases_that_prove_nothing_are_refused(tmp_path, model, cases, told):
    assert told in verified(tmp_path, model, one_check(cases), "--no-mutants", code=1)


def test_an_exception_that_the_model_only_runs_into_is_pointed_out(tmp_path):
    cases = 'yield from (call("first", []), call("first", [rng.random()]))'
    said = verified(tmp_path, "def first(x): return x[0]", one_check(cases), "--no-mutants", code=0)
    assert "raises IndexError for first([]), so every program must" in said


FUNCTIONS = """\
\"\"\"Chips

Count them up.\"\"\"
from typing import Optional


def mean(chips: list[float], scale: int = 1) -> float:
    \"\"\"Their average.

    >>> mean([1.0, 2.0], scale=2)
    3.0
    \"\"\"
    return scale * sum(chips) / len(chips)


def total(stacks: dict[str, tuple[int, bool]], bonus: "Optional[int]"):
    return sum(count for count, _ in stacks.values()) + bonus


def shout(word, times):
    \"\"\">>> shout("hi", 2)
    'HIHI'
    \"\"\"
    return word.upper() * times


class Pile:
    \"\"\"
    >>> pile = Pile()
    >>> pile.add(2)
    >>> pile.size
    2
    \"\"\"
    size = 0

    def add(self, count):
        self.size += count
"""
PROGRAM = """\
import sys
def helper(x):
    return 2 * x
text = input("Name? ")
count = input("How many? ")
print(text, helper(int(count)) * float(input()), int(sys.argv[1]))
"""
IN_C = """/* Doubling */
#include <stdio.h>
int main() { int n; scanf("%d", &n); printf("%d", 2 * n); }
"""


def drafted(folder, name, text):
    write(folder, {name: text})
    said = autograder("new", "task", "--from", folder / name, "--course", folder / "c/course.toml")
    return said, read_course(folder / "c/course.toml").step("task")


@pytest.fixture(autouse=True)
def _course_file(tmp_path):
    write(tmp_path, {"c/course.toml": "[steps]\n"})


def test_first_cases_come_from_annotations_and_examples(tmp_path):
    said, step = drafted(tmp_path, "my solution.py", FUNCTIONS)
    assert "your solution: 93." in said and step.title == "Chips" and step.max_score == 10
    firsts = [str(suite.draw()[0]) for suite in step.suites]
    assert firsts[0] == "mean([1.0, 2.0], scale=2)" and firsts[2] == "shout('hi', 2)"
    assert firsts[3] == r"snippet('pile = Pile()\npile.add(2)\npile.size')"
    stacks, bonus = step.suites[1].draw()[0].arguments
    assert type(bonus) is int and [*map(type, *stacks.popitem()[1:])] == [int, bool]
    handout = step.handout(step.languages[0])
    assert "`mean(chips, scale)`. Their average." in handout and "len(chips)" not in handout
    assert (tmp_path / "c/solutions/task/task.py").read_text() == FUNCTIONS


def test_a_programs_questions_give_the_types_of_its_answers(tmp_path):
    _, step = drafted(tmp_path, "mine.py", PROGRAM)
    (suite,) = step.suites
    (word, whole, real), (args, _) = suite.draw()[0]
    assert (word[0].isalpha(), whole.isdigit(), "." in real, args[0].isdigit()) == (True,) * 4


def test_a_solution_that_the_guesses_do_not_suit_is_said_to_fail(tmp_path):
    said, _ = drafted(tmp_path, "mine.py", "while input():\n    print(1)\n")
    assert "fails on run('" in said and "edit them" in said


def test_a_solution_that_cannot_be_read_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "empty", {"mine.py": "def f(:"}))
    assert "not valid Python" in autograder("new", "task", "--from", "mine.py", code=2)
    assert [path.name for path in (tmp_path / "empty").iterdir()] == ["mine.py"]


@pytest.mark.parametrize(("name", "text"), [("mine.py", "print(2 * int(input()))"), ("a.c", IN_C)])
def test_in_an_empty_folder_it_starts_a_course_that_verifies(tmp_path, monkeypatch, name, text):
    monkeypatch.chdir(write(tmp_path / "empty", {name: text}))
    autograder("new", "twice", "--from", name)
    course_file = tmp_path / "empty/course.toml"
    assert read_course(course_file).assigned() == ["twice"]
    assert "prelab" not in course_file.read_text() and "first_wins" not in course_file.read_text()
    said = autograder("verify")
    assert "Verified" in said
    assert ("The handout of twice is not written" in said) == (text != IN_C)  # it has a comment
    autograder("new", "again", "--from", name)
    assert "so not for students: again." in autograder("publish", "--out", "public")
