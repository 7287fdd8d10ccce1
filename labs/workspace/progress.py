"""The scores of a whole folder. Steps run side by side, and work that passed is not run again."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple

from labs import steps
from labs.checking.results import Report, ReportStatus
from labs.machine import cores
from labs.steps.teaching.headings import Heading, heading_of
from labs.workspace.folder import Folder, Work
from labs.workspace.memory import Memory
from labs.workspace.programs import BegunStep, begun_steps

MOST_AT_ONCE = 4


class StepScore(NamedTuple):
    step: Heading
    status: ReportStatus | Literal["not started"]
    points: float  # that the course gives for the step
    is_bonus: bool
    work: Work | None = None
    report: Report | None = None  # None for a pass that was remembered

    @property
    def score(self) -> float | None:
        if self.report is None:
            return self.points if self.status == "passed" else 0
        score = self.report.score
        return None if score is None else self.points * score / self.report.max_score


def step_scores(folder: Folder, begun: Sequence[BegunStep]) -> list[StepScore]:
    """Where the student stands on every step that the course has assigned."""
    course, memory = folder.course, Memory(folder.path)
    works = {each.work.step: each.work for each in begun}
    if others := [step for step in works if step not in course.assigned()]:
        folder.warn(f"This course gives no points for {', '.join(others)}.")
    begun = [each for each in begun if each.work.step not in others]
    digests = {each.work.step: _digest(each) for each in begun}
    due = [each for each in begun if memory.passed.get(each.work.step) != digests[each.work.step]]
    for each in due:
        course.step(each.work.step)  # imported here, and not by several threads at once
    with ThreadPoolExecutor(min(MOST_AT_ONCE, cores())) as pool:
        reports = {report.step: report for report in pool.map(_check, due)}
    if passed := [step for step, report in reports.items() if report.status == "passed"]:
        memory.passed |= {step: digests[step] for step in passed}
        memory.save()

    def step_score(name: str) -> StepScore:
        points, is_bonus = course.assignment(name).points, course.assignment(name).bonus
        if name in course.own_step_names() and not Folder(folder.path, course).work(name):
            if points is None:  # only its code knows, and nothing here asks for that to be run
                folder.warn(f"{name}'s points join the total once it is begun: labs {name}")
            return StepScore(heading_of(course, name), "not started", points or 0, is_bonus)
        heading, worth = Heading(name, course.step(name).title), (course.points(name), is_bonus)
        if name not in works:
            return StepScore(heading, "not started", *worth)
        report = reports.get(name)
        status = report.status if report else "passed"
        return StepScore(heading, status, *worth, works[name], report)

    return [step_score(name) for name in course.assigned()]


def current_step(folder: Folder) -> tuple[str, Report | None]:
    """The last saved of those that do not pass, with its report, or else the next not begun."""
    assigned = folder.course.assigned()
    begun = [each for each in begun_steps(folder) if each.work.step in assigned]
    for each in sorted(begun, key=lambda each: -each.work.path.stat().st_mtime_ns):
        score = step_scores(folder, [each])[assigned.index(each.work.step)]
        if score.status != "passed":
            return each.work.step, score.report
    passed = [each.work.step for each in begun]
    return next((step for step in assigned if step not in passed), assigned[-1]), None


def report_on(folder: Folder, step: str) -> Report | None:
    """None if the step is not begun."""
    return next((_check(each) for each in begun_steps(folder) if each.work.step == step), None)


def _digest(begun: BegunStep) -> str:
    work, sources = begun
    everything = (work.course.fingerprint(work.step), sorted(sources.files.items()))
    return hashlib.sha256(repr(everything).encode()).hexdigest()


def _check(begun: BegunStep) -> Report:
    return steps.check(begun.work.step, begun.sources, course=begun.work.course)
