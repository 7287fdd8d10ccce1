"""Cases that call a function, or run a snippet."""

import pytest

from tests.labs.checking.cases.exercise import (
    assert_verdicts,
    edited,
    exercise,
    one_check,
    report_on,
    said,
)

MEDIAN = """
def median(marks):
    if not marks:
        raise ValueError("no marks")
    marks = sorted(marks)
    half = len(marks) // 2
    return marks[half] if len(marks) % 2 else (marks[half - 1] + marks[half]) / 2
"""
MEDIAN_CASES = 'for n in range(20): yield call("median", [rng.uniform(0, 9) for _ in range(n)])'
SHIFT = """
def shift(items, by=1):
    items[:] = items[by:] + items[:by]
"""
BOX = """
def box(width):
    print("Width:", width)
    for _ in range(2):
        print("#" * width)
"""
JAR = """
class Full(ValueError):
    pass

class Jar:
    def __init__(self, room):
        self.room, self.items = room, []

    def add(self, item):
        if len(self.items) == self.room:
            raise Full
        self.items.append(item)
"""
PRICE = "def price(cost, percent):\n    return round(cost * percent / 100, 2)\n"

EXERCISES = {
    "median": (
        MEDIAN,
        one_check(MEDIAN_CASES, ", keeps_arguments=True"),
        {
            "right": [
                ("(marks[half - 1] + marks[half]) / 2", "marks[half - 1] / 2 + 0.5 * marks[half]"),
                (
                    "def median",
                    "class Empty(ValueError): pass\ndef median",
                    "raise ValueError",
                    "raise Empty",
                ),
                ("    half =", "    print(marks)\n    half ="),
                ("def median", "name = input('Name? ')\nn = int(input())\ndef median"),
            ],
            "wrong-answer": [("sorted(marks)", "list(marks)")],
            "changes-its-argument": [("marks = sorted(marks)", "marks.sort()")],
            "wrong-exception": [
                ('raise ValueError("no marks")', "return None"),
                ("ValueError", "KeyError"),
            ],
            "refuses-a-good-case": [("not marks", "len(marks) < 2")],
            "index-out-of-range": [("marks[half] if", "marks[half + 1] if")],
            "prints-instead-of-returning": [
                ("return marks[half]", "print(marks[half]", "/ 2\n", "/ 2)\n", "// 2)", "// 2")
            ],
            "missing-function": [("def median", "def middle")],
            "wrong-parameters": [("median(marks)", "median(marks, n)")],
            "remembers-between-calls": [
                (
                    "def median",
                    "seen = []\ndef median",
                    "marks = sorted(marks)",
                    "seen.extend(marks); marks = sorted(seen)",
                )
            ],
        },
    ),
    "shift": (
        SHIFT,
        one_check('for n in range(9): yield call("shift", list(range(n)), by=rng.randint(0, 2))'),
        {
            "right": [
                (
                    "items[:] = items[by:] + items[:by]",
                    "items.extend(items[:by]); del items[: min(by, len(items) // 2)]",
                )
            ],
            "wrong-argument-afterwards": [
                ("by:] + items[:by", "1:] + items[:1"),
            ],
            "change-stays-in-function": [("items[:] =", "items =")],
            "wrong-type": [("items[:by]", "items[:by]\n    return items")],
            "remembers-between-calls": [
                ("by=1):", "by=1, seen=[]):\n    items[:0] = seen\n    seen += items[:1]")
            ],
            "wrong-parameters": [("by", "places")],
        },
    ),
    "box": (
        BOX,
        one_check('for n in range(1, 7): yield call("box", n)'),
        {
            "right": [("Width:", "width =")],
            "-1 other-words": [("Width:", "Size:")],
            "wrong-output": [('"#" * width', '"#" * 3')],
            "returns-instead-of-printing": [('print("Width:", width)', 'return "#" * width')],
        },
    ),
    "jar": (
        JAR,
        one_check("""
        yield snippet("jar = Jar(1); jar.add(1); jar.add(2)")
        yield snippet("jar = Jar(3)\\nfor n in (1, 2):\\n    jar.add(n)")
        for n in range(1, 6):
            yield snippet(f"jar = Jar({n})\\njar.add({rng.randint(0, 9)})\\nlist(jar.items)")
        """),
        {
            "right": [("class Full", "list = [1, 2]\nclass Full")],
            "wrong-exception": [("raise Full", "raise ValueError"), ("raise Full", "pass")],
            "wrong-value": [("append(item)", "append(str(item))")],
            "missing-class": [("class Jar", "class Pot")],
            "missing-member": [("def add", "def put")],
            "remembers-between-calls": [
                (
                    "self.room, self.items = room, []",
                    "self.room = room",
                    "class Jar:",
                    "class Jar:\n    items = []",
                )
            ],
        },
    ),
    "price": (
        PRICE,
        one_check('for _ in range(60): yield call("price", rng.randint(1, 999) / 100, 50)'),
        {
            "right": [("cost * percent / 100", "percent / 100 * cost + 1e-12")],
            "wrong-answer": [(", 2)", ", 3)")],
        },
    ),
}


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.one_in(2)
def test_each_program_gets_its_verdict(tmp_path, name):
    model, checks, programs = EXERCISES[name]
    assert_verdicts(exercise(tmp_path, model, checks), model, programs)


def test_points_follow_the_cases_and_the_simplest_is_shown(tmp_path):
    course = exercise(tmp_path, MEDIAN, one_check(MEDIAN_CASES))
    report = report_on(course, edited(MEDIAN, "len(marks) % 2", "True"))
    assert report.score == 5  # right for the empty list, and the ten of odd length
    assert report.findings[0].excerpt[0].text.count(",") == 1  # a list of two
    assert report.findings[0].replay == "labs run task --case 3"
    assert report_on(course, "def median(marks):\n    return 4.5").score == 0


def test_one_function_that_is_missing_or_hangs_leaves_the_others_points(tmp_path):
    model = "def twice(n):\n    return 2 * n\n\ndef half(n):\n    return n / 2\n"
    cases = 'for n in range(1, 11): yield from (call("twice", 10 * n), call("half", n))'
    course = exercise(tmp_path, model, one_check(cases))
    report = report_on(course, model.partition("def half")[0])
    assert report.score == 5 and "a function called half(n)" in said(report)
    report = report_on(
        course, edited(model, "    return 2", "    while n == 10: pass\n    return 2")
    )
    assert (report.score, report.findings[0].mistake) == (9, "endless-loop")


def test_a_function_is_found_below_code_that_needs_the_programs_arguments(tmp_path):
    model = "import sys\n\ndef twice(n):\n    return 2 * n\n\nprint(twice(int(sys.argv[1])))\n"
    course = exercise(
        tmp_path,
        model,
        one_check('for n in range(5): yield from (run(args=[n]), call("twice", n))'),
    )
    program = "import sys\nn = int(sys.argv[1])\ndef twice(n):\n    return n + n\nprint(twice(n))"
    assert report_on(course, program).status == "passed"
