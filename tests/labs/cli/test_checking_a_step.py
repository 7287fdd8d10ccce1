"""`labs stepN` and `labs run`."""

import json
import re
import shlex
import sys

import pytest


def test_an_empty_folder_gets_the_starter_and_the_handout(student):
    done = student.labs("step4")
    assert done.returncode == 1 and "setpoint" in done.said
    assert student.names() == {"step4.py", "cstdlib.py"}


def test_json_in_an_empty_folder_is_only_json_and_nothing_is_overwritten(student):
    student.write("cstdlib.py", "# mine")
    done = student.labs("step3", "--json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (1, "failed")
    assert "step3.py" in student.names() and student.read("cstdlib.py") == "# mine"


def test_a_right_program_passes_beside_files_named_like_pythons_own(student):
    student.solve("step4.py")
    for module in ("random", "json", "click", "rich", "tempfile", "typing"):
        student.write(f"{module}.py", "raise SystemExit('imported by mistake')")
    done = student.labs("step4")
    assert done.returncode == 0 and "10 / 10" in done.said and "labs step5" in done.said
    assert student.run(sys.executable, "-m", "autograder", "--help").returncode == 0


def test_checking_loads_nothing_slow(student):
    student.solve("step4.py")
    loaded = set(
        re.findall(
            r"\| +([\w.]+)$",
            student.labs("step4", FORCE_COLOR="1", PYTHONPROFILEIMPORTTIME="1").stderr,
            re.M,
        )
    )
    assert "labs.reporting.page" in loaded
    assert not loaded & {
        "click",
        "rich",
        "pygments",
        "zipfile",
        "pytest",
        "numpy",
    }


@pytest.mark.slow
def test_one_file_and_seed_give_the_same_bytes(student, casino_rules):
    student.write("step4.py", casino_rules)
    first, second = (student.labs("step4", "--json", "--seed", "-5") for _ in range(2))
    assert first.stdout == second.stdout and first.returncode == 1
    assert {"step", "status", "score", "max_score", "checks"} <= set(json.loads(first.stdout))


def test_the_replay_command_of_a_report_shows_the_same_game(student, casino_rules):
    student.write("my try.py", casino_rules)
    report = student.labs("step4", "my try.py").stdout
    replay = student.labs(*shlex.split(re.search(r"labs (run .*)", report)[1]))
    rolls = re.findall(r"Player rolled \d+", report)
    assert rolls and re.findall(r"Player rolled \d+", replay.stdout)[: len(rolls)] == rolls
    assert replay.returncode == 1
    assert "[bold]Craps[/nope]" in replay.stdout and "\x1b" not in replay.stdout


def test_a_narrow_ascii_console_gets_the_whole_report(student, casino_rules):
    student.write("step4.py", casino_rules)
    done = student.labs("step4", COLUMNS="36", PYTHONIOENCODING="ascii")
    assert done.returncode == 1 and "labs hint step4" in done.stdout
    assert done.stdout.isascii() and max(map(len, done.stdout.splitlines())) <= 36


def test_colour_is_used_unless_no_color_is_set(student):
    student.solve("step1.py")
    colour = re.compile(r"\x1b\[[0-9;]*3[1-7]m")
    assert colour.search(student.labs("step1", FORCE_COLOR="1", TERM="xterm").stdout)
    assert not colour.search(
        student.labs("step1", FORCE_COLOR="1", TERM="xterm", NO_COLOR="1").stdout
    )


@pytest.mark.parametrize("name", ["Step3.PY", "step3.py.txt"])
def test_a_mistyped_name_is_checked_and_pointed_out(student, name):
    student.write(name, student.solution("step3.py"))
    done = student.labs("step3")
    assert done.returncode == 0 and f"{name} was taken for step3.py" in done.said
    assert student.names() == {name}


def test_a_named_notebook_is_checked_with_its_helpers_and_not_the_stale_file(student):
    student.write("step3.py", "print('old')")
    student.write("game.py", "print('old')")
    student.notebook(
        "work.ipynb",
        {"step3.py": student.solution("step3.py") + "\nimport game", "game.py": "import on_disk"},
    )
    student.write("on_disk.py", "x = 1")
    assert student.labs("step3", "work.ipynb").returncode == 0
    assert student.read("step3.py") == student.read("game.py") == "print('old')"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["step99"], "There is no step"),
        (["stpe3"], "Did you mean 'step3'"),
        (["step3", "nope.py"], "nope.py was not found"),
        (["step3", "."], "is a folder"),
        (["step3", "cut.ipynb"], "damaged"),
        (["step3", "other.ipynb"], "%%writefile step3.py"),
        (["run", "step3", "--seed", "1"], "no program for step3"),
        (["hint", "step0"], "There is no step"),
    ],
)
def test_bad_usage_is_exit_2_and_writes_nothing(student, args, message):
    student.write("cut.ipynb", '{"cells": [')
    student.notebook("other.ipynb", {"step1.py": "x = 1"})
    done = student.labs(*args)
    assert done.returncode == 2 and message in done.said
    assert student.names() == {"cut.ipynb", "other.ipynb"}


def test_a_bug_of_ours_is_exit_3_with_a_plain_message_and_does_not_stop_a_submission(student):
    student.solve("step1.py")
    broken = "import labs.steps, labs.__main__; labs.steps.check = None; labs.__main__.main()"
    for options in ([], ["--seed", "1"]):
        done = student.run(sys.executable, "-c", broken, "step1", *options)
        assert done.returncode == 3 and "no fault of yours" in done.said
    assert student.run(sys.executable, "-c", broken, "submit", "--id", "a").returncode == 0
    assert len(list(student.folder.glob("*.zip"))) == 1


def test_a_step_may_import_an_earlier_one_that_is_only_in_a_notebook(student):
    student.write("step7.py", "from step6 import marker\n" + student.solution("step7.py"))
    student.notebook("cards.ipynb", {"step6.py": "marker = 1"})
    assert student.labs("step7").returncode == 0
