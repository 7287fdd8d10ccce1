"""Pulled work is graded with its real times, groups and sections, and a pull can be run again."""

import logging
import threading
from pathlib import Path

import pytest

from autograder.canvas import connection
from autograder.canvas.connection import read_address
from labs.errors import InputError
from tests.autograder.canvas.stand_in import HANG_UP, TOKEN
from tests.autograder.support import BROKEN, STEP6, autograder, grade, grades, write

LATE = "time_zone = 'America/New_York'\nlate.percent_per_day = 10\n"
DUE = "due = 2030-03-08T23:59:59+00:00\n"
RIGHT, WRONG = ("step6.py", STEP6), ("step6.py", BROKEN)


def pull(canvas, code=0):
    return autograder("canvas", "pull", canvas.address, "work", code=code)


def graded(course="", code=0):
    write(Path(), {"course.toml": course})
    output = grade("work/submissions", "out", "--roster", "work/roster.csv", code=code)
    if code:
        return output
    assert "canvas-pull.json" not in output
    return {user: row["total"] or row["status"] for user, row in grades(Path("out")).items()}


def test_lateness_comes_from_real_times_and_each_students_own_due_time(canvas):
    canvas.enrol(101, "On Time")
    canvas.enrol(102, "Three Days", section="B")
    canvas.enrol(103, "Has Override", cached_due_date="2030-03-10T23:59:59Z")
    canvas.enrol(104, "Was Waived", late_policy_status="none")
    canvas.enrol(105, "Sent Nothing", cached_due_date="2030-03-01T00:00:00Z")
    canvas.enrol(106, "Sent Text")
    canvas.submit(101, RIGHT, at="2030-03-08T23:59:59Z")
    for user in (102, 103, 104):
        canvas.submit(user, RIGHT, at="2030-03-11T00:00:01Z")
    canvas.submit(106, submission_type="online_text_entry", body="<p>see me</p>")
    output = pull(canvas)
    assert DUE in output and "[sections] can say: 105" in output
    totals = {"101": "10", "102": "7", "103": "9", "104": "10", "105": "missing", "106": "unnamed"}
    assert graded(LATE + DUE) == totals
    assert [row["section"] for row in grades(Path("out")).values()][:3] == ["A", "B", "A"]
    assert graded(LATE) == totals | {
        "102": "flagged",
        "103": "flagged",
    }  # no due time to count from


def test_of_several_attempts_the_file_last_handed_in_is_graded(canvas):
    canvas.enrol(101, "Mended It")
    canvas.submit(101, WRONG, ("prelab.txt", "a plan"), at="2030-03-01T00:00:00Z")
    canvas.submit(101, ("step6-1.py", STEP6))
    canvas.enrol(102, "Went Back")
    first = canvas.upload(*RIGHT)
    for day, file in enumerate([first, WRONG, first], start=1):
        canvas.submit(102, file, at=f"2030-03-0{day}T00:00:00Z")
    pull(canvas)
    assert graded() == {"101": "10", "102": "10"}
    assert Path("out/prelabs/101.txt").read_text(encoding="utf-8") == "a plan"


def test_a_groups_work_is_fetched_once_and_credited_to_those_who_share_it(canvas):
    for user, group in {
        101: "Pair_7",
        102: "Pair_7",
        103: "\N{GAME DIE}",
        104: "\N{GAME DIE}",
    }.items():
        canvas.enrol(user, f"Member {user}", group=group)
    canvas.submit(102, RIGHT)
    canvas.submit(103, WRONG)
    canvas.enrol(105, "Joined Later", group="Pair_7")
    assert "Fetched 3 new files" in pull(canvas)
    assert graded() == {"101": "10", "102": "10", "103": "0", "104": "0", "105": "missing"}

    canvas.groups["Pair_7"].remove(101)
    canvas.submit(102, WRONG, at="2030-03-08T13:00:00Z")
    pull(canvas)
    assert graded() == {"101": "10", "102": "0", "103": "0", "104": "0", "105": "0"}


@pytest.mark.parametrize("name", ["Anon", "李 明", "Ж" * 200, "=1+1, O'Neil", "102"], ids=range(5))
@pytest.mark.one_in(2)
def test_no_name_moves_a_file_or_makes_it_a_classmates(canvas, name):
    canvas.enrol(101, name)
    canvas.enrol(102, "Sent Nothing")
    odd = ["../../up.md", "102_9001_notes.md", "é" * 300 + ".md", "canvas-pull.json", "a:b\n."]
    canvas.submit(101, RIGHT, *((each, "x") for each in odd))
    pull(canvas)
    folders = [each.parent.as_posix() for each in Path().rglob("*") if each.is_file()]
    assert sorted(folders) == ["work", *["work/submissions"] * 7]
    assert graded() == {"101": "10", "102": "missing"}


