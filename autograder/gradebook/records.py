"""What the gradebook holds. A file appears as the digest under which its bytes are stored."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple

from autograder.intake.uploads import SERVED
from autograder.intake.work import Arrival, Unplaced, last_arrival
from autograder.lms.labels import ReturnAddress, iso_time
from autograder.roster.students import Student
from labs.course.course import PRELAB

TOTAL, DAYS_LATE = "total", "days_late"  # what can be marked besides the steps and the pre-lab

# "unmatched" is work with no student on the roster; "unclear" is a student who may be its author.
Standing = Literal["known", "unmatched", "unclear"]
# kind       label                         points                 comment
# score                                    the score              a remark on it
# comment                                                         the comment
# deduction  the reason, folded            the amount             the reason
# rubric     the entry's                   1 given, 0 withheld    the entry's text at the time
# line       a `CodeLine`, as JSON                                the comment
# extension                                                       the new due time, in ISO 8601
# excusal                                                         any text
# match      the id on the unmatched work  whose marks count      any text
MarkKind = Literal[
    "score", "comment", "deduction", "rubric", "line", "extension", "excusal", "match"
]
DoubtKind = Literal[
    "versions", "earlier attempt", "unplaced", "time", "late days", "marked twice", "overtaken"
]


class StoredProgram(NamedTuple):
    files: dict[str, str]  # the step's own file first
    origin: str
    is_starter: bool
    doubt: str
    result: str = ""  # the key of its report
    arrival: Arrival = Arrival()

    @property
    def file(self) -> str:
        return next(iter(self.files))


Programs = dict[str, StoredProgram]  # by step


class StoredPrelab(NamedTuple):
    name: str
    file: str
    arrival: Arrival


class EarlierAttempt(NamedTuple):
    name: str
    programs: Programs
    is_a_copy: bool = False  # another version of a file, in the latest attempt itself


class Record(NamedTuple):
    """One student, and what they handed in."""

    student: Student
    standing: Standing
    match_note: str  # it may name classmates, so it is for the instructor alone
    programs: Programs
    prelabs: list[StoredPrelab]
    arrival: Arrival
    refusal: str
    unreadable: dict[str, str]
    notes: list[str]
    warnings: list[str]
    unplaced: Unplaced = Unplaced()
    address: ReturnAddress = ReturnAddress()
    earlier: Sequence[EarlierAttempt] = ()  # only where the latest may not be what was meant
    submitted_as: Sequence[str] = ()  # the ids given to `labs submit`
    old_digests: Sequence[str] = ()  # of this same work, from when more steps counted
    documents: Sequence[str] | None = None  # digests of any report or the like. Since format 3.
    is_read_whole: bool = False  # every attempt is in `earlier`, even those that an LMS vouches for

    @property
    def has_every_attempt(self) -> bool:
        """Only a dated download holds several. Intake always keeps those of a folder."""
        is_from_lms = (
            self.address.system not in ("folder", SERVED) and not self.student.worksheet_id
        )
        return self.is_read_whole or not (is_from_lms and self.arrival.time)

    def all_programs(self) -> list[tuple[str, StoredProgram]]:
        """Those of its earlier attempts too, each with its step."""
        attempts = [self.programs, *(each.programs for each in self.earlier)]
        return [each for programs in attempts for each in programs.items()]

    def with_programs(self, change: Callable[[Programs], Programs]) -> "Record":
        """With the same change made to the programs of every attempt."""
        earlier = [each._replace(programs=change(each.programs)) for each in self.earlier]
        return self._replace(programs=change(self.programs), earlier=earlier)

    def arrivals(self) -> list[tuple[Arrival, object]]:
        """Of each program and pre-lab, with the digests of its files."""
        programs = [(each.arrival, each.files) for _, each in self.all_programs()]
        return [*programs, *((each.arrival, each.file) for each in self.prelabs)]

    def with_arrivals(self, change: Callable[[Arrival, object], Arrival]) -> "Record":
        """With the same change made to each of `arrivals`."""
        changed = self.with_programs(
            lambda programs: {
                step: each._replace(arrival=change(each.arrival, each.files))
                for step, each in programs.items()
            }
        )
        prelabs = [each._replace(arrival=change(each.arrival, each.file)) for each in self.prelabs]
        arrival = work_arrival(changed.programs) or self.arrival
        return changed._replace(prelabs=prelabs, arrival=arrival)

    def work_digest(self, item: str) -> str:
        """Changes when the work behind a step or the pre-lab does. Other items cover it all."""
        work: dict[str, object] = {step: each.files for step, each in self.programs.items()}
        work[PRELAB] = [prelab.file for prelab in self.prelabs]
        if self.documents:
            work["other documents"] = self.documents
        # Stored marks for a stock step with no program hold the digest of None.
        return digest(work.get(item) if item in work or re.fullmatch("step[0-9]+", item) else work)

    def has_work_for(self, item: str) -> bool:
        return self.work_digest(item) != self._replace(programs={}, prelabs=[]).work_digest(item)

    def is_as_marked(self, mark: "Mark") -> bool:
        """Whether this is the work that the mark was given for."""
        return mark.work in (self.work_digest(mark.item), *self.old_digests)


def work_arrival(programs: Programs) -> Arrival | None:
    """A starter that was saved after the due time must not make the work late."""
    arrivals = [each.arrival for each in programs.values() if not each.is_starter]
    return last_arrival(arrivals) if arrivals else None


class Mark(NamedTuple):
    """One entry in the history of marking. It replaces the last one in the same `slot`."""

    student_id: str
    item: str
    points: float | None
    out_of: float
    comment: str
    marker: str
    time: str
    work: str  # the digest of the work that was marked
    kind: MarkKind = "score"
    label: str = ""  # tells apart several marks of one kind on one item
    answers: str = ""  # the keys of the doubts that it settles, with spaces between
    number: int = 0  # its place in the history, once it is saved

    @property
    def slot(self) -> tuple[str, str, str]:
        return self.item, self.kind, self.label

    @property
    def is_clearing(self) -> bool:
        """Whether it only takes the last one away."""
        return self.points is None if self.has_points else not self.comment

    @property
    def has_points(self) -> bool:
        return self.kind in ("score", "deduction", "rubric")

    @property
    def is_about_the_work(self) -> bool:
        """Or else it is about the student, and stays with them if the work is someone else's."""
        return self.kind not in ("extension", "excusal", "match")


