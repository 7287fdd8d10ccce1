"""Which total goes to which of a learning system's students. One that is not known is left out."""

import re
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from autograder.gradebook.records import DAYS_LATE, TOTAL
from autograder.grading.results import ClassResults, Row
from autograder.lms.grade_import import FilledGrade
from autograder.lms.labels import is_name_of, letters
from autograder.lms.registry import all_lms, worksheet_ids
from autograder.roster.matching import nearest_student
from autograder.roster.students import Directory, Student, fold
from autograder.sheets.writing import number_text
from labs.course.course import PRELAB

Reasons = dict[str, list[Student]]  # why -> whose


class Destination(Protocol):
    """An assignment's grades. Each student has a place: a sheet's row, or Canvas's id for them."""

    maximum: float | None

    @property
    def takes_bonus(self) -> bool: ...

    @property
    def excused(self) -> str: ...

    def refusal(self, place: int, points: float | None, /) -> str: ...

    def shows_work(self, place: int, /) -> bool: ...


class PlacedTotals(NamedTuple):
    """The class's totals, each at its student's place in the learning system."""

    listed: dict[int, Student]  # as the learning system has them, by place
    rows: dict[int, Row]  # of those who were in this run
    grades: dict[int, FilledGrade]  # of those who get a grade
    left_alone: Reasons
    warnings: list[str]

    def hold(self, places: Iterable[int], reason: str) -> None:
        """These get no grade after all."""
        for place in list(places):
            del self.grades[place]
            self.left_alone.setdefault(reason, []).append(self.listed[place])


def place_totals(
    results: ClassResults, listed: dict[int, Student], target: Destination, scale: bool, zeros: bool
) -> PlacedTotals:
    owners = _owners(results.rows, list(dict.fromkeys(listed.values())))
    rows = {place: owners[student] for place, student in listed.items() if student in owners}
    factor, warnings = _scaling(results.max_total, target.maximum, scale)
    most, has_bonus = target.maximum, any(map(results.policy.is_bonus, results.points))

    placed = {row.student.id for row in owners.values()}
    rest = [row for row in results.rows if row.student.id not in placed]
    unmatched = [each.student.id for each in rest if each.record.standing == "unmatched"]
    without_work = (row.student for row in rows.values() if _is_without_work(row))
    missing = {fold(key): student for student in without_work for key in student.keys}
    likely = {nearest_student(each, missing) for each in unmatched}
    grades, cut = {}, []
    left_alone: Reasons = {}
    for place, student in listed.items():
        row = rows.get(place)
        points, why_not = _grade_to_give(row, target, place, zeros)
        if points is not None and row and row.student in likely:
            why_not = "missing, but there is unmatched work under an id like theirs"
        points = points and round(points * factor, 2)
        is_over = points and most and results.max_total * factor - 0.005 <= most < points
        if is_over and has_bonus and not target.takes_bonus:
            points = most
            cut.append(student.label)
        why_not = why_not or target.refusal(place, points)
        if why_not or row is None:
            left_alone.setdefault(why_not, []).append(student)
        else:
            grades[place] = FilledGrade(
                student.label,
                points,
                row.grade.penalty > 0 or row.grade.late_days_used > 0,
                row.student.group,
            )

    used = {rows[at].student.label: rows[at].grade.late_days_used for at in grades}
    if any(used.values()):
        spenders = (f"{label} {number_text(days)}" for label, days in used.items() if days)
        warnings.append(f"Late days used: {', '.join(spenders)}")
    if cut:
        warnings.append(
            f"The assignment takes no grade above {number_text(most)}, so bonus points beyond "
            f"that were left off for: {', '.join(cut)}"
        )
    if graded := [row.student for row in rest if row.grade.total is not None]:
        left_alone["graded, but not in the system's list"] = graded
    zeroed = any(rows[place].grade.status == "missing" for place in grades)
    if zeroed and unmatched:
        ids = ", ".join(unmatched)
        warnings.append(f"Someone who was given 0 may be the author of unmatched work: {ids}")
    return PlacedTotals(listed, rows, grades, left_alone, warnings)


def _scaling(most: float, maximum: float | None, scale: bool) -> tuple[float, list[str]]:
    """What to multiply each total by, and what to say of it."""
    ours, theirs = number_text(most), number_text(maximum)
    if scale and maximum is None:
        return 1, [f"The assignment has no maximum. Totals are out of {ours}."]
    if scale and most and maximum and maximum != most:
        said = f"Totals out of {ours} were scaled to the assignment's {theirs}."
        return maximum / most, [f"{said} --no-scale prevents that."]
    return 1, []


def _grade_to_give(
    row: Row | None, target: Destination, place: int, zeros: bool
) -> tuple[float | None, str]:
    """The points, or else why there are none. With neither, the student is excused."""
    if row is None:
        return None, "not in this run"
    status, total = row.grade.status, row.grade.settled_total
    if status == "excused":
        return None, "" if target.excused else "excused, which this upload cannot say"
    total = 0 if status == "missing" and zeros else total
    if total is not None and _is_without_work(row) and target.shows_work(place):
        return None, "missing, but the system shows work or a grade"
    if total is not None:
        return total, ""
    return None, "flagged" if status == "unmatched" else status


def _is_without_work(row: Row) -> bool:
    """Whether all their steps have 0 for want of work. A mark for style does not change that."""
    by_hand = (PRELAB, DAYS_LATE, *row.terms.policy.by_hand)
    return not (row.record.has_work_for(TOTAL) or any(item not in by_hand for item in row.marks))


def _owners(rows: list[Row], listed: list[Student]) -> dict[Student, Row]:
    """Match on each student's own id first, and only then on their logins and addresses."""
    directory, names = Directory(listed), {_words(student.name) for student in listed}
    owners: dict[Student, Row] = {}
    for keys in (slice(1), slice(1, None)):
        placed = {row.student.id for row in owners.values()}
        claims: dict[Student, list[Row]] = {}
        for row in rows:
            found = {
                each
                for key in row.student.keys[keys]
                for each in directory.find(key)
                if not _is_same_by_chance(key, row, each, names)
            }
            if len(found) == 1 and row.student.id not in placed:
                claims.setdefault(found.pop(), []).append(row)
        owners = {student: each[0] for student, each in claims.items() if len(each) == 1} | owners
    return owners


def _is_same_by_chance(key: str, row: Row, listed: Student, names: set[frozenset[str]]) -> bool:
    """Whether a number stands for one person in our run, and for another in the system's list.

    Moodle numbers teams too, and each assignment's participants anew. A roster's own numbers may
    overlap a system's, which shows when the name that we have is a classmate's in `names`.
    """
    ours = list(filter(None, (row.student.name, row.record.address.name)))
    is_blind = any(lms.worksheet.blind_name in ours for lms in all_lms() if lms.worksheet)
    if is_blind or not (ours and listed.name):
        return False
    if any(is_name_of(name, listed.name) for name in ours):
        return False
    return key in worksheet_ids(listed.id) or (key.isdigit() and _words(ours[0]) in names)


def _words(name: str) -> frozenset[str]:
    return frozenset(map(letters, re.split(r"[\s,]+", name)))
