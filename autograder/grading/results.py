"""The class as it now stands: the last run's scores, with today's marks."""

import math
from typing import NamedTuple

from autograder.gradebook.book import Gradebook, Outcome
from autograder.gradebook.records import (
    DAYS_LATE,
    TOTAL,
    ClassRun,
    Doubt,
    Mark,
    Record,
    RubricEntry,
    marks_in_force,
)
from autograder.grading.attempts import Attempts
from autograder.grading.doubts import (
    doubts_about_attempts,
    doubts_about_files,
    doubts_about_marks,
    doubts_about_time,
    overtaken_marks,
    with_doubts,
)
from autograder.grading.histories import Histories, History
from autograder.grading.rubric import Rubric, rubric_scores
from autograder.lms.labels import iso_time
from autograder.policy.allowances import TERM_SETTING, TermRules, rules_from
from autograder.policy.course import Policy
from autograder.policy.course_file import stored_policy
from autograder.policy.grades import Grade, Terms, work_out_grade
from autograder.policy.lateness import latest, local_time
from autograder.roster.students import Directory, Student, fold
from labs.course.course import PRELAB, STOCK, DueTimes
from labs.course.course_file import PRELAB_POINTS
from labs.errors import InputError


class Row(NamedTuple):
    record: Record
    outcomes: dict[str, Outcome]
    history: list[Mark]
    marks: dict[str, Mark]  # the scores in force, by item
    comments: list[Mark]  # those in force that go with no score
    deductions: list[Mark]  # those in force
    terms: Terms
    grade: Grade
    rubric: list[RubricEntry]  # the entries that they have. The grade's scores include them.
    line_comments: list[Mark]  # those in force
    doubts: list[Doubt]  # settled or not. The grade has those that are open.
    overtaken: list[Mark]  # those that were given for other work, or out of other points

    @property
    def student(self) -> Student:
        return self.record.student

    @property
    def in_force(self) -> list[Mark]:
        return [*self.marks.values(), *self.deductions, *self.comments]

    @property
    def rubric_marks(self) -> list[Mark]:
        """The marks that gave their rubric entries. An entry tied to a mistake needs no mark."""
        return [mark for it in self.rubric if (mark := self.latest((it.item, "rubric", it.label)))]

    def latest(self, slot: tuple[str, str, str]) -> Mark | None:
        """The last mark in the slot, even one that only clears it."""
        return next((mark for mark in reversed(self.history) if mark.slot == slot), None)

    def is_scored_by_hand(self, item: str) -> bool:
        return item in self.marks or any(entry.item == item for entry in self.rubric)


class ClassResults(NamedTuple):
    run: ClassRun
    policy: Policy
    points: dict[str, float]
    rows: list[Row]
    directory: Directory
    stray_marks: list[Mark]  # for students who are not in this run
    protections: dict[str, bool]
    rubric: Rubric
    term: TermRules

    @property
    def max_total(self) -> float:
        return self.policy.max_total(self.points)

    def step_title(self, step: str) -> str:
        if step in self.run.steps:
            return self.run.steps[step].title
        # The first release stored no titles, and had only the stock course.
        return STOCK.step(step).title if step in STOCK.step_names() else ""


def load_results(book: Gradebook) -> ClassResults:
    run = book.last_run()
    if run is None or book.setting("is_unfinished"):
        raise InputError("The last `autograder grade` did not finish. Run it again to go on.")
    return results_of(book, run, book.records(), book.marks())


def load_row(book: Gradebook, student_id: str) -> Row | None:
    """One student as of the last finished run, at a cost that does not grow with the class."""
    run = book.last_run()
    student = Directory((each.student for each in book.records([student_id])), typed=True).only(
        student_id
    )
    if run is None or student is None:
        return None
    # Classmates who share an id come too, so that it is settled just as it is for the class.
    ids = student.id, *student.other_ids
    records, matches = book.records(ids), book.match_marks()
    paired = [mark.student_id for mark in matches] + [
        key for each in run.pairings for key in each[:2]
    ]
    is_paired = not set(map(fold, paired)).isdisjoint(map(fold, ids))
    if is_paired or (paired and any(each.standing != "known" for each in records)):
        rows = results_of(book, run, book.records(), book.marks()).rows  # these are few
    else:
        rows = results_of(book, run, records, book.marks(ids)).rows
    return next((row for row in rows if row.student.id == student.id), None)


