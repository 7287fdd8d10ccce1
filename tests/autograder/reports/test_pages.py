"""The class report and the feedback pages, in a real browser."""

import re
import shlex
import shutil

import pytest
from playwright.sync_api import expect

from labs.checking.languages import PYTHON
from labs.steps import load_step, replay
from tests.autograder.support import CASINO_RULES, STEP4, grade, write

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
def sections(tmp_path_factory):
    """Section A passes, and B does not. Twelve steps count, so the roster is wide."""
    names = [
        "Łukasz Sample",
        "Søren O\u2019Sample",
        "Sam Sample",
        "Sam Sample",
        *["Begun Not"] * 10,
    ]
    roster = [f"s {at},{name},{'AB'[at > 1]}" for at, name in enumerate(names)]
    programs = [STEP4, STEP4, *[CASINO_RULES] * 2, *[load_step("step4").starter(PYTHON)] * 10]
    files = {f"in/s {at}/step4.py": (text, "2030-03-01") for at, text in enumerate(programs)}
    files["in/s 1/step4.py"] = STEP4, "2030-03-10 12:00"
    files["roster.csv"] = "\n".join(["id,name,section", *roster, "both,In Two,A and B"])
    files["c.toml"] = (
        "time_zone = 'Asia/Tokyo'\ndue = 2030-03-08\nlate.percent_per_day = 10\n[steps]\n"
    )
    files["c.toml"] += "".join(f"step{n} = {30 if n == 4 else 10}\n" for n in range(1, 13))
    home = write(tmp_path_factory.mktemp("sections"), files)
    grade(home / "in", home / "out", "--roster", home / "roster.csv", "--course", home / "c.toml")
    return home / "out"


@pytest.fixture
def report(browser, sections):
    page = browser.new_page(viewport={"width": 380, "height": 700}, color_scheme="dark")
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.goto((sections / "report.html").as_uri())
    yield page
    page.close()
    assert problems == []


def listed(page):
    return page.locator("#roster tbody tr:visible td:first-child").all_inner_texts()


def test_the_report_works_alone_in_a_browser(browser, out, tmp_path):
    page, problems, requests = browser.new_page(), [], []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(shutil.copy(out / "report.html", tmp_path / "alone.html").as_uri())

    expect(page.locator("#steps")).to_contain_text("1 of 4")
    assert page.locator(".mistake").first.locator("a").all_inner_texts() == ["Second", "Fourth"]
    page.get_by_role("button", name="Total").click()
    assert listed(page) == ["s10", "s2", "s4", "s1", "s3"]
    page.get_by_role("button", name="Total").click()
    assert (listed(page)[0], listed(page)[-1]) == ("s1", "s3")
    page.get_by_role("searchbox").fill("jose")
    assert listed(page) == ["s1"]

    page.locator(".mistake a").first.click()
    shown = page.locator(".student:visible")
    expect(shown).to_contain_text("total == 7")
    expect(page.locator("#roster")).to_be_hidden()
    feedback, code = (shown.locator(each).bounding_box() for each in (".vl-report", ".source"))
    assert feedback["y"] == code["y"] and feedback["x"] < code["x"]
    page.keyboard.press("ArrowRight")
    expect(shown.locator("h1")).to_have_text("Fourth")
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


def test_the_total_is_on_even_a_narrow_screen_and_lateness_has_a_column(report):
    total = report.get_by_role("button", name="Total").bounding_box()
    assert total["x"] + total["width"] <= 380
    assert report.evaluate("document.documentElement.scrollWidth") <= 380
    headings = report.locator("#roster th").all_inner_texts()
    row = dict(
        zip(
            headings,
            report.locator("#roster tbody tr").nth(1).locator("td").all_inner_texts(),
            strict=True,
        )
    )
    assert (row["Total"], row["Late penalty"], row["step4"]) == ("24", "6", "30")


def test_the_heading_is_in_the_courses_zone_and_a_phone_gives_remarks_its_width(report):
    expect(report.locator("#class .banner")).to_contain_text("JST")
    report.locator("#roster tbody a").first.click()
    assert report.locator(".student:visible .scores td").last.bounding_box()["width"] > 280


