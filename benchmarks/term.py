"""`autograder term` on 12 labs of 200 students, and of 2,000: `python -m benchmarks.term`.

One student in four makes a mistake, one in ten is late, and one in twenty hands nothing in.
"""

import csv
import os
import random
import sys
import tempfile
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from benchmarks.measuring import AUTOGRADER, by_turns, judge, measure, median

_SOLUTIONS = Path(__file__).parents[1] / "solutions" / "step4"
_LABS, _LATE_DAYS, _MOST = 12, 3, 12
_COURSE = """\
term = "../term.toml"
time_zone = "UTC"
due = 2020-{month:02}-08
late.percent_per_day = 10
steps.step4 = 10
"""


def graded_term(home: Path, size: int) -> list[float]:
    """Returns each student's right total."""
    chance, totals, left = random.Random(size), [0.0] * size, [_LATE_DAYS] * size
    labs = "".join(f'lab{month} = "lab{month}/results"\n' for month in range(1, _LABS + 1))
    home.mkdir()
    (home / "term.toml").write_text(
        f'roster = "roster.csv"\nlate_days = {_LATE_DAYS}\n[labs]\n{labs}'
    )
    (home / "roster.csv").write_text("id\n" + "".join(f"sample-{n}\n" for n in range(size)))
    right, wrong = ((_SOLUTIONS / it).read_text() for it in ("step4.py", "wrong/casino-rules.py"))
    for month in range(1, _LABS + 1):
        lab = home / f"lab{month}"
        for number in (each for each in range(size) if chance.random() > 0.05):
            is_right, days = chance.random() > 0.25, chance.randint(1, 3) * (chance.random() < 0.1)
            file = lab / "in" / f"sample-{number}" / "step4.py"
            file.parent.mkdir(parents=True)
            file.write_text(right if is_right else wrong)
            time = datetime(2020, month, 8 + days, tzinfo=UTC).timestamp() + 30 * number + 30
            os.utime(file, (time, time))
            used = min(days, left[number])
            left[number] -= used
            totals[number] += (10 if is_right else 8) * (1 - (days - used) / 10)
        (lab / "course.toml").write_text(_COURSE.format(month=month))
        measure([AUTOGRADER, "grade", "in", "--out", "results"], lab, in_colour=False)
    return totals


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        homes = {size: Path(name, str(size)) for size in (200, 2000)}
        totals = {size: graded_term(home, size) for size, home in homes.items()}
        command = partial(measure, [AUTOGRADER, "term"], in_colour=False)
        turns = by_turns({str(size): partial(command, home) for size, home in homes.items()}, 3)
        wrong = 0
        for size, home in homes.items():
            with (home / "term-results/grades.csv").open(encoding="utf-8", newline="") as stream:
                found = [float(row["total"]) for row in csv.DictReader(stream)]
            wrong += sum(abs(a - b) > 0.005 for a, b in zip(found, totals[size], strict=True))
    small, large = (median(costs) for costs in turns.values())
    for size, cost in zip(homes, (small, large), strict=True):
        print(f"{_LABS} labs of {size:5,}: {cost.seconds:5.1f} s, {cost.megabytes:.0f} MB")
    ratio = large.seconds / small.seconds
    return judge(
        {
            "every total is right": not wrong,
            f"ten times the students take at most {_MOST}x: {ratio:.1f}x": ratio <= _MOST,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
