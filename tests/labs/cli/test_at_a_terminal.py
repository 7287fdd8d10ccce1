"""What `labs` does only when somebody is there to answer."""

import json
import os
import select
import subprocess
import sys
from contextlib import ExitStack

import pytest


class Terminal:
    def __init__(self, student, args, stack):
        self.ours, theirs = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "labs", *args],
            cwd=student.folder,
            env=student.env | {"LINES": "24", "COLUMNS": "80", "TERM": "dumb"},
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
        )
        for end in (self.ours, theirs):
            stack.callback(os.close, end)
        stack.callback(self.process.wait)
        stack.callback(self.process.kill)

    def until(self, words, typing=""):
        """All that is shown up to these words. A key is pressed again if it came too early."""
        shown = b""
        for _ in range(120):
            if typing and not shown.strip(typing.encode()):
                os.write(self.ours, typing.encode())
            while select.select([self.ours], [], [], 0.5)[0]:
                shown += os.read(self.ours, 65536)
                if words.encode() in shown:
                    return shown.decode()
        raise AssertionError(shown)


@pytest.fixture
def terminal(student):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals of this kind")
    with ExitStack() as stack:
        yield lambda *args: Terminal(student, args, stack)


def test_a_handout_comes_a_screen_at_a_time(terminal, student):
    screen = terminal("step4")
    first = screen.until("q: stop")
    assert (first.count("\n"), first.startswith("Step 4")) == (22, True)
    assert screen.until("q: stop", typing=" ").count("\n") == 22
    assert "Before you start" not in screen.until("Open step4.py in your editor", typing="q")
    piped = student.labs("show", "step4").said
    assert "labs quiz step4" in piped
    assert "q: stop" not in piped


def test_the_id_is_asked_for_once(terminal, student):
    student.solve("step1.py")
    student.write(".labs.json", '{"format": 1, "language": "python", "hints": {"step1": 2}}')
    refused = student.labs("submit")
    assert (refused.returncode, "--id" in refused.said) == (2, True)
    assert not list(student.folder.glob("*.zip"))

    screen = terminal("submit")
    screen.until("Your student id: ")
    os.write(screen.ours, b"007\n")
    assert "Total    10 / 120" in screen.until("another id")
    assert "Id 007" in student.labs("submit").said
    student.labs("submit", "--id", "008")
    assert "Id 008" in student.labs("submit").said
    assert json.loads(student.read(".labs.json"))["hints"] == {"step1": 2}


def test_a_hint_is_for_the_step_that_the_student_is_on(student):
    assert student.labs("hint").said.startswith("step1, hint 1")
    student.solve("step1.py")
    assert student.labs("hint").said.startswith("step2, hint 1")
    for saved, name in enumerate(["step2.py", "step4.py"], start=1):
        student.write(name, "print('not yet')")
        os.utime(student.folder / name, (saved, saved))
    said = student.labs("hint").said
    assert said.startswith("Not yet: The game runs") and "step4, hint 1" in said


def test_hints_begin_with_what_still_fails(student, casino_rules):
    student.write("step4.py", casino_rules)
    said = student.labs("hint").said
    assert "Not yet: After that" in said and "hint 2 of 3" in said and "hint 1" not in said
    assert "<!--" not in said
    assert "hint 1 of 3" in student.labs("hint", "step4", "1").said


def test_a_terminal_that_was_opened_from_jupyter_is_a_real_one(terminal, student):
    student.env |= {"JPY_PARENT_PID": "1", "PAGER": "cat", "GIT_PAGER": "cat"}
    assert "Question 2" not in terminal("quiz", "step1").until("uit:")


def test_a_failing_report_keeps_to_one_screen_unless_all_is_asked_for(
    student, terminal, casino_rules
):
    chatty = casino_rules.replace("roll_dice", "throw").replace("Player Wins!", "Well done")
    student.write("step4.py", f'input("Your name? ")\n{chatty}')
    shown = terminal("step4").until("--all")
    assert shown.count("\n") <= 23 and max(map(len, shown.splitlines())) <= 80
    assert "Fix this first: The game follows the casino's" in shown and "labs trace" in shown
    whole = terminal("step4", "--all").until("Stuck?")
    assert "  ok  " in whole and "Then: " in whole and "  ok  " not in shown


def test_a_long_trace_opens_near_the_fault_and_shows_what_was_typed(student, terminal):
    student.write("step5.py", student.solution("step5.py").replace("p_wins += 1", "p_wins -= 1"))
    near = terminal("trace", "step5").until("the mistake is here")
    assert "earlier lines" in near and near.partition("the mistake is here")[0].count("\n") < 23
    whole = student.labs("trace", "step5").said
    assert "earlier lines" not in whole and "prints Play again? (y/n) | typed n" in whole
