"""What a marker can do at the desk, and where it shows afterwards."""

import random
import re

import pytest

from autograder.desk.index import ClassIndex
from autograder.gradebook.opening import open_gradebook, share_gradebook
from autograder.gradebook.records import Mark
from autograder.grading.results import load_results, load_row
from autograder.reports.pages import Pages
from autograder.reports.plain_text import scores_text
from tests.autograder.desk.support import LATE, ON_TIME, PNG, Page, queue, regrade, student
from tests.autograder.support import BROKEN, STEP6, autograder, grades, write

NO_SCORE = "\N{EN DASH}"


def feedback(home, student_id):
    return (home / f"out/feedback/{student_id}.html").read_text(encoding="utf-8")


def handle(link, name):
    return student(link, name, "style").shown["student"]


def test_changing_an_entry_rescores_everyone_who_has_it(home, links):
    ash, birch = (student(links[0], name, "prelab") for name in ("Ash", "Birch"))
    ash.change("add-entry", text="No way out", points="2")
    birch.change("give", label=2, on=1)
    birch.change("add-entry", text="Untidy", points="-0,5")
    assert (ash.figure("score"), birch.figure("score")) == ("8", "7.5")

    edit = ash.change("edit-entry", label=2, version=1, text="The loop never ends", points="3")
    regrade(home)
    assert [grades(home / "out")[it]["prelab"] for it in ("s-01", "s-02", "s-03")] == [
        "7",
        "6.5",
        "",
    ]
    assert "\N{MINUS SIGN}3: The loop never ends" in feedback(home, "s-02")
    ash.undo(edit)
    assert birch.reload().figure("score") == "7.5"
    ash.change("remove-entry", label=2, version=4)
    assert (ash.figure("score"), birch.reload().figure("score")) == (NO_SCORE, "9.5")
    assert 'value="3" aria-pressed="true" data-key="3"' in birch.html


def test_a_rubric_can_count_up_and_stays_within_the_points(links):
    page = student(links[0], "Ash", "style")
    page.change("count-up", on=1)
    for text, points, score in (("Names", "2", "2"), ("Layout", "4", "5"), ("Copied", "-5", "1")):
        page.change("add-entry", text=text, points=points)
        assert page.figure("score") == score
    page.change("add-entry", text="Worse", points="-5")
    assert page.figure("score") == "0"
    other = student(links[0], "Birch", "style")
    other.change("give", label=1, on=1)
    assert other.figure("score") == "5"


def test_a_typed_score_overrides_the_rubric_and_its_comment_outlasts_it(links):
    page = student(links[0], "Ash", "prelab")
    page.change("give", label=1, on=1)
    page.change("score", points="4")
    page.change("comment", text="See me")
    assert page.figure("score") == "4"
    page.change("score", points="")
    assert page.figure("score") == "10" and "See me" in page.text


@pytest.mark.parametrize(
    ("action", "fields", "problem"),
    [
        ("score", {"points": "11"}, "out of 10"),
        ("score", {"points": "nan"}, "not a mark"),
        ("add-entry", {"text": "x", "points": "two"}, "not a number"),
        ("add-entry", {"text": " ", "points": "1"}, "needs its words"),
        ("comment", {"text": "x" * 5001}, "longer than"),
        ("line", {"file": "step6/step6.py", "line": "999", "text": "x"}, "Choose a line"),
        ("extension", {"due": "Friday"}, "not a time"),
        ("give", {"label": "9", "on": "1"}, "no such entry"),
        ("undo", {"marks": "7"}, "belongs to nobody"),
        ("score", {"student": "gone", "points": "1"}, "not in the class"),
    ],
)
def test_a_bad_change_is_explained_and_leaves_nothing(home, links, action, fields, problem):
    assert problem in student(links[0], "Ash", "prelab").send(action, 400, **fields)["problem"]
    with share_gradebook(home / "out") as book:
        assert book.marks() == book.rubric() == []


