"""`labs step4` against the first release, and under a course: `python -m benchmarks.start_up`."""

import compileall
import io
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import Cost, by_turns, judge, measure, median
from benchmarks.rival import ROOT
from labs.course.course_file import course_from, parse_toml
from labs.course.paths import COURSE_FOLDER, write_tree
from labs.course.published import published_files

FIRST_RELEASE = "d564fca"
ROUNDS = 40
MOST_FOR_A_COURSE = 1.1  # times the stock check
# The stock game, so that the same program passes, with all else that must be read and applied.
COURSE = """
title = "Sample course"
time_zone = "America/New_York"
due = 2030-03-08
[rules]
stake = 10
[phrases]
house_wins = "House wins"
[names]
card_name = "name_of_card"
[steps]
step3 = { points = 10, file = "part3" }
step4 = 30
step6 = { points = 3, bonus = true }
"""


def install_both(home: Path) -> None:
    """The first release's `labs` goes in `first`, and this one's in `today`."""
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "labs"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as release:
        release.extractall(home / "first")
    shutil.copytree(ROOT / "labs", home / "today/labs")
    compileall.compile_dir(home, quiet=2)


def check(
    package: Path, folder: Path, step: str = "step4", *, in_colour: bool = True, exit_code: int = 0
) -> Cost:
    """`labs stepN` from that package. Like the command that pip installs, it begins with `re`."""
    command = [
        sys.executable,
        "-P",
        "-c",
        "import re; from labs.__main__ import main; main()",
        step,
    ]
    return measure(
        command, folder, in_colour=in_colour, exit_code=exit_code, PYTHONPATH=str(package)
    )


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        first, today, stock, course = (home / it for it in ("first", "today", "stock", "course"))
        install_both(home)
        files = ROOT / "solutions/step4/step4.py", ROOT / "labs/steps/cstdlib.py"
        for folder in (stock, course):
            write_tree({file.name: file.read_bytes() for file in files}, folder)
        write_tree(published_files(course_from(parse_toml(COURSE))), course / COURSE_FOLDER)
        jobs = {
            "first release": partial(check, first, stock),
            "stock": partial(check, today, stock),
            "published": partial(check, today, course),
            "first release, piped": partial(check, first, stock, in_colour=False),
            "stock, piped": partial(check, today, stock, in_colour=False),
        }
        costs = by_turns(jobs, ROUNDS)

    print(f"{'median':20} {'clock':>8} {'processor':>10}")
    for job, turns in costs.items():
        cost = median(turns)
        print(f"{job:20} {cost.seconds * 1000:5.0f} ms {cost.cpu_seconds * 1000:7.0f} ms")
    targets = {}
    for one, other, most in (
        ("stock", "first release", 1),
        ("stock, piped", "first release, piped", 1),
        ("published", "stock", MOST_FOR_A_COURSE),
    ):
        pairs = list(zip(costs[one], costs[other], strict=True))
        clock = statistics.median(ours.seconds / theirs.seconds for ours, theirs in pairs)
        used = statistics.median(ours.cpu_seconds / theirs.cpu_seconds for ours, theirs in pairs)
        target = f"{one} takes {clock:.2f}x {other} (at most {most:g}; {used:.2f}x the processor)"
        targets[target] = clock <= most
    return judge(targets)


if __name__ == "__main__":
    sys.exit(main())
