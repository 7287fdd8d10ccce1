"""A doubt keeps a grade from every export, until the one act that answers it."""

import csv
import random
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from autograder.gradebook.opening import open_gradebook
from autograder.gradebook.records import CodeLine, RubricEntry
from autograder.grading.marking import Marker, row_of
from autograder.grading.results import load_results
from labs.checking.languages import PYTHON
from labs.steps import load_step
from tests.autograder.support import BROKEN, STEP6, autograder, grade, grades, model, write, zipped

STEP1 = model("step1.py")
COURSE = 'time_zone = "UTC"\ndue = 2030-03-08\nlate.percent_per_day = 10\n'
STEPS = "[steps]\nstep1 = 10\nstep6 = 10\n"
EARLY, LATER, LATE = "2030-03-01T12:00Z", "2030-03-02T12:00Z", "2030-03-10T12:00Z"
# Each student's doubt, and the item whose score answers it.
DOUBTS = {"rivals": "step6", "unplaced": "step6", "lower": "step6", "slower": "days_late"}
WORK = {
    "in/rivals/step1.py": (STEP1, EARLY),
    "in/rivals/step6.py": (BROKEN, EARLY),
    "in/rivals/step_6.py": (STEP6, EARLY),
    "in/unplaced/step1.py": (STEP1, EARLY),
    "in/unplaced/step6.py": (load_step("step6").starter(PYTHON), EARLY),
    "in/unplaced/cards.py": (STEP6, EARLY),
    "in/lower.zip": (zipped({"step1.py": STEP1, "step6.py": STEP6}), EARLY),
    "in/lower/step1.py": (STEP1, LATER),
    "in/slower.zip": (zipped({"step6.py": STEP6}), EARLY),
    "in/slower/step6.py": (STEP6, LATE),
    "in/clear/step6.py": (STEP6, EARLY),
    "in/stranger/notes.txt": "nothing to grade",
}
STUDENTS = [*DOUBTS, "clear"]
SHEET = "Student,ID,SIS Login ID,Section,Lab (5)\nPoints Possible,,,,20\n" + "".join(
    f"{name.title()} Sample,{name},{name},A,\n" for name in STUDENTS
)


def regrade(*options):
    return grade("in", "out", "--roster", "sheet.csv", *options)


def exported():
    autograder("export", "canvas", "out", "sheet.csv", "--missing-as-zero")
    with Path("out/canvas-upload.csv").open(encoding="utf-8", newline="") as stream:
        return {row[1]: row[-1] for row in csv.reader(stream) if row[1] in STUDENTS and row[-1]}


def mark(*words, code=0):
    return autograder("mark", "out", *words, code=code)


@pytest.fixture(scope="module")
def _graded(tmp_path_factory):
    home = tmp_path_factory.mktemp("doubts")
    write(home, WORK | {"course.toml": COURSE + STEPS, "sheet.csv": SHEET})
    lists = ["--roster", home / "sheet.csv", "--course", home / "course.toml"]
    grade(home / "in", home / "out", *lists)
    return home


@pytest.fixture
def doubtful(_graded, tmp_path):
    shutil.copytree(_graded, tmp_path, dirs_exist_ok=True)