def test_nobody_overwrites_a_mark_that_they_have_not_seen(home, links):
    ada, bo = (student(link, "Ash", "prelab") for link in links)
    first = ada.change("score", points="9")
    assert "Ada has marked this" in bo.send("add-entry", 409, text="Late", points="1")["problem"]
    assert "Late" not in ada.reload().text
    bo.change("score", 409, points="5")
    bo.change("score", points="5")
    assert "Bo has marked this" in ada.undo(first, 409)["problem"]
    autograder("mark", home / "out", "s-01", "prelab", "6", "--by", "Cy")
    assert "Cy has marked this" in ada.change("score", 409, points="9")["problem"]

    ada.change("edit-entry", label=1, version=0, text="Right", points="")
    bo.change("edit-entry", 409, label=1, version=0, text="Fine", points="")


def test_markers_of_different_items_do_not_clash_and_a_change_sent_twice_is_made_once(home, links):
    ada, bo = student(links[0], "Ash", "prelab"), student(links[1], "Ash", "style")
    answers = [ada.send("add-entry", text="No way out", points="2") for _ in range(2)]
    bo.change("give", label=1, on=1)
    assert answers[0]["marks"] == answers[1]["marks"] and bo.figure("total") == "23"
    with share_gradebook(home / "out") as book:
        assert ([mark.marker for mark in book.marks()], len(book.rubric())) == (["Ada", "Bo"], 1)


def test_undoing_a_new_entry_never_takes_it_from_others(links):
    ash, birch = (student(links[0], name, "prelab") for name in ("Ash", "Birch"))
    added = ash.change("add-entry", text="No way out", points="2")
    given = birch.change("give", label=2, on=1)
    ash.undo(added, 409)
    birch.undo(given)
    ash.undo(added)
    assert 'id="entry-2"' not in ash.html and ash.figure("score") == NO_SCORE


def test_a_comment_for_a_mistake_follows_the_mistake_through_a_regrade(home, links):
    page = Page(links[0], "mistakes")
    mistake = re.search(r'name="mistake" value="(.*?)"', page.html)[1]
    page.change("add-entry", item="step6", mistake=mistake, text="Only a small slip", points="+3")
    page.change("add-entry", 409, item="step6", mistake=mistake, text="Another", points="1")
    student(links[0], "Cedar", "step6").change("give", label=2, on="")
    for on in ("", "1"):
        student(links[0], "Birch", "step6").change("give", label=2, on=on)
    regrade(home)
    assert [grades(home / "out")[it]["step6"] for it in ("s-02", "s-03")] == ["3", "0"]

    write(home / "in", {"s-02/step6.py": STEP6, "s-05/step6.py": (BROKEN, ON_TIME)})
    regrade(home)
    assert [it for it in grades(home / "out") if "small slip" in feedback(home, it)] == ["s-05"]


def test_a_line_comment_follows_its_line_and_is_offered_again(home, links):
    page = student(links[0], "Birch", "style")
    page.change("line", file="step6/step6.py", line=1, text="Needs a <colon>")
    assert '<option value="Needs a &lt;colon&gt;">' in student(links[1], "Ash", "step6").html

    write(home / "in", {"s-02/step6.py": (f"# moved\n{BROKEN}", ON_TIME)})
    regrade(home)
    assert "other work" in page.send("give", 409, label=1, on=1)["problem"]
    lines = feedback(home, "s-02").partition('<ol class="code">')[2].split("<li")
    assert "Needs a &lt;colon&gt;" in lines[2] and 'class="here"' in lines[2]

    write(home / "in", {"s-02/step6.py": (STEP6, ON_TIME)})
    regrade(home)
    with open_gradebook(home / "out", print) as book:
        text = scores_text(Pages(book, load_results(book)), load_row(book, "s-02"))
    assert "step6.py, on the earlier line `def card_name(n)`: Needs a <colon>" in text


