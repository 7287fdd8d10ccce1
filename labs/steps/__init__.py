"""The stock steps, one to a folder, and the one function that checks a program against a step.

Each function here follows the course of the current folder, unless it is given another.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from labs.checking.plans import DEFAULT_SEED
from labs.course.course import Course
from labs.course.published import course_in
from labs.errors import InputError

if TYPE_CHECKING:
    from labs.checking.grading import Replay
    from labs.checking.results import Report
    from labs.checking.sources import Sources
    from labs.checking.step import Step
    from labs.checking.traces import Trace

__all__ = ["DEFAULT_SEED", "check", "replay", "step_names", "trace"]


def step_names(course: Course | None = None) -> list[str]:
    """In course order."""
    return (course or course_in()).step_names()


def load_step(name: str, course: Course | None = None) -> "Step":
    return (course or course_in()).step(name)


def check(
    step: str, file: "Path | Sources", seed: int = DEFAULT_SEED, course: Course | None = None
) -> "Report":
    """Check a program in a confined child. One file and seed always give the same report."""
    from labs.checking.grading import grade

    course, sources = course or course_in(), _sources(file)
    report = grade(course.step(step), sources, seed)
    if report.status != "failed":
        return report
    from labs.steps.lookalike import with_lookalike

    return with_lookalike(report, sources, seed, course)


def replay(
    step: str,
    file: "Path | Sources",
    seed: int | None = None,
    course: Course | None = None,
    *,
    case: int | None = None,
) -> "Replay":
    """Play the one game that has this seed, or the published case that has this number."""
    from labs.checking import grading

    return grading.replay(load_step(step, course), _sources(file), seed, case)


def trace(
    step: str,
    file: "Path | Sources",
    seed: int | None = None,
    course: Course | None = None,
    *,
    case: int | None = None,
) -> "Trace":
    """Follow a program line by line: in this game or case, or else where its check fails."""
    from labs.checking import grading

    return grading.trace(load_step(step, course), _sources(file), seed, case)


def prelab_handout(course: Course | None = None) -> str:
    from labs.steps.prelab.pages import handout

    return handout(course or course_in())


def _sources(file: "Path | Sources") -> "Sources":
    from labs.checking.sources import Sources

    if isinstance(file, Sources):
        return file
    if not Path(file).is_file():
        raise InputError(f"There is no file {file}.")
    return Sources.of(Path(file))
