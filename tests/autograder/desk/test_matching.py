"""Marks belong to the work, and go wherever it is matched."""

import pytest

from tests.autograder.desk.support import COURSE, ON_TIME, Page, open_desk, regrade, student
from tests.autograder.support import BROKEN, STEP6, autograder, grades, write, zipped

ROSTER = "id,name\nash,Ash Sample\nbirch,Birch Sample\ncedar,Cedar Sample\n"
SECRET = "# only in the unmatched work"
FILES = {
    "course.toml": COURSE.partition("prelab")[0],
    "roster.csv": ROSTER,
    "in/typo/step6.py": (f"{SECRET}\n{STEP6}", ON_TIME),
    "in/cedar/step6.py": (STEP6, ON_TIME),
}


@pytest.fixture
def home(tmp_path):
    regrade(write(tmp_path, FILES))
    return tmp_path


@pytest.fixture
def link(home):
    with open_desk(home / "out") as (_, links):
        yield links[0]


def match(link, *names, status=200, **fields):
    owners = " ".join(student(link, name, "step6").shown["student"] for name in names)
    return Page(link, "unmatched").change("match", status, work="typo", owners=owners, **fields)


def outcome(home, name):
    regrade(home)
    row = grades(home / "out")[name]
    return row["status"], row["total"]


def feedback(home, name):
    return (home / f"out/feedback/{name}.html").read_text(encoding="utf-8")


def test_marks_leave_with_the_work_and_an_extension_stays(home, link):
    matched = match(link, "Ash")
    page = student(link, "Ash", "step6")
    page.change("add-entry", text="Untidy", points="1.5")
    page.change("line", file="step6/step6.py", line=1, text="Why this line?")
    page.change("extension", of="total", due="2030-03-20T12:00")
    Page(link, "unmatched").undo(matched)
    assert outcome(home, "typo") == ("unmatched", "8.5")
    match(link, "Birch")
    assert (outcome(home, "ash"), outcome(home, "birch")) == (("missing", ""), ("graded", "8.5"))
    assert "Why this line?" in feedback(home, "birch")
    assert "Why this" not in feedback(home, "ash") and SECRET not in feedback(home, "ash")
    pages = [student(link, name, "step6").html for name in ("Ash", "Birch")]
    assert ["2030-03-20T12:00" in each for each in pages] == [True, False]


def test_a_member_who_leaves_a_group_takes_no_marks_from_it_and_gives_none(home, link):
    matched = match(link, "Ash", "Birch")
    student(link, "Ash", "step6").change("score", points="8", team="on")
    student(link, "Birch", "step6").change("score", points="3")
    Page(link, "unmatched").change("undo", marks=matched["marks"][1])
    assert (outcome(home, "ash"), outcome(home, "birch")) == (("graded", "8"), ("missing", ""))


@pytest.mark.parametrize(("keep", "total"), [("found", "8.5"), ("own", "7")])
def test_where_both_are_marked_it_asks_which(home, link, keep, total):
    student(link, "typo", "step6").change("add-entry", text="Untidy", points="1.5")
    student(link, "Cedar", "step6").change("add-entry", text="Long", points="3")
    refusal = str(match(link, "Cedar", status=400))
    assert "8.5 for step6" in refusal and "7 for step6" in refusal
    matched = match(link, "Cedar", keep=keep)
    assert outcome(home, "cedar") == ("graded", total)
    assert (SECRET in feedback(home, "cedar")) == (keep == "found")
    Page(link, "unmatched").undo(matched)
    assert [outcome(home, name)[1] for name in ("typo", "cedar")] == ["8.5", "7"]


def test_a_choice_does_not_hide_work_that_comes_after_it(home, link):
    student(link, "typo", "step6").change("score", points="8")
    student(link, "Cedar", "step6").change("score", points="7")
    match(link, "Cedar", keep="found")
    write(home, {"in/cedar/step6.py": (f"{STEP6}# newer", "2030-03-05T12:00Z")})
    assert outcome(home, "cedar")[0] == "flagged"


def test_a_match_keeps_the_doubt_about_an_earlier_attempt(home, link):
    earlier = (zipped({"step6.py": STEP6}), "2030-02-01T12:00Z")
    write(home, {"in/typo.zip": earlier, "in/typo/step6.py": (BROKEN, ON_TIME)})
    regrade(home)
    match(link, "Ash")
    assert outcome(home, "ash") == ("flagged", "0")


def test_marks_follow_a_change_to_the_course_files_matches(home):
    def state(owner):
        write(home, {"course.toml": f"{FILES['course.toml']}matches.typo = '{owner}'"})
        regrade(home)

    state("ash")
    autograder("mark", home / "out", "ash", "step6", "6", "-m", "Too long.")
    state("birch")
    assert (outcome(home, "ash"), outcome(home, "birch")) == (("missing", ""), ("graded", "6"))
    assert "Too long." not in feedback(home, "ash")


def test_two_sets_of_marks_that_meet_in_the_course_file_are_a_doubt(home):
    write(home, {"in/typo/step6.py": (STEP6, ON_TIME)})
    regrade(home)
    for name, reason in (("typo", "Untidy."), ("cedar", "Long.")):
        autograder("mark", home / "out", name, "step6", "--deduct", "2", "-m", reason)
    write(home, {"course.toml": f"{FILES['course.toml']}matches.typo = 'cedar'"})
    assert "marked both for them and under typo" in regrade(home)
    assert outcome(home, "cedar")[0] == "flagged"


def test_marks_follow_a_folder_that_is_renamed(home):
    autograder("mark", home / "out", "typo", "step6", "6", "-m", "Too long.")
    for old, new in (("typo", "tpyo"), ("tpyo", "ash"), ("ash", "birch"), ("birch", "x")):
        (home / "in" / old).rename(home / "in" / new)
        assert outcome(home, new)[1] == "6" and "Too long." in feedback(home, new)
    assert outcome(home, "ash") == ("missing", "")


@pytest.mark.parametrize("copied", [ON_TIME, "2030-03-05T12:00Z"])
def test_a_classmates_copy_takes_no_marks(home, copied):
    autograder("mark", home / "out", "cedar", "step6", "6")
    later = "2030-03-05T12:00Z"
    write(home, {"in/cedar/step6.py": (BROKEN, later), "in/ash/step6.py": (STEP6, copied)})
    assert (outcome(home, "cedar"), outcome(home, "ash")) == (("flagged", "6"), ("graded", "10"))


def test_marked_work_that_is_moved_over_marked_work_is_a_doubt(home):
    for name, reason in (("typo", "Untidy."), ("cedar", "Long.")):
        autograder("mark", home / "out", name, "step6", "--deduct", "2", "-m", reason)
    (home / "in/typo/step6.py").replace(home / "in/cedar/step6.py")
    (home / "in/typo").rmdir()
    assert "marked both for them and under typo" in regrade(home)


def test_a_new_member_of_a_group_does_not_take_over_an_old_ones_marks(home):
    write(home, {"roster.csv": "id,group\nash,typo\nbirch,\ncedar,\n"})
    regrade(home)
    autograder("mark", home / "out", "ash", "--deduct", "4", "-m", "Did not help.")
    write(home, {"roster.csv": "id,group\nash,\nbirch,typo\ncedar,\n"})
    assert outcome(home, "birch") == ("graded", "10")
