"""`autograder publish`: what students get, and what they must not."""

import re
import shutil
import zipfile

import pytest

from autograder.publishing.markdown import markdown_html
from labs.course.course_file import read_course
from labs.course.published import install
from labs.steps import check
from tests.autograder.support import autograder, write
from tests.own_course import CHECKS, COURSE, SECRET, TWICE, write_course


def publish(home, code=0):
    return autograder("publish", "--course", home / "course.toml", "--out", home / "out", code=code)


def text_of(page):
    return " ".join(re.sub(r"<[^>]*>", " ", page.read_text(encoding="utf-8")).split())


def test_the_handout_has_the_courses_terms_and_only_its_steps(tmp_path):
    write_course(tmp_path)
    publish(tmp_path)
    text = text_of(tmp_path / "out/handout.html")
    for words in (
        "Sample Lab &lt;6&gt;",
        "step4 The point part4.py 30",
        "step6 Cards bonus step6.py +3",
        "Total, before any bonus 35",
        "Friday 8 March 2030, 23:59 EST",
        "costs 10% of the points that you earn, up to 50%.",
        "throw_dice()",
        "Write doubled(face) in twice.py",
    ):
        assert words in text
    assert "roll_dice" not in text and "Step 5" not in text


def test_a_cpp_course_gets_python_pages_only_where_a_step_has_no_cpp(tmp_path):
    write(tmp_path, {"course.toml": 'language = "cpp"\nsteps = ["step3", "step9"]'})
    publish(tmp_path)
    text = text_of(tmp_path / "out/handout.html")
    assert "step3.cpp" in text and "rollDice" in text and "step9.py" in text


def test_nothing_secret_is_published_and_the_students_course_is_the_graders(tmp_path):
    path = write_course(tmp_path, COURSE + '# a private remark\n[matches]\n"sampel" = "sample-05"')
    write(tmp_path / "steps", {"later/checks.py": CHECKS, "twice/.checkpoints/twice.py": TWICE})
    publish(tmp_path)
    with zipfile.ZipFile(tmp_path / "out/course.zip") as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    everything = str(files) + text_of(tmp_path / "out/handout.html")
    for secret in (SECRET, "sample-0", "sampel", "private", "return 2 * face", "steps/later"):
        assert secret not in everything
    theirs = install(tmp_path / "out/course.zip", write(tmp_path / "lab", {}))
    assert theirs.stamp() == read_course(path).stamp()


def shipped(home):
    with zipfile.ZipFile(home / "out/course.zip") as archive:
        return {name.removeprefix("steps/") for name in archive.namelist()} - {"course.json"}


KNOWN = {f"twice/{name}" for name in ("checks.py", "starter.py", "handout.md", "hints.md")}
STRAYS = [
    *("twice_model.py", "twice/twice.py", "twice/twice.py.orig", "twice/old/starter.py"),
    *("twice/notes.txt", "twice/old/factor.json", "twice/unused.png", "twice/Copy of checks.py"),
]
USES = """
import importlib, json, sys
from pathlib import Path
from ..shared import faces
HERE = Path(__file__).parent
sys.path.append(str(HERE))
import sample_beside
ONE = json.loads((HERE / "factor.json").read_text())
TWO = importlib.import_module(".computed" + "_name", __package__).TWO


@step.check(points=1, needs=[doubles])
def cases(trial):
    from .tables.late import ZERO
    found = [int(file.read_text()) for file in sorted((HERE / "cases").iterdir())]
    assert found == [3, 4] and faces.FACES == 6
    assert (HERE.parent / ("common" + ".txt")).read_text()
    if ZERO:
        print((HERE / f"messages/{ZERO}.txt").read_text())
"""
USED = {
    "shared/faces.py": "from .six import FACES",
    "shared/six.py": "FACES = 6",
    "common.txt": "for all steps",
    "twice/sample_beside.py": "",
    "twice/factor.json": "1",
    "twice/computed_name.py": "TWO = 2",
    "twice/tables/__init__.py": "",
    "twice/tables/late.py": "ZERO = 0",
    "twice/cases/a": "3",
    "twice/cases/b": "4",
    "twice/messages/1.txt": "No run comes to this.",
    "twice/given/data/rolls.bin": b"\xff\x00",
    "twice/a die.png": b"a picture",
}


