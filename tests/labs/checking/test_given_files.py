"""The files in given/ are in every run as the course has them, and changing one regrades."""

import shutil

import pytest

from labs import steps
from labs.checking.languages import CPP, PYTHON
from labs.checking.sources import Sources
from labs.course import given
from labs.course.course import forget_steps
from labs.course.paths import write_tree
from labs.course.published import install
from tests.labs.checking.own_step import function_course, own_course, report_on, told
from tests.own_course import course_zip

GIVEN = {
    "given/data/chips.txt": b"3\r\n4\r\n5\r\n",
    "given/table.bin": bytes(range(256)),
    "given/empty": b"",
    "given/house/rules.py": b"import random\nEDGE = []\ndef luck(): return random.random()\n",
    "given/house.h": b'const int EDGE =\n#include "edge.inc"\n;\n',
    "given/edge.inc": b"100",
}
CHECKS = """\
from labs.authoring import *

WRONG = Mistake("wrong-total", "The total is wrong", "Add them up.")
TOTAL = Function("total", ("n",), ("int",), "int")
play = lambda game: game.require("sum", game.shows("Total: {}") == [367], WRONG)
referee = playing(play)
def few():
    made = referee()
    made.least = made.most = 8
    return made
step = Step(__name__, "Chips", referee=few, functions=[TOTAL])
step.rule(RUNS, 1, "It runs")
step.rule("sum", 1, "It adds")

@step.check(points=1)
def total(trial):
    expect(trial, TOTAL, [(0,), (1,), (2,)], lambda n: 367 + n)
"""
PROGRAM = """\
import os, pathlib, shutil, sys
sys.path.insert(0, os.path.dirname(__file__))
from house import rules

def total(n):
    assert not os.path.getsize("empty")
    last = pathlib.Path(__file__).with_name("table.bin").read_bytes()[-1]
    answer = sum(map(int, open("data/chips.txt"))) + last + 100 + n
    {vandalism}
    return answer

assert not rules.EDGE and sorted(os.listdir("data")) == ["chips.txt"]
rules.EDGE.append(1)
print("Total:", total(0))
{at_the_end}
"""
CPP_PROGRAM = """\
#include <cstdio>
#include <fstream>
#include <iostream>
#include "house.h"
int total(int n) {
    std::ifstream chips("data/chips.txt"), table("table.bin", std::ios::binary);
    for (int chip; chips >> chip;) n += chip;
    n += table.seekg(255).get() + EDGE;
    std::ofstream("data/chips.txt") << "9\\r\\n9\\r\\n9\\r\\n";
    std::remove("table.bin");
    return n;
}
int main() { std::cout << "Total: " << total(0) << std::endl; }
"""


@pytest.fixture
def course(tmp_path):
    return own_course(tmp_path, CHECKS, GIVEN)


@pytest.mark.parametrize(
    ("vandalism", "at_the_end"),
    [
        ("pass", ""),
        ("open('data/chips.txt', 'r+').write('9')", "open('data/mine.txt', 'w')"),
        ("shutil.rmtree('data'); os.rename('table.bin', 'empty')", ""),
        ("open('table.bin', 'a').write('!')", "open('empty', 'w').write('!')"),
    ],
)
def test_every_run_and_call_starts_with_the_courses_copies(course, vandalism, at_the_end):
    report = report_on(course, PROGRAM.format(vandalism=vandalism, at_the_end=at_the_end))
    assert report.status == "passed", told(report)


def test_what_a_run_puts_in_their_place_is_cleared_away(course):
    swap = "shutil.rmtree('data'); open('data', 'w'); os.remove('empty'); os.makedirs('empty/in')"
    runs, adds, _ = report_on(course, PROGRAM.format(vandalism="pass", at_the_end=swap)).checks
    assert (runs.status, adds.status) == ("passed", "passed")


@pytest.mark.skipif(not shutil.which("g++"), reason="no C++ compiler")
def test_so_does_one_in_cpp(course):
    edited = {"house.h": b"const int EDGE = 0;", "edge.inc": b"0"}
    report = report_on(course, CPP_PROGRAM, "step13.cpp", edited)
    assert report.status == "passed", told(report)


