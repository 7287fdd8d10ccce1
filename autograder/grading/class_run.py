"""`autograder grade`, from the submissions to a finished gradebook."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import (
    TOTAL,
    ClassRun,
    Notice,
    Pairing,
    Record,
    StoredStep,
    work_arrival,
)
from autograder.grading.arrivals import with_latest_times
from autograder.grading.attention import MOVED, SET_UP, STRAYS
from autograder.grading.checking import CheckCounts, Options, check_programs, with_result_keys
from autograder.grading.collect import collect_records
from autograder.grading.histories import moved_work, stated_pairings
from autograder.grading.matches import with_matches
from autograder.grading.regrade_changes import course_changes, score_changes
from autograder.grading.results import ClassResults, results_of
from autograder.intake.layout import ClassLayout, read_layout
from autograder.intake.tree import open_path
from autograder.intake.uploads import Upload
from autograder.policy.allowances import TERM_SETTING, rules_from
from autograder.policy.course import Policy, points_for
from autograder.policy.course_file import (
    fixed_sections,
    read_policy,
    stored_policy,
    with_times_as_before,
)
from autograder.policy.template import new_seed
from autograder.roster.reading import Roster, read_roster
from autograder.term.term_file import Term, term_of
from labs.course.course import PRELAB, Course
from labs.course.paths import OWN_STEPS
from labs.errors import InputError


class Inputs(NamedTuple):
    layout: ClassLayout
    policy: Policy
    roster: Roster | None
    roster_name: str
    settings: Mapping[str, object] = {}  # for the gradebook, once the run has finished
    term: Term | None = None


def read_inputs(
    submissions: Path,
    out: Path,
    roster: Path | None,
    course_file: Path | None,
    steps: str | None,
    served: Sequence[Upload] = (),
) -> Inputs:
    """Everything that can be wrong with the command is found before `out` is touched.

    `served` is what a server took into `out`. It is always graded too, and may be all there is.
    """
    is_out = out.resolve() == submissions.resolve()
    if is_out and not served:
        raise InputError("--out must not be the folder of submissions itself. Name a new folder.")
    policy = read_policy(course_file, steps)
    term = term_of(policy, course_file, out)
    terms_roster = term.roster() if term else None
    students = read_roster(roster) if roster else terms_roster
    roster = roster or (term and term.roster_file)
    ours = [each for each in (out, roster, course_file) if each]
    if course_file and policy.course.own_step_names():
        ours += [course_file.with_name(name) for name in (OWN_STEPS, "solutions")]
    layout = ClassLayout([], [])
    if not is_out:
        layout = read_layout(open_path(submissions, ours), policy.course, students)
    layout.uploads.extend(served)
    if not (layout.uploads or students):
        loose = f" Its files, such as {layout.strays[0]}, name no student." if layout.strays else ""
        raise InputError(
            f"No submissions were found in {submissions}.{loose} It should hold a folder or a zip "
            "for each student, or be a bulk download from your learning system."
        )
    return Inputs(layout, policy, students, roster.name if roster else "", term=term)


def grade_class(book: Gradebook, inputs: Inputs, options: Options) -> CheckCounts:
    layout, policy, roster, roster_name, _, term = inputs
    marking, stored = book.marking_stamp(), book.records()
    before = _last_results(book, stored)
    policy = with_times_as_before(policy, before.policy) if before else policy
    course = policy.course
    attempts = term.attempts if term else rules_from(book.setting(TERM_SETTING)).attempts
    records = collect_records(book, layout.uploads, roster, policy, keeps_all=attempts == "best")
    records = with_latest_times(records, stored, policy, datetime.now(UTC).replace(microsecond=0))
    points = points_for(course, _steps_handed_in(records))
    if not points and not any(record.refusal or record.prelabs for record in records):
        raise InputError(
            f"No step's program (such as {course.stem('step3')}.py) was found in any submission. "
            "To list the class all the same, say which steps count with --steps."
        )
    notices = [Notice(STRAYS, "", name) for name in layout.strays]
    as_matched, _ = with_matches(records, book.match_marks())
    notices += [Notice(SET_UP, "", text) for text in _changes(before, inputs, as_matched)]
    if roster and roster.guess:
        notices.append(Notice(SET_UP, "", roster.guess))
    if not (course.chosen or course.assignments):
        notices += [Notice(SET_UP, "", text) for text in _rare_steps(points, records)]

    seed = seed_for(book, policy)
    records = only_what_counts(records, stored, points)
    records = with_result_keys(records, cache(course.fingerprint), seed)
    counts = check_programs(book, records, course, seed, options)
    for name, value in {"is_unfinished": False, **inputs.settings}.items():
        book.put_setting(name, value)  # this opens a write, so no desk can mark now
    run, last_mark = class_run(book, policy, records, points, roster_name), book.last_mark_number()
    moved = moved_work(stored, records, last_mark) if last_mark else []
    run = run._replace(notices=notices, pairings=[*run.pairings, *moved])
    if book.marking_stamp() != marking:  # a desk gave marks, which this regrade must not report
        before = _last_results(book, book.records())
    book.put_class(run, records)
    if before:
        after = results_of(book, run, records, book.marks())
        moves = score_changes(before, after, course, seed_for(book, before.policy), seed)
        book.put_run(run._replace(notices=notices + [Notice(MOVED, *move) for move in moves]))
    book.commit()
    return counts


def class_run(
    book: Gradebook, policy: Policy, records: list[Record], points: dict[str, float], roster: str
) -> ClassRun:
    """To follow the last one. It has no notices yet."""
    pairings: list[Pairing] = []
    if last := book.last_run():  # one of format 2 does not say when its [matches] began
        pairings = stated_pairings(
            last.pairings, stored_policy(last.course, last.sections).matches, 0
        )
    return ClassRun(
        policy.text,
        points,
        roster,
        [],
        {name: _stored_step(book, policy.course, name) for name in points if name != PRELAB},
        fixed_sections(policy),
        stated_pairings(pairings, policy.matches, book.last_mark_number()),
        lacks_sections=not any(record.student.section for record in records),
    )


def only_what_counts(
    records: list[Record], stored: list[Record], points: dict[str, float]
) -> list[Record]:
    return _with_old_digests(
        [_without_uncounted_steps(it, points) for it in records], stored, points
    )


def _stored_step(book: Gradebook, course: Course, name: str) -> StoredStep:
    step = course.step(name)
    starters = {each.name: book.put_file(step.starter(each).encode()) for each in step.languages}
    return StoredStep(step.title, starters)


def _without_uncounted_steps(record: Record, points: dict[str, float]) -> Record:
    """Next week's step, or a starter saved after the due time, must not make the work late."""
    others = [step for step, each in record.programs.items() if not each.is_starter]
    record = record.with_programs(lambda every: {it: every[it] for it in every if it in points})
    programs = record.programs
    unreadable = {step: why for step, why in record.unreadable.items() if step in points}
    if others and not programs:
        warning = f"Handed in only what does not count: {', '.join(others)}."
        record = record._replace(warnings=[*record.warnings, warning])
    return record._replace(unreadable=unreadable, arrival=work_arrival(programs) or record.arrival)


