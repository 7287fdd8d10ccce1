"""What an instructor's commands write is theirs alone, unless it is meant for students."""

import os
import sys
from contextlib import closing

import pytest

from autograder.files import write_whole
from autograder.gradebook.opening import open_gradebook, prepare_to_share
from tests.autograder.canvas.stand_in import TOKEN, Canvas
from tests.autograder.support import STEP6, autograder, grade, write

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")

CLASS = {
    "in/sample-01/step6.py": STEP6,
    "in/sample-01/prelab.txt": "Roll, then decide.",
    "canvas.csv": "Student,ID,SIS Login ID,Lab (5)\nPoints Possible,,,10\nSample,1,sample-01,\n",
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    before = os.umask(0)
    monkeypatch.chdir(write(tmp_path / "home", CLASS))
    yield tmp_path / "home"
    os.umask(before)


def open_to_others(*places):
    paths = (path for place in places for path in [place, *place.rglob("*")])
    return sorted(path.name for path in paths if path.stat().st_mode & 0o077)


def leave_as_version_2_did(folder):
    for path in [folder, *folder.rglob("*")]:
        path.chmod(0o755 if path.is_dir() else 0o644)


def test_grades_exports_and_the_seed_are_private_under_any_umask(home):
    grade("in", "term/out")
    autograder("similar", "term/out")
    autograder("export", "canvas", "term/out", "canvas.csv", "--feedback")
    autograder("export", "canvas", "term/out", "canvas.csv", "--to", "up.csv")
    autograder("gradescope")
    autograder("init")
    with open_gradebook(home / "term/out", print):
        assert (home / "term/out/gradebook.sqlite-wal").exists()
        made = (home / name for name in ("term", "up.csv", "autograder.zip", "course.toml"))
        assert open_to_others(*made) == []


def test_a_file_is_private_while_it_is_written_even_over_an_open_leftover(home):
    def pieces():
        yield "seed"
        yield ",".join(open_to_others(*home.glob(".*")))

    write(home, {"up.csv": "old", ".up.csv.part": "left by a killed run"})
    write_whole(home / "up.csv", pieces())
    assert (home / "up.csv").read_text(encoding="utf-8") == "seed"
    assert open_to_others(home / "up.csv") == []


@pytest.mark.parametrize("command", ["mark", "desk"])
def test_an_earlier_versions_folder_is_closed_by_the_next_command(command, home):
    grade("in", "out")
    autograder("export", "canvas", "out", "canvas.csv", "--feedback")
    leave_as_version_2_did(home / "out")
    if command == "desk":
        prepare_to_share(home / "out", print)
    else:
        autograder("mark", "out", "sample-01", "-m", "Good.")
    assert open_to_others(home / "out") == []


def test_work_pulled_from_canvas_is_private_even_in_an_earlier_versions_folder(home, monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", TOKEN)
    with closing(Canvas()) as canvas:
        canvas.enrol(101, "Sample One")
        canvas.submit(101, ("step6.py", STEP6))
        for _ in range(2):
            autograder("canvas", "pull", canvas.address, "work")
            assert open_to_others(home / "work") == []
            leave_as_version_2_did(home / "work")


def test_a_folder_that_holds_other_things_is_left_open_and_so_are_they(home):
    write(home, {"feedback/notes.txt": "The instructor's own."})
    theirs = open_to_others(home)
    grade("in", ".")
    assert open_to_others(home) == theirs
    leave_as_version_2_did(home)
    grade("in", ".")
    assert open_to_others(home) == theirs


def test_what_is_published_can_be_read_by_a_web_server_under_any_umask(home):
    os.umask(0o077)
    autograder("publish", "--out", "www/lab")
    modes = {path.name: path.stat().st_mode & 0o777 for path in (home / "www").rglob("*")}
    assert modes == {"lab": 0o755, "course.zip": 0o644, "handout.html": 0o644}
