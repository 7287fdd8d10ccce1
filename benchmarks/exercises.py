"""An exercise of typed input, against check50: `python -m benchmarks.exercises`.

`labs` runs in a lab folder of a published course, so it checks against the record.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import rival
from benchmarks.measuring import AUTOGRADER, LABS, by_turns, judge, measure, median

COURSE = rival.ROOT / "examples/courses/first-course"
MODEL = COURSE / "solutions/tip/tip.py"
ROUNDS = 15
CASES, AT_LEAST_AS_FAST = 45, 15  # as check50 is on 8 cases


def lab_folder(home: Path, cases: int) -> Path:
    course = shutil.copytree(COURSE, home / f"course{cases}")
    checks = course / "steps/tip/checks.py"
    checks.write_text(checks.read_text().replace(f"range({CASES - 1})", f"range({cases - 1})"))
    run = partial(subprocess.run, cwd=course, check=True, capture_output=True)
    run([AUTOGRADER, "publish", "--out", "out"])
    run([LABS, "init", "lab", "--course", "out/course.zip"])
    shutil.copy(MODEL, course / "lab")
    return course / "lab"


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        os.environ["XDG_STATE_HOME"] = str(home / "state")
        (rivals := home / "rival").mkdir()
        shutil.copy(MODEL, rivals)
        command = [str(rival.executable()), "--dev", str(rival.CHECKS / "tip")]
        # Its `python3` is this very interpreter, and not a slower launcher.
        path = os.pathsep.join([str(LABS.parent), *os.get_exec_path()])
        jobs = {"check50, 8": partial(measure, command, rivals, in_colour=False, PATH=path)}
        for cases in (CASES, 10 * CASES):
            jobs[f"labs, {cases}"] = partial(measure, [LABS, "tip"], lab_folder(home, cases))
        costs = {job: median(turns) for job, turns in by_turns(jobs, ROUNDS).items()}
    for job, cost in costs.items():
        print(f"{job + ' cases':18} {cost.seconds * 1000:5.0f} ms {cost.megabytes:4.0f} MB")
    theirs, few, many = (cost.seconds for cost in costs.values())
    return judge(
        {
            f"{theirs / few:.1f}x as fast as check50 (at least {AT_LEAST_AS_FAST})": theirs
            >= AT_LEAST_AS_FAST * few,
            f"ten times the cases take {many / few:.1f}x as long (at most 10)": many <= 10 * few,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