def test_search_finds_names_as_they_are_typed_on_any_keyboard(report):
    cases = {
        "lukasz": ["s 0"],
        "ŁUK": ["s 0"],
        "osample, soren": ["s 1"],
        "late": ["s 1"],
        "30": [],
        "Ed": [],
        "missing": ["both"],
    }
    for typed, found in cases.items():
        report.get_by_role("searchbox").fill(typed)
        assert listed(report) == found


def test_by_keyboard_alone_the_sort_the_filter_and_the_focus_are_kept(report):
    keys, shown = report.keyboard, report.locator(".student:visible .banner")
    for key in ("Tab", "Enter", "Tab", "Tab"):  # the link to the roster, then past its sections
        keys.press(key)
    keys.type("sample")
    for key in ("Tab", "Enter", "Enter"):  # by id, downwards
        keys.press(key)
    assert listed(report) == ["s 3", "s 2", "s 1", "s 0"]
    for key in ["Tab"] * report.locator("#roster th").count() + ["Enter"]:
        keys.press(key)
    expect(shown.locator("h1")).to_be_focused()
    assert report.url.endswith("#student-s%203")
    expect(shown.get_by_text("Previous")).to_be_hidden()
    keys.press("ArrowRight")
    expect(shown).to_contain_text("s 2")
    keys.press("Escape")
    expect(report.locator("#roster").get_by_role("link", name="s 2")).to_be_focused()
    expect(report.locator(":focus")).to_be_in_viewport()

    keys.press("Enter")
    expect(shown.locator("h1")).to_be_focused()
    keys.press("Shift+Tab")
    keys.press("Enter")
    report.wait_for_url("**/feedback/*")
    report.go_back()
    expect(shown.locator("h1")).to_be_focused()
    keys.press("Escape")
    expect(report.get_by_role("searchbox")).to_have_value("sample")
    assert listed(report) == ["s 3", "s 2", "s 1", "s 0"]


def test_sections_are_compared_and_one_can_be_shown_alone(report):
    rows = [row.split() for row in report.locator("#sections tbody tr").all_inner_texts()]
    assert [row[:5] for row in rows] == [["A", "3", "27", "1", "1"], ["B", "13", "0", "0", "1"]]
    report.locator("#sections select").select_option("A")
    report.reload()
    assert listed(report) == ["s 0", "s 1", "both"]
    assert report.locator("#roster h2").inner_text() == "Students 2 graded, 1 missing"
    assert report.locator("#class .figures:visible b").first.inner_text() == "3"
    report.get_by_role("searchbox").fill("luk")
    expect(report.locator("#roster output")).to_have_text("1 of 3 shown")
    expect(report.locator("#mistakes")).to_contain_text("No mistakes")
    expect(report.locator("#steps")).to_contain_text("2 of 2")
    report.locator("#roster select").select_option("")
    expect(report.locator("#steps")).to_contain_text("2 of 14")


def test_what_to_reteach_tells_namesakes_apart_and_ranks_no_starter(report):
    first = report.locator(".mistake").first
    assert first.locator("a").all_inner_texts() == ["Sam Sample (s 2)", "Sam Sample (s 3)"]
    assert report.locator(".mistake", has_text="starter").count() == 0
    expect(report.locator(".untouched summary")).to_contain_text("step4 was not begun 10")
    first.locator("a").last.press("Enter")
    expect(report.locator(".student:visible h1")).to_be_focused()
    report.keyboard.press("Escape")
    expect(first.locator("a").last).to_be_focused()


def test_feedback_explains_a_step_that_counts_for_more_than_its_checks(sections, out):
    said = r"The checks give (\d+) / \1\. As step4 counts for 30, that is 30 / 30\."
    assert re.search(said, (sections / "feedback/s 0.html").read_text(encoding="utf-8"))
    assert "counts for" not in (out / "feedback/s1.html").read_text(encoding="utf-8")