def _with_old_digests(
    records: list[Record], stored: list[Record], points: dict[str, float]
) -> list[Record]:
    """Keep marks for style or a total valid when the digest changes but the work does not.

    That happens when a step stops counting, or when an older record gains its `documents`.
    """
    earlier = {record.student.keys[0]: record for record in stored}

    def carried(record: Record) -> Record:
        old, now = earlier.get(record.student.keys[0]), record.work_digest(TOTAL)
        if old is None:
            return record
        seen = old._replace(documents=record.documents) if old.documents is None else old
        if _without_uncounted_steps(seen, points).work_digest(TOTAL) != now:
            return record
        return record._replace(
            old_digests=sorted({*old.old_digests, old.work_digest(TOTAL)} - {now})
        )

    return list(map(carried, records))


def _last_results(book: Gradebook, records: list[Record]) -> ClassResults | None:
    """The last run that finished, even if another has since been cut short."""
    run = book.last_run()
    return results_of(book, run, records, book.marks()) if run else None


def seed_for(book: Gradebook, policy: Policy) -> int:
    if policy.seed is not None:
        return policy.seed
    if book.setting("seed") is None:
        book.put_setting("seed", new_seed())
    return int(book.setting("seed"))


def _steps_handed_in(records: list[Record]) -> set[str]:
    """A whole workspace comes with starters for steps that were never set."""
    programs = [each for record in records for each in record.programs.items()]
    worked_on = {step for step, program in programs if not program.is_starter}
    worked_on.update(step for record in records for step in record.unreadable)
    return worked_on or {step for step, _ in programs}


def _rare_steps(points: dict[str, float], records: list[Record]) -> list[str]:
    programs = [each for record in records for each in record.programs.items()]
    counts = {
        step: sum(name == step and not program.is_starter for name, program in programs)
        for step in points
    }
    return [
        f"Only {count} handed in {step}, yet it counts for all. --steps chooses what counts."
        for step, count in counts.items()
        if 0 < 4 * count < max(counts.values())
    ]


def _changes(before: ClassResults | None, inputs: Inputs, records: list[Record]) -> list[str]:
    """What the last run had and this one lacks, in case it was left off by mistake."""
    if before is None:
        return []
    changes = []
    if before.run.course and not inputs.policy.text:
        changes.append("The last run had a course file, and this one has none (--course).")
    if changed := course_changes(before.policy.course, inputs.policy.course, *before.run.points):
        changes.append(f"Since the last run, {', and '.join(changed)}. The work was checked again.")
    if before.run.roster and not inputs.roster:
        changes.append(f"The last run had the roster {before.run.roster}, and this one has none.")
    here = {key for each in records if each.programs or each.refusal for key in each.student.keys}
    gone = [
        each.student.id
        for each in before.rows
        if each.record.programs and here.isdisjoint(each.student.keys)
    ]
    if gone:
        changes.append(f"Work was here last time, and is not now, for: {', '.join(gone[:20])}.")
    return changes
