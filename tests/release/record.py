"""Has a release write its part of stored/. README.md says how to run it."""

import importlib
import json
import pkgutil
import re
import shutil
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from support import PHOTO, SECOND, STORED, WRONG_STEP6, model, run, set_times

import labs

SOLUTIONS = Path(labs.__file__).parents[1] / "solutions"
STEPS = [f"step{number}" for number in range(1, 13)]
MARKS = [
    ["sample-01", "prelab", "7", "-m", "Where does the loop end?"],
    ["sample-01", "prelab", "9", "-m", "Clearer, José."],
    ["sample-02", "prelab", "8"],
    ["sample-02", "step6", "21.5", "-m", "Explained it in class."],
    ["sample-03", "total", "1", "-m", "Meant for another student."],
    ["sample-03", "total", "--clear"],
    ["sample-04", "prelab", "10"],
    ["sample-09", "days_late", "2", "-m", "Came by email."],
    ["sample-10", "total", "25", "-m", "Agreed after the resit."],
]


# Run in a page: all that its site has in the browser.
READ_STORAGE = """async () => {
    const done = (request) => new Promise((ok) => { request.onsuccess = () => ok(request.result) });
    const databases = [];
    for (const { name, version } of await indexedDB.databases()) {
        const database = await done(indexedDB.open(name));
        const [storeName] = database.objectStoreNames;
        const store = database.transaction(storeName).objectStore(storeName);
        const files = (await done(store.getAll())).map((it) => ({ ...it, data: [...it.data] }));
        databases.push({ name, version, store: storeName, keyPath: store.keyPath, files });
    }
    return { localStorage: { ...localStorage }, indexedDB: databases };
}"""


def keep(name, data):
    (STORED / name).parent.mkdir(parents=True, exist_ok=True)
    (STORED / name).write_bytes(data.encode() if isinstance(data, str) else data)


def keep_files(work, *patterns):
    for pattern in patterns:
        for path in filter(Path.is_file, work.glob(pattern)):
            keep(path.relative_to(work), path.read_bytes())


def keep_database(work, name):
    def as_text(blob):
        return "CAST('{}' AS BLOB)".format(bytes.fromhex(blob[1]).decode().replace("'", "''"))

    with closing(sqlite3.connect(work / name)) as database:
        lines = [re.sub(r"(?<=,)X'([0-9A-F]+)'", as_text, line) for line in database.iterdump()]
        for pragma in ("user_version", "journal_mode"):
            lines.append(f"PRAGMA {pragma} = {database.execute(f'PRAGMA {pragma}').fetchone()[0]};")
    keep(f"{name}.sql", "\n".join(lines) + "\n")


# Version 1.0