def results_of(
    book: Gradebook, run: ClassRun, records: list[Record], marks: list[Mark]
) -> ClassResults:
    policy = stored_policy(run.course, run.sections)
    histories = Histories(records, marks, run.pairings)
    directory = Directory((record.student for record in histories.records), typed=True)
    points = {**run.points, **policy.by_hand}
    rubric = Rubric(book.rubric(), {PRELAB: PRELAB_POINTS} | points)
    if PRELAB not in points and book.anyone_is_marked_for(PRELAB, rubric.entries(PRELAB)):
        points = {PRELAB: PRELAB_POINTS} | points

    extensions: dict[Student | None, list[DueTimes]] = {}
    for key, due in policy.extensions.items():
        extensions.setdefault(directory.only(key), []).append(due)
    excused = {directory.only(key) for key in policy.excused}

    rows, has_due, term = [], policy.has_due_times, rules_from(book.setting(TERM_SETTING))
    for record in histories.records:
        student, history = record.student, histories.of(record)
        granted = {each.slot: each.comment for each in history.marks}
        # From the LMS. With no due time of ours to extend, it would undo the LMS's own "late".
        own = DueTimes(local_time(student.due, policy) if student.due and has_due else None)
        theirs = [own, _extension(granted), *extensions.get(student, [])]
        extension = DueTimes(
            latest(each.work for each in theirs), latest(each.prelab for each in theirs)
        )
        is_excused = student in excused or bool(granted.get((TOTAL, "excusal", "")))
        allowance = term.allowance(student.id)
        terms = Terms(policy, points, extension, is_excused, run.lacks_sections, term, allowance)
        if term.attempts == "best":
            record = _with_best_attempt(book, record, terms, history)
        rows.append(graded_row(book, record, history, terms, rubric))
    protections = book.setting("protections") or {}
    return ClassResults(
        run, policy, points, rows, directory, histories.strays, protections, rubric, term
    )


def _with_best_attempt(book: Gradebook, record: Record, terms: Terms, history: History) -> Record:
    typed = [it for it in marks_in_force(history.marks) if it.slot == (DAYS_LATE, "score", "")]
    most_days = min((mark.points or 0 for mark in typed), default=math.inf)
    return Attempts(record, terms, lambda it: book.outcome(it.result).share, most_days).with_best()


def named_mistakes(book: Gradebook, record: Record, step: str) -> dict[str, str]:
    """The title of each mistake in their program, by its name."""
    program = record.programs.get(step)
    if program is None or book.outcome(program.result).share in (None, 1):
        return {}
    return {each.mistake: each.title for each in book.report(program.result).findings}


def _extension(granted: dict[tuple[str, str, str], str]) -> DueTimes:
    times = (granted.get((item, "extension", "")) for item in (TOTAL, PRELAB))
    return DueTimes(*map(iso_time, times))


def graded_row(
    book: Gradebook, record: Record, history: History, terms: Terms, rubric: Rubric
) -> Row:
    outcomes = {step: book.outcome(program.result) for step, program in record.programs.items()}
    shares = {step: outcome.share for step, outcome in outcomes.items()}
    in_force = marks_in_force(history.marks)
    marks = {mark.item: mark for mark in in_force if mark.kind == "score"}
    comments = [mark for mark in in_force if mark.kind == "comment"]
    deductions = [mark for mark in in_force if mark.kind == "deduction"]
    lines = [mark for mark in in_force if mark.kind == "line"]
    entries = rubric.applied(in_force, lambda step: named_mistakes(book, record, step))
    start = {it: float(it not in rubric.counting_up) for it in (PRELAB, *terms.policy.by_hand)}
    by_rubric = rubric_scores(entries, terms.points, shares | start)
    grade = work_out_grade(record, shares, marks, terms, deductions, by_rubric)

    # An entry is how an item that is marked by hand gets its score. On a step it only moves one.
    moving = {it.slot for it in entries if (it.points or it.item in start) and not it.mistake}
    given = [it for it in in_force if it.kind == "rubric" and (it.item, it.label) in moving]
    counting = [*marks.values(), *deductions, *given]
    counting = [mark for mark in counting if not (mark.item == PRELAB and grade.prelab_is_late)]
    overtaken = overtaken_marks(record, terms, counting)
    doubts = [
        *doubts_about_files(record, (item for item in terms.points if item not in start)),
        *doubts_about_attempts(record, terms, lambda it: book.outcome(it.result).share),
        *doubts_about_time(record, terms, grade, marks),
        *doubts_about_marks(record, overtaken, history.marked_twice),
    ]
    grade = with_doubts(grade, doubts, counting)
    return Row(
        record,
        outcomes,
        history.marks,
        marks,
        comments,
        deductions,
        terms,
        grade,
        entries,
        lines,
        doubts,
        overtaken,
    )
