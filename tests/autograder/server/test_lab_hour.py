"""The board, the questions for checking off, and the queue."""

import json
import re
import time
from functools import partial
from pathlib import Path

import pytest
import requests

from autograder.server.fair_queue import FOR_A_STUDENT, FOR_GRADES, FairQueue
from autograder.server.questions import check_off
from labs import steps
from labs.checking.sources import Sources
from labs.course.course import STOCK
from tests.autograder.desk.support import Page
from tests.autograder.support import STEP6, model


def score(points, mistake):
    status = "failed" if mistake else "passed"
    return {"score:step6": json.dumps({"status": status, "points": points, "mistake": mistake})}


def test_the_board_has_the_line_and_the_stuck_in_order_and_the_projector_has_no_names(shared):
    ash, birch, lukasz = map(shared.student, ("s-01", "s-02", "s-03"))
    lukasz.sync(score(4, "Off by <one>"))
    birch.sync(score(2, "Birch's own"))
    ash.sync(score(4, "Off by <one>") | {"step:step6": STEP6.replace("n - 1", "n")})
    lukasz.sync(score(3, "Off by <one>"))  # no better, so still stuck since the first
    assert birch.post("help", on=True, step="step6", note="Row 2")["place"] == 1
    assert ash.post("help", on=True, step="step6", note="")["place"] == 2
    assert birch.post("help", on=True, step="step6", note="Row 3")["place"] == 1
    board = Page(shared.desk, "board")
    assert re.search("1. Birch <i>Sample .* Row 3 .* 2. Ash", board.text)
    assert re.search("Here now.* Łukasz .*2 checks Off by <one>.* Birch .* Ash", board.text)

    wall = requests.get(shared.desk + re.search(r'href="(\.\./projector/\w+)"', board.html)[1]).text
    assert "2</b> <span>Off by &lt;one&gt;" in wall
    assert not re.search(f"Birch|Sample|s-0|{shared.desk.split('/')[-2]}", wall)

    board.change("helped", student=re.search(r"student=(\w+)", board.html)[1])
    assert (birch.sync()["place"], ash.sync()["place"]) == (0, 1)
    live = board.follow("Ash")
    assert live.html.count("<summary>The answer") == 3
    assert 'class="here"' in live.html
    assert "How it grew" in live.text


LOOP = """\
def double(n):
    return n + n

total = 0
for turn in range(1, 3):
    total = total + double(turn)
    if total > 4:
        print("big", total)
    print("total", total)
"""


def test_every_question_has_its_right_answer():
    trace = steps.trace("step6", Sources("step6.py", {"step6.py": LOOP.encode()}), 1, STOCK)
    asked = {it.text: it.answer for seed in range(300) for it in check_off(trace, seed).questions}
    first, second = ", the first time that it runs?", ", the second time that it runs?"
    test = "Which line runs once the test on line 7 has its answer"
    assert asked == {
        f"What is `turn` after line 5{second}": "`2`",
        f"What does line 2 return{first}": "`2`",
        f"What does line 2 return{second}": "`4`",
        f"What is `total` after line 6{first}": "`2`",
        f"What is `total` after line 6{second}": "`6`",
        f"{test}{first}": 'Line 9: `print("total", total)`',
        f"{test}{second}": 'Line 8: `print("big", total)`',
        "How many times does line 9 run?": "2",
        "What does line 8 print?": "`big 6`",
        f"What does line 9 print{first}": "`total 2`",
        f"What does line 9 print{second}": "`total 6`",
    }


@pytest.mark.parametrize("name", ["step4.py", "step4.cpp"])
def test_a_game_gives_its_dice_and_three_questions(name):
    trace = steps.trace("step4", Sources(name, {name: model(name).encode()}), 5, STOCK)
    given, questions = check_off(trace, 1)
    assert (given, len(questions)) == ("The dice are 5+2.", 3)
    assert not [each for each in trace.moments if each.text.strip().lower().startswith("return f")]


def test_one_students_many_jobs_hold_one_worker_and_a_slow_one_sends_them_back(tmp_path):
    queue, ended = FairQueue(2), []

    def submit(owner, call, delay=FOR_A_STUDENT):
        job = queue.submit(owner, call, delay)
        job.add_done_callback(lambda _: ended.append(owner))
        return job

    try:
        flood = [submit("flood", partial(time.sleep, 600)) for _ in range(5)]
        submit("slow", partial(time.sleep, 0.5))
        last = [submit("grade", Path.cwd, FOR_GRADES), submit("slow", Path.cwd)]
        for job in (submit("other", Path.cwd), *last):
            job.result(60)
        assert ended[:3] == ["slow", "other", "slow"]
        assert not any(job.done() for job in flood)
    finally:
        queue.close()
