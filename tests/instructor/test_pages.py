"""The class report and the feedback pages, in a real browser."""

import re
import shlex
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from labs.steps import replay
from tests.instructor.support import CASINO_RULES, STEP4, grade, write

SEED = 481516234200
MARKUP = "<img src=x onerror=document.title='owned'></ol><script>document.title='owned'</script>"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    files = {
        "c.toml": f"seed = {SEED}",
        "roster.csv": f"id,name\ns1,José Sample\ns2,Second\ns3,Absent\ns4,Fourth\ns10,{MARKUP}\n",
        "in/s1/step4.py": STEP4,
        "in/s2/step4.py": CASINO_RULES,
        "in/s4/step4.py": CASINO_RULES + "# again",
        "in/s10/step4.py": f'print("{MARKUP}\\x1b[2J")\n1 +\n',
        "in/s10/prelab.html": MARKUP,
    }
    home = write(tmp_path_factory.mktemp("pages"), files)
    grade(home / "in", home / "out", "--roster", home / "roster.csv", "--course", home / "c.toml")
    return home / "out"


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def test_the_report_works_alone_in_a_browser(browser, out, tmp_path):
    page, problems, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(shutil.copy(out / "report.html", tmp_path / "alone.html").as_uri())

    def listed():
        return page.locator("#roster tbody tr:visible td:first-child").all_inner_texts()

    expect(page.locator("#steps")).to_contain_text("1 of 4")
    assert page.locator(".mistake").first.locator("a").all_inner_texts() == ["Second", "Fourth"]
    page.get_by_role("button", name="Total").click()
    assert listed() == ["s10", "s2", "s4", "s1", "s3"]
    page.get_by_role("button", name="Total").click()
    assert (listed()[0], listed()[-1]) == ("s1", "s3")
    page.get_by_role("searchbox").fill("jose")
    assert listed() == ["s1"]

    page.locator(".mistake a").first.click()
    shown = page.locator(".student:visible")
    expect(shown).to_contain_text("total == 7")
    expect(page.locator("#roster")).to_be_hidden()
    feedback, code = (shown.locator(each).bounding_box() for each in (".vl-report", ".source"))
    assert feedback["y"] == code["y"] and feedback["x"] < code["x"]
    page.keyboard.press("ArrowRight")
    expect(shown).to_contain_text("No work received")
    page.keyboard.press("Escape")
    page.locator("#attention a", has_text="onerror").click()
    expect(shown.locator("h1")).to_have_text(MARKUP)
    expect(shown.locator(".here")).to_have_text("1 +")
    assert (problems, len(requests)) == ([], 1) and "owned" not in page.title()

    page.set_viewport_size({"width": 380, "height": 700})
    for path in (out / "feedback/s10.html", out / "report.html"):
        page.goto(path.as_uri())
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_feedback_holds_no_secret_or_classmate_and_can_be_replayed(out):
    text = (out / "feedback/s2.html").read_text(encoding="utf-8")
    assert not any(secret in text for secret in (str(SEED), "Fourth", "José", "<script"))
    assert str(SEED) not in (out / "report.html").read_text(encoding="utf-8")
    *_, step, _, seed = shlex.split(re.search(r"labs run [^<]+", text)[0])
    game = replay(step, out.parent / "in/s2/step4.py", int(seed))
    assert game.finding and game.lines[0].text in text


def test_a_prelab_that_could_run_is_saved_as_text(out):
    assert [path.name for path in (out / "prelabs").iterdir()] == ["s10.txt"]