def test_extensions_overrides_and_excusals_survive_a_regrade(home, links):
    page = student(links[0], "Dale", "style")
    page.change("give", label=1, on=1)
    page.change("score", of="prelab", points="10")
    assert page.figure("total") == "22"
    page.change("extension", of="total", due="2030-03-10T07:59")  # it came at 08:00 in New York
    assert page.figure("total") == "23.5"
    page.change("extension", of="total", due="2030-03-10T08:00")
    student(links[0], "Ash", "style").change("score", of="total", points="20")
    student(links[0], "Birch", "style").change("excuse", on=1)
    regrade(home)
    rows = grades(home / "out")
    assert (rows["s-04"]["total"], rows["s-01"]["total"]) == ("25", "20")
    assert rows["s-02"]["status"] == "excused"
    history = autograder("mark", home / "out", "--history")
    assert "s-04  extension by Ada  until 10 Mar 2030, 08:00 UTC-04:00" in history
    assert "until 10 Mar 2030, 08:00 EDT" in (home / "out/report.html").read_text(encoding="utf-8")
    assert "Your work was due by 10 Mar 2030, 08:00 EDT." in feedback(home, "s-04")
    assert "was due by" not in feedback(home, "s-01")


def test_matched_work_moves_with_its_marks_and_can_be_moved_back(home, links):
    student(links[0], "typo", "style").change("give", label=1, on=1)
    page, owner = Page(links[0], "unmatched"), handle(links[0], "Łukasz")
    saved = page.change("match", work="typo", owners=owner)
    page.change("match", 409, work="typo", owners=handle(links[0], "Ash"))
    assert "Marks are kept" not in regrade(home)
    rows = grades(home / "out")
    assert "typo" not in rows and (rows["s-05"]["status"], rows["s-05"]["total"]) == (
        "graded",
        "15",
    )

    page.undo(saved)
    regrade(home)
    rows = grades(home / "out")
    assert (rows["s-05"]["status"], rows["typo"]["total"]) == ("missing", "15")

    page.change("match", work="typo", owners=owner)
    (home / "in/typo").rename(home / "in/s-05")
    regrade(home)
    assert grades(home / "out")["s-05"]["total"] == "15"


def test_an_export_has_the_desks_marks_with_no_other_command_between(home, links):
    Page(links[0], "unmatched").change("match", work="typo", owners=handle(links[0], "Łukasz"))
    student(links[0], "Łukasz", "style").change("add-entry", text="Untidy", points="1")
    sheet = "Student,ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,25\n"
    sheet += '"Sample, Łukasz",5,s-05,A,\n'
    write(home, {"canvas.csv": sheet})
    autograder("export", "canvas", home / "out", home / "canvas.csv")
    assert (home / "out/canvas-upload.csv").read_text(encoding="utf-8").strip().endswith(",14")


def test_work_matched_to_someone_with_other_work_is_flagged(home, links):
    birch = student(links[0], "Birch", "style")
    Page(links[0], "unmatched").change("match", work="typo", owners=birch.shown["student"])
    birch.reload().change("give", label=1, on=1)
    birch.change("score", of="prelab", points="10")
    assert "Two versions of step6.py" in regrade(home)
    assert grades(home / "out")["s-02"]["status"] == "flagged"


def test_work_matched_to_several_is_a_groups(home, links):
    owners = " ".join(handle(links[0], name) for name in ("Łukasz", "Ash"))
    (home / "in/s-01/step6.py").unlink()
    regrade(home)
    Page(links[0], "unmatched").change("match", work="typo", owners=owners)
    assert "Mark all 2 of the group" in student(links[0], "Ash", "step6").text
    assert "is not now" not in regrade(home)
    assert [grades(home / "out")[it]["step6"] for it in ("s-01", "s-05")] == ["10", "10"]


def test_a_group_is_marked_once_but_a_members_own_mark_stays(links):
    fir, gale = (student(links[0], name, "style") for name in ("Fir", "Gale"))
    fir.change("score", points="4", team="on")
    assert gale.reload().figure("score") == "4"
    gale.change("score", points="2")
    notes = fir.change("score", points="5", team="on")["notes"]
    assert (fir.figure("score"), gale.reload().figure("score")) == ("5", "2")
    assert notes == ["Gale Sample was left out: they have a mark of their own there, from Ada."]


