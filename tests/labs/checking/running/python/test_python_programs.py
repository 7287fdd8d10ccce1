"""Habits of real Python programs, which games that share one interpreter must not trip over."""

import sys

import pytest

from labs import steps

GAME = """
import random, sys

def roll_dice():
    a, b = die(), die()
    print("Player rolled", a, "+", b, "=", a + b)
    return a + b

def die():
    return random.randint(1, 6)

def main():
    while (total := roll_dice()) not in (2, 3, 7, 11, 12):
        print("No Winner : Roll again")
    print("Player Wins!" if total in (7, 11) else "House Wins!")
"""

HABITS = {
    "rewraps stdout": "import io\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nmain()",
    "reopens stdout": "sys.stdout = open(sys.stdout.fileno(), 'w', encoding='utf8')\nmain()",
    "reconfigures stdout": "sys.stdout.reconfigure(encoding='utf-8')\nmain()",
    "closes stdout": "main()\nsys.stdout.close()",
    "prints through logging": (
        "import logging\nlogging.basicConfig(stream=sys.stdout, level=10, "
        "format='%(asctime)s %(message)s')\n"
        "print = lambda *words: logging.info(' '.join(map(str, words)))\nmain()"
    ),
    "replaces print": (
        "import builtins\nold = print\nbuiltins.print = lambda *words: old('>', *words)\nmain()"
    ),
    "plays at exit": "import atexit\natexit.register(main)",
    "plays in a thread": "import threading\nthreading.Thread(target=main).start()",
    "ends by os._exit": "import os\nmain()\nos._exit(0)\nprint('House Wins!')",
    "ends by quit with a status": "main()\nquit(1)",
    "clears the screen": "import os\nos.system('cls' if os.name == 'nt' else 'clear')\nmain()",
    "waits on the clock": "import time\nt = time.time()\nwhile time.time() < t + 2: pass\nmain()",
    "seeds from the seconds": (
        "from datetime import datetime\nrandom.seed(datetime.now().second)\nmain()"
    ),
    "seeds from its process id": "import os\nrandom.seed(os.getpid())\nmain()",
    "shows its seed": "random.seed()\ns = random.randrange(999)\nrandom.seed(s)\nprint(s)\nmain()",
    "makes a generator for each die": "die = lambda: random.Random().randint(1, 6)\nmain()",
    "rolls from uuid": "import uuid\ndie = lambda: uuid.uuid4().int % 2**48 % 6 + 1\nmain()",
    "has a dataclass": "import dataclasses\n@dataclasses.dataclass\nclass A:\n    n: 'int'\nmain()",
    "parses arguments": "import argparse\nargparse.ArgumentParser().parse_args()\nmain()",
    "refuses an old score file": "open('score', 'x').write('1')\nmain()",
    "leaves a file open": "log = open('log', 'w')\nlog.write('1')\nmain()",
    "drops a file and reads it back": "open('a', 'w').write('1')\nint(open('a').read())\nmain()",
    "leaves a descriptor open": "import tempfile\ntempfile.mkstemp()\nmain()",
    "leaves a database open": (
        "import sqlite3\ndb = sqlite3.connect('s.db')\ndb.execute('create table t(a)')\nmain()"
    ),
    "leaves a shelf open": "import shelve\ns = shelve.open('s')\nassert not s\ns['a'] = 1\nmain()",
    "silences its errors": "import os\nsys.stderr = open(os.devnull, 'w')\nmain()",
    "ends by printing to a file": "main()\nsys.stdout = open('log', 'w')\nprint('House Wins!')",
    "logs to a file": (
        "import logging\nlogging.basicConfig(filename='log')\nlogging.error('dice')\n"
        "logging.getLogger('a').addHandler(logging.FileHandler('more'))\nmain()"
    ),
    "copies its files": (
        "import os, shutil\nos.mkdir('d')\nopen('d/a', 'w').write('1')\nshutil.copy('d/a', 'b')\n"
        "shutil.copy2('b', 'c')\nshutil.copytree('d', 'e')\nassert open('e/a').read() == '1'\n"
        "shutil.disk_usage('.')\nmain()"
    ),
    "touches a file": (
        "from pathlib import Path\np = Path('a')\np.touch()\np.touch()\np.write_text('1')\n"
        "p.chmod(0o400)\nmain()"
    ),
    "greets its user": (
        "import getpass, os, platform, socket\n"
        "print(getpass.getuser(), os.getlogin(), platform.system())\nsocket.gethostname()\nmain()"
    ),
    "fits the terminal": "import os\nprint('-' * os.get_terminal_size().columns)\nmain()",
    "clears the screen by subprocess": (
        "import subprocess\nsubprocess.run(['clear'], check=True)\n"
        "subprocess.call('cls', shell=True)\nmain()"
    ),
    "waits for all of its threads": (
        "import threading as t\nt.Thread(target=main).start()\n"
        "[each.join() for each in t.enumerate() if each is not t.main_thread()]\n"
        "assert t.active_count() == 1"
    ),
    "takes back an exit handler": (
        "import atexit\natexit.register(main)\natexit.unregister(main)\nmain()"
    ),
    "handles Ctrl+C": "import signal\nsignal.signal(signal.SIGINT, print)\nmain()",
    "repeats the sum": (
        "roll = roll_dice\ndef roll_dice():\n    t = roll()\n    print('Player rolled', t)\n"
        "    return t\nmain()"
    ),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.slow
def test_a_right_program_passes_whatever_its_habits(check, habit):
    report = check("step3", GAME + HABITS[habit])
    assert report.status == "passed", report.findings


@pytest.mark.parametrize(
    ("ending", "mistake", "line"),
    [
        ("while True:\n    pass", "endless-loop", 1),
        ("while True:\n  try:\n    print(1)\n  except:\n    pass", "endless-loop", 1),
        ("while True:\n  try:\n    int(input())\n  except:\n    pass", "keeps-asking", 3),
        ("rolls = []\nwhile True:\n    rolls.append([0] * 10**5)", "out-of-memory", 2),
        ("rolls = []\nwhile True:\n    rolls.append(die())", "out-of-memory", 2),
        ("def again():\n    again()\nagain()", "endless-recursion", 2),
        ("x = 1\nraise KeyboardInterrupt", "crash", 2),
        ("import labs.casino", "imports-the-checker", 1),
        ("x = 10 ** 10 ** 10", "endless-loop", None),
        ("import os\nos.abort()", "killed", None),
        ("import os\nos.kill(os.getpid(), 15)", "killed", None),
        ("import os\nos.kill(os.getppid(), 0)", "refused", 2),
        ("x = 1\nopen('purse.txt')", "missing-file", 2),
        ("import os\nos._exit(0)\nmain()", "no-output", None),
        ("", "main-never-called", -4),
    ],
)
@pytest.mark.one_in(6)
def test_a_program_that_does_not_finish_is_told_why_and_where(check, ending, mistake, line):
    report = check("step3", GAME + ending)
    assert [finding.mistake for finding in report.findings] == [mistake]
    if line is not None:
        number = GAME.count("\n") + line + (line < 0)
        assert report.findings[0].where == f"step3.py, line {number}"


def test_a_function_earns_its_points_although_the_game_hangs(check):
    report = check("step3", GAME + "while True:\n    pass")
    assert (report.checks[0].status, report.status) == ("passed", "failed")


def test_a_crash_in_a_helper_file_shows_that_files_line(check):
    report = check("step3", GAME + "from dice import die\nmain()", dice="def die():\n    return d")
    assert report.findings[0].where == "dice.py, line 2"


def test_a_helper_in_a_package_is_found_and_run_afresh(check, tmp_path):
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools" / "count.py").write_text("runs = []", encoding="utf-8")
    source = GAME + "from tools.count import runs\nassert not runs\nruns.append(1)\nmain()"
    assert check("step3", source).status == "passed"


def test_the_graders_cstdlib_is_used_and_not_the_students(check, model):
    assert check("step3", model("step3"), cstdlib="rand = srand = None").status == "passed"


def test_a_file_over_the_limit_is_refused(check):
    assert check("step3", GAME + "#" * 300_000).findings[0].mistake == "too-big"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.one_in(2)
def test_a_wrong_file_gets_the_same_report_however_it_was_saved(check, tmp_path, encoding):
    source = f"# José\n{GAME}main(é)\n"
    clean = check("step3", source)
    (tmp_path / "step3.py").write_bytes(source.replace("\n", "\r\n").encode(encoding))
    assert steps.check("step3", tmp_path / "step3.py") == clean


@pytest.mark.parametrize(
    ("source", "mistake"),
    [("while True:\n    pass", "endless-loop"), ("print(total)", "unknown-name")],
)
def test_a_program_that_cannot_run_hears_of_that_before_a_missing_function(check, source, mistake):
    finding = check("step5", source).findings[0]
    assert (finding.mistake, finding.where) == (mistake, "step5.py, line 1")


@pytest.mark.slow
def test_a_slow_game_that_never_ends_simply_fails(check):
    endless = "while True:\n    sum(range(200_000))\n    roll_dice()"
    report = check("step3", GAME + endless)
    assert (report.status, report.checks[0].status) == ("failed", "passed")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limits")
@pytest.mark.parametrize(
    ("act", "rule"),
    [
        ("files = [open('log', 'w') for _ in range(99)]", "files open at once"),
        ("open('log', 'wb', 0).truncate(9 << 20)", "4 MB"),
    ],
)
def test_a_limit_is_said_to_be_the_checkers_rule(check, act, rule):
    (finding,) = check("step3", GAME + act).findings
    assert finding.mistake == "refused"
    assert rule in finding.message