def random_act(rng, book, student, typed):
    """Keeps `typed`, the student's items with a typed score, up to date."""
    results = load_results(book)
    marker, row = Marker(results, "Ada"), row_of(results, student)
    item = rng.choice(["step1", "step6", "total", "days_late"])
    step = rng.choice(["step1", "step6"])
    entry = RubricEntry(step, str(rng.randint(2, 3)), "See me.", rng.choice([0, -1, 2]))
    match rng.choice(
        [
            "score",
            "score",
            "clear",
            "comment",
            "deduct",
            "entry",
            "mistake",
            "line",
            "due",
            "excuse",
            "match",
        ]
    ):
        case "score":
            typed.add(item)
            return [marker.score(row, item, str(rng.randint(0, 3)), None)]
        case "clear" if item in typed:
            typed.remove(item)
            return marker.clear(row, item, "")
        case "comment":
            return [marker.comment(row, item, rng.choice(["Hm.", "Why?", ""]))]
        case "deduct":
            return marker.deductions(row, step, str(rng.randint(0, 2)), "No name.")
        case "entry":
            book.add_to_rubric(entry)
            return [marker.rubric(row, entry, True)]
        case "mistake":
            book.add_to_rubric(entry._replace(mistake="untouched-starter"))
        case "line":
            return [marker.line_comment(row, step, CodeLine(f"{step}.py", 1, ""), "Here.")]
        case "due":
            return [marker.extension(row, "total", datetime(2030, 3, 9, tzinfo=UTC))]
        case "excuse":
            return [marker.excusal(row, True), marker.excusal(row, False)]
        case "match":
            made = marker.match(row, "nobody")
            return [made, made._replace(comment="")][: rng.randint(1, 2)]
    return []


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.one_in(4)
def test_only_an_answer_settles_a_doubt_whatever_else_is_done(doubtful, seed):
    rng, typed = random.Random(seed), {student: set() for student in STUDENTS}
    for turn in range(60):
        student = rng.choice(STUDENTS)
        with open_gradebook(Path("out"), print) as book:
            book.add_marks(random_act(rng, book, student, typed[student]))
            rows = load_results(book).rows
        settled = {"clear"} | {it for it, item in DOUBTS.items() if typed[it] & {item, "total"}}
        assert {it.student.id for it in rows if it.grade.settled_total is not None} == settled
        if turn % 20 == 19:
            regrade()
            totals = {it: row["total"] for it, row in grades(Path("out")).items() if it in settled}
            assert exported() == totals


def test_the_summary_gives_each_reason_and_what_settles_it(doubtful):
    said = " ".join(regrade().split())
    assert "step_6.py differs and is just as recent. Mark step6 to settle it." in said
    assert "0 for step6, which may be in cards.py. Mark step6" in said
    assert "earns 10, but the earlier lower.zip earns 20. Mark step6 to" in said
    assert "earns 8, but the earlier slower.zip earns 10. Mark days_late to" in said


@pytest.mark.parametrize("item", ["step6", "total"])
def test_a_score_does_not_answer_a_doubt_that_comes_after_it(doubtful, item):
    mark("clear", item, "7")
    write(Path(), {"in/clear/step_6.py": (BROKEN, EARLY)})
    regrade()
    mark("clear", item, "-m", "Only the words change.")
    assert "clear" not in exported()
    mark("clear", item, "7")
    assert exported()["clear"] == "7"


def test_being_unmatched_hides_no_doubt(doubtful):
    write(Path(), {"short.csv": "id\nclear\n"})
    grade("in", "out", "--roster", "short.csv")
    assert grades(Path("out"))["rivals"]["status"] == "unmatched"
    assert exported() == {"clear": "10"}


@pytest.mark.parametrize(
    ("words", "total"),
    [
        (["step6", "2"], "2"),
        (["total", "3"], "3"),
        (["days_late", "1"], "9"),
        (["step6", "--deduct", "4", "-m", "No names."], "6"),
    ],
)
@pytest.mark.one_in(2)
def test_a_mark_that_new_work_has_overtaken_waits_until_it_is_kept(doubtful, words, total):
    mark("clear", *words)
    assert "needs keeping" in mark("clear", words[0], "--keep", code=2)
    write(Path(), {"in/clear/step6.py": (f"{STEP6}# mended\n", LATER)})
    assert "The work has changed since" in (said := regrade()) and f"{words[0]} --keep" in said
    mark("clear", words[0], "-m", "A comment answers nothing.")
    assert "clear" not in exported()
    mark("clear", words[0], "--keep")
    assert exported()["clear"] == total


