"""From a hand-in to a grade, and back to the student."""

import html
import re
from datetime import UTC, datetime, timedelta

import pytest
import requests

from autograder.server import classroom
from autograder.server.hand_ins import HandIn, _worth_reading
from tests.autograder.desk.support import Page, student
from tests.autograder.server.support import COURSE, ROSTER, in_process, labs, wait_for
from tests.autograder.support import BROKEN, STEP6, autograder, grade, grades, write, zipped

DUE = datetime(2090, 3, 9, 4, 59, 59, tzinfo=UTC)
SHEET = "Student,ID,SIS Login ID,Section,Cards (5)\n Points Possible,,,,10\nAsh Sample,1,s-01,A,\n"


def test_the_servers_clock_and_checks_make_the_grade(served, monkeypatch):
    ash, birch, lukasz = map(served.student, ("s-01", "s-02", "s-03"))
    assert "nothing to hand in" in ash.post("hand-in", 400)["problem"]
    first = ash.hand_in(STEP6)
    assert (first["receipt"]["lateness"], first["receipt"]["files"]) == ("on time", ["step6.py"])
    lukasz.hand_in(STEP6)
    birch.sync({"score:step6": '{"status": "passed", "points": 10}'})
    birch.hand_in(BROKEN)

    monkeypatch.setattr(classroom, "_now", lambda: DUE + timedelta(hours=25))
    again = ash.post("hand-in")
    assert (again["isNew"], again["receipt"]) == (False, first["receipt"])
    assert lukasz.hand_in(STEP6 + "# tidied\n")["receipt"]["lateness"] == "2 days late"
    served.total_becomes("s-03", "flagged", "status")
    served.total_becomes("s-02", "0")
    served.total_becomes("s-01", "10")
    assert "the earlier hand-in 1 earns 10" in student(served.desk, "Łukasz", "step6").text

    desk = Page(served.desk, "feedback")
    assert "has not been released" in ash.get("feedback")
    assert requests.post(ash.link + "feedback", {"item": "total", "text": "?"}).status_code == 400
    desk.change("release", last=re.search(r'name="last" value="(\d+)"', desk.html)[1])
    assert "Released to 2 of 3 In doubt: Łukasz" in desk.text
    assert "10 <small" in ash.get("feedback")
    assert "still looking" in lukasz.get("feedback")

    requests.post(birch.link + "feedback", {"item": "step6", "text": "<b>Why 0?"})
    assert "<b>Why 0?" in desk.reload().text
    student(served.desk, "Birch", "step6").change("score", of="step6", points="3")
    desk.change("answer", query=1, text="<s>It has 3 now.")
    assert birch.sync()["hasAnswer"]
    page = birch.get("feedback")
    assert "3 <small" in page
    assert html.escape("<s>It has 3 now.") in page
    assert not birch.sync()["hasAnswer"]
    birch.hand_in(STEP6)
    assert "You have handed in since" in birch.get("feedback")


def test_the_terminal_takes_the_work_and_hands_it_in(served, tmp_path):
    page = served.student()
    page.sync({"step:step6": BROKEN, "helper:notes.py": "# mine\n"})
    assert "Brought" in labs(tmp_path, "init", "lab", "--course", page.link + "#step6")
    lab = tmp_path / "lab"
    assert (lab / "step6.py").read_text() == BROKEN
    secret = page.link.split("/")[-2].encode()
    assert not any(secret in file.read_bytes() for file in lab.rglob("*") if file.is_file())

    (lab / "step6.py").write_text(STEP6)
    assert "The server has another step6.py" in labs(lab, "init", "--course", page.link)
    assert "hands in for s-01" in labs(lab, "submit", "--id", "s-02", code=2)
    assert "not on this computer" in labs(lab, "submit", code=2, XDG_STATE_HOME=str(tmp_path))
    assert re.search("Receipt 1 For s-01 .* on time .* Handed in", labs(lab, "submit"))
    served.total_becomes("s-01", "10")
    assert page.versions() == [STEP6, BROKEN]

    served.room.links.renew(served.room.links.students["s-01"])
    assert "You have no receipt. This link does not work" in labs(lab, "submit", code=2)


