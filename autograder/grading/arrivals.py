"""What can be said of when each file came, where its own time is missing or not to be believed.

`cp -r`, `scp`, a git clone and most downloads give each file the time of the copy. That shows as
many students' work that all seems to have come in the same moment.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial

from autograder.gradebook.records import Record, digest
from autograder.intake.versions import SAME_TIME
from autograder.intake.work import Arrival
from autograder.policy.course import Policy
from autograder.policy.lateness import local_time

_BURST_SIZE = 10  # students in one moment. Fewer will do, if they are most of the class.


def with_latest_times(
    records: list[Record], before: list[Record], policy: Policy, now: datetime
) -> list[Record]:
    """Set each file's `came_by`: a file that Monday's run saw had come by Monday.

    If copying has since reset its time, it keeps the time that the earlier run read.
    """
    copied = _copied_times(records, lambda arrival: arrival.time)
    moved = _copied_times(records, lambda arrival: arrival.came_by)  # by `cp -a`, as root
    known = {
        (record.student.keys[0], digest(files)): arrival
        for record in before
        for arrival, files in record.arrivals()
    }

    def bounded(record: Record, arrival: Arrival, files: object) -> Arrival:
        earlier = known.get((record.student.keys[0], digest(files)), Arrival())
        if arrival.flaw == "moved" and arrival.came_by and arrival.came_by.timestamp() in moved:
            arrival = arrival._replace(flaw="", came_by=None)
        if arrival.flaw == "moved" and arrival.came_by:
            return arrival._replace(
                came_by=min(arrival.came_by, earlier.came_by or arrival.came_by)
            )
        times = (arrival.time or now, earlier.came_by, earlier.time)
        came_by = min(local_time(time, policy) for time in times if time)
        if _is_on_disk(record) and arrival.order in copied:
            return earlier if earlier.time else Arrival(flaw="copied", came_by=came_by)
        return arrival._replace(came_by=came_by)

    return [record.with_arrivals(partial(bounded, record)) for record in records]


def _copied_times(records: list[Record], when: Callable[[Arrival], datetime | None]) -> set[float]:
    sent = sorted(
        (Arrival(when(arrival)).order, record.address.group or record.student.id)
        for record in filter(_is_on_disk, records)
        for arrival, _ in record.arrivals()
        if when(arrival)
    )
    everyone = len({sender for _, sender in sent})
    copied: set[float] = set()
    for burst in _bursts(sent):
        times, senders = {time for time, _ in burst}, len({sender for _, sender in burst})
        is_set_by_hand = len(times) == 1 and burst[0][0].is_integer()  # as by `touch -d`
        is_most = senders > 1 and 2 * senders > everyone and not is_set_by_hand
        if is_most or senders >= _BURST_SIZE:
            copied |= times
    return copied


def _bursts(sent: list[tuple[float, str]]) -> Iterator[list[tuple[float, str]]]:
    start = 0
    for end in range(1, len(sent) + 1):
        if end == len(sent) or sent[end][0] - sent[end - 1][0] > SAME_TIME:
            yield sent[start:end]
            start = end


def _is_on_disk(record: Record) -> bool:
    return record.address.system == "folder"
