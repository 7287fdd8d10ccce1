"""What needs the instructor's eye, most urgent first."""

from collections.abc import Iterator

from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import DAYS_LATE, TOTAL, Doubt, Notice
from autograder.grading.results import ClassResults, Row
from autograder.policy.lateness import percent_off, sections_named
from autograder.sheets.writing import number_text
from labs.course.course import PRELAB

TOPICS = (
    ERRORS,
    UNMATCHED,
    IN_DOUBT,
    SET_UP,
    MOVED,
    BY_TERM,
    TO_MARK,
    BY_HAND,
    MISSING,
    LATE,
    OTHER,
    STRAYS,
) = (
    "Could not be graded",
    "Not matched to the roster",
    "In doubt, so not exported",
    "Set-up",
    "Scores that the last regrade moved",
    "Grades that the term moved",
    "Pre-labs to mark",
    "Other items to mark by hand",
    "No work (missing)",
    "Late",
    "Worth a look",
    "Files that name no student",
)


def needs_attention(book: Gradebook, results: ClassResults) -> dict[str, list[Notice]]:
    notices = list(results.run.notices)
    notices += [Notice(SET_UP, "", text) for text in _set_up(results)]
    for row in results.rows:
        if move := results.term.moves.get(row.student.id):
            notices.append(Notice(BY_TERM, row.student.id, move))
        if row.grade.status != "excused":
            notices += [Notice(topic, row.student.id, text) for topic, text in notes_on(book, row)]
    by_topic = {topic: [each for each in notices if each.topic == topic] for topic in TOPICS}
    return {topic: found for topic, found in by_topic.items() if found}


def days_text(days: float) -> str:
    return f"{number_text(days)} day{'' if days == 1 else 's'}"


def _set_up(results: ClassResults) -> Iterator[str]:
    policy = results.policy
    if lacking := [title for title, holds in results.protections.items() if not holds]:
        yield f"Programs ran unconfined. These did not hold: {'; '.join(lacking).lower()}."
    for table, ids in (("extensions", policy.extensions), ("excused", policy.excused)):
        for key in ids:
            if results.directory.only(key) is None:
                yield f"The course file's {table} list has {key}, who is not in this class."
    if doubt := policy.zone_doubt:
        yield doubt
    yield from _sections(results)
    if absent := list(dict.fromkeys(mark.student_id for mark in results.stray_marks)):
        yield f"Marks are kept for students who are not in this run: {', '.join(absent)}."
    handed_in = [row for row in results.rows if row.record.programs]
    if len(handed_in) > 2 and all(row.grade.days_late for row in handed_in):
        yield "Everyone is late. Check the due time."


def _sections(results: ClassResults) -> Iterator[str]:
    policy = results.policy
    listed = [row.student for row in results.rows if row.record.standing != "unmatched"]
    cells = sorted({student.section for student in listed})
    if policy.course.sections and not any(cells):
        yield "No section's due times were applied. They need a --roster with a section column."
    elif policy.course.sections:
        named = {cell: sections_named(policy, cell) for cell in cells}
        for name in policy.course.sections:
            if not any(name in names for names in named.values()):
                has = ", ".join(filter(None, cells))
                yield f"Nobody is in the course file's section {name}. The roster has {has}."
        if not policy.course.due.work and (rest := [cell for cell in cells if not named[cell]]):
            yield f"No due time is set for section {', '.join(cell or '(blank)' for cell in rest)}."


def notes_on(book: Gradebook, row: Row) -> Iterator[tuple[str, str]]:
    """What needs an eye in one student's work: each topic, with its text."""
    record, grade, marks = row.record, row.grade, row.marks
    if record.refusal:
        yield ERRORS if grade.total is None else OTHER, f"Refused. {record.refusal}"
    for step, score in grade.scores.items():
        if score is None and step in record.unreadable:
            yield ERRORS, record.unreadable[step]
        elif score is None and step in record.programs:
            report = book.report(record.programs[step].result)
            causes = [each.finding for each in report.checks if each.status == "error"]
            yield ERRORS, f"{step}: {next((each.message for each in causes if each), 'no score')}"
    if record.match_note:
        yield OTHER if record.standing == "known" else UNMATCHED, record.match_note
    if grade.status == "missing":
        yield MISSING, ""
    yield from ((IN_DOUBT, text) for text in _doubts(row))
    if record.prelabs and not grade.prelab_is_late and not row.is_scored_by_hand(PRELAB):
        yield TO_MARK, ""
    if TOTAL not in marks and (waiting := [item for item in grade.to_mark if item != PRELAB]):
        yield BY_HAND, ", ".join(waiting) if len(row.terms.policy.by_hand) > 1 else ""
    yield from ((LATE, text) for text in _lateness(row))
    if row.terms.extension.work and not (grade.is_extended or row.student.due):
        yield OTHER, "Their extension is no later than their usual due time, so it was not used."
    yield from ((OTHER, text) for text in (*record.warnings, *_uncounted_marks(row)))


def _doubts(row: Row) -> Iterator[str]:
    if row.grade.status == "unnamed":
        names = ", ".join(name for names in row.record.unplaced for name in names)
        yield f"No grade until you rename or mark the work: {names}."
    alike: dict[str, list[Doubt]] = {}
    for doubt in row.grade.doubts:
        alike.setdefault(doubt.text, []).append(doubt)
    for text, doubts in alike.items():
        items = ", ".join(doubt.item for doubt in doubts)
        yield f"{text} {doubts[0]._replace(item=items).remedy}"


def late_text(row: Row) -> str:
    least, most = row.terms.days_late(row.record, row.record.arrival)
    is_exact = least == most or DAYS_LATE in row.marks
    days, used = row.grade.days_late, row.grade.late_days_used
    return f"{days_text(days)} late{covered_text(days, used)}" if is_exact else "Late"


def covered_text(days: float, used: float) -> str:
    late_days = f"{number_text(used)} late day{'' if used == 1 else 's'}"
    return f", {'' if used == days else 'partly '}covered by {late_days}" if used else ""


def _lateness(row: Row) -> Iterator[str]:
    grade = row.grade
    if grade.days_late and not any(doubt.kind in ("time", "late days") for doubt in grade.doubts):
        yield f"{late_text(row)}. {_cost(row)}"
    if grade.prelab_is_late:
        yield "The pre-lab was late, and earns 0."
    elif any(grade.late_prelabs):
        yield "A later version of the pre-lab came late. Mark the one that was on time."


def _cost(row: Row) -> str:
    grade = row.grade
    percent = percent_off(grade.days_late - grade.late_days_used, row.terms.policy)
    if TOTAL in row.marks:
        return "The total that you marked stands as it is."
    if grade.total is None and percent:
        return f"{number_text(percent)}% will come off once there is a total."
    return f"Penalty: {number_text(grade.penalty)}." if percent else "No penalty."


def _uncounted_marks(row: Row) -> Iterator[str]:
    scored = [*row.marks.values(), *row.deductions, *row.rubric_marks]
    for item in dict.fromkeys(mark.item for mark in scored):
        if item not in (*row.terms.points, TOTAL, DAYS_LATE):
            yield f"You marked {item}, which no longer counts. The mark is kept."
