"""Proving a course's rules and phrases with no solution at hand.

The house plays each stock game as the handout describes it, and the real checks judge that.
"""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import NoReturn

from autograder.verify.problems import Problem, describe
from autograder.verify.samples import SEEDS
from labs.checking.games.referee import Referee
from labs.checking.languages import PYTHON
from labs.checking.mistakes import Failed, Skipped
from labs.checking.plans import Plan
from labs.checking.program import Function, Program, Run
from labs.checking.sources import Sources
from labs.checking.step import Step
from labs.checking.trial import Deduction
from labs.course.course import Course
from labs.steps.shared.sample_runs import output_of


class _NoCode(Exception):
    """The house only plays. A check that calls a function needs a real program."""


class _House(Program):
    def __init__(self, step: Step) -> None:
        super().__init__(Sources("house.py", {"house.py": b""}), {}, step.functions)
        self.step = step

    def prepare(self) -> None:
        pass

    def play(self, plans: Sequence[Plan], watch: Function | None = None) -> Iterator[Run]:
        return (Run(plan, output_of(self.step, plan)) for plan in plans)

    def call(self, *_: object, **__: object) -> NoReturn:
        raise _NoCode

    trace_runs = trace_calls = call

    def close(self) -> None:
        pass


def house_can_play(step: Step) -> bool:
    if step.referee is Referee or not (step.folder / "pages.py").is_file():
        return False
    return hasattr(import_module(f"{step.package}.pages"), "play")


def prove_house_play(course: Course, name: str) -> list[Problem]:
    step = course.step(name)
    file = step.folder / "checks.py"
    for seed in SEEDS:
        trial = step.trial(_House(step), seed)
        for check in step.checks:
            try:
                check.run(trial)
            except Failed as failed:
                trial.deductions.append(Deduction(failed.finding, 0))
            except _NoCode:
                pass
            except Skipped:
                if not trial.deductions:
                    return [Problem(file, f"In this course, '{check.name}' has nothing to judge.")]
            if trial.deductions:
                message = (
                    f"A game that keeps this course's rules fails '{check.name}', so a right "
                    "program would too. If a phrase is misread, reword it in the course file."
                )
                finding = step.in_course_words(trial.deductions[0].finding, PYTHON)
                return [Problem(file, message, describe(finding))]
    return []
