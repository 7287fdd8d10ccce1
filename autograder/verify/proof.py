"""Everything that must hold for one step, shared out among worker processes."""

from collections.abc import Collection, Iterator
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import NamedTuple

from autograder.verify import cases, lessons, pages
from autograder.verify.house_play import house_can_play, prove_house_play
from autograder.verify.models import holds_stock_models, model_for, project_solutions
from autograder.verify.mutation import MutantResults, Mutation
from autograder.verify.problems import Problem
from autograder.verify.samples import Sample, Samples, find_samples, prove_sample, prove_starter
from autograder.workers import Workers
from labs.checking.languages import LANGUAGES, PYTHON, Language
from labs.checking.running.cpp.compiler import find_compiler
from labs.checking.step import Step
from labs.course.course import STOCK, Course
from labs.course.paths import SOLUTIONS
from labs.errors import BrokenStep, GraderError


class Proof(NamedTuple):
    step: str
    right: int  # the model solutions included
    wrong: int
    mutants: MutantResults | None  # None if they were not tried
    house_played: bool
    has_model: bool  # without one, no function of the step's was called with right answers
    untried: int  # programs in a language that this machine cannot run
    problems: list[Problem]
    notices: list[str]
    answers_read: list[str]


def runnable_languages() -> tuple[list[Language], str]:
    """The languages that this machine can check, and why that is not all of them."""
    try:
        find_compiler()
    except GraderError as error:
        return [PYTHON], str(error)
    return list(LANGUAGES.values()), ""


def unloadable_steps(course: Course) -> list[BrokenStep]:
    """Every step must load beside all the others, as it does in `labs status`."""
    broken = []
    for name in course.step_names():
        try:
            course.declared(name)
        except BrokenStep as error:
            broken.append(error)
    return broken


def prove_steps(
    course: Course,
    names: list[str],
    solutions: Path,
    languages: Collection[Language],
    jobs: int | None,
    *,
    with_mutants: bool = True,
) -> Iterator[Proof]:
    """Each step's proof, in order, as soon as it is finished."""
    with Workers(jobs) as pool:
        started = [
            _ProofUnderWay(pool, course, name, solutions, languages, with_mutants) for name in names
        ]
        yield from (each.finish() for each in started)


class _ProofUnderWay:
    """Making one hands its work to the pool. `finish` waits for that."""

    def __init__(
        self,
        pool: Executor,
        course: Course,
        name: str,
        solutions: Path,
        languages: Collection[Language],
        with_mutants: bool,
    ) -> None:
        is_own = name in course.own_step_names()
        if is_own and course.own_steps:
            if holds_stock_models(solutions):  # it was named for the stock steps' sake
                solutions = course.own_steps.with_name(SOLUTIONS)
            course = course._replace(solutions=solutions)
        step = course.step(name)
        self.name = name
        self.problems = cases.unanswerable_cases(step) or pages.unreadable_pages(step)
        self.notices: list[str] = []
        self.answers_read: list[str] = []
        self.jobs: list[Future[list[Problem]]] = []
        self.samples: list[Sample] = []
        self.mutation: Mutation | None = None
        self.untried, self.house_plays, self.has_model = 0, False, True
        if self.problems:
            return

        # An author's samples prove a step's checks. Any other step is only held to the course.
        is_authors = is_own or (course == STOCK and solutions.is_dir())
        if is_authors:
            found = find_samples(step, solutions / name, must_be_whole=not step.suites)
        else:
            found = _samples_for_stock_step(course, step, solutions)
        offered = [each for each in found.models + found.others if _is_offered(each, step)]
        self.samples = [each for each in offered if each.sources.language in languages]
        self.untried = len(offered) - len(self.samples)
        self.has_model = is_authors or any(not each.mistake for each in self.samples)
        self.problems = pages.missing_pages(step) + found.problems + cases.unvarying_cases(step)
        self.notices, self.answers_read = (
            cases.unmentioned_exceptions(step),
            cases.answers_read(step),
        )
        self.house_plays = name not in course.own_step_names() and house_can_play(step)

        self.jobs += [pool.submit(prove_sample, course, name, each) for each in self.samples]
        if self.house_plays:
            self.jobs.append(pool.submit(prove_house_play, course, name))
        for language in (each for each in step.languages if each in languages):
            if step.starter_file(language).is_file():
                self.jobs.append(pool.submit(prove_starter, course, name, language))
            self.jobs.append(pool.submit(lessons.untrue_examples, course, name, language))
        for model in (each for each in found.models if each in self.samples):
            self.jobs.append(pool.submit(pages.untrue_sample_runs, course, name, model))
            self.problems += lessons.untaught_constructs(course, name, model)
            if with_mutants and is_authors and model.sources.language is PYTHON:
                self.mutation = Mutation(pool, course, name, model.file)

    def finish(self) -> Proof:
        problems = self.problems + [problem for job in self.jobs for problem in job.result()]
        mutants = None  # those of a model that fails prove nothing
        if self.mutation and all(problem.file != self.mutation.model for problem in problems):
            mutants = self.mutation.results()
            problems += mutants.problems
        wrong = sum(bool(each.mistake) for each in self.samples)
        counts = len(self.samples) - wrong, wrong, mutants
        tried = self.house_plays, self.has_model, self.untried
        return Proof(
            self.name,
            *counts,
            *tried,
            list(dict.fromkeys(problems)),
            self.notices,
            self.answers_read,
        )


def _is_offered(sample: Sample, step: Step) -> bool:
    return step.accepts(sample.sources.language)


def _samples_for_stock_step(course: Course, step: Step, solutions: Path) -> Samples:
    """The stock models, rewritten for the course, and any samples that its instructor has."""
    stock, found = project_solutions(), Samples([], [], [])
    if holds_stock_models(solutions):
        stock = solutions  # its other samples keep the stock rules, so they say nothing here
    else:
        own = find_samples(step, solutions / step.name, must_be_whole=False)
        found = Samples([], own.models + own.others, own.problems)
    for language in step.languages:
        if stock and (file := stock / step.name / f"{step.name}{language.suffix}").is_file():
            found.models.append(Sample(file, model_for(course, step.name, file)))
    return found
