"""From hand-ins to the gradebook, by `grade`'s own steps. All of this runs in workers.

A student's record is replaced only once each of its programs has a report, so a slow program holds
back nobody else's grade. Work that `grade` brought from elsewhere stays until they hand in here.
"""

from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from autograder.desk.output_updater import update_folder
from autograder.gradebook.book import Gradebook
from autograder.gradebook.opening import open_gradebook, share_gradebook
from autograder.gradebook.records import Record, Standing, digest
from autograder.grading.checking import with_result_keys
from autograder.grading.class_run import class_run, only_what_counts, seed_for
from autograder.grading.collect import store_record
from autograder.grading.jobs import Job, run_job
from autograder.intake.uploads import SERVED
from autograder.policy.course import Policy, points_for
from autograder.policy.course_file import stored_policy, with_times_as_before
from autograder.roster.students import Directory, Student
from autograder.server.hand_ins import READ_SETTING, RULES_SETTING, STALE_SETTING, HandIns, ungraded
from autograder.server.store import Store


class Grading(NamedTuple):
    """How this server grades. It is settled at the start, so that every worker agrees."""

    folder: Path
    policy: Policy
    roster: list[Student]
    roster_name: str
    seed: int
    points: dict[str, float]
    checks: dict[str, str]  # each step's fingerprint


def begin(
    book: Gradebook, folder: Path, policy: Policy, roster: list[Student], roster_name: str
) -> Grading:
    """Lists the class in the gradebook, and notes whom other rules or checks leave to regrade."""
    if last := book.last_run():
        policy = with_times_as_before(policy, stored_policy(last.course, last.sections))
    course = policy.course
    points = points_for(course, course.assigned())
    checks = {step: course.fingerprint(step) for step in course.assigned()}
    grading = Grading(folder, policy, roster, roster_name, seed_for(book, policy), points, checks)
    rules = digest([course.stamp(), checks, grading.seed])
    is_same, stale = book.setting(RULES_SETTING) == rules, set(book.setting(STALE_SETTING) or ())
    records = [*_listed(book, grading, book.records(), ())]
    for record in records:
        shares = [book.outcome(each.result).share for _, each in record.all_programs()]
        if None in shares or (_has_work(record) and not is_same):
            stale.add(record.student.id)
    book.put_setting(RULES_SETTING, rules)
    book.put_setting(STALE_SETTING, sorted(stale & {each.student.id for each in records}))
    _put_class(book, grading, records)
    return grading


def jobs_for(grading: Grading, student_id: str) -> list[Job]:
    """The programs in this student's work that have no score yet."""
    with closing(Store(grading.folder)) as store, share_gradebook(grading.folder) as book:
        own = [each for each in grading.roster if each.id == student_id]
        stored = [each for each in book.records([student_id]) if each.student.id == student_id]
        (record,) = _listed(book, grading._replace(roster=own), stored, [student_id])
        record, _ = _read_again(book, store, grading, record)
        programs = {each.result: (step, each) for step, each in record.all_programs()}
        return [
            Job(key, step, book.files(program.files), grading.seed, grading.policy.course)
            for key, (step, program) in programs.items()
            if not book.has_score(key)
        ]


def check(folder: Path, job: Job) -> None:
    with share_gradebook(folder) as book:
        if not book.has_score(job.key):  # a classmate may have handed in the same
            book.put_report(job.key, run_job(job))


def update(grading: Grading, ready: Collection[str]) -> None:
    """Brings in the work of the `ready` students, if it is all checked, and writes the files."""
    with (
        closing(Store(grading.folder)) as store,
        open_gradebook(grading.folder, lambda _: None, is_a_glance=True) as book,
    ):
        read, stale = book.setting(READ_SETTING) or {}, set(book.setting(STALE_SETTING) or ())
        waiting, outcomes = ungraded(store, book) & {*ready}, book.outcomes()
        records = [*_listed(book, grading, book.records(), waiting)]
        for place, old in enumerate(records):
            if old.student.id in waiting:
                new, last = _read_again(book, store, grading, old)
                if all(each.result in outcomes for _, each in new.all_programs()):
                    records[place], read[new.student.id] = new, last
                    stale.discard(new.student.id)
        if waiting:
            book.put_setting(READ_SETTING, read)
            book.put_setting(STALE_SETTING, sorted(stale))
            _put_class(book, grading, records)
    update_folder(grading.folder)


def _listed(
    book: Gradebook, grading: Grading, stored: list[Record], also: Collection[str]
) -> Iterator[Record]:
    """A record for each on the roster, and for anyone else who has work or is in `also`."""

    def blank(student: Student) -> Record:
        return store_record(book, grading.policy.course, student, [], "known", "")

    directory, left = Directory(grading.roster), {each.student.id: each for each in stored}
    renamed = {
        student: record.student.id
        for record in stored
        if record.standing != "unmatched" and (student := directory.same_as(record.student))
    }
    for student in grading.roster:
        record = left.pop(student.id, None) or left.pop(renamed.get(student, ""), None)
        if record is None:
            yield blank(student)
            continue
        if record.standing == "unmatched":
            record = record._replace(standing="known", match_note="")
        others = {*student.other_ids, *record.student.other_ids, record.student.id} - {student.id}
        if _has_work(record) and record.address.system != SERVED:  # its own roster gave its times
            student = record.student._replace(id=student.id, name=student.name)
        yield record._replace(student=student._replace(other_ids=tuple(sorted(others))))
    left |= {it: blank(Student(it)) for it in also if it not in left and not directory.find(it)}
    for record in left.values():
        if _has_work(record) or record.student.id in also:
            note = record.match_note or "Not on the roster."
            yield record._replace(standing="unmatched", match_note=note)


def _read_again(book: Gradebook, store: Store, grading: Grading, old: Record) -> tuple[Record, int]:
    """With the number of the last hand-in that it holds."""
    student, new = old.student, old
    hand_ins = HandIns(store).of(student.id)
    last = hand_ins[-1].number if hand_ins else 0
    is_read = last == (book.setting(READ_SETTING) or {}).get(student.id, 0)
    if hand_ins and (old.address.system == SERVED or not is_read):
        uploads = HandIns(store).uploads(student.id, hand_ins)
        standing: Standing = "unmatched" if old.standing == "unmatched" else "known"
        note = old.match_note if standing == "unmatched" else ""
        new = store_record(book, grading.policy.course, student, uploads, standing, note)
        prelabs = {each.file: each for each in (*old.prelabs, *new.prelabs)}
        prelabs |= {each.file: each for each in old.prelabs}  # it came no later than that
        new = new._replace(prelabs=[*prelabs.values()])
        if old.programs and not (new.programs or new.refusal):  # only a pre-lab has come here
            new = old._replace(prelabs=new.prelabs)
    counted = only_what_counts([new], [old], grading.points)
    return with_result_keys(counted, grading.checks.__getitem__, grading.seed)[0], last


def _has_work(record: Record) -> bool:
    return bool(record.programs or record.prelabs or record.refusal or any(record.unplaced))


def _put_class(book: Gradebook, grading: Grading, records: list[Record]) -> None:
    book.put_setting("is_unfinished", False)
    policy, points = grading.policy, grading.points
    records = only_what_counts(records, book.records(), points)
    book.put_class(class_run(book, policy, records, points, grading.roster_name), records)
    book.commit()
