"""When a student's work is due, how late it is, and what that costs."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from autograder.intake.work import Arrival
from autograder.policy.course import Policy
from autograder.roster.students import fold
from labs.course.course import Course, DueTimes

SECTION_SEPARATOR = r"\s*[,;]\s*(?:and )?| and "


class Deadline(NamedTuple):
    time: datetime | None  # None is no deadline at all
    is_extended: bool = False
    is_sections: bool = False  # later than the course's own, for their section


class DaysLate(NamedTuple):
    """The two differ where it is not known just when the work came."""

    least: float
    most: float


def due_time(course: Course) -> float:
    """For putting labs in order. One with none comes last."""
    due = course.due.work or latest(each.work for each in course.sections.values())
    return due.timestamp() if due else math.inf


def deadlines(
    policy: Policy, section: str, extension: DueTimes, extra_days: float = 0
) -> tuple[Deadline, Deadline]:
    """For the steps, and for the pre-lab. A pre-lab with no time of its own is due with them.

    `extra_days` go on the usual times. An extension is a date, and holds if it is later still.
    """
    usual, course = usual_due(policy, sections_named(policy, section)), policy.course.due.work

    def deadline(due: datetime | None, extension: datetime | None) -> Deadline:
        """An extension never brings a deadline forward, or sets one where there was none."""
        if due and extra_days:
            extension = latest([extension, due + timedelta(days=extra_days)])
        if extension is None or (due and extension.timestamp() <= due.timestamp()):
            return Deadline(due, is_sections=latest([course, due]) != course)
        return Deadline(extension if due else None, is_extended=True)

    work = deadline(usual.work, extension.work)
    if usual.prelab:
        return work, deadline(usual.prelab, extension.prelab)
    return work, deadline(usual.work, extension.prelab or extension.work)


def sections_named(policy: Policy, section: str) -> list[str]:
    """The course file's sections in a roster's cell. Canvas writes two as "1001 and 1002"."""
    cell = fold(section)
    edge = f"(?:^|$|{SECTION_SEPARATOR})"  # a name may itself hold a comma
    whole = [name for name in policy.course.sections if fold(name) == cell]
    return whole or [
        name
        for name in policy.course.sections
        if re.search(edge + re.escape(fold(name)) + edge, cell)
    ]


def usual_due(policy: Policy, sections: Iterable[str]) -> DueTimes:
    """A section's times replace the course's. Someone in several gets the latest."""
    times = [policy.course.sections[name] for name in sections] or [policy.course.due]
    return DueTimes(
        latest(each.work or policy.course.due.work for each in times),
        latest(each.prelab or policy.course.due.prelab for each in times),
    )


def latest(times: Iterable[datetime | None]) -> datetime | None:
    return max(filter(None, times), key=datetime.timestamp, default=None)


def days_late(arrival: Arrival, deadline: Deadline, policy: Policy) -> DaysLate:
    if arrival.marked_late and not (arrival.time and deadline.time):
        # Canvas may know nothing of an extension, a section's time or the minutes of grace.
        may_be_on_time = deadline.is_extended or deadline.is_sections or policy.grace_minutes
        return DaysLate(0 if may_be_on_time else 1, math.inf)
    if deadline.time is None:
        return DaysLate(0, 0)
    if arrival.flaw == "unread":
        return DaysLate(0, math.inf)
    least, most = (
        _days_after(time, deadline.time, policy) if time else 0
        for time in (arrival.time, arrival.came_by)
    )
    return DaysLate(least, least if arrival.time and not arrival.flaw else max(least, most))


def _days_after(came: datetime, due: datetime, policy: Policy) -> int:
    """A part of a day is a day."""
    if not policy.has_time_zone:  # each due time has its own offset, as some are in summer time
        policy = replace(policy, zone=due.tzinfo or policy.zone)
    came, due = local_time(came, policy), local_time(due, policy)
    if came.timestamp() - due.timestamp() < policy.grace_minutes * 60 + 1:
        return 0
    # By the clock on the wall, as the day on which the clocks change has 23 or 25 hours.
    over = came.replace(tzinfo=None, microsecond=0) - due.replace(tzinfo=None)
    return max(1, math.ceil(over / timedelta(days=1)))


def percent_off(days: float, policy: Policy) -> float:
    return min(days * policy.percent_per_day, policy.max_percent) if policy.percent_per_day else 0


def local_time(time: datetime, policy: Policy) -> datetime:
    return time.astimezone(policy.zone) if time.tzinfo else time.replace(tzinfo=policy.zone)
