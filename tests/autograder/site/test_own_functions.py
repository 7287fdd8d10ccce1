"""An instructor's values and given files, in the browser's child."""

import pytest

from benchmarks.browsers import BareChecker, hosted
from tests.autograder.site.support import build, outcome
from tests.autograder.support import write
from tests.labs.checking.own_step import function_course

CASES = """[
    ({1: (2.5, b"a", None), frozenset("ab"): [10**5000, -0.0, "\\ud83d\\ude00"]},),
    (__import__("decimal").Decimal("1.10"),),
    ([n / 7 for n in range(400_000)],),
    ("last",),
]"""
PROGRAM = """\
import os

def f(x):
    chips = open("data/chips.bin", "rb").read()
    os.remove("data/chips.bin") if x == "last" else open("data/chips.bin", "w").close()
    return x, chips
"""


@pytest.mark.slow
def test_values_and_given_files_arrive_whole(browser, tmp_path):
    body = f"expect(trial, F, {CASES}, lambda x: (x, bytes(range(256))))"
    pages = {"handout.md": b"# A task\n", "hints.md": b"# Hints\n"}
    function_course(tmp_path, body, files=pages | {"given/data/chips.bin": bytes(range(256))})
    write(tmp_path, {"course.toml": "[steps]\nstep13 = 10\n"})
    site = build(tmp_path / "site", tmp_path / "course.toml")
    with hosted(site) as address, browser.new_page() as page:
        checker = BareChecker(page, site, address)
        assert outcome(checker.check("step13", {"step13.py": PROGRAM})[0])[0] == "passed"
        wrong = PROGRAM.replace("x, chips", "[x, chips]")
        assert outcome(checker.check("step13", {"step13.py": wrong})[0])[2] == "wrong-type"
