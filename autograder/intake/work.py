"""What intake makes of one student's uploads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from autograder.roster.students import Student


class Arrival(NamedTuple):
    time: datetime | None = None  # with no zone, it is in the course's
    marked_late: bool = False  # Canvas says this much, and gives no time
    # Why it has no sure time: a copy reset it, it reached the folder later, or it cannot be read.
    flaw: Literal["", "copied", "moved", "unread"] = ""
    came_by: datetime | None = None  # at the latest, for where `time` does not settle it

    @property
    def order(self) -> float:
        """For sorting. It is the same in whatever zone this machine is."""
        return self.time.replace(tzinfo=self.time.tzinfo or UTC).timestamp() if self.time else 0

    def by_worksheet(self, student: Student) -> "Arrival":
        """Moodle's download has no times, but its worksheet has."""
        if self.time or not student.worksheet_id:
            return self
        return self._replace(time=student.submitted, flaw="" if student.submitted else "unread")


def last_arrival(arrivals: Sequence[Arrival]) -> Arrival:
    last = max(arrivals, key=lambda arrival: arrival.order, default=Arrival())
    return Arrival(
        last.time,
        any(arrival.marked_late for arrival in arrivals),
        max([last, *arrivals], key=lambda arrival: arrival.flaw).flaw,  # "unread" is the worst
        max(filter(None, (arrival.came_by for arrival in arrivals)), default=None),
    )


class ChosenProgram(NamedTuple):
    files: dict[str, bytes]  # the step's file first, then its helpers, by their importable names
    origin: str  # its name as it was handed in
    is_starter: bool
    doubt: str  # why another file may have been meant
    arrival: Arrival  # of the last of its files


class Prelab(NamedTuple):
    name: str
    data: bytes
    arrival: Arrival


class Unplaced(NamedTuple):
    """The names of files that may be work, and were not graded."""

    programs: Sequence[str] = ()
    documents: Sequence[str] = ()


@dataclass
class HandIn:
    """One attempt, or all that one student handed in."""

    programs: dict[str, ChosenProgram] = field(default_factory=dict)
    prelabs: list[Prelab] = field(default_factory=list)
    arrival: Arrival = field(default_factory=Arrival)
    refusal: str = ""  # why all or part of it could not be opened
    unreadable: dict[str, str] = field(default_factory=dict)  # step -> why
    unplaced: Unplaced = field(default_factory=Unplaced)
    documents: set[str] = field(default_factory=set)  # digests of any report or the like
    notes: list[str] = field(default_factory=list)  # what was chosen, and why
    warnings: list[str] = field(default_factory=list)  # what the instructor should look at
    submitted_as: list[str] = field(default_factory=list)  # the ids in its manifests
    is_a_copy: bool = False  # it is the latest attempt, with other versions of some files
    # By name. Unless the best counts, kept only where nothing vouches that they meant the latest.
    earlier: dict[str, "HandIn"] = field(default_factory=dict)
