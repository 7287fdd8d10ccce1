"""Whatever a marker types or presses is saved, or stays in view until they deal with it."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from autograder.gradebook.opening import share_gradebook
from tests.autograder.desk.support import go, press, student


def marks(home):
    with share_gradebook(home / "out") as book:
        return [
            (it.student_id, it.comment if it.points is None else it.points) for it in book.marks()
        ]


def stored(page):
    return page.evaluate("JSON.stringify({ ...localStorage })")


def saved(page):
    expect(page.locator("#status")).to_have_text("Saved")


def click_line(page, number):
    page.locator(".code li").nth(number - 1).click(position={"x": 20, "y": 8})


def test_a_refusal_holds_the_keys_and_keeps_the_text_through_a_reload(visit, links, home):
    page = visit(student(links[0], "Ash", "prelab").address)
    press(page, "s", "'85'", "Enter")
    expect(page.locator("#problem")).to_contain_text("out of 10")
    press(page, "n", "c", "'See me'", "Enter")
    page.reload()
    expect(page.locator("#problem")).to_contain_text("You wrote: 85")
    press(page, "Escape")
    expect(page.locator("h1")).to_have_text("Ash Sample")
    expect(page.locator("#score-prelab")).to_have_value("85")
    expect(page.locator("#drafts")).to_contain_text("See me")
    press(page, "s", "'8.5'", "Enter")
    page.get_by_role("button", name="Discard", exact=True).click()
    saved(page)
    assert (marks(home), stored(page)) == ([("s-01", 8.5)], "{}")


def test_two_markers_at_once(visit, links):
    address = student(links[0], "Ash", "prelab").address
    ada, bo = visit(address), visit(address.replace(*links))
    expect(bo.locator("#news")).to_have_text("Also open at the desk of Ada.")
    press(ada, "c", "'From Ada'", "Enter")
    saved(ada)
    press(bo, "c", "'From Bo'", "Enter", "n")
    expect(bo.locator("#problem")).to_contain_text("meanwhile (prelab comment: From Ada)")
    expect(bo.locator("#problem")).to_contain_text("You wrote: From Bo")
    press(bo, "Escape")
    expect(bo.locator("#drafts")).to_contain_text("“From Bo”, in place of “From Ada”")
    bo.locator("#drafts").get_by_text("Save", exact=True).click()
    saved(bo)
    press(ada, "1", "n")
    expect(ada.locator("#refusal")).to_contain_text("Not saved: Pre-lab, Good work")
    expect(ada.locator("#comment")).to_have_value("From Bo")
    expect(ada.locator("h1")).to_have_text("Ash Sample")


def test_changes_wait_in_order_for_a_stopped_desk_and_outlast_their_tab(visit, links, home):
    page = visit(student(links[0], "Ash", "prelab").address)
    page.route("**/*", lambda route: route.abort())
    press(page, "1", "ArrowRight")
    expect(page.locator("#status")).to_have_text("Not saved yet")
    press(page, "c", "'See me'", "Enter", "s", "'3'", "Enter", "u", "a", "'Half an idea'")
    expect(page.locator("#waiting")).to_contain_text("See me")
    expect(page.locator("#entry-1")).to_have_attribute("aria-pressed", "false")
    assert "See me" in stored(page)
    assert not any(it in stored(page) for it in (links[0].split("/")[3], "Ash", "s-01"))

    other = visit(links[1], beside=page)  # another marker, in the same browser
    page.close()
    page = visit(links[0], beside=other)
    expect(page.locator("#status")).to_have_text("Undone")
    assert marks(home) == [("s-01", 1), ("s-01", "See me"), ("s-01", 3), ("s-01", "")]
    expect(other.locator("#drafts")).to_be_hidden()
    page.get_by_role("button", name="Go to it").click()
    expect(page.locator("#new-text")).to_have_value("Half an idea")


def test_a_key_for_a_student_who_has_not_come_yet_marks_nobody(visit, links, home):
    page = visit(student(links[0], "Ash", "prelab").address)
    page.context.set_offline(True)
    press(page, "1", "n", "1")
    expect(page.locator("#status")).to_have_text("Not saved yet")
    page.context.set_offline(False)
    expect(page.locator("h1")).to_have_text("Birch Sample")
    expect(page.locator("#problem")).to_contain_text("These keys did nothing: 1")
    assert marks(home) == [("s-01", 1)]


def test_typing_is_saved_on_leaving_its_form_and_is_a_draft_after_a_reload(visit, links, home):
    page = visit(student(links[0], "Ash", "step6").address)
    for number in (2, 4):
        click_line(page, number)
        press(page, f"'On {number}'")
    page.locator("#grade-summary").click()
    page.locator("#due-total").fill("2030-03-09T12:00")
    press(page, "Escape", "c", "'Unfinished'")
    expect(page.locator("#changes")).to_contain_text("until 09 Mar 2030, 12:00 EST")
    page.reload()
    expect(page.locator("#comment")).to_have_value("Unfinished")
    go(page, "ArrowRight")
    expect(page.locator("#drafts")).to_contain_text("step6, comment: “Unfinished”")
    expect(page.locator("#comment")).to_have_value("")
    page.go_back()
    expect(page.locator("#comment")).to_have_value("Unfinished")
    assert [text for _, text in marks(home)] == ["On 2", "On 4", "2030-03-09T12:00:59-05:00"]


@pytest.mark.slow
def test_half_a_date_is_neither_saved_nor_left_behind(visit, links, home):
    page = visit(student(links[0], "Ash", "step6").address)
    page.locator("#grade-summary").click()
    page.locator("#due-total").focus()
    press(page, "'0309'", "Escape", "1")
    saved(page)
    press(page, "ArrowRight")
    expect(page.locator("#due-total")).to_be_focused()
    assert marks(home) == [("s-01", 1)]


def test_an_edit_is_refused_over_one_that_came_while_it_was_being_typed(visit, links):
    ada = student(links[0], "Ash", "prelab")
    ada.change("add-entry", text="Untidy", points="1")
    bo = visit(student(links[1], "Birch", "prelab").address)
    press(bo, "e")
    bo.locator("#edit-prelab-2-points").fill("3")
    ada.change("edit-entry", label=2, version=1, text="Untidy", points="2")
    bo.locator("#entry-1").click()
    expect(bo.locator("#score")).to_have_text("10")
    bo.locator("#edit-prelab-2-save").click()
    expect(bo.locator("#problem")).to_contain_text('It is now "Untidy", -2')
    bo.locator("#discard").click()
    expect(bo.locator("#edit-prelab-2-points")).to_have_value("\N{MINUS SIGN}2")

    bo.locator("#count-up").click()
    expect(bo.locator("#problem")).to_contain_text("2 students have marks")
    assert ada.reload().figure("score") == "8"
    bo.locator("#confirm").click()
    expect(bo.locator("#count-up")).to_have_text("Start from 10")


@pytest.mark.slow
def test_the_desk_works_in_a_browser_that_refuses_to_store(visit, links, home):
    page = visit(links[0])
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.goto(student(links[0], "Ash", "prelab").address)
    page.context.set_offline(True)
    press(page, "1")
    expect(page.locator("#waiting")).to_contain_text("Keep it open")
    page.context.set_offline(False)
    saved(page)
    assert marks(home) == [("s-01", 1)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_text_is_lost_whatever_happens_around_it(visit, links, home, seed):
    chance, texts = random.Random(seed), []
    page = visit(student(links[0], "Ash", "style").address)
    page.route("**/change", lambda it: it.abort() if chance.random() < 0.2 else it.continue_())
    for turn in range(25):
        if page.locator("#refusal").is_visible():
            press(page, "Escape")
        if not page.locator("#comment").count():
            page.goto(student(links[0], "Ash", "style").address)
        if chance.random() < 0.3:
            name = page.locator("h1").inner_text().split()[0]
            student(links[1], name, "style").send("score", points=chance.randrange(5))
        field = page.locator(chance.choice(["#comment", "#new-text"]))
        is_typed = field.evaluate(
            """(field, text) => {
              field.focus();
              if (document.activeElement !== field) return false;
              field.setSelectionRange(9999, 9999);
              return document.execCommand("insertText", false, text);
            }""",
            text := f"text-{turn}.",
        )
        texts += [text] * is_typed
        press(page, *chance.choice([["Enter"], ["Escape"], ["Escape", "ArrowRight"], []]))
        if chance.random() < 0.3:
            page.reload()
    expect(page.locator("#status")).not_to_have_text(re.compile("Saving|yet"))
    with share_gradebook(home / "out") as book:
        kept = json.dumps([book.marks(), book.rubric(), stored(page)])
    assert len(texts) > 10 and [text for text in texts if text not in kept] == []
