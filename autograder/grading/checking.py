"""Checking every program that has no report yet, and keeping each report as it comes."""

import sys
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import click

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Programs, Record, StoredProgram, digest
from labs.course.course import Course


class Options(NamedTuple):
    workers: int | None  # None is one for each core
    unconfined: bool
    force: bool


class CheckCounts(NamedTuple):
    checked: int
    unchanged: int


def result_key(step: str, checks: str, seed: int, files: dict[str, str]) -> str:
    """A digest of everything that a program's report depends on."""
    return digest([step, checks, seed, files])


def with_result_keys(
    records: list[Record], checks: Callable[[str], str], seed: int
) -> list[Record]:
    """`checks` gives a step's fingerprint."""

    def keyed(programs: Programs) -> Programs:
        return {
            step: program._replace(result=result_key(step, checks(step), seed, program.files))
            for step, program in programs.items()
        }

    return [record.with_programs(keyed) for record in records]


def check_programs(
    book: Gradebook, records: list[Record], course: Course, seed: int, options: Options
) -> CheckCounts:
    settled = {key for key, outcome in book.outcomes().items() if outcome.share is not None}
    programs = [each for record in records for each in record.all_programs()]
    due = [
        (step, program)
        for step, program in programs
        if options.force or program.result not in settled
    ]
    if due:
        distinct = {program.result: (step, program) for step, program in due}
        _check(book, list(distinct.values()), course, seed, options)
    return CheckCounts(len(due), len(programs) - len(due))


def _check(
    book: Gradebook,
    programs: list[tuple[str, StoredProgram]],
    course: Course,
    seed: int,
    options: Options,
) -> None:
    # Imported here, so that a run with nothing to check is over in a moment.
    from autograder.grading.jobs import Job, prove_confinement, run_jobs
    from autograder.reports.listings import stored_listings
    from labs.machine import cores

    book.put_setting("protections", prove_confinement(options.unconfined))
    book.put_setting("is_unfinished", True)
    book.commit()
    jobs = (Job(it.result, step, book.files(it.files), seed, course) for step, it in programs)
    count = min(options.workers or cores(), len(programs))
    bar = click.progressbar(length=len(programs), label="Checking", show_pos=True, file=sys.stderr)
    with bar, closing(run_jobs(jobs, count)) as reports:
        for job, report in reports:
            book.put_report(job.key, report)
            files = {name: digest(data) for name, data in job.files.items()}
            stored_listings(book, files)  # now, while the workers are busy
            book.commit()
            bar.update(1)