@pytest.mark.parametrize("size", [10, 2_000_000])
def test_a_new_report_overtakes_a_mark_for_the_whole_work_alone(doubtful, size):
    write(Path(), {"course.toml": f"{COURSE}by_hand.report = 10\n{STEPS}"})
    write(Path(), {"in/clear/report.txt": ("a" * size, EARLY)})
    regrade()
    mark("clear", "report", "4")
    mark("clear", "step6", "9")
    write(Path(), {"in/clear/a.out": "made by the marker"})
    regrade()
    assert exported()["clear"] == "8.67"  # 13 of 30, in a column out of 20
    write(Path(), {"in/clear/report.txt": ("b" * (size + (size > 10)), LATER)})
    assert "changed since report was marked" in (said := regrade()) and "since step6" not in said
    assert "clear" not in exported()


@pytest.mark.parametrize(
    ("own", "copy"),
    [("step6.py", "step6 (1).py"), ("step6.py", "backup/step6.py"), ("cards.py", "cards copy.py")],
)
def test_a_newer_copy_costs_no_points_unasked(doubtful, own, copy):
    write(Path("in/clear"), {"step6.py": ("from cards import *", EARLY)})
    write(Path("in/clear"), {own: (STEP6, EARLY), copy: (BROKEN, LATER)})
    assert f"the earlier {own} earns 10" in regrade()
    assert "clear" not in exported()
    write(Path("in/clear"), {own: (BROKEN, EARLY), copy: (STEP6, LATER)})
    regrade()
    assert exported()["clear"] == "10"


def test_loading_an_old_sheet_again_keeps_no_overtaken_mark(doubtful):
    write(Path(), {"marks.csv": "id,step6\nclear,2\n"})
    mark("--sheet", "marks.csv")
    write(Path(), {"in/clear/step6.py": (f"{STEP6}# mended\n", LATER)})
    regrade()
    mark("--sheet", "marks.csv")
    assert "clear" not in exported()
    mark("clear", "step6", "--clear")
    assert exported()["clear"] == "10"


def test_a_score_out_of_other_points_is_in_doubt(doubtful):
    mark("clear", "step6", "9")
    write(Path(), {"course.toml": COURSE + STEPS.replace("step6 = 10", "step6 = 30")})
    assert "step6 was marked out of 10" in regrade()
    assert "now out of 30" in mark("clear", "step6", "--keep", code=2)
    assert "clear" not in exported()


def test_a_step_that_stops_counting_overtakes_no_mark(doubtful):
    write(Path(), {"in/clear/step1.py": (STEP1, EARLY)})
    write(Path(), {"course.toml": f"{COURSE}by_hand.style = 10\n{STEPS}"})
    regrade()
    mark("clear", "style", "4")
    for _ in range(2):
        regrade("--steps", "6")
        assert exported()["clear"] == "14"


def test_nobody_gets_zero_while_work_waits_under_an_id_like_theirs(doubtful):
    shutil.move("in/clear", "in/claer")
    regrade()
    assert "clear" not in exported()
    shutil.rmtree("in/claer")
    regrade()
    assert exported()["clear"] == "0"


def test_a_mark_for_style_does_not_make_a_zero_for_missing_work_safe(doubtful):
    shutil.rmtree("in/clear")
    write(Path(), {"course.toml": f"{COURSE}by_hand.style = 20\n{STEPS}"})
    regrade()
    mark("clear", "style", "8")
    assert exported()["clear"] == "4"
    write(Path(), {"sheet.csv": SHEET.replace("clear,A,", "clear,A,14")})
    assert exported()["clear"] == "14"


def test_a_copy_of_grades_csv_marks_the_work_that_it_showed(doubtful):
    write(Path(), {"course.toml": f"{COURSE}by_hand.style = 5\n{STEPS}"})
    regrade()
    copy = Path("out/grades.csv").read_text(encoding="utf-8")
    write(Path(), {"copy.csv": copy.replace("Clear Sample,unmarked,0,10,,", "x,unmarked,0,10,1,")})
    write(Path(), {"in/clear/step6.py": (f"{STEP6}# tidier\n", LATER)})
    regrade()
    mark("--sheet", "copy.csv")
    row = grades(Path("out"))["clear"]
    assert (row["style"], row["status"]) == ("1", "flagged")