def marks_in_force(history: Iterable[Mark]) -> list[Mark]:
    last = {mark.slot: mark for mark in history}
    return [mark for mark in last.values() if not mark.is_clearing]


class Doubt(NamedTuple):
    """One reason why a grade may be wrong. `grading/doubts.py` finds them all."""

    kind: DoubtKind
    item: str  # whose mark can settle it
    text: str
    # It changes with the facts, so that an old answer settles no new doubt. A doubt with no key
    # needs no record of its answer, since the answer removes its cause.
    key: str = ""

    @property
    def remedy(self) -> str:
        """What settles it, for the instructor."""
        if self.kind == "late days":
            return "Grade or settle that lab, with its days_late if need be."
        if self.kind == "overtaken":
            return (
                f"Give that mark again or clear it, or keep it with `mark ... {self.item} --keep`."
            )
        return f"Mark {self.item} to settle it."


class Pairing(NamedTuple):
    """A time during which work under another id was taken to be one student's."""

    work_id: str
    student_id: str
    since: int  # the number of the last mark before it began
    until: int | None = None


class CodeLine(NamedTuple):
    """The line that a comment is on. Its text finds it again in work that is handed in anew."""

    file: str
    number: int
    text: str
    marker: str = ""  # who began the comment, so that each has their own

    @classmethod
    def of(cls, mark: Mark) -> "CodeLine":
        return cls(*json.loads(mark.label))


class RubricEntry(NamedTuple):
    """One entry in the history of the rubric. It replaces the last one in the same `slot`."""

    item: str
    label: str
    text: str
    points: float  # negative where it takes points off
    mistake: str = ""  # if set, everyone whose step has this named mistake gets the entry
    is_removed: bool = False
    marker: str = ""
    time: str = ""
    number: int = 0  # its place in the history, once it is saved

    @property
    def slot(self) -> tuple[str, str]:
        return self.item, self.label


class Notice(NamedTuple):
    """Something that needs the instructor's eye."""

    topic: str
    student_id: str
    text: str


class StoredStep(NamedTuple):
    """What is needed of a step once the class is graded. Its folder may since have moved."""

    title: str
    starters: dict[str, str]  # by language


class ClassRun(NamedTuple):
    """How the class was last graded."""

    course: str
    points: dict[str, float]
    roster: str
    notices: list[Notice]
    steps: Mapping[str, StoredStep] = {}  # none in a gradebook of format 1
    # The rest came with format 3.
    sections: Mapping[str, Any] | None = None  # their due times, each with its offset from UTC
    pairings: Sequence[Pairing] = ()  # by the course file's [matches], and by work that has moved
    lacks_sections: bool = False  # no student's section is known


def to_json(value: object) -> str:
    return json.dumps(value, default=datetime.isoformat, separators=(",", ":"))


def digest(value: object) -> str:
    data = value if isinstance(value, bytes) else to_json(value).encode()
    return hashlib.sha256(data).hexdigest()


def record_from_json(text: str) -> Record:
    record = Record(*json.loads(text))
    student: Any = Student(*record.student)
    return record._replace(
        student=student._replace(
            other_ids=tuple(student.other_ids),
            submitted=iso_time(student.submitted),
            due=iso_time(student.due),
        ),
        programs=_programs(record.programs),
        prelabs=[StoredPrelab(name, file, _arrival(when)) for name, file, when in record.prelabs],
        arrival=_arrival(record.arrival),
        unplaced=Unplaced(*record.unplaced),
        address=ReturnAddress(*record.address),
        earlier=[EarlierAttempt(it[0], _programs(it[1]), *it[2:]) for it in record.earlier],
    )


def run_from_json(fields: list[Any]) -> ClassRun:
    run = ClassRun(*fields)
    steps = {name: StoredStep(*step) for name, step in run.steps.items()}
    return run._replace(
        notices=[Notice(*notice) for notice in run.notices],
        steps=steps,
        pairings=[Pairing(*each) for each in run.pairings],
    )


def _programs(saved: dict[str, Any]) -> Programs:
    programs = {step: StoredProgram(*fields) for step, fields in saved.items()}
    return {step: each._replace(arrival=_arrival(each.arrival)) for step, each in programs.items()}


def _arrival(fields: Any) -> Arrival:
    arrival: Any = Arrival(*fields)
    return Arrival(*fields)._replace(time=iso_time(arrival.time), came_by=iso_time(arrival.came_by))
