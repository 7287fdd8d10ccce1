"""A course that is published again while a student has it open."""

import pytest
from playwright.sync_api import expect

from tests.autograder.site.support import build, open_page, plainly_hosted, press, write_code
from tests.own_course import COURSE, STOCK_RULES, write_course


@pytest.mark.slow
@pytest.mark.parametrize("service_workers", ["allow", "block"])  # plain HTTP has none
def test_nothing_is_checked_or_handed_in_by_the_old_rules(browser, tmp_path, service_workers):
    site = build(tmp_path / "www", write_course(tmp_path))
    with (
        plainly_hosted(site) as address,
        browser.new_context(service_workers=service_workers) as context,
    ):
        page = open_page(context, f"{address}#step4")
        step = page.locator("#steps [data-step=step4]")
        write_code(page, STOCK_RULES)
        press(page, "check")
        earned = float(step.locator(".earned").text_content())
        assert 0 < earned < 30

        changed = COURSE.replace("[7, 12]", "[2, 3, 7, 12]").replace("points = 30", "points = 90")
        build(site, write_course(tmp_path, changed))
        press(page, "check")
        expect(page.locator("#report-note")).to_contain_text("has updated the course")
        expect(step).to_have_attribute("data-state", "stale")
        page.click(".top .opens-hand-in")
        page.fill("#student-id", "sample-01")
        page.keyboard.press("Enter")
        expect(page.locator("#hand-in-note")).to_contain_text("has updated the course")
        page.keyboard.press("Escape")

        page.click("#reload")
        expect(step).to_contain_text(f"{earned * 3:g}/90")
        expect(step).to_have_attribute("data-state", "stale")
        press(page, "check")
        expect(step).to_have_attribute("data-state", "passed")
