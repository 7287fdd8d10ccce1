"""One turn of `site/page/sync.js`: the page's changes in, and all that is news to it out.

Every open page does this every few seconds, so it takes the store once, and asks it little.
"""

from typing import Any, NamedTuple

from autograder.roster.students import Student
from autograder.server.classroom import Classroom
from labs.errors import InputError


class Batch(NamedTuple):
    machine: str
    known: dict[str, int]  # the number of each version that it began from
    changes: dict[str, str | None]
    stands_alone: bool  # what it replaces is to be kept, however small the change


def exchange(room: Classroom, student: Student, batch: Batch) -> dict[str, Any]:
    work, saved, refused = room.work(student), {}, {}
    with room.store.writing():
        for key, text in batch.changes.items():
            try:
                base = batch.known.get(key, 0)
                saved[key] = work.save(key, text, batch.machine, base, batch.stands_alone)
            except InputError as error:
                refused[key] = str(error)
                continue
            kind, _, step = key.partition(":")
            if kind == "score" and text and f"step:{step}" in room.file_names:
                room.lab_hour.note_check(student.id, step, text)
        (numbers, clashes), known = work.summary(), batch.known | saved
        newer = (work.current(key) for key in numbers if numbers[key] > known.get(key, 0))
        return {
            "saved": saved,
            "refused": refused,
            "newer": {each.key: [each.number, each.text] for each in newer if each},
            "lost": [key for key in known if known[key] > numbers.get(key, 0)],  # as by a restore
            "clashes": clashes,
            "place": room.lab_hour.place_in_line(student.id),
            "isReleased": room.handing_back.is_released(student.id),
            "hasAnswer": room.handing_back.has_news(student.id),
        }