def record_surface(work):
    for program in ("labs", "autograder"):
        described = run("describe_commands", program, cwd=Path(__file__).parent)
        keep(f"commands/{program}.json", described)
    checks = []
    for step in STEPS:
        keep(f"models/{step}.py", (SOLUTIONS / step / f"{step}.py").read_bytes())
        report = run("labs", step, SOLUTIONS / step / f"{step}.py", "--json", cwd=work)
        checks.append(" ".join([step, *(each["name"] for each in json.loads(report)["checks"])]))
        run("labs", "notebook", step, "--no-open", cwd=work)
        cells = json.loads((work / f"{step}-walkthrough.ipynb").read_bytes())["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        keep(f"walkthroughs/{step}.py", "\n".join(f"# %%\n{cell}\n" for cell in code))
    keep("checks.txt", "\n".join(checks) + "\n")
    for module in pkgutil.walk_packages(labs.__path__, "labs."):
        if re.match(r"labs\.(checking|steps)\.(?!sandbox|python\.runtime|.*starter)", module.name):
            importlib.import_module(module.name)
    keep(
        "mistakes.txt", "\n".join(sorted(sys.modules["labs.checking.mistakes"].catalogue())) + "\n"
    )
    (work / "step6.py").write_text(WRONG_STEP6)
    keep("report.json", run("labs", "step6", "--json", cwd=work, expect=1))
    for game, options in {"blackjack": ["--strategy", "thorp"], "craps": []}.items():
        words = ["simulate", game, *options, "--rounds", "2000", "--seed", "1", "--json"]
        keep(f"simulator/{game}.json", run("labs", *words, cwd=work))


def record_lab_folders(work):
    for language in ("python", "cpp"):
        run("labs", "init", f"{language}-folder", "--lang", language, cwd=work)
        run("labs", "hint", "step1", cwd=work / f"{language}-folder")
    folder = work / "python-folder"
    starter = (folder / "step6.py").read_bytes()
    (folder / "step6.py").write_text("from names import card_name\n")
    (folder / "names.py").write_text(model("step6"))
    (folder / "prelab.txt").write_text("Roll, then decide.\n")
    run("labs", "submit", "--id", "Sample.01", "--to", work / "drop-folder", cwd=folder)
    (folder / "step6.py").write_bytes(starter)  # .labs.json still says that step 6 once passed
    (folder / "names.py").unlink()
    (folder / "prelab.txt").unlink()
    shutil.rmtree(STORED / "drop-folder", ignore_errors=True)
    keep_files(work, "*-folder/*")


def record_class(work):
    home = shutil.copytree(STORED / "class", work / "class", ignore=shutil.ignore_patterns("out"))
    set_times(home / "submissions")
    run("autograder", "grade", "submissions", "--roster", "roster.csv", "--out", "out", cwd=home)
    for mark in MARKS:
        run("autograder", "mark", "out", *mark, cwd=home, LOGNAME="sample-teacher")
    run("autograder", "export", "canvas", "out", "canvas.csv", cwd=home)
    keep("history.txt", run("autograder", "mark", "out", "--history", cwd=home))
    keep_files(work, "class/out/*.csv")
    keep_database(work, "class/out/gradebook.sqlite")
    run("autograder", "gradescope", "--unconfined", cwd=home)
    with zipfile.ZipFile(home / "autograder.zip") as archive:
        for name in ("settings.json", "run_autograder"):
            keep(f"gradescope/{name}", archive.read(name))


def record_nbgrader(work):
    options = ["--solutions", SOLUTIONS, "--steps", "prelab,6"]
    run("autograder", "nbgrader", "nbgrader-course", *options, cwd=work)
    course = work / "nbgrader-course"
    run("nbgrader", "generate_assignment", "vegas", cwd=course)
    for student in ("sample-right", "sample-untouched"):
        shutil.copytree(course / "release/vegas", course / "submitted" / student / "vegas")
    answered = course / "submitted/sample-right/vegas/step6.ipynb"
    notebook = json.loads(answered.read_bytes())
    notebook["cells"][2]["source"] = f"%%writefile step6.py\n{model('step6')}".splitlines(True)
    answered.write_text(json.dumps(notebook, indent=1) + "\n")
    wanted = ["*.py", "*.toml", "source/*/*", "submitted/*/*/*.ipynb"]
    keep_files(work, *(f"nbgrader-course/{pattern}" for pattern in wanted))
    keep_database(work, "nbgrader-course/gradebook.db")


# Version 2.0. Its desk, its site and Canvas are driven by that checkout's own test helpers.


def record_marked_class(work):
    from tests.autograder.desk.support import Page, open_desk, student

    home = work / "second/class"
    shutil.copytree(SECOND / "class", home, ignore=shutil.ignore_patterns("out"))
    set_times(home / "submissions")
    run("autograder", "grade", "submissions", "--roster", "roster.csv", "--out", "out", cwd=home)
    for mark in (
        ["sample-01", "prelab", "9", "-m", "Clear, José."],
        ["sample-01", "--deduct", "2", "-m", "No name in the file."],
        ["sample-01", "-m", "A good term."],
        ["sample-06", "days_late", "2", "-m", "Came by email."],
        ["sample-06", "style", "--deduct", "0.5", "-m", "Long lines."],
    ):
        run("autograder", "mark", "out", *mark, "--by", "Sample Teacher", cwd=home)
    with open_desk(home / "out") as (_, (ada, bo)):
        student(ada, "Sample One", "style").change("add-entry", text="Short names", points="1")
        student(ada, "Sample Two", "prelab").change("add-entry", text="No way out", points="3")
        student(bo, "Sample Three", "prelab").change("add-entry", text="Untidy", points="1")
        page = student(bo, "Sample Three", "prelab")
        page.change("give", label=2, on=1)
        page.change("give", label=2, on="")
        student(ada, "Sample Three", "step6").change("extension", due="2024-02-12T23:59")
        student(ada, "Sample Seven", "style").change("excuse", on=1)

        page = Page(ada, "mistakes")
        mistake = re.search(r'name="mistake" value="(.+?)"', page.html)[1]
        page.change("add-entry", item="step6", mistake=mistake, text="A fair start", points="+3")
        page = student(bo, "Sample Two", "step6")
        page.change("line", file="step6/step6.py", line=2, text="Always the <same> card")
        page.change("comment", text="See me after class.")
        student(bo, "Sample Four", "step6").change("give", label=2, on="")

        student(ada, "sampel-05", "style").change("give", label=2, on=1)
        student(ada, "sampel-05", "step6").change("comment", text="Said before the match.")
        owner = student(ada, "Sample Five", "style").shown["student"]
        Page(ada, "unmatched").change("match", work="sampel-05", owners=owner)
        student(bo, "Sample Five", "prelab").change("score", points="8")
        for name in ("Two", "Three", "Four", "Six"):
            student(bo, f"Sample {name}", "style").change("score", points="4.5")
        for name in ("Four", "Six"):
            student(bo, f"Sample {name}", "prelab").change("score", points="10")
    keep("second/history.txt", run("autograder", "mark", "out", "--history", cwd=home))
    keep_files(work, "second/class/out/grades.csv")
    keep_database(work, "second/class/out/gradebook.sqlite")


def record_published_course(work):
    home = work / "second"
    shutil.copytree(SECOND / "course", home / "course")
    run("autograder", "publish", "--out", home, cwd=home / "course")
    run("labs", "init", "lab-folder", "--course", "course.zip", cwd=home)
    run("labs", "hint", "step13", cwd=home / "lab-folder")
    shutil.copytree(SECOND / "work", home / "lab-folder", dirs_exist_ok=True)
    run("labs", "submit", "--id", "sample-01", "--to", "../drop-folder", cwd=home / "lab-folder")
    for cache in list(home.rglob("__pycache__")):
        shutil.rmtree(cache)
    shutil.rmtree(SECOND / "drop-folder", ignore_errors=True)
    keep_files(work, "second/course.zip", "second/*-folder/**/*")


def record_canvas_pull(work):
    from tests.autograder.canvas.stand_in import TOKEN, Canvas

    with closing(Canvas()) as canvas:
        canvas.enrol(101, "Sample One")
        canvas.enrol(102, "Sample Two")
        canvas.enrol(103, "Sample Three", cached_due_date="2030-03-10T23:59:59Z")
        canvas.submit(101, ("step6.py", WRONG_STEP6), at="2030-03-01T00:00:00Z")
        canvas.submit(101, ("step6-1.py", model("step6")))
        for user in (102, 103):
            canvas.submit(user, ("step6.py", model("step6")), at="2030-03-11T00:00:01Z")
        words = ["canvas", "pull", canvas.address, "second/pulled"]
        run("autograder", *words, cwd=work, CANVAS_TOKEN=TOKEN)
    keep_files(work, "second/pulled/**/*")


def record_browser(work):
    from playwright.sync_api import expect, sync_playwright

    from benchmarks.browsers import hosted
    from tests.autograder.site.support import build, go_to, open_page, press, write_code

    build(work / "lab", shutil.copytree(SECOND / "course", work / "course") / "course.toml")
    texts = {file.name: file.read_text(encoding="utf-8") for file in (SECOND / "work").iterdir()}
    (work / "my plan.jpg").write_bytes(PHOTO)
    with hosted(work) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = open_page(browser.new_context(), f"{address}lab/#prelab")
        write_code(page, texts["prelab.txt"])
        go_to(page, "step4")
        write_code(page, texts["part4.py"])
        press(page, "check")
        go_to(page, "step13")
        write_code(page, texts["step13.py"])
        page.get_by_role("tab", name="Hints").click()
        page.click("#next-hint")
        page.click("#work .opens-files")
        page.fill("#helper-name", "rare")
        page.keyboard.press("Enter")
        write_code(page, texts["rare.py"])
        page.click(".top .opens-hand-in")
        page.set_input_files("#attach", work / "my plan.jpg")
        expect(page.locator("#attached")).to_contain_text("my plan.jpg")
        page.fill("#student-id", "sample-01")
        with page.expect_download():
            page.keyboard.press("Enter")
        expect(page.locator("#steps [data-step=step13]")).to_contain_text("5/5")
        keep("second/browser.json", json.dumps(page.evaluate(READ_STORAGE), indent=1) + "\n")


RECORDS = {
    "1.0.0": (record_surface, record_lab_folders, record_class, record_nbgrader),
    "2.0.0": (record_marked_class, record_published_course, record_canvas_pull, record_browser),
}

if __name__ == "__main__":
    if SOLUTIONS.parent == Path(__file__).resolve().parents[2]:
        sys.exit("Run this with the Python of a checkout of a release.")
    for record in RECORDS[labs.__version__]:
        with tempfile.TemporaryDirectory() as folder:
            record(Path(folder))
