"""Arguments, files, exit status and the end of input, and what a failure shows."""

import shutil

import pytest

from labs import steps
from labs.checking.results import Report
from labs.errors import InputError
from labs.reporting.html import report_html
from labs.reporting.terminal import report_text
from tests.labs.checking.cases.exercise import (
    assert_verdicts,
    edited,
    exercise,
    one_check,
    report_on,
    said,
    sources,
    verdict,
)

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
COPY = """
import sys
if len(sys.argv) != 3:
    sys.exit("Give two files")
with open(sys.argv[1]) as source:
    lines = source.read().split()
out = open(sys.argv[2], "w")
for line in lines:
    out.write(line.upper() + "\\n")
"""
COPY_CASES = """
yield run(args=["one"])
for n in range(6):
    words = "".join(rng.choice(["é\\n", "ace\\n", "king\\n"]) for _ in range(n))
    yield run(args=["in/a b.txt", "out.txt"], files={"in/a b.txt": words})
"""
SUM = 'import sys\nprint("Sum:", sum(map(int, sys.stdin.read().split())))\n'
SUM_CASES = "for n in range(12): yield run(*(rng.randint(-9, 99) for _ in range(n)))"
SUM_IN_C = """
#include <stdio.h>
int main() {
    int throw, new = 0;
    while (scanf("%d", &throw) == 1) new += throw;
    printf("Sum: %d\\n", new);
}
"""
SUM_IN_CPP = """
#include <iostream>
int main() {
    int each, sum = 0;
    while (std::cout << "Number? " && std::cin >> each) sum += each;
    std::cout << "\\nThe sum is " << sum << std::endl;
}
"""
STAIRS = """\
n = int(input("Steps? "))
for row in range(1, n + 1):
    print(" " * (n - row) + "#" * row)
"""
STAIRS_CASES = "for n in (5, 4, 2, 3, 1): yield run(n)"


def test_files_arguments_and_status(tmp_path):
    programs = {
        "right": [
            ('sys.exit("Give two files")', 'print("give two files!"); exit(2)'),
            ('"\\n")', '"\\r\\n")'),
            ("for line", 'open("log.txt", "w").write("done")\nfor line'),
        ],
        "wrong-file": [
            ("upper", "lower"),
            ("sys.argv[2]", '"out"'),
            ("for line", 'open(sys.argv[1], "w").close()\nfor line'),
        ],
        "wrong-exit-status": [
            ('sys.exit("Give two files")', 'print("Give two files"); exit()'),
            ('"\\n")', '"\\n")\nexit(3)'),
        ],
        "missing-output": [('"Give two files"', "1")],
        "index-out-of-range": [("!= 3", "> 3", "with open", "sys.argv[2]\nwith open")],
    }
    assert_verdicts(exercise(tmp_path, COPY, one_check(COPY_CASES)), COPY, programs)


def test_every_way_to_read_to_the_end(tmp_path):
    ways = ["sys.stdin", "open(0)", "sys.stdin.readlines()", "sys.stdin.buffer.read().split()"]
    ways += ["__import__('fileinput').input()", "iter(sys.stdin.readline, '')"]
    programs = {"right": [("sys.stdin.read().split()", way) for way in ways]}
    assert_verdicts(exercise(tmp_path, SUM, one_check(SUM_CASES)), SUM, programs)


@needs_compiler
def test_runs_take_a_program_and_a_model_in_any_language(tmp_path):
    python = exercise(tmp_path / "py", SUM, one_check(SUM_CASES))
    assert verdict(report_on(python, SUM_IN_C, ".c")) == "right"
    assert verdict(report_on(python, SUM_IN_CPP, ".cpp")) == "right"
    wrong = report_on(python, edited(SUM_IN_C, "new += throw", "new = throw"), ".c")
    assert verdict(wrong) == "wrong-output" and wrong.findings[0].trace
    c = exercise(tmp_path / "c", SUM_IN_C, one_check(SUM_CASES), ".c")
    assert verdict(report_on(c, SUM)) == "right"


