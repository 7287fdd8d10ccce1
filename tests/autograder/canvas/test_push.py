"""A push shows what it will do, posts each thing once, and gives nobody a classmate's."""

import re
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from autograder.main import main
from tests.autograder.canvas.stand_in import HANG_UP
from tests.autograder.support import BROKEN, STEP6, autograder, grade, write

USERS = (101, 102, 103)


def graded(canvas, course="", group=None):
    """101 to 103 are right, 104 wrong and 105 missing. Each has a comment that names them."""
    for user in (*USERS, 104, 105):
        canvas.enrol(user, f"Sample {user}", group=group if user in USERS else None)
    for user in USERS[: 1 if group else None]:
        canvas.submit(user, ("step6.py", STEP6))
    canvas.submit(104, ("step6.py", BROKEN))
    autograder("canvas", "pull", canvas.address, "work")
    comments = "id,comment\n" + "".join(f"{user},Only for {user}\n" for user in USERS)
    write(Path(), {"course.toml": course, "marks.csv": comments})
    grade("work/submissions", "out", "--roster", "work/roster.csv")
    autograder("mark", "out", "--sheet", "marks.csv")


def push(canvas, *options, code=0):
    return autograder("canvas", "push", canvas.address, "out", "--yes", *options, code=code)


def told(canvas):
    return {user: re.findall(r"Only for (\d+)", "".join(canvas.pages(user))) for user in USERS}


EACH_THEIR_OWN = {user: [str(user)] for user in USERS}


def test_it_shows_the_changes_and_asks_first(canvas):
    graded(canvas)
    canvas.assignment["points_possible"] = 20
    canvas.work[102].update(score=7.0, entered_score=7.0)
    words = ["canvas", "push", canvas.address, "out"]
    for options, typed in (([], "n\n"), ([], ""), (["--dry-run", "--yes"], "y\n")):
        output = CliRunner().invoke(main, words + options, input=typed).output
        assert "102 (Sample 102): 7 -> 20, feedback" in output and "replaces 1 grade" in output
        assert "missing: 105" in output and canvas.changes() == []
    assert CliRunner().invoke(main, words, input="y\n").exit_code == 0
    assert canvas.scores() == {101: 20, 102: 20, 103: 20, 104: 0, 105: None}
    assert told(canvas) == EACH_THEIR_OWN


def test_feedback_is_filed_under_the_attempt_that_the_student_sees(canvas):
    graded(canvas)
    push(canvas)
    canvas.submit(101, ("step6.py", f"{STEP6}# again"), at="2030-03-08T13:00:00Z")
    autograder("canvas", "pull", canvas.address, "work")
    grade("work/submissions", "out", "--roster", "work/roster.csv")
    push(canvas)
    assert told(canvas) == EACH_THEIR_OWN and "0 students to change" in push(canvas)


def test_an_extension_that_came_after_the_pull_holds_the_grade_back(canvas):
    canvas.enrol(101, "Sample 101")
    canvas.submit(101, ("step6.py", STEP6), at="2030-03-10T12:00:00Z")
    autograder("canvas", "pull", canvas.address, "work")
    write(Path(), {"course.toml": "due = 2030-03-08 23:59:59Z\nlate.percent_per_day = 10"})
    grade("work/submissions", "out", "--roster", "work/roster.csv")
    canvas.work[101]["late_policy_status"] = "extended"
    assert "no longer calls it late" in push(canvas) and canvas.scores() == {101: None}


def test_a_student_with_no_due_date_in_canvas_is_never_late(canvas):
    for user in (101, 102):
        canvas.enrol(user, f"Sample {user}")
        canvas.submit(user, ("step6.py", STEP6), at="2030-03-10T12:00:00Z", late=user == 101)
    canvas.work[102]["cached_due_date"] = None
    autograder("canvas", "pull", canvas.address, "work")
    write(Path(), {"course.toml": "due = 2030-03-08 23:59:59Z\nlate.percent_per_day = 10"})
    grade("work/submissions", "out", "--roster", "work/roster.csv")
    push(canvas)
    assert canvas.scores() == {101: 8, 102: 10}


def test_a_grade_given_while_it_waits_for_an_answer_is_not_overwritten(canvas, monkeypatch):
    graded(canvas)
    monkeypatch.setattr(click, "confirm", lambda *_, **__: canvas.work[102].update(entered_score=3))
    assert "meanwhile for: 102" in autograder("canvas", "push", canvas.address, "out", code=2)
    assert canvas.changes() == []