def test_a_stale_folder_leaves_the_pages_newer_work_alone_and_says_so(served, tmp_path):
    page = served.student()
    page.sync({"step:step6": f"{STEP6}# first\n"})
    labs(tmp_path, "init", "--course", page.link)
    page.hand_in(newer := f"{STEP6}# first, and then more\n")
    (tmp_path / "prelab.png").write_bytes(b"\x89PNG")
    assert "has work that this hand-in does not: step6.py" in labs(tmp_path, "submit")
    page.sync()
    assert (page.texts["step:step6"], "attached:prelab.png" in page.texts) == (newer, True)
    assert served.room.has_more_to_hand_in(served.room.links.students["s-01"])


@pytest.mark.parametrize(
    "data",
    [b"", b"PK\3\4 cut off", zipped({"step6.py": STEP6}), zipped({"../step6.py": STEP6})],
    ids=range(4),
)
def test_a_zip_that_cannot_be_graded_gets_no_receipt(shared, data):
    answer = requests.post(shared.link("s-01") + "api/hand-in", data)
    assert (answer.status_code, answer.json()["problem"][:21]) == (400, "Nothing was handed in")
    assert shared.student().get("api/receipts") == []


def test_of_many_hand_ins_the_first_with_a_prelab_is_still_read():
    files = [{"step6.py": str(at)} | ({"prelab.png": "p"} if at > 1 else {}) for at in range(90)]
    places = _worth_reading([HandIn(at, DUE, "", each, 1) for at, each in enumerate(files)])
    assert places == [2, *range(61, 90)]


def test_an_unconfined_server_runs_nothing_and_no_grade_leaves_until_it_is_graded(home):
    write(home, {"sheet.csv": SHEET})
    with in_process(home, confined=False) as served:
        page = served.student()
        page.hand_in(STEP6)
        job = {"do": "check", "files": {"step6.py": STEP6}, "details": {"step": "step6"}}
        assert "runs none" in page.post("job", 503, **job)["problem"]
        assert "was not run" in Page(served.desk, "board").follow("Ash").text
        assert "Stop that one first" in grade(home / "out", home / "out", code=2)
    export = "export", "canvas", home / "out", home / "sheet.csv"
    assert "still to be graded for s-01" in autograder(*export, code=2)
    grade(home / "out", home / "out", "--course", home / "course.toml")
    assert "Filled in 1 grade" in autograder(*export)


def test_work_outlasts_other_ways_in_a_new_roster_and_new_rules(home):
    write(home, {"mail/s-02/step6.py": STEP6, "mail/s-03/step6.py": STEP6})
    lists = "--roster", home / "roster.csv", "--course", home / "course.toml"
    grade(home / "mail", home / "out", *lists)
    with in_process(home) as served:
        link = served.link("s-01")
        served.student().hand_in(STEP6)
        served.total_becomes("s-01", "10")
    grade(home / "mail", home / "out", *lists)
    assert [row["total"] for row in grades(home / "out").values()] == ["10"] * 3

    roster = "student_id,name,login\n101,Ash Sample,s-01\n102,Birch Sample,s-02\n"
    write(home, {"new.csv": roster, "course.toml": COURSE.replace("= 9", "= 1") + "points = 20\n"})
    with in_process(home, "new.csv") as served:
        assert served.link("101").split("/")[-2] == link.split("/")[-2]
        assert len(served.student("101").get("api/receipts")) == 1
        wait_for(lambda: not served.room.grader.waiting())
    rows = grades(home / "out")
    assert {it: (row["status"], row["total"]) for it, row in rows.items()} == {
        "101": ("graded", "20"),
        "102": ("graded", "20"),
        "s-03": ("unmatched", "20"),
    }
    write(home, {"roster.csv": ROSTER})
    course = home / "course.toml"
    assert "holds a class" in autograder("serve", "--out", home / "out", "--course", course, code=2)
