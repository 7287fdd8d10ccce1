"""An instructor's own function checks, from checks.py to the report."""

import shutil

import pytest

from labs.checking.sources import Sources
from labs.steps import check
from tests.labs.checking.own_step import function_course, own_course, report_on, told
from tests.project import SOLUTIONS

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="no C++ compiler")


def expecting(folder, arguments, body):
    """The report on `def f(x): BODY`, where the check is `expect(trial, F, ARGUMENTS)`."""
    course = function_course(folder, f"expect(trial, F, {arguments})")
    return report_on(course, f"import collections, statistics\ndef f(x):\n    {body}\n")


@pytest.mark.parametrize(
    ("arguments", "body"),
    [
        ("[([0.1, 0.2, 0.3],)], lambda x: sum(x) / 3", "return statistics.mean(x)"),
        ("[('abca',)], lambda x: {c: x.count(c) for c in x}", "return collections.Counter(x)"),
        ("[({1: (2,)},)], lambda x: x[1] + (0,)", "return x[1] + (0,)"),
        ("[(Counter('abb'),)], lambda x: 'b'", "return x.most_common(1)[0][0]"),
        ("[([1, 2],)] * 3, lambda x: x.pop()", "return x.pop()"),
        ("((n,) for n in (5, 5000)), lambda x: 10**x", "return 10**x"),
        ("[(9,), (120_000,)] * 2, lambda x: [*range(x)]", "return [*range(x)]"),
        ("[('a',)], str, normalize=str.lower", "return 'A'"),
        ("[(3,)], lambda x: [1, 2], normalize=sorted", "return (2, 1)"),
        ("[(2,)], lambda x: x**0.5, tolerance=0.001", "return 1.414"),
    ],
)
def test_a_right_function_passes(tmp_path, arguments, body):
    assert expecting(tmp_path, arguments, body).status == "passed"


@pytest.mark.parametrize(
    ("arguments", "body", "words"),
    [
        ("[('Hi',)], str.lower", "return x", "f('Hi') returned 'Hi' <- should be 'hi'"),
        ("[([3, 1, 2],)], list.pop", "return x[0]", "f([3, 1, 2]) returned 3 <- should be 2"),
        ("[(1,)], lambda x: {}", "return []", "must return a dict, but it returned a list"),
        ("[(1,)], bool", "return 1", "must return True or False, but it returned a number"),
        ("[(1,)], lambda x: [x]", "yield x", "must return a list, but it returned a generator"),
        ("[(1,), (0,)], lambda x: x or None", "return 'a'", "must return a number or None, but"),
        ("[(0,), (1,)], lambda x: x or None", "return x", "f() is wrong for 1 of the 2 cases"),
        ("[(5000,)], lambda x: 10**x", "return 10**x + 1", "5,001 digits, ending 000000000001"),
        ("[(1,)], lambda x: 6.6e-34, tolerance=0", "return 0.0", "should be 6.6e-34"),
        ("[(0,)], bool, normalize=bool", "abs(x)", "This call got None"),
        ("[('a',)], str, normalize=str.lower", "return 5", "must return a string"),
        ("[('a',)], str, normalize=str.lower", "return 'B'", "returned 'B' <- should be 'a'"),
        (
            "[([1],)], list, {Mistake('m', 'M', ''): lambda got, x: got[0] == x.pop()}",
            "return []",
            "f([1]) returned [] <- should be [1]\nf() is wrong",
        ),
    ],
)
def test_a_wrong_function_is_told_the_truth(tmp_path, arguments, body, words):
    report = expecting(tmp_path, arguments, body)
    assert report.status == "failed"
    assert words in told(report)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("[(len,)], str", "f(<built-in function len>): a value of type builtin_function_or"),
        ("[(3,)], lambda x: map(str, [x])", "f(3): in its right answer, a value of type map"),
        ("[(10**6,)], lambda x: [0] * x", "f(1000000): in its right answer, it holds over 500,000"),
        ("[(7_000_000,)] * 5, lambda x: 'a' * x", "the right answers hold over 2,000,000 items"),
        ("['ab'], str", "a case is a tuple of arguments, such as ('ab',)"),
        ("[], str", "no cases for f()"),
    ],
)
def test_the_authors_error_leaves_the_score_blank_even_for_a_crash(tmp_path, arguments, words):
    report = expecting(tmp_path, arguments, "return 1 / 0")
    assert (report.status, report.score) == ("error", None)
    assert words in told(report)