@needs_compiler
def test_a_float_and_a_double_may_differ_in_digits_that_a_float_does_not_have(tmp_path):
    model = """
    #include <stdio.h>
    int main() { float x; scanf("%f", &x); printf("%f %.1f\\n", x, x / 2); }
    """
    cases = "for _ in range(30): yield run(rng.randint(100, 9999) / 10)"
    course = exercise(tmp_path, model, one_check(cases), ".c")
    program = 'x = float(input())\nprint(f"{x:f} {x / 2:.1f}")'
    assert verdict(report_on(course, program)) == "right"
    assert verdict(report_on(course, edited(program, "{x:f}", "{x:.3f}"))) == "wrong-decimals"


@needs_compiler
def test_a_function_with_types_may_be_written_in_c(tmp_path):
    checks = 'F = Function("double_all", ("items", "size"), ("int[]", "int"), "void")\n'
    checks += one_check("for n in range(6): yield call(F, [rng.randint(1, 9)] * n, n)")
    model = "def double_all(items, size):\n    items[:] = [2 * each for each in items]\n"
    program = "void double_all(int a[], int n) { while (n--) a[n] *= 2; }\nint main() {}"
    course = exercise(tmp_path / "a", model, checks)
    assert verdict(report_on(course, program, ".c")) == "right"
    wrong = report_on(course, edited(program, "*= 2", "+= 2"), ".c")
    assert verdict(wrong) == "wrong-argument-afterwards"
    course = exercise(tmp_path / "b", model + "    assert size\n", checks)
    assert report_on(course, program, ".c").score is None


def test_with_exact_every_character_counts(tmp_path):
    programs = {
        "right": [("print(", "print(end=''); print(")],
        "-1 not-to-the-letter": [("Sum:", "sum:"), ("Sum:", "Sum: "), ("())))", "())), end='')")],
        "wrong-output": [("sum(", "1 + sum(")],
    }
    assert_verdicts(exercise(tmp_path, SUM, one_check(SUM_CASES, ", exact=True")), SUM, programs)


def test_other_words_cost_one_point_however_many_checks_see_them(tmp_path):
    checks = one_check(SUM_CASES).replace("10", "5")
    course = exercise(tmp_path, SUM, checks + checks.replace("def task", "def again"))
    report = report_on(course, edited(SUM, "Sum:", "Altogether"))
    assert [check.score for check in report.checks] == [4, 5]


def test_a_failure_is_shown_side_by_side_with_its_spaces(tmp_path):
    course = exercise(tmp_path, STAIRS, one_check(STAIRS_CASES))
    report = report_on(course, edited(STAIRS, '" " * (n - row)', '" " * 2 * (n - row)'))
    lines = [line[8:] for line in report_text(report).split("\n")]
    start = lines.index("│ Typed: 2")
    assert lines[start + 2 : start + 7] == [
        "Expected │ Yours",
        "Steps? 2 │ Steps? 2",
        "·#       │ ··#",
        " ^       │  ^",
        "##       │ ##",
    ]
    assert "· is a space" in said(report) and "labs trace task --case 3" in said(report)
    assert "<td>·<mark>·</mark>#</td>" in report_html(report)
    assert Report.from_json(report.to_json()) == report
    assert "Expected\n  │ Steps? 2" in report_text(report, 20)


def test_output_stays_text_beside_what_is_expected(tmp_path):
    course = exercise(tmp_path, STAIRS, one_check(STAIRS_CASES))
    report = report_on(course, edited(STAIRS, '"#" * row', '"#<b>\\x07" * row'))
    assert "<b>\x07" not in report_html(report) and "&lt;b&gt;" in report_html(report)
    assert "\x07" not in report_text(report)


def test_a_case_is_replayed_and_traced_by_its_number(tmp_path):
    course = exercise(tmp_path, STAIRS, one_check(STAIRS_CASES))
    wrong = sources(edited(STAIRS, "n + 1", "min(n, 2) + 1"))
    lines, finding = steps.replay("task", wrong, course=course)
    assert [line.text for line in lines] == ["Steps? 3", "  #", " ##"]
    assert finding.mistake == "missing-output"
    assert steps.replay("task", wrong, course=course, case=3).finding is None
    trace = steps.trace("task", wrong, course=course, case=2)
    assert trace.title == "Case 2" and trace.moments[0].printed == "Steps? 4\n"
    assert trace.moments[0].changed == (("n", "4"),)
    with pytest.raises(InputError, match="cases 1 to 5"):
        steps.replay("task", wrong, course=course, case=6)
