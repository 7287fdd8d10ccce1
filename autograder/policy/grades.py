"""One student's grade, from their scores, the marks given by hand and the course's policy."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from autograder.gradebook.records import DAYS_LATE, TOTAL, Doubt, Mark, Record
from autograder.intake.work import Arrival
from autograder.lms.registry import lms_named
from autograder.policy.allowances import Allowance, TermRules
from autograder.policy.course import Policy
from autograder.policy.lateness import DaysLate, Deadline, days_late, deadlines, percent_off
from labs.course.course import PRELAB, DueTimes

Status = Literal[
    "graded",
    "flagged",
    "unmarked",
    "unmatched",
    "unclear",
    "unnamed",
    "missing",
    "excused",
    "error",
]
Scores = dict[str, float | None]  # by item. None is "not known", never a zero.


class Terms(NamedTuple):
    """The course's policy as it applies to one student."""

    policy: Policy
    points: dict[str, float]
    extension: DueTimes = DueTimes()
    is_excused: bool = False
    may_be_in_any_section: bool = False  # the roster names none
    term: TermRules = TermRules()
    allowance: Allowance = Allowance()

    def deadlines(self, record: Record) -> tuple[Deadline, Deadline]:
        return deadlines(
            self.policy, record.student.section, self.extension, self.allowance.extra_days
        )

    def days_late(self, record: Record, arrival: Arrival, is_prelab: bool = False) -> DaysLate:
        work, prelab = (each.time for each in self.deadlines(record))
        lms, is_due_first = lms_named(record.address.system), work and prelab and prelab < work
        has_one_time = lms.worksheet or (lms.marks_late and not arrival.time)
        if is_prelab and is_due_first and has_one_time and (record.programs or not arrival.time):
            arrival = Arrival(came_by=arrival.came_by)  # it may have come before the programs
        elif lms.marks_late:  # so what it has not marked was on time
            arrival = arrival._replace(came_by=None)
        sections = self.policy.course.sections if self.may_be_in_any_section else ()
        dues = (
            deadlines(self.policy, it, self.extension, self.allowance.extra_days)
            for it in (record.student.section, *sections)
        )
        days = [days_late(arrival, due[is_prelab], self.policy) for due in dues]
        return DaysLate(min(each.least for each in days), max(each.most for each in days))

    def lateness(self, record: Record, marks: Mapping[str, Mark]) -> DaysLate:
        """Of the work as a whole, before any late days. A mark by hand settles it.

        A late pre-lab counts only where late days can save it, so it never brings a penalty.
        """
        if DAYS_LATE in marks:
            return DaysLate(*[marks[DAYS_LATE].points or 0] * 2)
        work = self.days_late(record, record.arrival) if record.programs else DaysLate(0, 0)
        if left := PRELAB in self.points and self.late_days_for_prelab(record).most:
            every = (self.days_late(record, it.arrival, is_prelab=True) for it in record.prelabs)
            if (first := min(every, default=DaysLate(0, 0))).least <= left:
                return DaysLate(max(work.least, first.least), max(work.most, min(first.most, left)))
        return work

    def late_days_for_prelab(self, record: Record) -> DaysLate:
        """Those that are left cover a pre-lab that is due with the work."""
        (work, prelab), allowance = self.deadlines(record), self.allowance
        if prelab.time != work.time:
            return DaysLate(0, 0)
        return DaysLate(allowance.least_left, allowance.most_left)

    def percents_off(self, days: DaysLate) -> tuple[float, float]:
        """The least and the most that it may cost, once late days have covered what they can."""
        least, most = days.least - self.allowance.most_left, days.most - self.allowance.least_left
        return percent_off(max(least, 0), self.policy), percent_off(max(most, 0), self.policy)


class Grade(NamedTuple):
    status: Status
    scores: Scores  # before deductions and any penalty
    total: float | None
    max_total: float
    days_late: float = 0  # at least, if the work's time is not known
    penalty: float = 0  # this and `deducted` are 0 unless the total was worked out from the scores
    deducted: float = 0
    late_prelabs: tuple[bool, ...] = ()  # for each pre-lab file
    is_extended: bool = False
    to_mark: tuple[str, ...] = ()  # the items that wait for a mark by hand
    doubts: tuple[Doubt, ...] = ()  # those that nobody has settled
    late_days_used: float = 0  # of `days_late`, those that the term's late days cover

    @property
    def prelab_is_late(self) -> bool:
        return bool(self.late_prelabs) and all(self.late_prelabs)

    @property
    def settled_total(self) -> float | None:
        """The only total that may leave for another system."""
        return None if self.doubts else self.total


