"""The desk in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.autograder.desk.support import go, press, student


def test_a_class_is_marked_by_keyboard_alone(visit, links, home):
    page = visit(links[0])
    go(page, "n")
    go(page, "1", "n")
    expect(page.locator("h1")).to_have_text("Birch Sample")
    press(page, "a", "'No way out'", "Tab", "'2'", "Enter")
    expect(page.locator("#score")).to_have_text("8")
    go(page, "c", "'See me'", "Enter", "n")
    go(page, "2", "2", "2", "n")
    go(page, "u")
    expect(page.locator("h1")).to_have_text("Cedar Sample")
    expect(page.locator("#entry-2")).to_have_attribute("aria-pressed", "false")
    go(page, "s", "'6'", "Escape", "ArrowRight")
    go(page, "1", "n")
    expect(page.locator("main")).to_contain_text("Everyone in this queue is marked")
    scores = page.locator("#queue tbody td:nth-child(5)").all_inner_texts()
    assert scores[:4] == ["10", "8", "6", "10"]
    for name in ("lukasz", "sample, b\N{LATIN SMALL LETTER DOTLESS I}rch"):
        press(page, "/", f"'{name}'", "Escape")
        expect(page.locator("#queue tbody tr:visible")).to_have_count(1)
    assert "See me" in student(links[0], "Birch", "prelab").text

    page.goto(student(links[0], "Ash", "style").address)
    press(page, "l", "'2'", "ArrowDown", "Enter", "'A clearer name?'", "Enter")
    expect(page.locator(".code li").nth(2)).to_contain_text("A clearer name?")
    page.locator(".code li").nth(2).click(position={"x": 20, "y": 8})
    expect(page.get_by_label("Comment on the line")).to_have_value("A clearer name?")
    press(page, "Backspace", "Enter")
    expect(page.locator(".line-comment")).to_have_count(0)


def test_a_slow_click_saves_both_the_field_that_it_leaves_and_its_own_entry(visit, links):
    page = visit(student(links[0], "Ash", "prelab").address)
    page.locator("#comment").fill("See me")
    page.locator("#entry-1").click(delay=700)
    expect(page.locator("#score")).to_have_text("10")
    assert "See me" in student(links[0], "Ash", "prelab").text


def test_each_marker_has_their_own_comment_on_a_line(visit, links):
    student(links[1], "Ash", "step6").change("line", file="step6/step6.py", line=2, text="Why?")
    page = visit(student(links[0], "Ash", "step6").address)
    page.locator(".line-comment").click()
    press(page, "'Good.'", "Enter")
    expect(page.locator(".line-comment")).to_have_text(["Bo: Why?", "Ada: Good."])


def test_each_kind_of_prelab_is_shown_and_none_can_act(visit, links):
    page = visit(links[0] + "go?to=unmarked")
    expect(page.locator(".prelab pre")).to_contain_text("<script>")
    for width in (9, 1):  # the SVG, and the notebook's picture
        go(page, "ArrowRight")
        expect(page.locator(".prelab img")).to_have_js_property("naturalWidth", width)
        with page.expect_download():
            page.locator(".prelab img").evaluate("picture => { location = picture.src }")
        assert "owned" not in page.title()
    go(page, "ArrowRight")
    page.wait_for_selector("iframe[src^='blob:']")
    page.wait_for_load_state("load")
    assert "Dale Sample" in page.title()


@pytest.mark.slow
def test_every_page_fits_a_narrow_dark_screen(visit, links):
    marking = student(links[0], "Birch", "step6")
    marking.change("add-entry", text="x" * 200, points="1")
    page = visit(links[0], viewport={"width": 340, "height": 700}, color_scheme="dark")
    for address in ("", "mistakes", "history", marking.address, "unmatched"):
        page.goto(address if "://" in address else links[0] + address)
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, address
        expect(page.locator("body")).to_have_css("background-color", "rgb(18, 23, 21)")
    page.get_by_role("listbox").select_option(label="s-05 (Łukasz Sample)")
    page.get_by_role("button", name="Match").click()
    expect(page.locator("main")).to_contain_text("All the work has an owner")