def test_only_what_a_step_needs_is_shipped_and_both_kinds_are_listed(tmp_path):
    path = write_course(tmp_path)
    write(tmp_path / "steps", USED | dict.fromkeys(STRAYS, TWICE))
    write(tmp_path / "steps/twice", {"handout.md": "![](a%20die.png)", "checks.py": CHECKS + USES})
    given, _, kept = publish(tmp_path).partition("Left out")
    assert shipped(tmp_path) == KNOWN | USED.keys()
    assert all(f"steps/{name}\n" in given for name in shipped(tmp_path))
    assert all(f"steps/{name}\n" in kept for name in STRAYS)

    theirs = install(tmp_path / "out/course.zip", write(tmp_path / "lab", {}))
    assert theirs.stamp() == read_course(path).stamp()
    shutil.rmtree(tmp_path / "steps")
    assert check("twice", tmp_path / "solutions/twice/twice.py", course=theirs).status == "passed"


def test_no_backup_is_given(tmp_path):
    write_course(tmp_path)
    backups = ["#twice.py#", "step4.py.orig", "twice.py.save.1", "twice.py_old", "a/words.txt.old"]
    data = ["game.save", "scores.old", "words.txt", "step3.py"]
    write(tmp_path / "steps/twice/given", dict.fromkeys(backups + data, "x = 1"))
    left_out = publish(tmp_path).partition("Left out")[2]
    assert all(name in left_out for name in backups)
    assert shipped(tmp_path) == KNOWN | {f"twice/given/{name}" for name in data}


@pytest.mark.parametrize(
    ("name", "text", "use", "why"),
    [
        ("twice/twice.py", "", "from . import twice", "is named like a solution"),
        ("twice/given/Solution notes.pdf", "x", "", "is named like a solution"),
        ("twice/given/step4 copy.py", "x = 1", "", "is named like a solution"),
        ("twice_soln.py", "", "from .. import twice_soln", "is named like a solution"),
        ("twice/mine.py", TWICE, "from . import mine", "passes twice's checks"),
        ("oracle.py", TWICE, "from .. import oracle", "passes twice's checks"),
        ("twice/starter.py", TWICE, "", "passes twice's checks"),
        ("twice/given/data.txt", TWICE, "", "passes twice's checks"),
        ("twice/hints.md", f"Try --seed {SECRET}", "", "gives away the secret seed"),
    ],
)
def test_a_solution_or_the_seed_among_the_needed_files_is_refused(tmp_path, name, text, use, why):
    write_course(tmp_path)
    write(tmp_path / "steps", {name: text, "twice/checks.py": CHECKS + use})
    assert f"steps/{name} {why}" in publish(tmp_path, code=2)
    assert not (tmp_path / "out").exists()


def test_an_authors_text_stays_text_and_only_their_own_pictures_are_taken(tmp_path):
    write(tmp_path, {"step/a b.png": b"ours", "secret.png": b"not ours"})
    text = "# T\n\n<script>x</script>\n\nA vector<int> <!-- aside -->\n\n"
    html = markdown_html(
        text + "![](a%20b.png) ![](../secret.png)", top=2, folder=tmp_path / "step"
    )
    assert "<h2>T</h2>" in html and "&lt;script&gt;" in html and "vector&lt;int&gt;" in html
    assert "aside" not in html and html.count("base64,") == 1


def test_a_sections_prelab_time_reaches_students_with_no_prelab_table(tmp_path):
    text = 'time_zone = "UTC"\nsteps = ["step3"]\nsections.A.prelab = 2030-03-02 08:00:00'
    write(tmp_path, {"course.toml": text})
    assert "add a [prelab] table" in publish(tmp_path)
    page = text_of(tmp_path / "out/handout.html")
    assert "Pre-lab, section A Saturday 2 March 2030, 08:00" in page
    assert "A late pre-lab earns 0." in page
