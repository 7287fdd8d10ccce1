"""A student on two machines, and a marker, all at once."""

import pytest
from playwright.sync_api import expect

from tests.autograder.server.support import COURSE, serve
from tests.autograder.site.support import open_page, press, write_code
from tests.autograder.support import STEP6, model, write
from tests.project import ROOT

NARROW = {"width": 360, "height": 740}
AXE = ROOT / "node_modules/axe-core/axe.min.js"


@pytest.fixture
def visit(browser):
    pages = []

    def visit(address, has_python=False, **options):
        context = browser.new_context(**options)
        if not has_python:
            context.add_init_script("window.Worker = class { postMessage() {} }")
        pages.append(open_page(context, address))
        return pages[-1]

    yield visit
    for page in pages:
        page.context.close()
    assert not [problem for page in pages for problem in page.problems]


def use(page, selector):
    """By keyboard. Unlike a click, `focus` does not wait until it can be used."""
    expect(page.locator(selector).first).to_be_visible()
    expect(page.locator(selector).first).to_be_enabled()
    page.focus(selector)
    page.keyboard.press("Enter")


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({ runOnly: ['wcag2a', 'wcag2aa'] })")["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []


def test_work_follows_a_student_to_a_grade_and_a_query(home, visit):
    write(home, {"course.toml": f"prelab.points = 5\n{COURSE}"})
    with serve(home) as served:
        link = served.link("s-02")
        lab, marker = visit(link), visit(served.desk + "board", viewport=NARROW)
        expect(lab.locator("#overview")).to_contain_text("This page is for Birch <i>Sample")
        expect(lab.locator("#overview")).to_contain_text("What staff can see")
        lab.goto(f"{link}#step6")
        write_code(lab, STEP6)
        use(lab, "#open-hand-in")
        photo = {"name": "Shot 1\u202fPM.png", "mimeType": "image/png", "buffer": b"\x89PNG"}
        lab.set_input_files("#attach", photo)
        expect(lab.locator("#attached")).to_contain_text("Shot")
        lab.keyboard.press("Escape")
        expect(lab.locator("#saving")).to_have_text("Saved on the server")

        phone = visit(f"{link}#step6", viewport=NARROW)
        use(phone, "#sides [data-side=work]")
        expect(phone.locator(".cm-content")).to_contain_text("card_name")
        phone.context.set_offline(True)
        write_code(phone, f"# On the bus\n{STEP6}")
        expect(phone.locator("#unsent")).to_contain_text("waits in this browser")
        write_code(lab, f"# In the lab\n{STEP6}")
        expect(lab.locator("#saving")).to_have_text("Saved on the server")
        phone.context.set_offline(False)
        use(phone, "#clash button")
        expect(phone.locator("#version-text")).to_contain_text("# In the lab")
        assert_usable(phone)
        use(phone, "#go-back")
        expect(phone.locator("#version-text")).to_contain_text("# On the bus")
        phone.keyboard.press("Escape")
        expect(phone.locator(".cm-content")).to_contain_text("# In the lab")

        use(phone, "#open-help")
        phone.keyboard.type("Row 2")
        phone.keyboard.press("Enter")
        expect(marker.locator("#help-line")).to_contain_text("Row 2")
        assert_usable(marker)
        use(marker, "#help-line a")
        expect(marker.locator(".code")).to_contain_text("# In the lab")
        assert_usable(marker)
        use(marker, "#asking button")

        use(phone, "#open-hand-in")
        phone.keyboard.press("Enter")
        expect(phone.locator("#receipt")).to_contain_text("prelab.png, step6.py")
        expect(phone.locator("#open-hand-in")).to_have_text("Handed in")
        assert_usable(phone)
        served.total_becomes("s-02", "10", "step6")
        use(marker, "#tab-releasing")
        use(marker, "#release-now")

        lab.click("#feedback-link")
        use(lab, "text=Query a mark")
        lab.select_option("select", "step6")
        lab.fill("textarea", "Is my plan there?")
        use(lab, "text=Send the query")
        expect(lab.locator("#queries")).to_contain_text("Sent.")
        marker.reload()
        marker.fill("textarea", "It is.")
        assert_usable(marker)
        marker.keyboard.press("Enter")
        expect(marker.locator("#queries .line-comment")).to_have_text("Ada: It is.")
        lab.reload()
        expect(lab.locator("#queries")).to_contain_text("It is.")
        assert_usable(lab)


@pytest.mark.slow
def test_a_cpp_class_has_the_editor_and_outlasts_a_restart(home, visit):
    write(home, {"course.toml": 'language = "cpp"\n[steps.step4]\n'})
    with serve(home) as served:
        page = visit(served.link("s-01") + "#step4")
        write_code(page, model("step4.cpp"))
        expect(page.locator(".cm-content .tok-keyword").first).to_be_visible()
        press(page, "check")
        expect(page.locator("#report .vl-head")).to_contain_text("10 / 10")
        press(page, "follow")
        expect(page.locator("#trace-line")).to_contain_text("int main()")
        press(page, "run")
        expect(page.locator("#output")).to_contain_text("Wins!")
    write_code(page, "// while the server was down")
    expect(page.locator("#saving")).to_have_text("Not on the server yet")
    with serve(home, port=served.address.split(":")[2].strip("/")) as served:
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        expect(page.locator("#saving")).to_have_text("Saved on the server")
        assert served.student().versions("step:step4")[0] == "// while the server was down"


@pytest.mark.slow
def test_the_worker_that_runs_a_program_can_reach_nothing_of_its_students(home, visit):
    with serve(home) as served:
        page = visit(served.link("s-01") + "#step6", has_python=True)
        write_code(page, STEP6)
        press(page, "check")
        expect(page.locator("#report .vl-head")).to_contain_text("10 / 10")
        worker = page.workers[0]
        names = "fetch", "XMLHttpRequest", "caches", "indexedDB", "localStorage", "Worker"
        assert worker.evaluate("names => names.filter((name) => name in self)", names) == []
        reaches = """address => new Promise((done) => {
            addEventListener("securitypolicyviolation", () => done(false));
            new EventSource(address);
            setTimeout(done, 5000, true);
        })"""
        assert not worker.evaluate(reaches, served.link("s-01") + "api/work")
