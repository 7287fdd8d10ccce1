"""What users stored with the second release still opens, whole."""

import json
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.browsers import hosted
from tests.autograder.site.support import build, go_to, open_page
from tests.release.support import (
    PHOTO,
    SECOND,
    assert_history_is_whole,
    assert_holds,
    grade,
    restore,
    rows,
    run,
    set_times,
)

WORK = {file.name: file.read_bytes() for file in (SECOND / "work").iterdir() if file.is_file()}
SAID = {
    "sample-01": ["Clear, José.", "No name in the file.", "A good term.", "Short names"],
    "sample-02": ["No way out", "A fair start", "Always the &lt;same&gt; card", "See me after"],
    "sample-03": ["Untidy"],
    "sample-05": ["Short names", "Said before the match."],
    "sample-06": ["Long lines."],
}
REWORDED = {  # the history's words then, and now
    "total extension": "extension",
    "2024-02-12T23:59:59-05:00": "until 12 Feb 2024, 23:59 UTC-05:00",
    "total excusal by Ada  Excused": "excused by Ada",
    "total match": "work matched",
}
TAKEN_BACK = {"sample-03": "No way out", "sample-04": "A fair start"}
WRITE_STORAGE = """async (stored) => {
    Object.assign(localStorage, stored.localStorage);
    for (const { name, version, store, keyPath, files } of stored.indexedDB) {
        const opening = indexedDB.open(name, version);
        opening.onupgradeneeded = () => {
            const made = opening.result.createObjectStore(store, { keyPath });
            for (const file of files) made.put({ ...file, data: new Uint8Array(file.data) });
        };
        await new Promise((ok) => { opening.onsuccess = ok });
        opening.result.close();
    }
}"""


@pytest.fixture
def marked(tmp_path):
    """A class with a rubric and every kind of mark, from the desk and from the terminal."""
    home = restore("second/class", tmp_path)
    set_times(home / "submissions")
    return home


def assert_marks_are_whole(home, grades):
    assert "sampel-05" not in rows(home / "out/grades.csv")
    assert_holds(rows(home / "out/grades.csv"), grades)
    assert_history_is_whole(home, SECOND / "history.txt", REWORDED)
    pages = {page.stem: page.read_text(encoding="utf-8") for page in home.glob("out/feedback/*")}
    assert [(who, it) for who, said in SAID.items() for it in said if it not in pages[who]] == []
    assert [who for who, text in TAKEN_BACK.items() if text in pages[who]] == []


def test_a_gradebook_takes_a_new_mark_without_a_regrade(marked):
    run("autograder", "mark", "out", "sample-05", "prelab", "5", cwd=marked)
    expected = rows(SECOND / "class/out/grades.csv")
    expected["sample-05"] |= {"prelab": "5", "total": "39"}
    assert_marks_are_whole(marked, expected)


def test_a_regrade_keeps_the_rubric_and_every_kind_of_mark(marked):
    for folder in marked.glob("submissions/*"):  # that release kept no record of such a file
        (folder / "report.txt").write_text("What I learnt.", encoding="utf-8")
    grade("submissions", "--roster", "roster.csv", "--force", cwd=marked)
    assert_marks_are_whole(marked, rows(SECOND / "class/out/grades.csv"))


def assert_follows_the_course(folder):
    for step in ("step4", "step13"):
        report = json.loads(run("labs", step, "--json", cwd=folder))
        assert report["score"] == report["max_score"] > 0
    assert "throw_dice" in run("labs", "show", "step4", cwd=folder)


def test_a_course_zip_sets_up_a_lab_folder(tmp_path):
    run("labs", "init", "lab", "--course", SECOND / "course.zip", cwd=tmp_path)
    shutil.copytree(SECOND / "work", tmp_path / "lab", dirs_exist_ok=True)
    assert_follows_the_course(tmp_path / "lab")


def test_a_lab_folder_follows_its_course_under_any_name_and_remembers_its_hints(tmp_path):
    folder = restore("second/lab-folder", tmp_path).rename(tmp_path / "my lab")
    assert_follows_the_course(folder)
    assert "What do the others get?" in run("labs", "hint", "step13", cwd=folder)


def test_a_submission_zip_is_graded_with_its_helper_and_pre_lab(tmp_path):
    course = restore("second/course", tmp_path) / "course.toml"
    drop = restore("second/drop-folder", tmp_path)
    set_times(drop)
    grades = grade(drop, "--course", course, cwd=tmp_path)
    assert_holds(grades, {"sample-01": {"step4": "30", "step13": "5"}})
    [prelab] = (tmp_path / "out/prelabs").rglob("*.txt")
    assert prelab.read_bytes() == WORK["prelab.txt"]


def test_work_pulled_from_canvas_is_graded_by_its_real_times(tmp_path):
    pulled = restore("second/pulled", tmp_path)
    course = 'time_zone = "UTC"\ndue = 2030-03-08\nlate.percent_per_day = 10\n'
    (pulled / "course.toml").write_text(course, encoding="utf-8")
    grades = grade("submissions", "--roster", "roster.csv", cwd=pulled)
    totals = {user: row["total"] for user, row in grades.items()}
    assert totals == {"101": "10", "102": "7", "103": "9"}


@pytest.mark.slow
def test_a_browsers_work_is_there_when_the_site_is_published_again(browser, tmp_path):
    build(tmp_path / "www/lab", restore("second/course", tmp_path) / "course.toml")
    with hosted(tmp_path / "www") as address, browser.new_context() as context:
        page = open_page(context, address)
        page.evaluate(WRITE_STORAGE, json.loads((SECOND / "browser.json").read_bytes()))
        page.goto(f"{address}lab/")
        expect(page.locator("#steps [data-step=step4]")).to_contain_text("30/30")
        go_to(page, "step13")
        expect(page.locator(".hint")).to_have_count(1)
        page.click(".top .opens-hand-in")
        expect(page.locator("#student-id")).to_have_value("sample-01")
        with page.expect_download() as download:
            page.press("#student-id", "Enter")
        with zipfile.ZipFile(download.value.path()) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    assert WORK.items() <= files.items()
    assert PHOTO in files.values()
    assert not page.problems
