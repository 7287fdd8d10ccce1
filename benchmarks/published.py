"""`labs step4` with and without a published course: `python -m benchmarks.published`."""

import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import LABS, by_turns, judge, measure
from benchmarks.rival import ROOT
from labs.course.course_file import course_from, parse_toml
from labs.course.paths import COURSE_FOLDER, write_tree
from labs.course.published import published_files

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


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folders = {each: Path(name, each) for each in ("stock", "published")}
        files = ROOT / "solutions/step4/step4.py", ROOT / "labs/steps/cstdlib.py"
        for folder in folders.values():
            write_tree({file.name: file.read_bytes() for file in files}, folder)
        course = published_files(course_from(parse_toml(COURSE)))
        write_tree(course, folders["published"] / COURSE_FOLDER)
        jobs = {job: partial(measure, [LABS, "step4"], folder) for job, folder in folders.items()}
        turns = zip(*by_turns(jobs, ROUNDS).values(), strict=True)
    ratio = statistics.median(published.seconds / stock.seconds for stock, published in turns)
    target = f"a published course takes at most {MOST_FOR_A_COURSE}x as long: {ratio:.2f}x"
    return judge({target: ratio <= MOST_FOR_A_COURSE})


if __name__ == "__main__":
    sys.exit(main())
