"""Every sample's report, as a student reads it. To record it: `python -m tests.golden.transcript`.

Then review the change in reports.txt. A C or C++ sample has only its scores and its mistakes'
names, since compilers differ in their words.
"""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from autograder.verify.samples import find_samples
from labs import steps
from labs.course.course import STOCK
from labs.reporting.terminal import report_text
from tests.project import SOLUTIONS

GOLDEN = Path(__file__).with_name("reports.txt")
HEADING = "==== "


def samples():
    for step in STOCK.step_names():
        found = find_samples(STOCK.step(step), SOLUTIONS / step, must_be_whole=False)
        for sample in found.models + found.others:
            yield sample.file.relative_to(SOLUTIONS).as_posix()


def section(sample):
    report = steps.check(sample.partition("/")[0], SOLUTIONS / sample, course=STOCK)
    scores = " ".join(f"{check.score}/{check.max_score}" for check in report.checks)
    summary = " ".join([scores, *(finding.mistake for finding in report.findings)])
    if not sample.endswith(".py") or not (report.findings or report.notes):
        return f"{summary}\n"
    lines = (line.rstrip() for line in report_text(report).split("\n"))
    return "".join(f"{line}\n" for line in [summary, *lines] if line and line[:6] != "  ok  ")


def recorded():
    sections = f"\n{GOLDEN.read_text(encoding='utf-8')}".split(f"\n{HEADING}")[1:]
    return dict(each.split("\n", 1) for each in sections)


if __name__ == "__main__":
    names = list(samples())
    with ProcessPoolExecutor() as workers:
        sections = zip(names, workers.map(section, names), strict=True)
    text = "\n".join(f"{HEADING}{name}\n{text}" for name, text in sections)
    GOLDEN.write_text(text, encoding="utf-8", newline="\n")
