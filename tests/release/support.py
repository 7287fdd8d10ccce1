"""Running the commands as a user does, and putting stored files back as they were."""

import csv
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

STORED = Path(__file__).with_name("stored")
SECOND = STORED / "second"
PHOTO = b"\xff\xd8\x00a plan"
WRONG_STEP6 = 'def card_name(n):\n    return "AH"\n'

# Git keeps no times, and lateness comes from them. The work is due at 2024-02-09 23:59:59 -05:00.
ON_TIME = "2024-02-01 07:00-05:00"
HANDED_IN = {
    "sample-01/step6.py": "2024-02-10 00:03-05:00",  # within the minutes of grace
    "sample-02/prelab.txt": "2024-02-03 12:00-05:00",  # after the pre-lab's own due time
    "sample-03/step6.py": "2024-02-12 12:00-05:00",  # within an extension
    "sample-04/step6.py": "2024-02-12 12:00-05:00",  # likewise
    "sample-04/prelab.txt": "2024-02-03 12:00-05:00",  # within the pre-lab's extension
    "sample-06/step6.py": "2024-02-20 12:00-05:00",  # past the greatest penalty
}


def run(*words, cwd, expect=0, **environment):
    """The standard output of `python -m WORDS`, which must exit with `expect`."""
    done = subprocess.run(
        [sys.executable, "-m", *map(str, words)],
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1", "COLUMNS": "200"} | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout


def restore(name, folder):
    """Copy a stored folder into `folder`. Each NAME.sql in it becomes the database NAME."""
    copy = shutil.copytree(STORED / name, folder / name, copy_function=shutil.copy)
    for dump in list(copy.rglob("*.sql")):
        with closing(sqlite3.connect(dump.with_suffix(""))) as database:
            database.executescript(dump.read_text(encoding="utf-8"))
        dump.unlink()
    return copy


def set_times(submissions):
    for path in submissions.rglob("*"):
        written = HANDED_IN.get(path.relative_to(submissions).as_posix(), ON_TIME)
        when = datetime.fromisoformat(written).timestamp()
        os.utime(path, (when, when))


def rows(path, key="student_id"):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return {row[key]: row for row in csv.DictReader(stream)}


def model(step):
    return (STORED / "models" / f"{step}.py").read_text(encoding="utf-8")


def grade(submissions, *options, cwd):
    run("autograder", "grade", submissions, "--out", "out", "--unconfined", *options, cwd=cwd)
    return rows(cwd / "out/grades.csv")


def assert_holds(now, then):
    """Each of the stored rows is there, with each of its cells. There may be more columns."""
    assert {key: {name: now[key].get(name) for name in row} for key, row in then.items()} == then


def assert_history_is_whole(home, stored, reworded=None):
    history = run("autograder", "mark", "out", "--history", cwd=home).splitlines()
    text = stored.read_text(encoding="utf-8")
    for then, now in (reworded or {}).items():
        text = text.replace(then, now)
    for line in text.splitlines():
        facts = [line[:10], *(word for word in line.split()[1:] if word != "by")]  # date first
        assert any(all(fact in now for fact in facts) for now in history), line