def test_a_pull_that_was_cut_off_is_not_graded_and_goes_on(canvas):
    for user in (101, 102):
        canvas.enrol(user, f"Sample {user}")
        canvas.submit(user, ("cards.py", STEP6))
    canvas.interfere = lambda _, path, answer: HANG_UP if "/9002/" in path else answer()
    assert "secret" not in pull(canvas, code=2)
    assert "did not finish" in grade("work/submissions", "out", code=2)

    [first] = Path("work/submissions").glob("*cards.py")
    first.rename(first.with_name(first.name.replace("cards", "step6")))
    canvas.interfere = lambda _, path, answer: answer()
    assert "Fetched 1 new file." in pull(canvas)
    assert graded() == {"101": "10", "102": "unnamed"}


@pytest.mark.parametrize("fault", [{"size": 2**40}, {"url": ""}, {"size": 3}])
def test_a_file_that_cannot_be_had_is_an_error_and_never_a_zero(canvas, fault):
    for user in (101, 102):
        canvas.enrol(user, f"Sample {user}")
    file = canvas.upload(*RIGHT)
    whole = dict(file)
    canvas.submit(101, file)
    canvas.submit(102, RIGHT)
    file.update(fault)
    assert "101: " in pull(canvas, code=3)
    assert graded() == {"101": "error", "102": "10"}
    file.update(whole)
    pull(canvas)
    assert graded() == {"101": "10", "102": "10"}


@pytest.mark.parametrize(
    "reply", [(429, b"", {}), (403, b"403 Forbidden (Rate Limit Exceeded)", {}), (502, b"", {})]
)
def test_throttling_is_waited_out_but_not_for_ever(canvas, reply):
    for user in range(101, 108):
        canvas.enrol(user, f"Sample {user}")
    canvas.submit(107, RIGHT)
    canvas.interfere = lambda *call: reply if len(canvas.requests) % 3 else call[-1]()
    assert "7 students, 1 with work" in pull(canvas)
    canvas.interfere = lambda *_: reply
    assert ("502" if reply[0] == 502 else "throttling") in pull(canvas, code=2)


def test_a_server_that_never_answers_is_given_up_on(canvas, monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_TO_ANSWER", 0.05)
    over = threading.Event()
    canvas.interfere = lambda *_: over.wait() and HANG_UP
    assert "did not answer in time" in pull(canvas, code=2)
    over.set()


def test_the_token_is_not_stored_shown_logged_or_sent_to_the_file_store(canvas, caplog):
    caplog.set_level(logging.DEBUG)
    canvas.enrol(101, "Sample")
    file = canvas.upload(*RIGHT)
    canvas.submit(101, file | {"url": f"{canvas.store}/{file['id']}"}, ("prelab.txt", "a plan"))
    output = pull(canvas)
    canvas.interfere = lambda *_: (400, f"bad header: Bearer {TOKEN}".encode(), {})
    assert TOKEN not in caplog.text
    output += pull(canvas, code=2)
    stored = "".join(each.read_text(encoding="utf-8") for each in Path().rglob("*.*"))
    assert len(canvas.store_headers) == 2 and "bad header" in output
    assert TOKEN not in output + stored + "".join(canvas.store_headers) and "verifier" not in stored


@pytest.mark.parametrize(
    ("token", "reply", "said"),
    [
        ("", None, "CANVAS_TOKEN"),
        ("two\nlines", None, "and nothing else"),
        ("expired", None, "does not accept the token"),
        (TOKEN, (200, b"<html>Log in</html>", {}), "did not answer as Canvas does"),
        (TOKEN, (404, {}, {}), "cannot find that assignment"),
        (TOKEN, (401, {"errors": [{"message": "not authorized"}]}, {}), "does not allow you"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(canvas, monkeypatch, token, reply, said):
    monkeypatch.setenv("CANVAS_TOKEN", token)
    canvas.interfere = lambda *_: reply
    assert said in pull(canvas, code=2) and not Path("work").exists()


def test_a_folder_of_other_work_is_not_written_over(canvas):
    canvas.enrol(101, "Sample")
    pull(canvas)
    listing = Path("work/submissions/canvas-pull.json")
    text = listing.read_text(encoding="utf-8")
    changes = {"assignments/5": "assignments/4", '"format": 1': '"format": 2', "{": "["}
    for (old, new), said in zip(
        changes.items(), ["holds the work", "newer", "damaged"], strict=True
    ):
        listing.write_text(text.replace(old, new), encoding="utf-8")
        assert said in pull(canvas, code=2)
    listing.unlink()
    assert "already has" in pull(canvas, code=2)


def test_an_address_is_read_as_a_browser_shows_it():
    page = "https://canvas.example/courses/12/assignments/34"
    for text in (f" {page}/?module_item_id=9#top", "Canvas.example:443/courses/12/assignments/34"):
        assert read_address(text).page == page
    refused = [page.replace("https", "http"), page.replace("//", "//me:secret@"), page[:-15]]
    for text in (*refused, "/courses/12/assignments/34", "https://[", page.replace("e/", "e:x/")):
        with pytest.raises(InputError) as refusal:
            read_address(text)
        assert "secret" not in str(refusal.value)
