"""`must_use` and `must_not_use`."""

import pytest

from labs.checking.constructs import first_uses
from tests.labs.checking.cases.exercise import exercise, one_check, report_on, sources


@pytest.mark.parametrize(
    ("name", "source", "is_used"),
    [
        ("sorted", "x = sorted([])", True),
        ("sorted", "order = sorted\norder([])", True),
        ("sorted", "import builtins\nbuiltins.sorted([])", True),
        ("sorted", "print(f'{sorted([])}')", True),
        ("sorted", "# sorted()\nprint('sorted()')", False),
        ("sorted", "def sorted(x): return x\nsorted([])", False),
        ("sorted", "def f(sorted): return sorted", False),
        ("sum", "sum = 0\nsum += 1\nprint(sum)", False),
        ("sum", "sum = sum([1])", True),
        ("sum", "def f():\n    sum = 0\ndef g(x):\n    return sum(x)", True),
        ("max", "class A:\n    def f(self): self.max = 1\nA().max", False),
        ("list", "def f(x: list) -> list[int]: pass", False),
        ("sort", "def sort(x): x.sort()", True),
        ("sort", "getattr([], 'sort')()", True),
        ("sort", "class A:\n    def sort(self): pass\na = A()\na.sort()", False),
        ("sort", "class A:\n    def sort(self): self.items.sort()", True),
        ("statistics", "import statistics as s", True),
        ("statistics", "from statistics import median as m", True),
        ("statistics", "__import__('statistics')", True),
        ("statistics", "statistics = []\nstatistics.append(1)", False),
        ("median", "from statistics import median as m", True),
        ("median", "from statistics import *\nmedian([1])", True),
        ("while", "while_ = 'while'", False),
        ("while", "def f():\n    while True: pass", True),
        ("for", "x = [n for n in range(3)]", True),
        ("in", "for n in range(3): pass", False),
        ("if", "if __name__ == '__main__': pass", False),
        ("elif", "if a: pass\nelse:\n    if b: pass", False),
        ("elif", "if a: pass\nelif b: pass", True),
        ("recursion", "def f(n): return n and f(n - 1)", True),
        ("recursion", "def f(n): return g(n)\ndef g(n): return f(n)", True),
        ("recursion", "def f(n):\n    def go(k): return go(k)\n    return go(n)", True),
        ("recursion", "class A:\n    def f(self): return self.f()", True),
        ("recursion", "f = lambda n: f(n)", True),
        ("recursion", "def f(n): return n\ndef g(): return f(f(1))", False),
        ("recursion", "def count(x): return x.count(1)", False),
        ("recursion", "def f(n):\n    f = 1\n    return f", False),
        ("recursion", "class A(B):\n    def __init__(self): super().__init__()", False),
        ("recursion", "def f(n): return n\ndef main(): f(1); main()", False),
    ],
)
def test_in_python(name, source, is_used):
    asked = ["f"] * ("def main" in source)
    assert (name in first_uses(sources(source), asked)) == is_used


@pytest.mark.parametrize(
    ("name", "source", "is_used"),
    [
        ("while", 'int main() { /* while */ puts("while"); }', False),
        ("while", "int main() { do {} while (0); }", True),
        ("max", "int main() { int least, max = 0; return max; }", False),
        ("max", "int max(int a, int b) { return a; } int main() { return max(1, 2); }", False),
        ("max", "int main() { int max = std::max(1, 2); }", True),
        ("algorithm", "#include <algorithm>", True),
        ("recursion", "int f(int n) { return n ? f(n - 1) : 0; }", True),
        (
            "recursion",
            "int f(int n); int main() { return f(1); } int f(int n) { return n; }",
            False,
        ),
    ],
)
def test_in_c_and_cpp(name, source, is_used):
    assert (name in first_uses(sources(source, ".cpp"), [])) == is_used


def test_they_earn_and_cost_their_own_points(tmp_path):
    model = "def top(x):\n    for each in x:\n        pass\n    return each\n"
    checks = 'step.must_not_use("max", "sorted", points=2)\nstep.must_use("for", points=1)\n'
    checks += one_check('for n in range(1, 9): yield call("top", [0, n])')
    course = exercise(tmp_path, model, checks)
    assert report_on(course, model).score == 13
    assert report_on(course, f"{model}print(top(sorted([2, 1])))").score == 13
    report = report_on(course, "def top(x):\n    return max(x)")
    assert [check.score for check in report.checks] == [0, 0, 10]
    assert report.findings[0].where == "task.py, line 2" and "`max`" in report.findings[0].message
    assert report_on(course, "def top(x):\n    for each in x: pass").score == 0
