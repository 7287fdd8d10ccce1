"""`labs stepN` as a whole process, against check50: `python -m benchmarks.steps`."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import rival
from labs.steps import step_names

ROUNDS = 15
AT_LEAST_AS_FAST = 3.0  # as check50
AT_MOST_AS_SLOW = 2.0  # as step 4
MOST_MEGABYTES = 100


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the process or of its largest child."""
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} did not pass the model solution.")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> int:
    labs = str(Path(sys.executable).with_name("labs"))
    with tempfile.TemporaryDirectory() as name:
        work, rivals = Path(name, "work"), Path(name, "rival")
        for folder in (work, rivals):
            folder.mkdir()
        for step in step_names():
            shutil.copy(rival.ROOT / "solutions" / step / f"{step}.py", work)
        shutil.copy(work / "step4.py", rivals)
        jobs = {"check50": (rival.command(rivals), rivals)}
        jobs |= {step: ([labs, step], work) for step in step_names()}
        jobs["colour"] = (["env", "FORCE_COLOR=1", labs, "step4"], work)  # as in a terminal
        # Taking turns keeps a busy moment from favouring one command. The first round warms up.
        rounds = [{key: measure(*job) for key, job in jobs.items()} for _ in range(ROUNDS + 1)][1:]

    seconds = {key: statistics.median(each[key][0] for each in rounds) for key in jobs}
    megabytes = {key: max(each[key][1] for each in rounds) for key in jobs}
    print(f"{'':8} {'median':>8} {'vs step4':>9} {'peak':>7}")
    for key in jobs:
        ratio = seconds[key] / seconds["step4"]
        print(f"{key:8} {seconds[key] * 1000:5.0f} ms {ratio:8.2f}x {megabytes[key]:4.0f} MB")
    targets = {
        f"step 4 is {AT_LEAST_AS_FAST:g}x as fast as check50": (
            seconds["check50"] >= AT_LEAST_AS_FAST * seconds["step4"]
        ),
        f"no step takes over {AT_MOST_AS_SLOW:g}x step 4's time": all(
            seconds[step] <= AT_MOST_AS_SLOW * seconds["step4"] for step in step_names()
        ),
        f"no step takes over {MOST_MEGABYTES} MB": all(
            megabytes[step] <= MOST_MEGABYTES for step in step_names()
        ),
    }
    for target, is_met in targets.items():
        print(f"{'met' if is_met else 'MISSED':7} {target}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
