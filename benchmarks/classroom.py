"""Grading a class on two cores: `python -m benchmarks.classroom [rival] [large] [twelve]`."""

import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from benchmarks import rival
from benchmarks.measuring import AUTOGRADER, Cost, judge, measure, median
from benchmarks.sample_class import Verdicts, write_class, write_whole_course
from labs.steps import load_step, step_names

CORES = 2
RERUNS = 3
AT_LEAST_AS_FAST = 5.0  # as check50
LARGER_BY, MOST_GROWTH = 10, 11.0
MOST_MEGABYTES = 500
MOST_RERUN_SHARE = 0.1


def against_rival(folder: Path, students: int) -> dict[str, bool]:
    is_right = write_class(folder, students)
    ours = show(f"autograder, {students:,} students", grade(folder, is_right))
    targets = rerun(folder, is_right, ours)
    theirs = show(f"check50, {students:,} students", check50(folder, is_right))
    lead = theirs.seconds / ours.seconds
    target = f"{lead:.1f}x as fast as check50 (at least {AT_LEAST_AS_FAST:g})"
    return {target: lead >= AT_LEAST_AS_FAST} | targets


def large_class(folder: Path, students: int) -> dict[str, bool]:
    costs = []
    for size in (students, LARGER_BY * students):
        place = folder / str(size)
        costs.append(show(f"autograder, {size:,} students", grade(place, write_class(place, size))))
    growth = costs[1].seconds / costs[0].seconds
    target = f"the larger class takes {growth:.1f}x (at most {MOST_GROWTH:g})"
    return {target: growth <= MOST_GROWTH} | memory(costs[1])


def twelve_steps(folder: Path, students: int) -> dict[str, bool]:
    is_right = write_whole_course(folder, size := max(students // 2, 1))
    first = show(f"all twelve steps, {size:,} students", grade(folder, is_right))
    print(f"  {len(is_right):,} programs, {len(is_right) / first.seconds:.1f} a second")
    return rerun(folder, is_right, first)  # no target for memory: some samples take all they may


def rerun(folder: Path, is_right: Verdicts, first: Cost) -> dict[str, bool]:
    again = median([grade(folder, is_right) for _ in range(RERUNS)])
    share = show("  again, with nothing changed", again).seconds / first.seconds
    return {f"a rerun takes {share:.1%} (under {MOST_RERUN_SHARE:.0%})": share < MOST_RERUN_SHARE}


def memory(cost: Cost) -> dict[str, bool]:
    # An upper bound: the command, and on each core a worker and a program, all at the largest size.
    most = (1 + 2 * CORES) * cost.megabytes
    return {f"memory stays under {most:.0f} MB (at most {MOST_MEGABYTES})": most <= MOST_MEGABYTES}


def grade(folder: Path, is_right: Verdicts) -> Cost:
    """The whole command: confined, with the report and the feedback pages."""
    out = folder.with_suffix(".out")
    cost = measure([AUTOGRADER, "grade", folder, "--out", out], folder.parent, in_colour=False)
    with (out / "grades.csv").open(encoding="utf-8") as stream:
        rows = {row["student_id"]: row for row in csv.DictReader(stream)}
    full_marks = {step: load_step(step).max_score for step in step_names()}
    for (student, step), right in is_right.items():
        if (float(rows[student][step] or 0) == full_marks[step]) != right:
            sys.exit(f"The grade of {student} on {step} is wrong.")
    return cost


def check50(folder: Path, is_right: Verdicts) -> Cost:
    commands = {student: rival.command(folder / student) for student, _ in is_right}

    def passes(student: str) -> bool:
        done = subprocess.run(commands[student], cwd=folder / student, capture_output=True)
        return done.returncode == 0

    started, before = time.perf_counter(), _children_cpu()
    with ThreadPoolExecutor(CORES) as threads:
        passed = dict(zip(commands, threads.map(passes, commands), strict=True))
    if not all(passed[student] for (student, _), right in is_right.items() if right):
        sys.exit("check50 failed a right program, so its time says nothing.")
    return Cost(time.perf_counter() - started, _children_cpu() - before, megabytes=0)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def show(title: str, cost: Cost) -> Cost:
    print(f"{title:34} {cost.seconds:7.2f} s {cost.cpu_seconds:7.2f} s of CPU", flush=True)
    return cost


PARTS = {"rival": against_rival, "large": large_class, "twelve": twelve_steps}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--students", default=200, help="`large` has 10 times as many, and `twelve` half.")
def main(parts: tuple[str, ...], students: int) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    exit_code = 0
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as name:
            exit_code |= judge(PARTS[part](Path(name, "class"), students))
    sys.exit(exit_code)


if __name__ == "__main__":
    main()
