"""Files whose times are those of a copy, and not of their handing in.

`cp -r`, `scp`, a git clone and most downloads give each file the time of the copy. That shows as
many students' work that all seems to have come in the same moment.
"""

from collections.abc import Iterator
from functools import partial

from autograder.gradebook.records import Record, digest
from autograder.intake.versions import SAME_TIME
from autograder.intake.work import Arrival

_CROWD = 10  # students in one moment. Fewer will do, if they are most of the class.


def with_copies_noted(records: list[Record], before: list[Record]) -> list[Record]:
    """A copied file keeps the time that an earlier run saw, or else is marked as copied."""
    copied = _copied_times(records)
    if not copied:
        return records
    known = {
        (record.student.keys[0], digest(files)): arrival
        for record in before
        for arrival, files in record.arrivals()
        if arrival.time
    }

    def noted(student_id: str, arrival: Arrival, files: object) -> Arrival:
        if arrival.order not in copied:
            return arrival
        return known.get((student_id, digest(files)), arrival._replace(flaw="copied"))

    return [
        each.with_arrivals(partial(noted, each.student.keys[0])) if _is_on_disk(each) else each
        for each in records
    ]


def _copied_times(records: list[Record]) -> set[float]:
    sent = sorted(
        (arrival.order, record.address.group or record.student.id)
        for record in filter(_is_on_disk, records)
        for arrival, _ in record.arrivals()
        if arrival.time
    )
    everyone = len({sender for _, sender in sent})
    copied: set[float] = set()
    for burst in _bursts(sent):
        times, senders = {time for time, _ in burst}, len({sender for _, sender in burst})
        is_set_by_hand = len(times) == 1 and burst[0][0].is_integer()  # as by `touch -d`
        is_most = senders > 1 and 2 * senders > everyone and not is_set_by_hand
        if is_most or senders >= _CROWD:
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
