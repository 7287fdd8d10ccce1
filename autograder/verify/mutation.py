"""Trying a model solution's mutants, and holding those that pass against still-right.toml."""

import copy
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import NamedTuple

from autograder.verify.mutants import Mutant, mutants_of
from autograder.verify.problems import Problem, first_finding, graders_fault
from autograder.verify.still_right import FILE_NAME, StillRight, entry_for, read_still_right
from labs import steps
from labs.checking.grading import grade
from labs.checking.results import Report
from labs.checking.sources import Sources
from labs.checking.step import Step
from labs.course.course import Course
from labs.errors import InputError
from labs.text import decode

_OTHER_DRAWS = (1, 2, 3, 4, 5)


class MutantResults(NamedTuple):
    caught: int = 0
    listed: int = 0  # as still right
    problems: tuple[Problem, ...] = ()


class Mutation:
    """Starts the work in `pool`. `results` waits for it."""

    def __init__(self, pool: Executor, course: Course, step: str, model: Path) -> None:
        self.model, self.file = model, model.with_name(FILE_NAME)
        self.has_cases = bool(course.step(step).suites)
        self.still_right, self.unreadable = StillRight({}, {}), ""
        try:
            self.still_right = read_still_right(self.file)
        except InputError as error:
            self.unreadable = str(error)
        try:
            self.mutants = mutants_of(decode(model.read_bytes()))
        except (SyntaxError, ValueError):
            self.mutants = []  # the model's own check reports it
        self.jobs: dict[Mutant, Future[tuple[Report, Report | None]]] = {
            mutant: pool.submit(_try, course, step, model, mutant.source)
            for mutant in self.mutants
            if mutant.function not in self.still_right.functions and not self.unreadable
        }

    def results(self) -> MutantResults:
        if self.unreadable:
            return MutantResults(problems=(Problem(self.file, self.unreadable),))
        problems = self._stale_entries()
        caught = free = 0
        unlisted, surprises = [], dict[str, Mutant]()
        for mutant, job in self.jobs.items():
            (report, unseen), is_listed = job.result(), mutant.key in self.still_right.mutants
            if report.status == "error":
                problems.append(graders_fault(self.model, report, f"the mutant `{mutant.key}`"))
            elif report.status == "failed" and is_listed:
                advice = "This mutant is listed as right, but fails. Unlist it, or mend the checks."
                problems.append(
                    Problem(self.file, advice, f"{mutant.key}\n{first_finding(report)}")
                )
            elif report.status == "failed":
                caught += 1
            elif unseen:
                surprises.setdefault(first_finding(unseen), mutant)
            elif self.has_cases and mutant.is_wording and not is_listed:
                free += 1  # such as a banner, which the rules of comparison leave free
            elif not is_listed:
                unlisted.append(mutant)
        for finding, mutant in surprises.items():
            advice = (
                f"The mutant `{mutant.key}` passes the published cases and fails others, which "
                "would surprise a student. Yield a case like this one by hand:"
            )
            problems.append(Problem(self.model, advice, finding))
        if unlisted:
            advice = (
                "These mutants pass. Make the checks catch each one that is wrong. List those "
                f"that are still right, with the reason, in {FILE_NAME} beside this file. "
                '`functions = ["main"]` there covers a function whose every detail is free.'
            )
            problems.append(
                Problem(self.model, advice, entry_for(unlisted, not self.file.exists()))
            )
        listed = sum(self.still_right.reason_for(mutant) is not None for mutant in self.mutants)
        return MutantResults(caught, listed + free, tuple(problems))

    def _stale_entries(self) -> list[Problem]:
        mutants = self.still_right.mutants.keys() - {mutant.key for mutant in self.mutants}
        functions = self.still_right.functions.keys() - {mutant.function for mutant in self.mutants}
        return [
            Problem(self.file, f"The model solution has no such {kind}. Delete its entry.", name)
            for kind, names in (("mutant", mutants), ("function", functions))
            for name in sorted(names)
        ]


def _try(course: Course, name: str, model: Path, source: str) -> tuple[Report, Report | None]:
    """Its report, and if it passes the published cases, that of any other draw which it fails."""
    mutant, step = Sources.of(model).with_text(source), _until_first_failure(course.step(name))
    report = grade(step, mutant, steps.DEFAULT_SEED, finds_causes=False)
    if report.status == "error":  # a check that skips itself leaves the finding to a later one
        report = steps.check(name, mutant, course=course)
    others = (
        grade(step, mutant, seed, finds_causes=False)
        for seed in _OTHER_DRAWS
        if step.suites and report.status == "passed"
    )
    return report, next((each for each in others if each.status != "passed"), None)


def _until_first_failure(step: Step) -> Step:
    """Partial credit means nothing to a mutant, and working it out takes much of the time."""
    hasty = copy.copy(step)
    hasty.checks = [check._replace(needs=step.checks[:n]) for n, check in enumerate(step.checks)]
    return hasty
