"""Each student's term, from their labs. A total that would be a guess is blank, with the reason."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from autograder.gradebook.book import Gradebook
from autograder.gradebook.opening import GRADEBOOK_FILE, open_gradebook
from autograder.grading.results import ClassResults, Row, load_results, named_mistakes
from autograder.policy.lateness import due_time
from autograder.roster.students import Student, natural_order
from autograder.server.hand_ins import waiting_in
from autograder.sheets.writing import CellValue, csv_text
from autograder.term.following import Members, Tell
from autograder.term.term_file import Lab, Term
from labs.course.course_file import course_text, parse_toml
from labs.errors import InputError

_NO_TOTAL = {
    "unmarked": "it is still to be marked",
    "unclear": "it is not known whether they handed it in",
    "unnamed": "none of their files is named for a step",
    "error": "it could not be graded",
}
_NOT_MISTAKES = ("untouched-starter", "empty-file", "grader-error")


class Entry(NamedTuple):
    """One student in one lab."""

    points: float | None = 0  # None if they are excused, or it is in doubt
    why_blank: str = ""
    has_work: bool = False
    days_late: float = 0
    late_days_used: float = 0
    mistakes: dict[str, str] = {}  # noqa: RUF012  (each one's title, by its name)
    move: str = ""

    @property
    def is_excused(self) -> bool:
        return self.points is None and not self.why_blank


class LabResults(NamedTuple):
    lab: Lab
    most: float
    due: float
    entries: dict[str, Entry]  # by the term's ids
    absent: Entry  # for anyone else
    strays: list[str]  # who have work, and are not in the term
    is_over: bool = False  # so that someone with no work can be said to have missed it
    problem: str = ""  # why it could not be read


class StudentTerm(NamedTuple):
    student: Student
    entries: list[Entry]  # in the order of the labs
    dropped: set[int]
    total: float | None
    max_total: float | None
    why_blank: str

    @property
    def late_days_used(self) -> float:
        return sum(entry.late_days_used for entry in self.entries)


def read_term_results(term: Term, tell: Tell) -> tuple[list[LabResults], list[StudentTerm]]:
    """One lab is in memory at a time."""
    members = Members(term, term.roster())
    students = {each.id: each for each in members.roster.students} if members.roster else {}
    labs = [_read_lab(lab, members, students, tell) for lab in term.labs]
    ids = students if members.roster else sorted(students, key=natural_order)
    return labs, [_added_up(students[each], each, labs, term.drop_lowest) for each in ids]


def term_csv(labs: list[LabResults], students: list[StudentTerm]) -> str:
    reasons = ["why_blank"] * any(each.why_blank for each in students)
    names = [each.lab.name for each in labs]
    table: list[list[CellValue]] = [
        ["student_id", "name", *names, "late_days_used", "total", "max_total", *reasons]
    ]
    for each in students:
        figures = [
            *(it.points for it in each.entries),
            each.late_days_used,
            each.total,
            each.max_total,
        ]
        table.append(
            [each.student.id, each.student.name, *figures, *[each.why_blank] * len(reasons)]
        )
    return csv_text(table)


def _read_lab(lab: Lab, members: Members, students: dict[str, Student], tell: Tell) -> LabResults:
    """With no roster, its students are added to `students`."""
    try:
        if not (lab.results / GRADEBOOK_FILE).is_file():
            raise InputError(
                f"There is no gradebook in {lab.results}. Grade it with that --out, mend the "
                "path, or take it out of [labs] until it is graded."
            )
        with open_gradebook(lab.results, tell) as book:
            results, waiting = load_results(book), waiting_in(lab.results, book)
            entries, strays = dict[str, Entry](), []
            for row in results.rows:
                member, entry = members.id_of(row.student), _entry(book, results, row, waiting)
                if member in entries and not entry.has_work:
                    continue
                if member and entries.get(member, Entry()).has_work:
                    entries[member] = Entry(None, "they are in it twice", True)
                elif member and (members.roster or row.record.standing != "unmatched"):
                    entries[member] = entry
                    students.setdefault(member, row.student)
                elif entry.has_work:
                    strays.append(row.student.label)
    except InputError as error:
        return LabResults(lab, 0, 0, {}, Entry(None, "it has no results"), [], problem=str(error))
    if _has_changed(lab, results.run.course):
        tell(f"{lab.course_file} has changed since {lab.name} was graded. Grade it again.")
    absent = (
        Entry(None, "they are not in it, and some of its work is nobody's") if strays else Entry()
    )
    due = due_time(results.policy.course)
    is_mostly_in = 2 * sum(entry.has_work for entry in entries.values()) >= len(entries) > 0
    is_over = due < datetime.now(UTC).timestamp() or is_mostly_in
    return LabResults(lab, results.max_total, due, entries, absent, strays, is_over)


def _has_changed(lab: Lab, graded_by: str) -> bool:
    """In anything that bears on a grade."""
    try:
        old, new = parse_toml(graded_by), parse_toml(course_text(lab.course_file))
    except (InputError, OSError):
        return False
    return any(old.get(key) != new.get(key) for key in {*old, *new} - {"title", "term"})


def _entry(book: Gradebook, results: ClassResults, row: Row, waiting: set[str]) -> Entry:
    grade, record = row.grade, row.record
    mistakes = {
        name: title
        for step in record.programs
        for name, title in named_mistakes(book, record, step).items()
        if name not in _NOT_MISTAKES
    }
    entry = Entry(
        0 if grade.status == "missing" else grade.settled_total,
        has_work=grade.status not in ("missing", "excused"),
        days_late=grade.days_late,
        late_days_used=grade.late_days_used,
        mistakes=mistakes,
        move=results.term.moves.get(row.student.id, ""),
    )
    why_blank = next(_reasons(row, waiting), "")
    return entry._replace(points=None, why_blank=why_blank) if why_blank else entry


def _reasons(row: Row, waiting: set[str]) -> Iterator[str]:
    if row.student.id in waiting:
        yield "their latest work is still to be graded"
    if row.record.standing == "unmatched":
        yield "it has their work as unmatched"
    for doubt in row.grade.doubts:
        yield f"it is in doubt ({doubt.text.rstrip('.')})"
    if row.grade.status in _NO_TOTAL:
        yield _NO_TOTAL[row.grade.status]


def _added_up(student: Student, member: str, labs: list[LabResults], drop: int) -> StudentTerm:
    entries = [lab.entries.get(member, lab.absent) for lab in labs]
    counted = [at for at, it in enumerate(entries) if not it.is_excused and labs[at].lab.weight]
    most = {at: labs[at].most * labs[at].lab.weight for at in counted}
    reasons = [
        f"{labs[at].lab.name}: {entries[at].why_blank}" for at in counted if entries[at].why_blank
    ]
    if reasons:  # nor is it known which would be dropped
        is_known = not drop and not any(lab.problem for lab in labs)
        max_total = sum(most.values()) if is_known else None
        return StudentTerm(student, entries, set(), None, max_total, "; ".join(reasons))
    earned = {at: (entries[at].points or 0) * labs[at].lab.weight for at in counted}
    worst = sorted(filter(most.get, counted), key=lambda at: (earned[at] / most[at], -most[at]))
    dropped = {*worst[: min(drop, len(worst) - 1)]}
    total, max_total = (
        round(sum(each[at] for at in counted if at not in dropped), 2) for each in (earned, most)
    )
    if not counted:
        return StudentTerm(student, entries, set(), None, None, "excused from every lab")
    return StudentTerm(student, entries, dropped, total, max_total, "")
