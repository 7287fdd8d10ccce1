"""The example course of exercises, from `publish` to each way of grading it."""

import json
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from tests.autograder.support import autograder, grade, grades, write
from tests.project import ROOT

EXAMPLE = ROOT / "examples/courses/first-course"
SECRET = "4815162342108"
NAMES = list(tomllib.loads((EXAMPLE / "course.toml").read_text())["steps"])
MODELS = {name: (EXAMPLE / f"solutions/{name}/{name}.py").read_text() for name in NAMES}
SHORT_TIP = MODELS["tip"].replace("percent / 100", "min(percent, 20) / 100")


def labs(folder, *words, code=0):
    done = subprocess.run(
        [sys.executable, "-m", *words], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("exercises") / "mine")
    write(home, {"course.toml": f"seed = {SECRET}\n{(home / 'course.toml').read_text()}"})
    autograder("publish", "--course", home / "course.toml", "--out", home.parent / "out")
    labs(home.parent, "labs", "init", "lab", "--course", "out/course.zip")
    return home


@pytest.fixture(scope="module")
def table(home):
    """A tip.py that knows the published answers, and nothing else."""
    with zipfile.ZipFile(home.parent / "out/course.zip") as archive:
        rows = json.loads(archive.read("steps/tip/record.json"))["draws"]["published"]["tip"]
    answers = {tuple(case[1]): outcome["pieces"][-1] for case, outcome in rows}
    return f"print({answers}.get((input(), input()), ''))\n"


def test_students_get_no_model_no_seed_and_no_word_of_the_stock_lab(home):
    lab = home.parent / "lab"
    files = [home.parent / "out/handout.html", *(each for each in lab.rglob("*") if each.is_file())]
    given = "".join(each.read_text("latin-1") for each in files if "pycache" not in str(each))
    assert SECRET not in given and "divmod" not in given and "itertools" in given
    shown = labs(lab, "labs") + labs(lab, "labs", "--help") + labs(lab, "labs", "hint", "tip")
    shown += labs(lab, "labs", "submit", code=2) + labs(lab, "labs", "step", code=2)
    pages = (home.parent / "out/handout.html").read_text().partition("</style>")[2]
    for word in ("craps", "pre-lab", "prelab", "step1"):
        assert word not in (shown + pages).lower()
    places = [shown.index(f" {name} ") for name in NAMES]
    assert places == sorted(places)


def test_the_starter_and_the_examples_are_made_from_the_model(home):
    lab = home.parent / "lab"
    assert "def longest_streak(results):\n    pass" in (lab / "streaks.py").read_text()
    assert "    def bet(self, chips):\n        pass" in (lab / "wallet.py").read_text()
    assert "You keep: $68.00" in labs(lab, "labs", "show", "tip")
    assert "$20 at roulette" in labs(lab, "labs", "show", "ledger")


def test_a_student_checks_replays_and_traces_with_no_model(home, tmp_path, table):
    lab = shutil.copytree(home.parent / "lab", tmp_path / "lab")
    write(lab, {f"{name}.py": text for name, text in MODELS.items()})
    assert "100 / 100" in labs(lab, "labs")
    write(lab, {"tip.py": SHORT_TIP})
    replay = labs(lab, "labs", "tip", code=1).split("Replay it: ")[1].split("\n")[0].split()
    assert "<- should be" in labs(lab, *replay, code=1)
    assert "sets tip = " in labs(lab, "labs", "trace", *replay[2:])
    assert "1 failed" in labs(lab, "pytest", "tip.py", code=1)
    write(lab, {"tip.py": table})
    assert "10 / 10" in labs(lab, "labs", "tip")


def test_a_class_is_graded_on_a_second_draw(home, tmp_path, table):
    work = {"a/tip.py": MODELS["tip"], "b/tip.py": SHORT_TIP, "c/tip.py": table}
    grade(write(tmp_path / "in", work), tmp_path / "out", "--course", home / "course.toml")
    rows = grades(tmp_path / "out")
    assert [rows["a"]["tip"], rows["c"]["tip"]] == ["10", "0"] and 5 <= float(rows["b"]["tip"]) <= 8
    pages = "".join(each.read_text() for each in (tmp_path / "out").rglob("*.html"))
    assert "Typed: " in pages and SECRET not in pages and "craps" not in pages.lower()


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_gradescope_gets_both_draws_and_no_model(home, tmp_path, table):
    options = ["--course", home / "course.toml", "--out", tmp_path / "a.zip", "--unconfined"]
    autograder("gradescope", *options)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert not any(MODELS["tip"].encode() in archive.read(each) for each in archive.namelist())
        archive.extractall(tmp_path / "source")
    write(tmp_path / "submission", {"tip.py": table, "ways.py": MODELS["ways"]})
    labs(tmp_path / "source/packages", "autograder.gradescope.run", str(tmp_path))
    assert json.loads((tmp_path / "results/results.json").read_bytes())["score"] == 10


@pytest.mark.slow
def test_nbgrader_gets_both_draws(home, tmp_path, table):
    from nbgrader.api import Gradebook

    from tests.autograder.nbgrader_course.test_nbgrader_own_course import answer

    mine, root = shutil.copytree(home, tmp_path / "mine"), tmp_path / "nb"
    options = ["--course", mine / "course.toml", "--solutions", mine / "solutions"]
    autograder("nbgrader", root, *options, "--steps", "tip,ways")
    shutil.rmtree(mine / "solutions")
    labs(root, "nbgrader", "generate_assignment", "vegas")
    work = shutil.copytree(root / "release/vegas", root / "submitted/a/vegas")
    assert "winnings * percent" not in "".join(
        e.read_text() for e in work.rglob("*") if e.is_file()
    )
    answer(work, "tip", table)
    answer(work, "ways", MODELS["ways"])
    check = "from labs.notebook import check; print('scored', check('tip'))"
    done = subprocess.run([sys.executable, "-c", check], cwd=work, capture_output=True, text=True)
    assert "scored 10" in done.stdout
    labs(root, "nbgrader", "autograde", "vegas")
    with Gradebook(f"sqlite:///{root}/gradebook.db") as gradebook:
        assert gradebook.find_submission("vegas", "a").score == 10


@pytest.mark.slow
def test_the_site_checks_replays_and_traces(home, tmp_path, browser):
    from playwright.sync_api import expect

    from benchmarks.browsers import BareChecker
    from tests.autograder.site import support as site

    folder = site.build(tmp_path / "site", home / "course.toml")
    with site.plainly_hosted(folder) as address, browser.new_context() as context:
        checker = BareChecker(context.new_page(), folder, address)
        for name, text in MODELS.items():
            assert checker.check(name, {f"{name}.py": text})[0]["status"] == "passed", name
        page = site.open_page(context, address)
        site.go_to(page, "tip")
        site.write_code(page, SHORT_TIP)
        site.press(page, "check")
        expect(page.locator(".vl-sides mark").first).to_be_visible()
        page.click("button.command:has-text('Case ')")
        expect(page.locator("#console")).to_contain_text("should be")
        assert not page.problems and "craps" not in page.inner_text("body").lower()