@pytest.mark.parametrize(
    ("action", "fields", "total"),
    [
        ("score", {"of": "days_late", "points": "0"}, "15"),
        ("extension", {"of": "total", "due": "2030-03-11T00:00"}, "15"),
        ("score", {"of": "total", "points": "20"}, "20"),
    ],
)
def test_what_is_about_a_groups_work_is_done_and_undone_for_all(home, links, action, fields, total):
    write(home / "in", {"Reds/step6.py": (STEP6, LATE)})
    regrade(home)
    fir, gale = (student(links[0], name, "style") for name in ("Fir", "Gale"))
    fir.change("give", label=1, on=1, team="on")
    saved = fir.change(action, team="on", **fields)
    assert (fir.figure("total"), gale.reload().figure("total"), saved["notes"]) == (
        total,
        total,
        [],
    )
    for _ in range(2):
        fir.change("undo", marks=saved["marks"][0], team="on")
        assert (fir.figure("total"), gale.reload().figure("total")) == ("12", "12")


def test_a_member_is_excused_alone_and_notes_keep_names_hidden(links):
    fir = student(links[0], "Fir", "style")
    fir.change("hide-names", on=1)
    (note,) = fir.change("excuse", on=1, team="on")["notes"]
    assert re.fullmatch(r"Student \w+ was left out: each student is excused alone\.", note)


def test_a_mark_that_cannot_move_the_total_says_why(links):
    page = student(links[0], "Ash", "step6")
    assert page.change("score", of="total", points="20")["notes"] == []
    (note,) = page.change("add-entry", text="Untidy", points="1")["notes"]
    assert "the total is overridden with 20" in note and "does not move the total" in page.text
    page.change("score", of="total", points="")
    page.change("score", points="7")
    assert "7 is typed over the rubric" in page.change("give", label=1, on=1)["notes"][0]


def test_an_entry_is_not_given_from_a_page_that_showed_other_points(links):
    ada = student(links[0], "Ash", "style")
    ada.change("add-entry", text="Untidy", points="1.5")
    bo = student(links[1], "Birch", "style")
    ada.change("edit-entry", label=2, version=1, text="Untidy", points="5")
    assert 'It is now "Untidy", -5' in bo.change("give", 409, label=2, on=1)["problem"]
    assert ada.change("count-up", 409, on=1)["button"] == "Start from 0"
    ada.change("count-up", on=1, confirmed=1)
    assert "start from 0" in bo.send("add-entry", 409, text="Late", points="1")["problem"]
    assert "start from 0" in bo.send("give", 409, label=2, on=1)["problem"]


def test_a_line_comment_with_no_author_in_its_label_is_still_its_markers_to_edit(home, links):
    page = student(links[0], "Birch", "step6")
    with share_gradebook(home / "out") as book, book.transaction(is_writing=True):
        label = '["step6.py",1,"def card_name(n)"]'
        time = "2030-03-02T12:00:00+00:00"
        book.add_marks([Mark("s-02", "step6", None, 10, "Old", "Ada", time, "", "line", label)])
    page.reload().change("line", file="step6/step6.py", line=1, text="New")
    assert re.findall(r'class="line-comment">(.*?)</p>', page.html) == ["<b>Ada:</b> New"]


def test_a_doubt_is_shown_and_queued_until_its_own_act_settles_it(home, links):
    fir, birch = student(links[0], "Fir", "step6"), student(links[0], "Birch", "step6")
    fir.change("add-entry", text="Untidy", points="1", team="on")
    birch.change("score", points="3")
    files = {"Reds/step6.py": f"{STEP6}# new\n", "s-02/step6.py": f"{BROKEN}# new\n"}
    write(home / "in", {name: (text, ON_TIME) for name, text in files.items()})
    regrade(home)

    def in_doubt():
        return re.findall(r"(\w+) Sample", queue(links[0], only="doubt").text)

    assert in_doubt() == ["Birch", "Fir", "Gale"]
    assert "Look at step6" in student(links[0], "Fir", "style").text
    assert "Fir Sample" in student(links[0], "Łukasz", "step6").follow("Next unmarked").text
    birch.reload().change("comment", text="See me")
    assert birch.text.count("The work has changed since step6 was marked") == 1
    birch.change("score", points="3")
    kept = fir.reload().change("keep", of="step6", team="on")
    assert (in_doubt(), fir.figure("score")) == ([], "9")
    fir.undo(kept)
    assert in_doubt() == ["Fir", "Gale"]


