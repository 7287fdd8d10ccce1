"""A record for everyone on the roster and for everyone else who handed something in."""

import re
from collections.abc import Mapping

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Record, Standing, StoredPrelab, StoredProgram
from autograder.intake.attempts import read_work
from autograder.intake.lms import Sender
from autograder.intake.uploads import Upload
from autograder.intake.work import Arrival
from autograder.roster.matching import match_senders, shown_id
from autograder.roster.reading import Roster
from autograder.roster.students import Student, fold


def collect_records(
    book: Gradebook, uploads: list[Upload], roster: Roster | None, stated: Mapping[str, str]
) -> list[Record]:
    """One student's files are in memory at a time; the gradebook holds the rest."""
    by_sender: dict[Sender, list[Upload]] = {}
    for upload in sorted(uploads, key=lambda upload: _natural(upload.label.sender.id)):
        by_sender.setdefault(upload.label.sender, []).append(upload)
    if roster is None:
        return _without_roster(book, by_sender, stated)

    matches = match_senders(by_sender, roster, stated)
    senders_of: dict[Student | None, list[Sender]] = {}
    for sender, match in matches.items():
        senders_of.setdefault(match.student, []).append(sender)
    maybe = {each: sender for sender, match in matches.items() for each in match.candidates}
    records = []
    for student in roster.students:
        senders = senders_of.get(student, [])
        theirs = [upload for sender in senders for upload in by_sender[sender]]
        known_as = [shown_id(sender) for sender in senders if shown_id(sender) != student.id]
        standing: Standing = "known"
        note = " ".join(matches[sender].note for sender in senders).strip()
        if not senders and student in maybe:
            standing, note = "unclear", f"The work under {shown_id(maybe[student])} may be theirs."
        student = student._replace(other_ids=(*student.other_ids, *known_as))
        records.append(store_record(book, student, theirs, standing, note))
    taken = {student.id for student in roster.students}
    for sender in senders_of.get(None, []):
        student = Student(_unused(shown_id(sender), taken), sender.name)
        records.append(
            store_record(book, student, by_sender[sender], "unmatched", matches[sender].note)
        )
    return records


def store_record(
    book: Gradebook, student: Student, uploads: list[Upload], standing: Standing, note: str
) -> Record:
    work = read_work(uploads)

    def dated(arrival: Arrival) -> Arrival:
        is_moodle = any(upload.label.sender.system == "moodle" for upload in uploads)
        return arrival._replace(time=student.submitted) if is_moodle else arrival

    programs = {
        step: StoredProgram(
            {name: book.put_file(data) for name, data in files.items()},
            origin,
            is_starter,
            doubt,
            arrival=dated(at),
        )
        for step, (files, origin, is_starter, doubt, at) in work.programs.items()
    }
    prelabs = [
        StoredPrelab(name, book.put_file(data), dated(at)) for name, data, at in work.prelabs
    ]
    return Record(
        student,
        standing,
        note,
        programs,
        prelabs,
        dated(work.arrival),
        work.refusal,
        work.unreadable,
        work.notes,
        work.warnings,
        work.unplaced,
    )


def _without_roster(
    book: Gradebook, by_sender: dict[Sender, list[Upload]], stated: Mapping[str, str]
) -> list[Record]:
    senders_of: dict[str, list[Sender]] = {}
    for sender in by_sender:
        senders_of.setdefault(stated.get(shown_id(sender), shown_id(sender)), []).append(sender)
    records = []
    taken: set[str] = set()
    spellings: dict[str, str] = {}
    for key, senders in senders_of.items():
        first = senders[0]
        student_id = _unused(first.id if key == shown_id(first) else key, taken)
        student = Student(student_id, first.name, (key,) if key != student_id else ())
        twin = spellings.setdefault(fold(key), key)
        note = "" if twin == key else f"May be the same student as {twin}. A roster would tell."
        theirs = [upload for sender in senders for upload in by_sender[sender]]
        records.append(store_record(book, student, theirs, "known", note))
    return records


def _unused(student_id: str, taken: set[str]) -> str:
    while student_id in taken:
        student_id += " (unmatched)"
    taken.add(student_id)
    return student_id


def _natural(text: str) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", fold(text))]