def work_out_grade(
    record: Record,
    shares: Mapping[str, float | None],
    marks: Mapping[str, Mark],
    terms: Terms,
    deductions: Iterable[Mark] = (),
    by_rubric: Mapping[str, float] = {},
) -> Grade:
    """`shares` holds, for each program, the part of its checks' points that it earned.

    This is only the arithmetic. `grading/doubts.py` says whether it can be trusted.
    """
    policy, points = terms.policy, terms.points
    grade = Grade(
        "unmatched" if record.standing == "unmatched" else "graded",
        dict.fromkeys(points),
        None,
        policy.max_total(points),
        late_prelabs=tuple(
            _is_late_prelab(record, each.arrival, terms, marks) for each in record.prelabs
        ),
        is_extended=terms.deadlines(record)[0].is_extended,
    )
    handed_in = {*record.programs, *record.unreadable, *marks, *[PRELAB][: len(record.prelabs)]}
    handed_in.update(by_rubric)
    if terms.is_excused:
        return grade._replace(status="excused")
    if not (record.refusal or TOTAL in marks or handed_in & set(points)):
        return grade._replace(status=_why_no_work(record))

    scores = grade.scores
    by_hand = {*policy.by_hand, *[PRELAB][: len(record.prelabs)]}
    may_have_more = bool(record.refusal) or record.standing == "unclear"
    for item, most in points.items():
        if item == PRELAB and grade.prelab_is_late:
            scores[item] = 0
        elif item in marks:
            scores[item] = marks[item].points
        elif item in by_rubric:
            scores[item] = by_rubric[item]
        elif (share := shares.get(item)) is not None:
            scores[item] = round(share * most, 2)
        elif item not in handed_in | by_hand and not may_have_more:
            scores[item] = 0

    days = terms.lateness(record, marks).least
    unknown = [item for item, score in scores.items() if score is None]
    grade = grade._replace(
        days_late=days,
        late_days_used=min(days, terms.allowance.most_left),
        to_mark=tuple(item for item in unknown if item in by_hand),
    )
    if TOTAL in marks:
        return grade._replace(total=marks[TOTAL].points)
    if set(unknown) - by_hand or (record.refusal and not points):
        return grade._replace(status="unclear" if record.standing == "unclear" else "error")
    if unknown:
        return grade._replace(status="unmarked")
    return _added_up(grade, deductions, policy)


def _is_late_prelab(
    record: Record, arrival: Arrival, terms: Terms, marks: Mapping[str, Mark]
) -> bool:
    """Where the LMS says only "late", the days late that were typed for the work are its too."""
    covered = terms.late_days_for_prelab(record).most
    if arrival.marked_late and not arrival.time and DAYS_LATE in marks:
        work, prelab = terms.deadlines(record)
        return terms.lateness(record, marks).least > covered and prelab == work
    return terms.days_late(record, arrival, is_prelab=True).least > covered


def _added_up(grade: Grade, deductions: Iterable[Mark], policy: Policy) -> Grade:
    """Each item's deductions come off, then the late penalty, then the total's. None passes 0."""
    off = dict.fromkeys([*grade.scores, TOTAL], 0.0)
    for mark in deductions:
        if mark.item in off:
            off[mark.item] += mark.points or 0
    kept = {item: max((score or 0) - off[item], 0) for item, score in grade.scores.items()}
    liable = sum(score for item, score in kept.items() if item != PRELAB)
    penalty = round(liable * percent_off(grade.days_late - grade.late_days_used, policy) / 100, 2)
    total = round(max(sum(kept.values()) - penalty - off[TOTAL], 0), 2)
    earned = sum(score or 0 for score in grade.scores.values())
    deducted = round(max(earned - penalty - total, 0), 2)
    return grade._replace(total=total, penalty=penalty, deducted=deducted)


def _why_no_work(record: Record) -> Status:
    if record.standing == "unclear":
        return "unclear"
    return "unnamed" if any(record.unplaced) else "missing"