def test_the_students_own_copies_do_not_count_even_if_they_are_unreadable(course, tmp_path):
    program = PROGRAM.format(vandalism="pass", at_the_end="").encode()
    folder = {"step13.py": program, "data/chips.txt": b"0", "house/rules.py": b"\0#" * 200_000}
    write_tree(folder, tmp_path / "lab")
    file = tmp_path / "lab/step13.py"
    assert steps.check("step13", file, course=course).status == "passed"
    assert [line.text for line in steps.replay("step13", file, 7, course).lines] == ["Total: 367"]
    assert "Total: 367" in "".join(
        moment.printed for moment in steps.trace("step13", file, 7, course).moments
    )


def test_a_given_modules_random_numbers_follow_from_the_seed(course):
    sources = Sources("step13.py", {"step13.py": b"from house.rules import luck\nprint(luck())"})
    first, again, other = (steps.replay("step13", sources, n, course).lines for n in (7, 7, 8))
    assert first == again != other


def test_each_language_gets_all_but_the_others_source_files(tmp_path):
    clutter = {"given/.DS_Store": b"", "given/__pycache__/a.pyc": b"", "given/edge.inc~": b""}
    step = own_course(tmp_path, CHECKS, GIVEN | clutter).step("step13")
    shared = {"data/chips.txt", "table.bin", "empty", "edge.inc"}
    assert step.given(PYTHON).keys() == shared | {"cstdlib.py", "house/rules.py"}
    assert step.given(CPP).keys() == shared | {"house.h"}
    assert step.given(CPP)["data/chips.txt"] == GIVEN["given/data/chips.txt"]


@pytest.mark.parametrize(
    ("sizes", "words"),
    [
        ({"a": given.LARGEST_FILE + 1}, "a is over 4 MB"),
        ({"a": given.LARGEST_FILE, "b": given.LARGEST_FILE, "c": 1}, "it holds over 8 MB"),
        (dict.fromkeys(range(given.MOST_FILES + 1), 0), "it holds over 200 files"),
    ],
)
def test_too_much_is_the_authors_error(tmp_path, sizes, words):
    files = {f"given/{name}": bytes(size) for name, size in sizes.items()}
    report = report_on(own_course(tmp_path, CHECKS, files), "print(1)")
    assert (report.status, report.score) == ("error", None)
    assert words in told(report)


def test_as_much_as_is_allowed_arrives(tmp_path):
    files = {f"given/{name}": b"\xff" * given.LARGEST_FILE for name in "ab"}
    course = function_course(
        tmp_path, "expect(trial, F, [('a',), ('b',)], lambda x: 2**22)", files=files
    )
    program = "def f(x):\n    return open(x, 'rb').read().count(255)"
    assert report_on(course, program).status == "passed"


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("step13/given/data/chips.txt", True),
        ("step13/given/new.png", True),
        ("step13/given/handout.md", True),
        ("step13/prizes.json", True),
        ("shared.py", True),
        ("step13/handout.md", False),
    ],
)
def test_a_changed_file_regrades_and_a_lab_folder_keeps_the_same_stamp(tmp_path, path, counts):
    reads = "from .. import shared\nPRIZES = 'prizes.json'\n"
    course = own_course(tmp_path, reads + CHECKS, GIVEN | {"prizes.json": b"[]"})
    write_tree({"shared.py": b""}, tmp_path / "steps")
    before = course.fingerprint("step13"), course.stamp()
    write_tree({path: b"[1]"}, tmp_path / "steps")
    forget_steps()
    assert (course.fingerprint("step13") != before[0]) == counts
    assert (course.stamp() != before[1]) == counts
    write_tree({"course.zip": course_zip(course), "lab/notes.txt": b""}, tmp_path)
    assert install(tmp_path / "course.zip", tmp_path / "lab").stamp() == course.stamp()
