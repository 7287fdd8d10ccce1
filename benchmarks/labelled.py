"""Reports on wrong programs, against labels that were made before grading.

    python -m benchmarks.labelled DIR [--verbose]

DIR has the programs, and lists of labels in labels*.json. A label has the `file`, its `step`, its
`kind` ("one" for a single slip), perhaps a `teacher_score`, and `mistakes`, each with `what`,
`lines` and `is_bug`. Whether a message names a mistake takes a reader: --verbose prints them both.
"""

import argparse
import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measuring import judge
from benchmarks.rival import ROOT
from labs import steps
from labs.checking.results import Report
from labs.checking.sources import Sources
from labs.course.course import STOCK
from labs.course.course_file import read_course
from labs.reporting.one_screen import screen_text
from labs.reporting.page import ROWS

EXERCISES = ROOT / "examples/courses/first-course/course.toml"


class Graded(NamedTuple):
    label: dict[str, Any]
    report: Report
    seconds: float

    @property
    def marked(self) -> set[int]:
        return {line.line for finding in self.report.findings[:1] for line in finding.lines}

    def marks_a_fault(self, *, only_bugs: bool = False) -> bool:
        mistakes = (each for each in self.label["mistakes"] if each["is_bug"] or not only_bugs)
        return any(self.marked & {*each["lines"]} for each in mistakes)

    @property
    def score(self) -> float:
        return 10 * (self.report.score or 0) / self.report.max_score


def graded(file: Path, label: dict[str, Any]) -> Graded:
    step, started = label["step"], time.perf_counter()
    course = STOCK if step in STOCK.step_names() else read_course(EXERCISES)
    name = step + file.suffix
    report = steps.check(step, Sources(name, {name: file.read_bytes()}), course=course)
    return Graded(label, report, time.perf_counter() - started)


def show(each: Graded) -> None:
    label, marks = each.label, "marked" if each.marks_a_fault() else "NOT MARKED"
    score = f"{each.score:.0f} for {label.get('teacher_score')}"
    print(f"\n==== {label['file']}, {label['kind']}: {marks}, {score}, {each.seconds:.2f} s")
    for mistake in label["mistakes"]:
        print(f"label {mistake['lines']}: {mistake['what']}")
    print(screen_text(each.report) if each.report.status == "failed" else each.report)


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--verbose", action="store_true")
    asked = parser.parse_args()
    if asked.folder is None:
        print(f"Not run, since it needs data.\n\n{__doc__}")
        return 0
    lists = sorted(asked.folder.glob("labels*.json"))
    labels = [label for file in lists for label in json.loads(file.read_text(encoding="utf-8"))]
    with ProcessPoolExecutor() as workers:
        every = list(workers.map(graded, (asked.folder / e["file"] for e in labels), labels))
    for each in every if asked.verbose else ():
        show(each)
    slips = [each for each in every if each.label["kind"] == "one"]
    failed = [each for each in every if each.report.status == "failed"]
    shares = {
        "fail": ([each.report.status == "failed" for each in every], 1),
        "have a faulty line marked": ([each.marks_a_fault() for each in every], 0.88),
        "have no other line marked instead": (
            [each.marks_a_fault() or not each.marked for each in every],
            0.93,
        ),
        "single slips score within 2 of the teacher's": (
            [abs(each.score - each.label["teacher_score"]) <= 2 for each in slips],
            0.97,
        ),
        "fit one screen": ([screen_text(e.report).count("\n") <= ROWS for e in failed], 0.95),
    }
    return judge(
        {
            f"{sum(held)} of {len(held)} {what} (at least {least:.0%})": sum(held)
            >= least * len(held)
            for what, (held, least) in shares.items()
        }
    )


if __name__ == "__main__":
    sys.exit(main())
