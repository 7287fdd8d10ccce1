"""Trying a model solution's mutants, and holding those that pass against the list of excuses."""

import copy
from pathlib import Path
from typing import NamedTuple

from autograder.verify.excuses import FILE_NAME, entry_for, read_excuses
from autograder.verify.mutants import Mutant
from autograder.verify.problems import Problem, first_finding, graders_fault
from autograder.verify.programs import rewritten
from labs import steps
from labs.checking.grading import grade
from labs.checking.results import Report
from labs.checking.step import Step
from labs.errors import InputError


class Tried(NamedTuple):
    mutant: Mutant
    report: Report


def try_mutant(step: str, model: Path, mutant: Mutant) -> Tried:
    with rewritten(model, mutant.source) as file:
        report = grade(_until_first_failure(steps.load_step(step)), file, steps.DEFAULT_SEED)
        if report.status == "error":  # a check that skips itself leaves the finding to a later one
            report = steps.check(step, file)
    return Tried(mutant, report)


def _until_first_failure(step: Step) -> Step:
    """Partial credit means nothing to a mutant, and working it out takes much of the time."""
    hasty = copy.copy(step)
    hasty.checks = [check._replace(needs=step.checks[:n]) for n, check in enumerate(step.checks)]
    return hasty


def judge_mutants(model: Path, tried: list[Tried]) -> list[Problem]:
    file = model.with_name(FILE_NAME)
    try:
        excuses = read_excuses(file)
    except InputError as error:
        return [Problem(file, str(error))]
    problems = [
        graders_fault(model, report, on=f"the mutant `{mutant.key}`")
        for mutant, report in tried
        if report.status == "error"
    ]
    survivors = [mutant for mutant, report in tried if report.status == "passed"]
    if unexcused := [mutant for mutant in survivors if not excuses.reason_for(mutant)]:
        message = (
            "These mutants pass. Make the checks catch each one that is wrong. "
            f"List those that are still right, with the reason, in {FILE_NAME} beside this file:"
        )
        problems.append(Problem(model, message, entry_for(unexcused, not file.exists())))
    reports = {mutant.key: report for mutant, report in tried}
    for key in excuses.mutants:
        if key not in reports:
            message = "The model solution no longer has this mutant. Delete its entry."
            problems.append(Problem(file, message, key))
        elif reports[key].status == "failed":
            message = "This mutant is listed as right, but fails. Unlist it, or mend the checks."
            problems.append(Problem(file, message, f"{key}\n{first_finding(reports[key])}"))
    for function in sorted(excuses.functions.keys() - {mutant.function for mutant in survivors}):
        problems.append(Problem(file, f"No mutant of '{function}' passes. Delete its entry."))
    return problems
