"""Nothing that a student types is lost, and the page tells the truth about where it is."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from labs.course.course import STOCK
from labs.course.course_file import read_course
from labs.course.published import course_in
from labs.workspace.programs import LARGEST_PRELAB
from tests.autograder.site.conftest import GIVEN
from tests.autograder.site.support import (
    add_helper,
    download_all,
    go_to,
    open_page,
    press,
    unzipped,
    write_code,
)
from tests.own_course import PART4, STOCK_RULES

FILL_STORAGE = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; ) {
        try { localStorage.setItem(`another site ${n++}`, "x".repeat(size)) } catch { size /= 2 }
    }
}"""
PHOTO = {"name": "plan ♠.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\x00a plan"}


def code_in(page):
    return "\n".join(page.locator(".cm-line").all_text_contents())


def attach(page, files):
    page.click(".top .opens-hand-in")
    page.set_input_files("#attach", files)
    expect(page.locator("#attached li").last).to_contain_text("Remove")


@pytest.mark.parametrize(
    ("theirs", "left"),
    [
        ("print('mine')\nprint('theirs')", "\nprint('theirs')"),
        ("print('all theirs')\nx = 1", "print('all theirs')\nx = 1"),
    ],
)
@pytest.mark.slow
def test_undo_takes_back_only_what_was_typed_in_this_tab(no_python, address, theirs, left):
    ours, other = (open_page(no_python, f"{address}#step4") for _ in range(2))
    write_code(other, "\n")
    other.keyboard.press("Backspace")
    expect(ours.locator(".cm-content")).to_have_text("")
    write_code(ours, "print('mine')")
    expect(other.locator(".cm-content")).to_contain_text("mine")
    write_code(other, theirs)
    expect(ours.locator(".cm-content")).to_contain_text("theirs")
    for _ in range(3):
        ours.keyboard.press("ControlOrMeta+z")
    ours.reload()
    assert code_in(ours) == left


@pytest.mark.slow
def test_half_typed_names_and_ids_outlast_a_reload(no_python, address):
    page = open_page(no_python, f"{address}#step4")
    add_helper(page, "dise", "")
    page.click(".top .opens-files")
    page.fill("#helper-name", "car")
    page.get_by_role("button", name="Rename dise.py").click()
    page.keyboard.type("dic")
    page.keyboard.press("Escape")
    page.click(".top .opens-hand-in")
    page.fill("#student-id", "sample-0")
    page.reload()
    page.click(".top .opens-hand-in")
    expect(page.locator("#student-id")).to_have_value("sample-0")
    page.keyboard.press("Escape")
    page.click(".top .opens-files")
    expect(page.locator("#helper-name")).to_have_value("car")
    expect(page.get_by_label("The new name for dise.py")).to_have_value("dic")


def test_a_browser_that_stores_nothing_says_so_at_once_and_gives_a_copy(no_python, address):
    no_python.add_init_script(
        """for (const name of ["localStorage", "indexedDB"]) {
            Object.defineProperty(window, name, { get() { throw new Error("denied") } });
        }"""
    )
    page = open_page(no_python, f"{address}#step4")
    expect(page.locator("#not-saving")).to_be_visible()
    write_code(page, "# mine")
    attach(page, PHOTO)
    page.keyboard.press("Escape")
    files = unzipped(download_all(page))
    assert (files["part4.py"], files["prelab/plan ♠.jpg"]) == (b"# mine", PHOTO["buffer"])
    assert GIVEN.items() <= files.items()


def test_typing_stays_while_storage_is_full_and_is_stored_once_there_is_room(no_python, address):
    page = open_page(no_python, f"{address}#step4")
    page.evaluate(FILL_STORAGE)
    write_code(page, PART4)
    expect(page.locator("#saving")).to_have_text("Not saved")
    go_to(page, "twice")
    go_to(page, "step4")
    assert page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    page.evaluate("localStorage.removeItem('another site 0'); dispatchEvent(new Event('focus'))")
    expect(page.locator("#not-saving")).to_be_hidden()
    page.reload()
    assert code_in(page) == PART4


@pytest.mark.parametrize(
    ("answer", "said"),
    [("true", "Saved in this browser"), ("false", "In this browser only, which may clear it")],
)
def test_saved_is_said_only_if_the_browser_agrees_to_keep_the_work(
    no_python, address, answer, said
):
    no_python.add_init_script(
        f"window.asked = 0; navigator.storage.persist = async () => (asked++, {answer})"
    )
    page = open_page(no_python, f"{address}#step4")
    write_code(page, "# one")
    page.keyboard.type(" and two")
    expect(page.locator("#saving")).to_have_text(said)
    assert page.evaluate("asked") == 1


@pytest.mark.slow
def test_work_follows_a_moodle_resource_to_its_next_address(no_python, home, address):
    paths = [f"{number}/mod_resource/content/{edit}/" for number, edit in ((7, 9), (7, 10), (8, 9))]
    for path in paths:
        skipped = shutil.ignore_patterns("pyodide-*")
        shutil.copytree(home / "www/labs/six", home / "www/labs" / path, ignore=skipped)
    first, edited, another_lab = (f"{address}../{path}index.html#step4" for path in paths)
    write_code(open_page(no_python, first), "# mine")
    expect(open_page(no_python, edited).locator(".cm-content")).to_have_text("# mine")
    expect(open_page(no_python, another_lab).locator(".cm-content")).to_contain_text("throw_dice")