def test_again_it_posts_only_what_has_changed(canvas):
    graded(canvas)
    canvas.upload_redirects = False
    canvas.work[101]["points_deducted"] = 1  # by Canvas's own late policy
    push(canvas)
    canvas.requests.clear()
    assert "0 students to change, and 4 up to date" in push(canvas) and canvas.changes() == []
    for points in ("9", "--clear"):
        autograder("mark", "out", "102", "step6", points)
        assert "1 student to change" in push(canvas)
    assert told(canvas) == EACH_THEIR_OWN | {102: ["102"] * 3} and canvas.scores()[102] == 10


@pytest.mark.parametrize("is_applied", [False, True])
@pytest.mark.parametrize("reply", [HANG_UP, (500, b"", {})], ids=["hang up", "500"])
@pytest.mark.slow
def test_wherever_it_fails_the_next_push_finishes_with_nothing_twice(canvas, reply, is_applied):
    graded(canvas)
    for failing in (4, 5, 6):  # the second student's grade, upload and comment

        def interfere(method, _, answer, failing=failing):
            if method == "GET" or len(canvas.changes()) != failing:
                return answer()
            if is_applied:
                answer()
            return reply

        canvas.requests.clear()
        canvas.interfere = interfere
        for work in canvas.work.values():
            work.update(score=None, entered_score=None, submission_comments=[])
        assert f"Posted {1 if reply is HANG_UP else 3} of 4" in push(canvas, code=3)
        push(canvas)
        assert told(canvas) == EACH_THEIR_OWN and canvas.scores()[102] == 10


def test_a_throttled_change_is_sent_again(canvas):
    graded(canvas)
    canvas.interfere = lambda *call: (429, b"", {}) if len(canvas.requests) % 2 else call[-1]()
    push(canvas)
    assert told(canvas) == EACH_THEIR_OWN


def test_a_grade_that_canvas_did_not_keep_is_reported(canvas):
    graded(canvas)
    canvas.interfere = lambda method, _, answer: (200, {}, {}) if method == "PUT" else answer()
    assert "does not show the grade" in push(canvas, "--no-feedback", code=3)


def test_a_groups_members_each_get_their_own_feedback(canvas):
    graded(canvas, group="Red")
    push(canvas)
    assert told(canvas) == EACH_THEIR_OWN


def test_totals_that_differ_in_a_group_wait_until_it_is_graded_individually(canvas):
    graded(canvas, group="Red")
    autograder("mark", "out", "102", "step6", "4")
    assert "whole group one grade" in push(canvas)
    assert [canvas.scores()[user] for user in USERS] == [None] * 3
    canvas.assignment["grade_group_students_individually"] = True
    push(canvas)
    assert [canvas.scores()[user] for user in USERS] == [10, 4, 10]


def test_excusals_and_work_that_came_after_the_pull_are_respected(canvas):
    graded(canvas, "excused = ['101']")
    canvas.work[102]["excused"] = True
    canvas.submit(103, ("step6.py", BROKEN), at="2030-03-08T20:00:00Z")
    canvas.submit(105, ("step6.py", STEP6))
    output = push(canvas, "--missing-as-zero")
    assert canvas.scores() == {101: "EX", 102: "EX", 103: None, 104: 0, 105: None}
    assert "pull and grade again: 103" in output and "shows work or a grade: 105" in output
    assert told(canvas) == {user: [] for user in USERS}


def test_missing_work_is_zero_on_request_and_a_second_late_penalty_is_warned_of(canvas):
    graded(canvas, "late.percent_per_day = 10")
    autograder("mark", "out", "101", "days_late", "1")
    assert "late policy" not in push(canvas, "--missing-as-zero", "--no-feedback")
    assert canvas.scores()[105] == 0 and canvas.pages(101) == []
    canvas.late_policy = {"late_submission_deduction_enabled": True}
    assert "late policy" in push(canvas, "--dry-run")


def test_an_assignment_that_cannot_take_the_totals_gets_none(canvas):
    graded(canvas)
    autograder("mark", "out", "101", "step6", "4")
    canvas.assignment["grading_type"] = "pass_fail"
    assert "in between: 101" in push(canvas, "--dry-run")
    canvas.assignment["moderated_grading"] = True
    assert "is moderated" in push(canvas, code=2) and canvas.changes() == []
