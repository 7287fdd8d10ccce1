"""A regrade says whose scores moved, and why."""

import pytest

from labs.course.course import Course
from labs.course.course_file import COURSE_FILE
from tests.autograder.support import BROKEN, STEP3, STEP6, autograder, grade, write

MOVED = "regrade moved"


@pytest.fixture
def home(tmp_path):
    saved = "2030-03-09T12:00Z"
    files = {"in/a/step6.py": (STEP6, saved), "in/b/step6.py": (BROKEN, saved)}
    write(tmp_path, files | {COURSE_FILE: "seed = 1"})
    assert MOVED not in grade("in", "out")
    return tmp_path


def test_new_work_is_named_once_and_a_mark_by_hand_is_no_move(home):
    autograder("mark", "out", "a", "step6", "4")
    write(home, {"in/b/step6.py": STEP6})
    said = grade("in", "out")
    assert "b: step6 from 0 to 10 (their work changed); total from 0 to 10." in said
    assert f"{MOVED} (1)" in said
    assert "their work changed" in (home / "out/report.html").read_text(encoding="utf-8")
    assert MOVED not in grade("in", "out", "--force")


@pytest.mark.parametrize("cause", ["the seed changed", "the checks are new"])
def test_the_same_work_with_another_score_is_put_down_to_the_seed_or_the_checks(
    home, monkeypatch, cause
):
    monkeypatch.setattr("autograder.gradebook.book.share_earned", lambda report: 0.5)
    if "seed" in cause:
        write(home, {COURSE_FILE: "seed = 2"})
    else:
        monkeypatch.setattr(Course, "fingerprint", lambda course, step: "another")
    assert f"a: step6 from 10 to 5 ({cause});" in grade("in", "out")


@pytest.mark.parametrize(
    ("course", "news"),
    [
        ("[steps]\nstep6 = 20", "a: step6 from 10 to 20 (its points changed)"),
        ("due = 2030-03-09 00:00:00Z\nlate.percent_per_day = 10", "(days late went from 0 to 1"),
        ("excused = ['a']", "(graded before, excused now)"),
    ],
)
def test_a_change_of_policy_is_named(home, course, news):
    write(home, {COURSE_FILE: f"seed = 1\n{course}"})
    assert news in grade("in", "out")


def test_a_cause_that_moved_two_scores_is_given_once(home):
    write(home, {"in/a/step3.py": STEP3, "in/a/step6.py": BROKEN})
    write(home, {COURSE_FILE: "seed = 1\nsteps = ['step3', 'step6']"})
    grade("in", "out")
    write(home, {"in/a/step3.py": BROKEN, "in/a/step6.py": STEP6})
    assert "a: step3 from 10 to 0, step6 from 0 to 10 (their work changed)." in grade("in", "out")
