"""A student's day in the site, for a course with its own rules, served from a sub-folder."""

import re

import pytest
from playwright.sync_api import expect

from labs.course.course_file import read_course
from labs.workspace.submission import read_manifest
from tests.autograder.site.conftest import GIVEN
from tests.autograder.site.support import (
    add_helper,
    build,
    go_to,
    open_page,
    press,
    unzipped,
    write_code,
)
from tests.own_course import PART4, STOCK_RULES, TWICE, write_course

MARKUP = "<img src=x onerror=document.title='owned'>"


def test_a_check_follows_the_course_and_marks_the_line(page):
    write_code(page, STOCK_RULES)
    press(page, "check")
    expect(page.locator("#report")).to_contain_text("Fix this first")
    page.get_by_role("button", name="Game ").first.click()
    expect(page.locator("#ending")).to_contain_text("Player rolled")

    write_code(page, PART4.replace("won = total", "won = totl"))
    press(page, "check")
    expect(page.locator(".faulty").last).to_contain_text("totl")
    go_to(page, "twice")
    go_to(page, "step4")
    expect(page.locator(".faulty").last).to_contain_text("totl")

    write_code(page, PART4)
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator("#steps [data-step=step4]")).to_contain_text("30/30")
    expect(page.locator(".faulty")).to_have_count(0)
    expect(page.locator("#report-stale")).to_be_hidden()
    page.keyboard.type("#")
    expect(page.locator("#steps [data-step=step4]")).to_have_attribute("data-state", "stale")
    expect(page.locator("#report-stale")).to_be_visible()


def test_a_failing_game_can_be_followed_forward_and_back(page):
    write_code(page, STOCK_RULES)
    press(page, "follow")
    expect(page.locator("#moment")).to_have_attribute(
        "aria-valuetext", re.compile("nobody has won")
    )
    page.keyboard.press("Home")
    expect(page.locator("#trace-count")).to_contain_text("1 of")
    expect(page.locator("#trace-output")).to_be_empty()
    page.keyboard.press("End")
    expect(page.locator("#variables")).to_contain_text("point = ")
    expect(page.locator("#trace-output")).to_contain_text("Player rolled")
    expect(page.locator("#pictures figure").first).to_contain_text("rolled")
    page.keyboard.press("Home")
    expect(page.locator(".cm-line.running")).to_have_text("point = throw_dice()")
    expect(page.locator("#pictures figure")).to_have_count(0)


def test_a_run_takes_typing_keeps_its_dice_and_shows_output_as_text(page):
    add_helper(page, "luck", "import random\nNUMBER = random.getrandbits(60)\n")
    write_code(page, "from luck import NUMBER\nprint(NUMBER)\nprint(input('Name? '), NUMBER)\n1/0")
    page.click("#run")
    expect(page.locator("#typing")).to_be_focused()
    page.keyboard.type(f"é{MARKUP}\n")
    expect(page.locator("#ending")).to_contain_text("ZeroDivisionError")
    number, *rest = page.text_content("#output").splitlines()
    assert rest == [f"Name? é{MARKUP}", f"é{MARKUP} {number}"]
    assert "owned" not in page.title()


@pytest.mark.slow
def test_stop_ends_a_run_that_blocks_python_and_the_next_run_works(page):
    write_code(page, "print('begun')\nsum(range(10**12))")
    page.click("#run")
    expect(page.locator("#output")).to_have_text("begun\n")
    page.click("#stop")
    expect(page.locator("#console-note")).to_have_text("Stopped.")
    write_code(page, "while True:\n    print()")
    press(page, "run")
    expect(page.locator("#ending")).to_contain_text("never finishes")


