"""A record for everyone on the roster and for everyone else who handed something in."""

from collections.abc import Callable, Mapping
from functools import partial

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import (
    EarlierAttempt,
    Record,
    Standing,
    StoredPrelab,
    StoredProgram,
)
from autograder.intake.attempts import read_work
from autograder.intake.uploads import SERVED, Upload
from autograder.intake.work import HandIn
from autograder.lms.labels import ReturnAddress, Sender
from autograder.lms.registry import lms_named
from autograder.policy.course import Policy
from autograder.roster.matching import UNMATCHED, Match, match_senders, may_be_theirs, shown_id
from autograder.roster.reading import Roster
from autograder.roster.students import Directory, Student, fold, natural_order
from labs.course.course import Course

_Uploads = dict[Sender, list[Upload]]
_Store = Callable[[Student, list[Upload], Standing, str], Record]


def collect_records(
    book: Gradebook,
    uploads: list[Upload],
    roster: Roster | None,
    policy: Policy,
    keeps_all: bool = False,
) -> list[Record]:
    """One student's files are in memory at a time; the gradebook holds the rest.

    It `keeps_all` attempts where the best is to count.
    """
    store, stated = partial(store_record, book, policy.course, keeps_all=keeps_all), policy.matches
    by_sender: _Uploads = {}
    for upload in sorted(uploads, key=lambda upload: natural_order(upload.label.sender.id)):
        by_sender.setdefault(upload.label.sender, []).append(upload)
    if roster is None:
        return _note_classmates_zips(_without_roster(store, by_sender, stated))

    matches = match_senders(by_sender, roster, stated)
    matches_of: dict[Student, dict[Sender, Match]] = {}
    for sender, match in matches.items():
        for student in match.students:
            matches_of.setdefault(student, {})[sender] = match
    maybe = {each: sender for sender, match in matches.items() for each in match.candidates}
    open_to_all = [sender for sender, match in matches.items() if match.may_be_anyones]
    records = []
    for student in roster.students:
        if student in matches_of:
            records.append(_matched(store, student, matches_of[student], by_sender))
        else:
            note = _why_unclear(student, maybe.get(student), open_to_all, roster)
            records.append(store(student, [], "unclear" if note else "known", note))
    taken = {key for student in roster.students for key in (student.id, student.keys[0])}
    for sender, match in matches.items():
        if not match.students:
            student = Student(_unused(shown_id(sender), taken), sender.name)
            records.append(store(student, by_sender[sender], "unmatched", match.note))
    return _note_classmates_zips(records)


def store_record(
    book: Gradebook,
    course: Course,
    student: Student,
    uploads: list[Upload],
    standing: Standing,
    note: str,
    keeps_all: bool = False,
) -> Record:
    work = read_work(uploads, course, keeps_all)

    def stored(attempt: HandIn) -> dict[str, StoredProgram]:
        return {
            step: StoredProgram(
                {name: book.put_file(data) for name, data in files.items()},
                origin,
                is_starter,
                doubt,
                arrival=at,
            )
            for step, (files, origin, is_starter, doubt, at) in attempt.programs.items()
        }

    record = Record(
        student,
        standing,
        note,
        stored(work),
        [StoredPrelab(name, book.put_file(data), at) for name, data, at in work.prelabs],
        work.arrival,
        work.refusal,
        work.unreadable,
        work.notes,
        work.warnings,
        work.unplaced,
        _return_address(uploads),
        [EarlierAttempt(name, stored(it), it.is_a_copy) for name, it in work.earlier.items()],
        work.submitted_as,
        documents=sorted(work.documents),
        is_read_whole=keeps_all,
    )
    if lms_named(record.address.system).worksheet:
        return record.with_arrivals(lambda arrival, _: arrival.by_worksheet(student))
    return record


def _matched(
    store: _Store,
    student: Student,
    matches: dict[Sender, Match],
    by_sender: _Uploads,
) -> Record:
    own = [
        shown_id(sender)
        for sender, match in matches.items()
        if len(match.students) == 1 and not match.group
    ]
    known_as = [each for each in own if each != student.id]
    times = [each.submitted for match in matches.values() for each in match.students]
    student = student._replace(
        other_ids=(*student.other_ids, *known_as), submitted=max(filter(None, times), default=None)
    )
    uploads = [upload for sender in matches for upload in by_sender[sender]]
    note = " ".join(dict.fromkeys(match.note for match in matches.values())).strip()
    record = store(student, uploads, "known", note)
    group = next((match.group for match in matches.values() if match.group), "")
    return record._replace(address=record.address._replace(group=group))


def _why_unclear(
    student: Student, sender: Sender | None, open_to_all: list[Sender], roster: Roster
) -> str:
    """Why a student with no work cannot be said to have handed none in."""
    if sender:
        return may_be_theirs(shown_id(sender))
    lms = lms_named(roster.system).title
    if student.submitted:
        return f"{lms}'s worksheet says that they handed work in, but the download has none."
    if student.may_have_work:
        return f"{lms} may hold work of theirs that is in no download, such as a reopened attempt."
    if open_to_all:
        names = ", ".join(each.name or shown_id(each) for each in open_to_all[:3])
        names += ", ..." * (len(open_to_all) > 3)
        return f"Their work, or their group's, may be among: {names}."
    return ""


def _without_roster(store: _Store, by_sender: _Uploads, stated: Mapping[str, str]) -> list[Record]:
    senders_of: dict[str, list[Sender]] = {}
    for sender in by_sender:
        senders_of.setdefault(stated.get(shown_id(sender), shown_id(sender)), []).append(sender)
    records = []
    taken: set[str] = set()
    spellings: dict[str, str] = {}
    for key, senders in senders_of.items():
        first = senders[0]
        is_own = key == shown_id(first)
        student_id = _unused(first.id if is_own else key, taken)
        student = Student(student_id, first.name, (key,) if key != student_id else ())
        twin = spellings.setdefault(fold(key), key)
        standing: Standing = "unmatched" if first.doubt and is_own else "known"
        note = "" if twin == key else f"May be the same student as {twin}. A roster would tell."
        note = first.doubt if standing == "unmatched" else note
        theirs = [upload for sender in senders for upload in by_sender[sender]]
        records.append(store(student, theirs, standing, note))
    return records


def _note_classmates_zips(records: list[Record]) -> list[Record]:
    """Point out work that `labs submit` made under the id of a classmate outside the group."""
    directory = Directory(record.student for record in records if record.standing != "unmatched")
    for place, record in enumerate(records):
        student = record.student
        named = [other for each in record.submitted_as if (other := directory.only(each))]
        rivals = [each.label for each in named if each != student]
        if rivals and record.standing == "known" and not record.address.group:
            note = f"{record.match_note} It holds a zip made under the id of {rivals[0]}."
            records[place] = record._replace(match_note=note.strip())
    return records


def _return_address(uploads: list[Upload]) -> ReturnAddress:
    labels = [upload.label for upload in uploads if upload.label.sender.system != "folder"]
    if not labels:
        is_served = uploads and all(upload.is_served for upload in uploads)
        return ReturnAddress(SERVED) if is_served else ReturnAddress()
    label = max(labels, key=lambda label: (label.number, label.prefix))
    system, sender_id, name = label.sender[:3]
    return ReturnAddress(system, sender_id, name, label.prefix, label.file_id)


def _unused(student_id: str, taken: set[str]) -> str:
    while student_id in taken:
        student_id += UNMATCHED
    taken.add(student_id)
    return student_id