def test_a_doubt_names_no_file_while_names_are_hidden(home, links):
    write(home / "in", {"s-05/lukasz_cards.py": ("print('my cards')\n", ON_TIME)})
    write(home / "in", {"s-05/prelab.txt": ("Roll.", ON_TIME)})
    regrade(home)
    page = student(links[0], "Łukasz", "step6")
    assert "may be in lukasz_cards.py" in page.text
    assert "may be in lukasz_cards.py" in feedback(home, "s-05")
    page.change("hide-names", on=1)
    assert "a file with another name" in page.text and "lukasz" not in page.html
    page.change("score", of="step6", points="0")
    assert 'id="doubts"' not in page.html


def test_queues_by_section_and_marker_and_the_next_student_is_nobody_elses(links):
    def listed(**query):
        return re.findall(r"(\w+) Sample", queue(links[0], item="prelab", **query).text)

    assert listed(section="A") == ["Ash", "Cedar", "Łukasz"]
    assert sorted(listed(only="share:Ada") + listed(only="share:Bo")) == sorted(listed())
    ada, bo = (Page(link, "go?to=unmarked") for link in links)
    assert "Ash Sample" in ada.text and "Birch Sample" in bo.text
    bo.change("give", label=1, on=1)
    assert listed(only="by:Bo") == listed(only="entry:1") == ["Birch"]
    last = student(links[0], "Dale", "prelab")
    assert "Ash Sample" in last.follow("Next unmarked").text


def test_hidden_names_are_on_no_page_and_in_no_address(links):
    page = student(links[0], "Ash", "style")
    page.change("give", label=1, on=1)
    page.change("hide-names", on=1)
    assert "# By [name] ([name])" in page.text
    for each in (page, *(Page(links[0], it) for it in ("", "history", "unmatched", "mistakes"))):
        assert not re.search("Sample|s-0|typo", each.html + each.address)
    assert "Ash Sample" in queue(links[1]).text


def test_a_notebooks_pictures_reach_the_class_report(home):
    report = (home / "out/report.html").read_text(encoding="utf-8")
    picture = home / "out" / re.search(r'src="(prelabs/s-03[^"]*)"', report)[1]
    assert picture.read_bytes() == PNG and "<pre>My chart</pre>" in report
    (home / "in/s-03/prelab.ipynb").unlink()
    regrade(home)
    assert not picture.exists()


def test_after_any_changes_the_index_is_as_if_read_anew_and_undoing_them_restores_all(home, links):
    def scores():
        with share_gradebook(home / "out") as book:
            rows = load_results(book).rows
            fresh = ClassIndex("", ["Ada"])
            fresh.refresh(book)
            index.refresh(book)
        assert index.rows == rows
        for topic in ("due", "done", "by", "entry"):
            assert all(index.values(topic, it) == fresh.values(topic, it) for it in fresh.items)
        return [(row.grade, [each.text for each in row.rubric]) for row in rows]

    chance, index, past = random.Random(1), ClassIndex("", ["Ada"]), []
    pages = [student(links[0], who, it) for who in ("Ash", "Dale") for it in ("prelab", "step6")]
    for _ in range(25):
        action, fields = chance.choice(
            [
                ("give", {"label": 1, "on": chance.choice(["", "1"])}),
                ("add-entry", {"text": chance.choice("ab"), "points": chance.choice("12")}),
                ("score", {"points": chance.choice(["", "3", "7"])}),
                ("extension", {"due": chance.choice(["", "2030-04-01T00:00"])}),
            ]
        )
        page = chance.choice(pages).reload()
        past.append((scores(), page.send(action, **fields)))
    for before, saved in reversed(past):
        pages[0].undo(saved)
        assert scores() == before