@pytest.mark.slow
def test_the_zip_is_a_submission_and_can_be_loaded_again(page, home, tmp_path):
    write_code(page, STOCK_RULES)
    go_to(page, "twice")
    write_code(page, "while True: pass")
    page.click("#run")
    write_code(page, TWICE)
    page.click(".top .opens-hand-in")
    (tmp_path / "IMG 1.JPG").write_bytes(b"\xff\xd8\x00a plan")
    page.set_input_files("#attach", tmp_path / "IMG 1.JPG")
    expect(page.locator("#attached")).to_contain_text("IMG 1.JPG")
    page.fill("#student-id", " 007 ")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    expect(page.locator("#hand-in-note")).to_have_text("In the zip, but not passing yet: step4.")
    download.value.save_as(tmp_path / "in.zip")
    files = unzipped(tmp_path / "in.zip")
    manifest = read_manifest(files.pop("manifest.json"))
    programs = {"part4.py": STOCK_RULES.encode(), "twice.py": TWICE.encode()}
    assert files == {**programs, "prelab.jpg": b"\xff\xd8\x00a plan"}
    stamp = read_course(home / "course.toml").stamp()
    assert (manifest.student_id, manifest.course_stamp) == ("007", stamp)

    page.keyboard.press("Escape")
    write_code(page, "# newer")
    page.click(".top .opens-files")
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Start again: part4.py").click()
    page.once("dialog", lambda question: question.dismiss())
    page.set_input_files("#load", tmp_path / "in.zip")
    expect(page.locator("#files-note")).to_contain_text("Loaded part4.py")
    expect(page.locator(".cm-content")).to_have_text("# newer")
    expect(page.locator("#attached li")).to_have_count(1)


def test_reading_and_writing_need_no_python_and_work_is_kept(no_python, address):
    page = open_page(no_python, f"{address}#step4")
    expect(page.locator("#handout")).to_contain_text("throw_dice")
    expect(page.locator("#overview")).to_contain_text("8 March 2030")
    for seen in range(3):
        page.get_by_role("tab", name="Hints").click()
        expect(page.locator(".hint")).to_have_count(seen)
        page.click("#next-hint")
    expect(page.locator(".hint").last).to_contain_text("After the pre-lab")

    page.get_by_role("tab", name="Quiz").click()
    question = page.locator(".quiz form").first
    for choice, verdict in (("label:not(.right)", "Not quite."), ("label.right", "Right.")):
        question.locator(choice).first.click()
        question.get_by_role("button").click()
        expect(question.locator(".reply:visible")).to_contain_text(verdict)

    write_code(page, "# one")
    other = open_page(no_python, f"{address}#step4")
    expect(other.locator(".cm-content")).to_have_text("# one")
    write_code(other, "# two")
    expect(page.locator(".cm-content")).to_have_text("# two")
    other.close()
    page.reload()
    expect(page.locator(".cm-content")).to_have_text("# two")
    expect(page.locator(".hint")).to_have_count(3)


def test_a_step_is_checked_again_when_its_missing_helper_is_added(page):
    write_code(page, f"import luck\n{PART4}")
    press(page, "check")
    expect(page.locator("#steps [data-step=step4]")).to_contain_text("0/30")
    add_helper(page, "luck", "")
    go_to(page, "")
    page.click("#check-all")
    expect(page.locator("#overview-note")).to_have_text("Every score is up to date.")
    expect(page.locator("#steps [data-step=step4]")).to_contain_text("30/30")
    go_to(page, "step4")
    expect(page.locator("#report-body")).to_contain_text("10 / 10")
    expect(page.locator("#report-body")).not_to_contain_text("luck")


def test_given_files_of_any_kind_can_be_read_downloaded_and_opened_by_a_run(page):
    go_to(page, "twice")
    table = "open('data/table.dat', 'rb').read()"
    write_code(page, f"print(open('words.txt').read().split(), len({table}))")
    press(page, "run")
    expect(page.locator("#output")).to_have_text("['sí', 'no'] 256")
    page.get_by_role("button", name="words.txt").click()
    expect(page.locator(".cm-content")).to_contain_text("sí")
    expect(page.locator("#read-only")).to_be_visible()
    page.click(".top .opens-files")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download data/table.dat").click()
    assert download.value.path().read_bytes() == GIVEN["data/table.dat"]


