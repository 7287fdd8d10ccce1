"""Unmatched work that a marker has given to a student.

The gradebook keeps the two records apart, as intake left them, and they are joined each time that
they are read. So a match holds through every regrade, and undoing it needs none.
"""

from collections.abc import Iterable

from autograder.gradebook.records import TOTAL, Mark, Record, StoredProgram, work_arrival
from autograder.intake.work import Unplaced, last_arrival
from autograder.lms.registry import lms_named
from autograder.roster.matching import UNMATCHED, may_be_theirs
from autograder.roster.students import Directory, Student

# A match's `points`, where both sides were marked and the marker has said whose work counts.
KEEPS_FOUND, KEEPS_OWN = 1.0, 0.0


def with_matches(
    records: list[Record], marks: Iterable[Mark]
) -> tuple[list[Record], dict[str, list[Student]]]:
    """The records with the work moved, and who now owns what was done under each old id."""
    last = {(mark.student_id, mark.label): mark for mark in marks if mark.kind == "match"}
    if not last:
        return records, {}
    listed = {each.student: each for each in records if each.standing != "unmatched"}
    unmatched = {each.student.keys[0]: each for each in records if each.standing == "unmatched"}
    directory = Directory(listed)
    owners: dict[str, dict[Student, Mark]] = {}
    for mark in last.values():
        student = directory.only(mark.student_id)
        # If the old id has since joined the roster, then its work is that student's own.
        if student and not mark.is_clearing and directory.only(mark.label) in (None, student):
            owners.setdefault(mark.label, {})[student] = mark
    for key, students in owners.items():
        for student, match in students.items() if key in unmatched else ():
            listed[student] = _joined(listed[student], unmatched[key], match, len(students) > 1)
    if unmatched.keys() <= owners.keys():
        settled = {may_be_theirs(key.removesuffix(UNMATCHED)) for key in unmatched}
        for student, record in listed.items():
            if record.match_note in settled:
                listed[student] = record._replace(standing="known", match_note="")
    kept = [
        listed.get(each.student, each)
        for each in records
        if each.standing != "unmatched" or each.student.keys[0] not in owners
    ]
    return kept, {key: [listed[each].student for each in owners[key]] for key in owners}


def choice_between(own: Record, found: Record) -> str:
    """The `answers` of a match that chooses whose work counts. New work makes the choice void."""
    return f"{own.work_digest(TOTAL)} {found.work_digest(TOTAL)}"


def _joined(own: Record, found: Record, match: Mark, is_shared: bool) -> Record:
    student, old_id = own.student, found.student.id
    if not (is_shared or old_id.endswith(UNMATCHED)):
        student = student._replace(other_ids=(*student.other_ids, old_id))
    if lms_named(found.address.system).worksheet:
        found = found.with_arrivals(lambda arrival, _: arrival.by_worksheet(student))
    if match.answers == choice_between(own, found):
        if match.points == KEEPS_FOUND:
            own = _without_replaced_work(own, found)
        else:
            found = _without_replaced_work(found, own)
    programs = dict(own.programs)
    for step, program in found.programs.items():
        programs[step] = _choose_program(programs.get(step), program)
    prelabs = sorted([*own.prelabs, *found.prelabs], key=lambda each: each.arrival.order)
    first = {each.file: each for each in reversed(prelabs)}
    address = found.address if own.address.system == "folder" else own.address
    return own._replace(
        student=student,
        standing="known",
        match_note=f"The work under {old_id} was matched to them at the desk.",
        programs=programs,
        prelabs=[first.pop(it.file) for it in (*own.prelabs, *found.prelabs) if it.file in first],
        arrival=work_arrival(programs) or last_arrival([own.arrival, found.arrival]),
        refusal=own.refusal or found.refusal,
        unreadable=found.unreadable | own.unreadable,
        notes=[*own.notes, *found.notes],
        warnings=[*own.warnings, *found.warnings],
        unplaced=Unplaced(*([*a, *b] for a, b in zip(own.unplaced, found.unplaced, strict=True))),
        address=address._replace(group=old_id) if is_shared else address,
        earlier=[*own.earlier, *found.earlier],
        old_digests=own.old_digests if own.has_work_for(TOTAL) else found.old_digests,
    )


def _without_replaced_work(record: Record, chosen: Record) -> Record:
    """`record`, less the steps and the pre-lab that `chosen` also has."""
    done = {step for step, program in chosen.programs.items() if not program.is_starter}
    programs = {step: each for step, each in record.programs.items() if step not in done}
    return record._replace(programs=programs, prelabs=[] if chosen.prelabs else record.prelabs)


def _choose_program(own: StoredProgram | None, found: StoredProgram) -> StoredProgram:
    """Of two different programs for one step, the grade is in doubt until the step is marked."""
    if own is None or own.is_starter:
        return found
    if found.is_starter:
        return own
    if own.files == found.files:
        return own._replace(doubt=own.doubt or found.doubt)
    is_later = own.arrival.time and found.arrival.order > own.arrival.order
    chosen, whose = (found, "another id") if is_later else (own, "the student's own id")
    doubt = f"Two versions of {own.file} were handed in. The one under {whose} was graded."
    return chosen._replace(doubt=f"{doubt} {chosen.doubt}".strip())
