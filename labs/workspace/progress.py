"""The scores of a whole folder. Steps run side by side, and work that passed is not run again."""

import hashlib
import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Literal, NamedTuple

from labs import steps
from labs.checking.results import Report, ReportStatus
from labs.checking.step import Step
from labs.workspace.bundle import Program
from labs.workspace.folder import Folder, Work
from labs.workspace.memory import Memory
from labs.workspace.staging import write_tree

MOST_AT_ONCE = 4


class Standing(NamedTuple):
    step: Step
    status: ReportStatus | Literal["not started"]
    work: Work | None = None
    report: Report | None = None  # None for a pass that was remembered

    @property
    def score(self) -> int | None:
        if self.report:
            return self.report.score
        return self.step.max_score if self.status == "passed" else 0


def standings(folder: Folder, programs: Sequence[Program]) -> list[Standing]:
    """Where the student stands on every step of the course."""
    memory = Memory(folder.path)
    digests = {program.work.step: _digest(program) for program in programs}
    due = [
        each for each in programs if memory.passed.get(each.work.step) != digests[each.work.step]
    ]
    with ThreadPoolExecutor(min(MOST_AT_ONCE, os.cpu_count() or 1)) as pool:
        reports = {report.step: report for report in pool.map(_check, due)}
    if passed := [step for step, report in reports.items() if report.status == "passed"]:
        memory.passed |= {step: digests[step] for step in passed}
        memory.save()

    works = {program.work.step: program.work for program in programs}

    def standing(step: Step) -> Standing:
        work, report = works.get(step.name), reports.get(step.name)
        if work is None:
            return Standing(step, "not started")
        return Standing(step, report.status if report else "passed", work, report)

    return [standing(steps.load_step(name)) for name in steps.step_names()]


def _digest(program: Program) -> str:
    everything = (steps.fingerprint(program.work.step), sorted(program.files.items()))
    return hashlib.sha256(repr(everything).encode()).hexdigest()


def _check(program: Program) -> Report:
    with tempfile.TemporaryDirectory(prefix="labs-") as scratch:
        write_tree(program.files, Path(scratch))
        return steps.check(program.work.step, Path(scratch, program.work.name))