def test_call_and_evaluate_bring_values_back_as_they_are(tmp_path):
    body = (
        "assert trial.call(F, [({1: (b'a',)},)])[0].value == {1: (b'a',)}; "
        "assert same(trial.evaluate(['f({0.1 + 0.2})'])[0].value, {0.3})"
    )
    assert report_on(function_course(tmp_path, body), "f = lambda x: x").status == "passed"


@pytest.mark.parametrize(
    ("step", "function", "change"),
    [
        ("step9", "is_soft", "int({})"),
        ("step9", "payout", "__import__('decimal').Decimal(str({})) or False"),
        ("step11", "should_insure", "int({})"),
        ("step12", "choose_move", "{}.title() + ' '"),
    ],
)
def test_the_stock_steps_are_still_lenient(step, function, change):
    text = (SOLUTIONS / step / f"{step}.py").read_text(encoding="utf-8")
    text += f"\n{function} = lambda *given, real={function}: {change.format('real(*given)')}\n"
    assert check(step, Sources(f"{step}.py", {f"{step}.py": text.encode()})).status == "passed"


CPP_CHECKS = """\
from labs.authoring import *

ANSWERS = {
    Function("third", ("n",), ("int",), "double"): lambda n: n / 3 if n else -float("inf"),
    Function("seventh", ("n",), ("int",), "float"): lambda n: n / 7,
    Function("big", ("n",), ("int",), "long long"): lambda n: -(2**62) - n,
    Function("is_even", ("n",), ("int",), "bool"): lambda n: n % 2 == 0,
    Function("letter", ("n",), ("int",), "char"): lambda n: chr(65 + n),
    Function("stars", ("n",), ("int",), "std::string"): lambda n: "*" * n * 2500,
}
step = Step(__name__, "Every type", functions=[*ANSWERS])
for function, right in ANSWERS.items():
    def check(trial, function=function, right=right):
        expect(trial, function, [(n,) for n in range(26)], right)
    check.__name__ = function.name
    step.check(points=1)(check)
"""
CPP_PROGRAM = """\
#include <string>
double third(int n) { return n ? n * (1 / 3.0) : -1 / 0.0; }
float seventh(int n) { return n / 7.0f; }
long long big(int n) { return -(1LL << 62) - n; }
bool isEven(int n) { return n % 2 == 0; }
char letter(int n) { return 'A' + n; }
std::string stars(int n) { return std::string(n * 2500, '*'); }
int main() {}
"""


@needs_compiler
@pytest.mark.slow
def test_cpp_returns_each_of_its_types_whole(tmp_path):
    course = own_course(tmp_path, CPP_CHECKS)
    assert report_on(course, CPP_PROGRAM, "step13.cpp").status == "passed"
    wrong = CPP_PROGRAM.replace("1 / 3.0", "0.333333").replace("- n;", ";").replace("'A'", "'a'")
    report = report_on(course, wrong.replace("2500, '*')", "2500, '*') + ' '"), "step13.cpp")
    failed = [each.name for each in report.checks if each.status == "failed"]
    assert failed == ["third", "big", "letter", "stars"]


@needs_compiler
@pytest.mark.parametrize(
    ("returns", "arguments", "words"),
    [
        ("int", "[(2**31,)], lambda x: 1", "f(2147483648): a C++ function can be given only"),
        ("int", "[(1,)], bool", "f(1): a C++ `int` cannot bring back True"),
        ("int[]", "[(1,)], lambda x: [x]", "'int[]' is no number, bool, char or"),
    ],
)
def test_what_cpp_cannot_carry_is_the_authors_error(tmp_path, returns, arguments, words):
    function = f'Function("f", ("x",), ("int",), "{returns}")'
    course = function_course(tmp_path, f"expect(trial, F, {arguments})", function)
    report = report_on(course, "int f(int) { return 1; } int main() {}", "step13.cpp")
    assert (report.status, report.score) == ("error", None)
    assert words in told(report)