@pytest.mark.slow
def test_a_program_in_another_encoding_is_loaded_as_it_was_written(page):
    program = f"# Бросаем кости, пока не выпадет нужное число\n{PART4}"
    page.click(".top .opens-files")
    chosen = {"name": "part4.py", "mimeType": "", "buffer": program.encode("cp1251")}
    page.set_input_files("#load", chosen)
    expect(page.locator(".cm-line").first).to_have_text(program.splitlines()[0])


def test_on_a_phone_write_shows_the_editor_and_read_goes_back(no_python, address):
    page = open_page(no_python, f"{address}#step4")
    page.set_viewport_size({"width": 360, "height": 640})
    end = page.locator("#handout article > :last-child")
    end.scroll_into_view_if_needed()
    page.get_by_role("button", name="Write").click()
    expect(page.locator(".cm-line").first).to_be_in_viewport()
    page.get_by_role("button", name="Read").click()
    expect(end).to_be_in_viewport()


@pytest.mark.slow
def test_a_helper_is_renamed_and_replaces_no_work_unasked(no_python, address):
    page = open_page(no_python, f"{address}#step4")
    write_code(page, "# my game")
    add_helper(page, "dise", "SIDES = 6")
    page.click(".top .opens-files")
    page.get_by_role("button", name="Rename dise.py").click()
    for name, note in (("part4", ""), ("cstdlib", "The course gives a file called cstdlib.py.")):
        page.get_by_label("The new name for dise.py").fill(name)
        page.keyboard.press("Enter")  # the question about part4.py is dismissed
        expect(page.locator("#files-note")).to_contain_text(note)
    page.get_by_label("The new name for dise.py").fill("dice")
    page.keyboard.press("Enter")
    expect(page.locator("#file-list code")).to_have_text(["part4.py", "dice.py"])
    page.keyboard.press("Escape")
    expect(page.locator(".cm-content")).to_have_text("# my game")
    page.get_by_role("button", name="dice.py").click()
    expect(page.locator(".cm-content")).to_have_text("SIDES = 6")


def test_a_cpp_course_has_its_pages_and_says_how_to_install(no_python, home, address):
    build(home / "www/labs/six/cpp", write_course(home / "cpp", 'language = "cpp"'))
    page = open_page(no_python, f"{address}cpp/#step4")
    expect(page.locator("#handout")).to_contain_text("step4.cpp")
    expect(page.locator("#elsewhere")).to_contain_text("labs init")
    expect(page.locator("#work")).to_be_hidden()
    page.get_by_role("tab", name="Hints").click()
    page.click("#next-hint")
    expect(page.locator(".hint")).to_have_count(1)
    assert not page.problems


@pytest.mark.slow
@pytest.mark.parametrize("spare", ["never starts", "never answers"])
def test_a_worker_that_stays_silent_after_a_blocked_one_ends_in_a_message(browser, address, spare):
    """The stand-in behaves as WebKit's workers do, after `sum(range(10**12))`."""
    with browser.new_context() as context:
        context.clock.install()
        context.add_init_script(f"""
            let made = 0;
            window.Worker = class {{
                isFirst = !made++;
                terminate() {{}}
                postMessage(job) {{
                    if (!this.isFirst && (job.do || "{spare}" === "never starts")) return;
                    const data = job.do ? {{ waiting: 2, isBurst: false }} : {{ ready: true }};
                    queueMicrotask(() => this.onmessage({{ data }}));
                    if (job.do) document.title = "blocked";
                }}
            }}""")
        page = open_page(context, f"{address}#step4")
        page.click("#check")
        expect(page).to_have_title("blocked")
        page.clock.run_for(40_000)
        expect(page.locator("#report-note")).to_contain_text("close this tab")


def test_a_double_click_makes_one_zip_and_what_it_leaves_out_is_named(page):
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    write_code(page, PART4)
    add_helper(page, "spare", "print('never imported')")
    page.click(".top .opens-hand-in")
    page.fill("#student-id", "sample-01")
    page.dblclick("#make-zip", delay=100)
    expect(page.locator("#steps [data-step=step4]")).to_contain_text("30/30")
    expect(page.locator("#make-zip")).to_be_enabled()
    expect(page.locator("#hand-in-note")).to_contain_text("spare.py")
    assert len(downloads) == 1
