"""`labs stepN` as a whole process, in colour, against check50: `python -m benchmarks.steps`."""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import rival
from benchmarks.measuring import LABS, by_turns, judge, measure, median
from labs.steps import step_names

BARE = Path(__file__).with_name("bare_games.py")
GUESSING = rival.ROOT / "examples/courses/guess-the-number"
ROUNDS = 15
AT_LEAST_AS_FAST = 3.5  # as check50
AT_MOST_AS_SLOW = 2.0  # as step 4
MOST_OVER_BARE = 3.0  # times as long as the same games, unchecked
MOST_FOR_GUESSING = 4.0  # times step 4's time
MOST_MEGABYTES = 100


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        work, rivals = Path(name, "work"), Path(name, "rival")
        for folder in (work, rivals):
            folder.mkdir()
        for step in step_names():
            shutil.copy(rival.ROOT / "solutions" / step / f"{step}.py", work)
        shutil.copy(rival.ROOT / "labs/steps/cstdlib.py", work)
        shutil.copy(work / "step4.py", rivals)
        # check50 writes into a pipe, so that it is not charged for animating its progress.
        jobs = {"check50": partial(measure, rival.command(rivals), rivals, in_colour=False)}
        jobs |= {step: partial(measure, [LABS, step], work) for step in step_names()}
        jobs["bare"] = partial(measure, [sys.executable, BARE], work, in_colour=False)
        guessing = shutil.copytree(GUESSING, Path(name, "guessing"))
        jobs["guess"] = partial(measure, [LABS, "guess", "solutions/guess/guess.py"], guessing)
        costs = {job: median(turns) for job, turns in by_turns(jobs, ROUNDS).items()}

    print(f"{'median':8} {'clock':>8} {'vs step4':>9} {'processor':>10} {'peak':>7}")
    ratios = {job: cost.seconds / costs["step4"].seconds for job, cost in costs.items()}
    for job, (seconds, cpu_seconds, megabytes) in costs.items():
        times = f"{seconds * 1000:5.0f} ms {ratios[job]:8.2f}x {cpu_seconds * 1000:7.0f} ms"
        print(f"{job:8} {times} {megabytes:4.0f} MB")
    lead, over_bare, guess = ratios.pop("check50"), 1 / ratios.pop("bare"), ratios.pop("guess")
    slowest = max(ratios.values())
    largest = max(costs[step].megabytes for step in ratios)
    return judge(
        {
            f"step 4 is at least {AT_LEAST_AS_FAST:g}x as fast as check50": lead
            >= AT_LEAST_AS_FAST,
            f"it takes {over_bare:.1f}x bare Python's time (at most {MOST_OVER_BARE:g})": over_bare
            <= MOST_OVER_BARE,
            f"guess-the-number takes at most {MOST_FOR_GUESSING:g}x its time": guess
            <= MOST_FOR_GUESSING,
            f"no step takes over {AT_MOST_AS_SLOW:g}x step 4's time": slowest <= AT_MOST_AS_SLOW,
            f"no step takes over {MOST_MEGABYTES} MB": largest <= MOST_MEGABYTES,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
