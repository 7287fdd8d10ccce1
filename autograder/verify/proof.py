"""Everything that must hold for one step, shared out among worker processes."""

from collections.abc import Collection, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import NamedTuple

from autograder.verify import materials, programs
from autograder.verify.mutants import Mutant, mutants_of
from autograder.verify.mutation import Tried, judge_mutants, try_mutant
from autograder.verify.problems import Problem
from autograder.verify.solutions import find_solutions
from autograder.verify.starters import prove_starter
from labs import steps
from labs.checking.cpp.compiler import find_compiler
from labs.checking.languages import LANGUAGES, PYTHON, Language, language_of
from labs.errors import GraderError
from labs.text import decode


class Proof(NamedTuple):
    step: str
    right: int  # the model solutions included
    wrong: int
    caught: int  # mutants that fail
    survivors: int  # mutants that pass
    untried: int  # programs in a language that this machine cannot run
    problems: list[Problem]


def runnable_languages() -> tuple[list[Language], str]:
    """The languages that this machine can check, and why that is not all of them."""
    try:
        find_compiler()
    except GraderError as error:
        return [PYTHON], str(error)
    return list(LANGUAGES.values()), ""


def prove_steps(
    names: list[str], solutions: Path, languages: Collection[Language], jobs: int | None
) -> Iterator[Proof]:
    """Each step's proof, in order, as soon as it is finished."""
    pool = ProcessPoolExecutor(jobs)
    try:
        started = [_Started(pool, name, solutions / name, languages) for name in names]
        yield from (each.finish() for each in started)
    except BrokenProcessPool:
        raise GraderError("A worker process was killed. Try again with fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


class _Started:
    def __init__(
        self, pool: Executor, name: str, folder: Path, languages: Collection[Language]
    ) -> None:
        step = steps.load_step(name)
        found = find_solutions(step, folder)
        right = [*found.models.values(), *found.right]
        self.name = name
        self.right = [file for file in right if language_of(file) in languages]
        self.wrong = [each for each in found.wrong if language_of(each.file) in languages]
        self.untried = len(right) + len(found.wrong) - len(self.right) - len(self.wrong)
        self.problems = materials.missing_materials(step) + found.problems

        self.jobs = [pool.submit(programs.prove_right, name, file) for file in self.right]
        self.jobs += [pool.submit(programs.prove_wrong, name, each) for each in self.wrong]
        for language in (each for each in step.languages if each in languages):
            self.jobs.append(pool.submit(prove_starter, name, language))
            if model := found.models.get(language):
                self.jobs.append(pool.submit(materials.untrue_sample_runs, name, model))

        self.model = found.models.get(PYTHON)
        self.mutants: list[Future[Tried]] = []
        if self.model:
            self.model_job = self.jobs[self.right.index(self.model)]
            for mutant in _mutants(self.model):
                self.mutants.append(pool.submit(try_mutant, name, self.model, mutant))

    def finish(self) -> Proof:
        problems = self.problems + [problem for job in self.jobs for problem in job.result()]
        statuses = []
        if self.model and not self.model_job.result():  # a failing model's mutants prove nothing
            tried = [job.result() for job in self.mutants]
            problems += judge_mutants(self.model, tried)
            statuses = [report.status for _, report in tried]
        counts = (
            len(self.right),
            len(self.wrong),
            statuses.count("failed"),
            statuses.count("passed"),
        )
        return Proof(self.name, *counts, self.untried, problems)


def _mutants(model: Path) -> list[Mutant]:
    try:
        return mutants_of(decode(model.read_bytes()))
    except (SyntaxError, ValueError):
        return []  # the model's own check reports it
