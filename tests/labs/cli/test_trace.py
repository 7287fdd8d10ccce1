"""`labs trace`, and the same trace in a page."""

import shlex

from playwright.sync_api import expect

from labs import steps
from labs.reporting.html import report_html


def test_the_report_shows_the_line_and_a_command_that_traces_it(student, casino_rules):
    student.write("my game.py", casino_rules)
    report = student.labs("step4", "my game.py")
    assert "13 | while total not in (point, 7):" in report.said
    _, *command = shlex.split(report.stdout.partition("Trace it:")[2].split("\n")[0])
    traced = student.labs(*command)
    assert traced.returncode == 0
    assert traced.stdout == student.labs("trace", "step4", "my game.py").stdout
    assert "sets point = " in traced.said and "^ but your game went on" in traced.said
    assert "[bold]Craps[/nope]" in traced.said and "\x1b" not in traced.stdout


def test_there_must_be_a_program(student):
    done = student.labs("trace", "step4")
    assert done.returncode == 2 and "Begin it with: labs step4" in done.said


def test_a_page_steps_forward_and_back_without_a_script(browser, student, casino_rules):
    student.write("step4.py", casino_rules.replace("Craps", "<img src=x>"))
    report = steps.check("step4", student.folder / "step4.py")
    page = browser.new_page(java_script_enabled=False)
    page.set_content(report_html(report) * 2)
    for summary in page.get_by_text("Step through it").all():
        summary.click()
    first, second = page.locator(".vl-trace").all()
    shown, box = first.locator(".vl-moment > div:visible"), first.bounding_box()

    def press(share):
        first.click(position={"x": share * box["width"], "y": 10})

    back, forward, start, end = 0.1, 0.35, 0.78, 0.9
    expect(shown.last).to_contain_text("the mistake is here")
    for button, count in [
        (start, 1),
        (forward, 2),
        (start, 1),
        (forward, 2),
        (forward, 3),
        (back, 2),
    ]:
        press(button)
        expect(shown).to_have_count(count)
    page.keyboard.press("ArrowRight")
    expect(shown).to_have_count(3)
    press(end)
    expect(shown.last).to_contain_text("but your game went on")
    press(start)
    expect(shown).to_have_count(1)
    expect(second.locator(".vl-moment > div:visible").last).to_contain_text("the mistake is here")
    assert page.locator("img").count() == 0
