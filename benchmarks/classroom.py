"""Grading a class on two cores, against check50: `python -m benchmarks.classroom`."""

import csv
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks import rival
from benchmarks.sample_class import write_class

CORES = 2
RERUNS = 3
AT_LEAST_AS_FAST = 4.0  # as check50
LARGER_BY, MOST_GROWTH = 10, 11.0
MOST_MEGABYTES = 500
MOST_RERUN_SHARE = 0.1


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float = 0


def grade(folder: Path, is_right: dict[str, bool]) -> Cost:
    """The whole command: confined, with the report and the feedback pages."""
    out = folder.with_suffix(".out")
    autograder = Path(sys.executable).with_name("autograder")
    command = [str(word) for word in (autograder, "grade", folder, "--out", out)]
    started, quiet = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder.parent, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit("autograder grade failed. Does `autograder doctor` pass here?")
    with (out / "grades.csv").open(encoding="utf-8") as stream:
        passed = {row["student_id"]: row["total"] == "10" for row in csv.DictReader(stream)}
    if passed != is_right:
        sys.exit("Some of the grades are wrong.")
    # An upper bound: the command, and on each core a worker and a program, all at the largest size.
    megabytes = (1 + 2 * CORES) * usage.ru_maxrss / 1024
    return Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes)


def check50(folder: Path, is_right: dict[str, bool]) -> Cost:
    commands = {student: rival.command(folder / student) for student in is_right}

    def passes(student: str) -> bool:
        done = subprocess.run(commands[student], cwd=folder / student, capture_output=True)
        return done.returncode == 0

    started, before = time.perf_counter(), _children_cpu()
    with ThreadPoolExecutor(CORES) as threads:
        passed = dict(zip(is_right, threads.map(passes, is_right), strict=True))
    if not all(passed[student] for student, right in is_right.items() if right):
        sys.exit("check50 failed a right program, so its time says nothing.")
    return Cost(time.perf_counter() - started, _children_cpu() - before)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@click.command()
@click.option("--students", default=200, show_default=True, help="The larger class has 10 times.")
def main(students: int) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    with tempfile.TemporaryDirectory() as name:
        small, large = Path(name, "small"), Path(name, "large")
        is_right = write_class(small, students)
        first = grade(small, is_right)
        reruns = [grade(small, is_right) for _ in range(RERUNS)]
        rerun = Cost(*map(statistics.median, zip(*reruns, strict=True)))
        theirs = check50(small, is_right)
        larger = grade(large, write_class(large, LARGER_BY * students))

    costs = {
        f"check50, {students:,} students": theirs,
        f"autograder, {students:,} students": first,
        "  again, with nothing changed": rerun,
        f"autograder, {LARGER_BY * students:,} students": larger,
    }
    for title, (seconds, cpu_seconds, megabytes) in costs.items():
        memory = f"  under {megabytes:.0f} MB" if megabytes else ""
        print(f"{title:30} {seconds:7.2f} s {cpu_seconds:7.2f} s of CPU{memory}")
    lead, growth = theirs.seconds / first.seconds, larger.seconds / first.seconds
    share = rerun.seconds / first.seconds
    targets = {
        f"{lead:.1f}x as fast as check50 (at least {AT_LEAST_AS_FAST:g})": lead >= AT_LEAST_AS_FAST,
        f"the larger class takes {growth:.1f}x (at most {MOST_GROWTH:g})": growth <= MOST_GROWTH,
        f"memory stays under {MOST_MEGABYTES} MB": larger.megabytes < MOST_MEGABYTES,
        f"a rerun takes {share:.1%} (under {MOST_RERUN_SHARE:.0%})": share < MOST_RERUN_SHARE,
    }
    for target, is_met in targets.items():
        print(f"{'met' if is_met else 'MISSED':7} {target}")
    sys.exit(0 if all(targets.values()) else 1)


if __name__ == "__main__":
    main()