@pytest.mark.slow
def test_a_photo_past_the_limit_is_refused_as_it_is_attached(no_python, address, tmp_path):
    page = open_page(no_python, address)
    prelab = page.locator("#overview [data-step=prelab] .state")
    expect(prelab).to_have_text("Not started")
    for name in "ab":
        (tmp_path / f"{name}.jpg").write_bytes(name.encode() * (LARGEST_PRELAB // 2 + 1))
    attach(page, [tmp_path / "a.jpg", tmp_path / "b.jpg"])
    expect(page.locator("#hand-in-note")).to_contain_text("b.jpg was not attached")
    expect(page.locator("#attached code")).to_have_text(["a.jpg"])
    page.reload()
    expect(prelab).to_have_text("Begun")


@pytest.mark.slow
@pytest.mark.parametrize("lms_host", ["127.0.0.1", "localhost"])  # the lab's own site, and another
def test_a_frame_offers_a_tab_of_its_own_and_the_work_goes_with_it(
    browser, home, address, lms_host
):
    (home / "www/lms.html").write_text(f'<iframe src="{address}#step4" width=1200 height=680>')
    with browser.new_context() as context:
        context.add_init_script("navigator.storage.persist = async () => true")
        lms = open_page(context, f"{address}../../lms.html".replace("127.0.0.1", lms_host))
        frame = lms.frame_locator("iframe")
        frame.locator(".cm-content").press_sequentially("# typed in the frame")
        expect(frame.locator("#saving")).to_have_text(re.compile("^May be gone|^Not saved"))
        with context.expect_page() as opened:
            frame.get_by_role("link", name="Open the lab in a tab of its own").click()
        expect(opened.value.locator(".cm-content")).to_contain_text("# typed in the frame")
        expect(opened.value.locator("#saving")).to_have_text("Saved in this browser")
        expect(opened.value.locator("#framed")).to_be_hidden()


@pytest.mark.slow
def test_download_all_gives_a_fresh_browser_everything(browser, page, address):
    helpers = {"step4_dice.py": "# ♠\n", "step3_helpers.py": "X = 1", "notes.py": "# to do\n"}
    for name, text in (helpers | {"empty.py": ""}).items():
        add_helper(page, name, text)
    write_code(page, f"import step4_dice\n{STOCK_RULES}")
    press(page, "check")
    score = page.text_content("#steps [data-step=step4]")
    page.click("#hint-tab")
    page.click("#next-hint")
    expect(page.locator(".hint").first).to_be_visible()
    hints = page.locator(".hint").count()
    for step in ("twice", "prelab"):
        go_to(page, step)
        page.press(".cm-content", "ControlOrMeta+End")
        page.keyboard.type("# my plan")
    attach(page, PHOTO)
    page.fill("#student-id", "sample-01")
    page.keyboard.press("Escape")
    first = download_all(page)
    assert {name: text.encode() for name, text in helpers.items()}.items() <= unzipped(
        first
    ).items()

    with browser.new_context() as context:
        fresh = open_page(context, f"{address}#step4")
        fresh.click(".top .opens-files")
        chosen = {"name": "my-lab-files.zip", "mimeType": "", "buffer": first.read_bytes()}
        fresh.set_input_files("#load", chosen)
        expect(fresh.locator("#files-note p")).to_have_text([re.compile("^Loaded")])
        fresh.keyboard.press("Escape")
        assert unzipped(download_all(fresh)) == unzipped(first)
        assert fresh.text_content("#steps [data-step=step4]") == score
        expect(fresh.locator(".hint")).to_have_count(hints)
        assert not fresh.problems


@pytest.mark.slow
def test_download_all_is_a_lab_folder_that_follows_the_course(no_python, address, home, tmp_path):
    shutil.unpack_archive(download_all(open_page(no_python, address)), tmp_path / "lab", "zip")
    assert (
        course_in(tmp_path / "lab").rules == read_course(home / "course.toml").rules != STOCK.rules
    )


@pytest.mark.slow
def test_typing_follows_a_helper_that_another_tab_has_renamed(no_python, address):
    typing, renaming = (open_page(no_python, f"{address}#step4") for _ in range(2))
    add_helper(typing, "dise", "SIDES = 6")
    typing.get_by_role("button", name="dise.py", exact=True).click()
    typing.click(".cm-content")
    renaming.click(".top .opens-files")
    renaming.get_by_role("button", name="Rename dise.py").click()
    renaming.get_by_label("The new name for dise.py").fill("dice")
    renaming.keyboard.press("Enter")
    expect(typing.locator(".cm-content")).to_have_attribute("aria-label", "dice.py")
    typing.keyboard.type("0")
    expect(typing.locator(".cm-content")).to_have_text("SIDES = 60")
