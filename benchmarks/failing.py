"""A failing check, against the same step's passing one: `python -m benchmarks.failing`."""

import shutil
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import LABS, by_turns, judge, measure, median
from benchmarks.rival import ROOT

ROUNDS = 5
AT_MOST_AS_SLOW = 3.0
SAMPLES = (
    "step1/wrong/die-out-of-range.py",
    "step1/wrong/endless-loop--printing.py",
    "step2/wrong/seed-ignored.py",
    "step3/wrong/bare-or.py",
    "step4/wrong/casino-rules.py",
    "step4/wrong/casino-rules--only-seven.cpp",
    "step5/wrong/money-reversed--arguments.py",
    "step6/wrong/king-in-next-suit.py",
    "step7/wrong/same-card-twice.py",
    "step8/wrong/dealer-hits-17.py",
    "step8/wrong/dealer-hits-17--or-equal.cpp",
    "step9/wrong/both-bust.py",
    "step10/wrong/decks-not-mixed.py",
    "step11/wrong/index-rounded.py",
    "step12/wrong/moves-at-the-number.py",
)


def seconds_for(sample: Path, home: Path) -> list[float]:
    """For the model in the sample's language, and then for the sample."""
    step, jobs = sample.parents[1].name, {}
    for code, program in enumerate([sample.parents[1] / f"{step}{sample.suffix}", sample]):
        folder = Path(tempfile.mkdtemp(dir=home))
        shutil.copy(program, folder / f"{step}{sample.suffix}")
        jobs[program.name] = partial(measure, [LABS, step], folder, exit_code=code)
    return [median(turns).seconds for turns in by_turns(jobs, ROUNDS).values()]


def main() -> int:
    ratios = []
    print(f"{'':42} {'passing':>8} {'failing':>8} {'ratio':>6}")
    with tempfile.TemporaryDirectory() as name:
        for sample in SAMPLES:
            right, wrong = seconds_for(ROOT / "solutions" / sample, Path(name))
            ratios.append(wrong / right)
            print(f"{sample:42} {right * 1000:5.0f} ms {wrong * 1000:5.0f} ms {ratios[-1]:5.2f}x")
    ratio = statistics.median(ratios)
    target = f"the median takes {ratio:.1f}x as long (at most {AT_MOST_AS_SLOW:g})"
    return judge({target: ratio <= AT_MOST_AS_SLOW})


if __name__ == "__main__":
    sys.exit(main())
