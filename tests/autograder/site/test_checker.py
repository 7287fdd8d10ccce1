"""The checker under Pyodide gives what it gives natively. tests/platforms tries every sample."""

import pytest

from benchmarks.browsers import BareChecker, hosted
from tests.autograder.site.support import (
    TROUBLE,
    assert_same_as_native,
    assert_told,
    build,
    first_finding,
    native_report,
    outcome,
    sample,
)

SPREAD = (
    "step1/wrong/killed.py",
    "step1/wrong/missing-colon.py",
    "step1/wrong/uneven-dice.py",
    "step2/step2.py",
    "step4/wrong/casino-rules.py",
    "step4/wrong/endless-loop--silent.py",
    "step5/step5.py",
    "step6/step6.py",
    "step8/step8.py",
    "step10/step10.py",
)


@pytest.fixture(scope="module")
def checker(browser, tmp_path_factory):
    site = build(tmp_path_factory.mktemp("site"))
    with hosted(site) as address:
        page = browser.new_page()
        yield BareChecker(page, site, address)
        page.close()


@pytest.mark.parametrize("path", SPREAD)
@pytest.mark.one_in(6)
def test_a_sample_gets_its_native_result(checker, path):
    assert_same_as_native(checker, path)


@pytest.mark.parametrize(("program", "mistake", "where"), TROUBLE)
@pytest.mark.slow
def test_trouble_gets_its_usual_message(checker, program, mistake, where):
    assert_told(checker, program, mistake, where)


def test_letters_beyond_ascii_are_read_as_they_are_natively(checker):
    program = "# -*- coding: cp1252 -*-\ndé = 3\nprint('♠', dé, déé)\n"
    ours = first_finding(checker.check("step1", {"step1.py": program})[0])
    theirs = first_finding(native_report("step1", {"step1.py": program.encode()}))
    assert "déé" in ours["message"]
    assert (ours["mistake"], ours["where"]) == (theirs["mistake"], theirs["where"])


def test_a_program_leaves_nothing_for_the_next_check(checker):
    vandal = """\
import json, math, os, random
math.floor = random.randint = json.dumps = None
open("left", "w").close()
os.closerange(0, 64)
"""
    assert outcome(checker.check("step1", {"step1.py": vandal})[0])[0] == "failed"
    looks = "import math, os, random\nassert math.floor and random.randint and not os.listdir()\n"
    report, _ = checker.check("step1", {"step1.py": looks + sample("step1/step1.py")})
    assert report["status"] == "passed"
