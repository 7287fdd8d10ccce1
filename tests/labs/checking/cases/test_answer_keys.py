"""The model and its record: their faults are the author's, and a table of answers earns little."""

import json
import re

import pytest

from labs.course.course import forget_steps
from labs.course.paths import write_tree
from labs.course.published import published_files, read_published
from tests.labs.checking.cases.exercise import exercise, one_check, report_on, said

SQUARE = 'n = int(input())\nprint("Square:", n * n)\n'
CASES = "for _ in range(30): yield run(rng.randint(1, 999))"
SEVEN, CALL = "yield from (run(2), run(7))", 'yield from (call("f", 2), call("f", 7))'
SECRET = 4815162342


@pytest.mark.parametrize(
    ("model", "cases", "told"),
    [
        ("print(1 / (int(input()) - 7))", SEVEN, r"fails on run\('7'\).*line 1.*ZeroDivisionError"),
        ("n = input()\nwhile n == '7': pass", SEVEN, r"fails on run\('7'\). The program never"),
        ("input(); input()", SEVEN, r"fails on run\('2'\). The program asks for more input"),
        ("print(", SEVEN, "cannot be run"),
        ("import random\nprint(random.random())", SEVEN, r"different results for run\('2'\)"),
        ("import time\nprint(time.ctime())", SEVEN, "leaves something to chance"),
        ("def f(n): return list({*'abcdefg'})", CALL, r"different results for f\(2\)"),
        ("def f(n): return n if n < 7 else m", CALL, r"crashes with NameError.*f\(7\)"),
        ("def f(n): return iter([n])", CALL, r"not plain data.*f\(2\)"),
        ("def g(n): return n", CALL, r"fails on f\(2\). A function is missing"),
        (SQUARE, 'yield call("f", print)', r"cannot try f\(<built-in function print>\)"),
        (SQUARE, "yield run([1, 2])", r"cannot try run\(\[1, 2\]\).*run\(\*answers\)"),
        (SQUARE, "yield run(files={'../x': ''})", "needs a plain name"),
        (SQUARE, "yield run('1' * 70_000)", "over 64 KB"),
        (SQUARE, "yield snippet('1 +')", r"snippet\('1 \+'\): it is not Python"),
        (SQUARE, "while True: yield run(1)", "over 1,000 cases"),
        (SQUARE, "return", "no case"),
        (SQUARE, "yield (1, 2)", r"yields \(1, 2\)"),
        (SQUARE, "yield run(1 / 0)", r"failed to make its cases.*line 7.*ZeroDivisionError"),
        (SQUARE, "yield run(__import__('random').getrandbits(60))", "from `rng` alone"),
    ],
)
def test_the_authors_fault_is_named_and_is_no_zero(tmp_path, model, cases, told):
    report = report_on(exercise(tmp_path, model, one_check(cases)), SQUARE)
    assert report.score is None
    assert re.search(told, " ".join(report.findings[0].message.split()))


@pytest.fixture
def published(tmp_path):
    """A lab folder's copy of the course."""
    course = exercise(tmp_path / "mine", SQUARE, one_check(CASES))
    write_tree(published_files(course), tmp_path / "lab")

    def read():
        forget_steps()
        return read_published(tmp_path / "lab")._replace(found_in=tmp_path / "lab")

    return course, read, tmp_path / "lab/steps/task"


def test_the_record_judges_as_the_model_does_and_holds_none_of_it(published):
    course, read, folder = published
    wrong = SQUARE.replace("n * n", "n * min(n, 500)")
    assert report_on(read(), SQUARE).status == "passed"
    assert report_on(read(), wrong) == report_on(course, wrong)
    assert not any("n * n" in file.read_text() for file in folder.glob("*.*"))
    assert read().stamp() == course.stamp()


def test_a_table_of_the_published_answers_earns_nothing_when_it_is_graded(published):
    course, read, folder = published
    rows = json.loads((folder / "record.json").read_text())["draws"]["published"]["task"]
    table = {case[1][0]: outcome["pieces"][1] for case, outcome in rows}
    program = f"print({table}.get(input(), 'Square: 1'))"
    assert report_on(read(), program).score == 10
    report = report_on(course, program, seed=SECRET)
    assert report.score == 0 and "Typed:" in said(report)
    assert not report.findings[0].replay and str(SECRET) not in json.dumps(report.to_json())


def test_without_the_model_only_a_student_may_do_without_the_secret_draw(published):
    _, read, _ = published
    assert "Only the course's published cases" in said(report_on(read(), SQUARE, seed=SECRET))
    assert report_on(read()._replace(found_in=None), SQUARE, seed=SECRET).score is None


@pytest.mark.parametrize(
    ("file", "change", "told"),
    [
        ("checks.py", lambda text: text + "    yield run(1000)\n", "no result for run('1000')"),
        ("record.json", lambda text: text[:100], "is damaged"),
        ("record.json", lambda text: text.replace('"format":1', '"format":2'), "a newer Vegas"),
        ("given/data.txt", lambda _: "new", "from other given files"),
    ],
)
def test_a_record_that_is_out_of_date_gives_no_score(published, file, change, told):
    _, read, folder = published
    path = folder / file
    write_tree({file: change(path.read_text() if path.exists() else "").encode()}, folder)
    report = report_on(read(), SQUARE)
    assert report.score is None and told in said(report)


def test_a_comment_or_other_line_ends_leave_the_record_good(published):
    _, read, folder = published
    text = (folder / "checks.py").read_bytes()
    (folder / "checks.py").write_bytes(text.replace(b"\n", b"\r\n") + b"# mine\r\n")
    assert report_on(read(), SQUARE).status == "passed"


def test_a_new_model_regrades_and_changes_the_stamp(published, tmp_path):
    course, _, _ = published
    before = course.fingerprint("task"), course.stamp()
    (tmp_path / "mine/solutions/task/task.py").write_text(SQUARE.replace("n * n", "n + n"))
    assert {course.fingerprint("task"), course.stamp()}.isdisjoint(before)
    assert report_on(course, SQUARE).status == "failed"
