"""A step's sample programs, such as those in solutions/step4, and the verdicts they must get."""

import re
from pathlib import Path
from typing import NamedTuple

from autograder.verify.problems import Problem, describe, first_finding, graders_fault
from labs import steps
from labs.checking.diagnosis.lines import UNWRITTEN
from labs.checking.languages import CPP, LANGUAGES, PYTHON, C, Language
from labs.checking.running.python.definitions import NEVER_CALLED
from labs.checking.sources import Sources
from labs.checking.step import Step
from labs.course.course import Course

SEEDS = (steps.DEFAULT_SEED, 481_516_234)
# The checker turns an untouched starter away without running it, so it gets a line more.
_IDLE_LINE = {PYTHON: "pass", CPP: 'static_assert(true, "");', C: '_Static_assert(1, "");'}


class Sample(NamedTuple):
    file: Path
    sources: Sources  # what the file says, or a stock model as it is rewritten for the course
    mistake: str = ""  # what a wrong one must be told first

    @classmethod
    def of(cls, file: Path, mistake: str = "") -> "Sample":
        return cls(file, Sources.of(file), mistake)


class Samples(NamedTuple):
    models: list[Sample]  # one in each language
    others: list[Sample]
    problems: list[Problem]  # what is missing or misplaced


def find_samples(step: Step, folder: Path, *, must_be_whole: bool) -> Samples:
    """A whole set has a model in each of the step's languages, and right and wrong programs."""
    found = Samples([], [], [])
    for language in LANGUAGES.values():
        if model := _main_file(step, folder, language):
            found.models.append(Sample.of(model))
        elif must_be_whole and language in (step.languages or [PYTHON]):
            advice = f"Write the {language.title} model solution."
            found.problems.append(Problem(folder / f"{step.name}{language.suffix}", advice))
    for kind in ("right", "wrong"):
        programs = _programs(step, folder / kind, found.problems)
        if must_be_whole and not programs:
            found.problems.append(Problem(folder / kind, f"Add at least one {kind} program."))
        for name, file in programs:
            found.others.append(Sample.of(file, name.partition("--")[0] * (kind == "wrong")))
    languages = dict.fromkeys(each.sources.language for each in found.models + found.others)
    for language in languages if step.languages else [*languages, PYTHON]:
        if not step.accepts(language):
            advice = f"Write a starter. Until then, no {language.title} program is tried."
            found.problems.append(Problem(step.starter_file(language), advice))
    return found


def prove_sample(course: Course, step: str, sample: Sample) -> list[Problem]:
    file = sample.file
    for seed in SEEDS[:1] if sample.mistake else SEEDS:
        report = steps.check(step, sample.sources, seed, course)
        if report.status == "error":
            return [graders_fault(file, report)]
        if not sample.mistake and report.status == "failed":
            message = f"This right program fails with --seed {seed}. Mend it, or the checks."
            return [Problem(file, message, first_finding(report))]
        if sample.mistake and report.status == "passed":
            return [Problem(file, "This wrong program passes. The checks must catch it.")]
        earliest = [check.finding for check in report.checks if check.finding][:1]
        firsts = [finding.mistake for finding in report.findings[:1] + earliest]
        if sample.mistake and sample.mistake not in firsts:
            told = firsts[0]
            message = (
                f"Its diagnosis is '{told}', not '{sample.mistake}'. "
                "Mend the checks, or rename the program if this is the better diagnosis."
            )
            return [Problem(file, message, first_finding(report))]
    return []


def prove_starter(course: Course, name: str, language: Language) -> list[Problem]:
    """It must run without an error, and earn nothing."""
    step = course.step(name)
    file = step.starter_file(language)
    touched = f"{step.starter(language)}\n{_IDLE_LINE[language]}\n"
    report = steps.check(name, Sources.of(file).with_text(touched), course=course)
    if report.status == "error":
        return [graders_fault(file, report)]
    if report.score:
        passed = "\n".join(check.title for check in report.checks if check.score)
        message = f"The starter earns {report.score} points, and must earn none. It passes:"
        return [Problem(file, message, passed)]
    return [
        Problem(file, "The starter must run without an error.", describe(finding))
        for finding in report.findings
        if re.search(r", line \d+$", finding.where)
        if finding.mistake not in (NEVER_CALLED.name, UNWRITTEN.name)
    ]


def _main_file(step: Step, folder: Path, language: Language) -> Path | None:
    """Named for the step, or as the course names the step's file."""
    files = folder / step.file_name(language), folder / f"{step.name}{language.suffix}"
    return next(filter(Path.is_file, files), None)


def _programs(step: Step, folder: Path, problems: list[Problem]) -> list[tuple[str, Path]]:
    """Each program's name and main file. One with helper files has a folder of its own."""
    programs = []
    for entry in sorted(folder.glob("[!._]*")):
        if entry.is_dir():
            files = [_main_file(step, entry, language) for language in LANGUAGES.values()]
            found = [(entry.name, file) for file in files if file]
        else:
            found = [(entry.stem, entry)] * any(
                entry.suffix == each.suffix for each in LANGUAGES.values()
            )
        if not found:
            advice = f"A program is NAME.py, or a folder with {step.file_name(PYTHON)} in it."
            problems.append(Problem(entry, f"This would never be tried. {advice}"))
        programs += found
    return programs
