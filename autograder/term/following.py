"""Bringing every lab up with its term: late days are handed on in the order of the due times.

A command does this with no gradebook open. It opens one at a time, so two commands cannot each be
waiting for the other's. A lab whose allowances are as they were is not read.
"""

import math
import os
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from autograder.gradebook.book import Gradebook
from autograder.gradebook.opening import GRADEBOOK_FILE, open_gradebook, term_lock
from autograder.gradebook.records import digest
from autograder.grading.results import ClassResults, Row, results_of
from autograder.policy.allowances import TERM_SETTING, Allowance, TermRules, rules_from
from autograder.policy.course_file import stored_policy
from autograder.policy.lateness import DaysLate, due_time
from autograder.reports.output_folder import write_output
from autograder.roster.reading import Roster
from autograder.roster.students import Directory, Student, fold
from autograder.sheets.writing import number_text
from autograder.term.term_file import Lab, Term, read_term
from labs.course.course_file import course_text
from labs.errors import InputError

Tell = Callable[[str], None]
_SUMMARY_SETTING = "term_summary"
_NOT_KNOWN = DaysLate(0, math.inf)


class Move(NamedTuple):
    lab: str
    student: Student
    text: str


class Members:
    """Who a lab's student is in the term. With no roster, that goes by their id."""

    def __init__(self, term: Term, roster: Roster | None) -> None:
        self.roster = roster
        self._directory = Directory(roster.students if roster else (), typed=True)
        typed = {key: self.id_of(Student(key)) for key in term.accommodations}
        self.extra_days = {typed[key]: days for key, days in term.accommodations.items()}
        self.stamp = digest(roster and [each.keys for each in roster.students])

    def id_of(self, student: Student) -> str:
        """Nothing, for someone who is not on the roster."""
        if self.roster is None:
            return fold(student.other_ids[-1] if student.worksheet_id else student.id)
        found = self._directory.same_as(student)
        return found.id if found else ""


class _Summary(NamedTuple):
    """All that later labs need of this one. The gradebook keeps it until anything changes."""

    stamp: str
    owners: dict[str, str]  # each of its students' ids in the term
    days_late: dict[str, Sequence[float]]  # the least and the most, by the term's ids


def follow(term: Term, tell: Tell) -> list[Move]:
    """Returns each grade that this has moved."""
    members, moves = Members(term, term.roster()), list[Move]()
    with term_lock(term.file.parent, tell):
        claims: dict[str, Mapping[str, Sequence[float]]] = {}
        ungraded: list[str] = []
        for lab in _in_order(term, tell):
            if not _is_graded(lab):
                ungraded.append(lab.name)
                continue
            with open_gradebook(lab.results, tell, is_a_glance=True) as book:
                summary, moved = _follow_lab(book, term, lab, members, claims, ungraded)
            claims[lab.name] = summary.days_late
            moves += moved
    return moves


def follow_term_of(folder: Path, tell: Tell) -> list[Move]:
    """Of the lab whose results these are, if it has one."""
    with open_gradebook(folder, tell, is_a_glance=True) as book:
        file = rules_from(book.setting(TERM_SETTING)).file
    if not file:
        return []
    path = Path(os.path.normpath(folder.resolve() / file))
    term = read_term(path) if path.is_file() else None
    if term and term.lab_in(folder):
        return follow(term, tell)
    tell(f"{path} is gone, or no longer lists this folder. Its late days stay as they last were.")
    return []


def _is_graded(lab: Lab) -> bool:
    return (lab.results / GRADEBOOK_FILE).is_file()


def _in_order(term: Term, tell: Tell) -> list[Lab]:
    """All that may have taken late days: graded, or past due. Those with no due time come last."""
    dues = {}
    for lab in term.labs:
        if _is_graded(lab):
            with open_gradebook(lab.results, tell, is_a_glance=True) as book:
                if run := book.last_run():
                    dues[lab] = due_time(stored_policy(run.course, run.sections).course)
        elif term.late_days:
            with suppress(InputError, OSError):  # its own commands tell what is wrong with it
                due = due_time(stored_policy(course_text(lab.course_file), None).course)
                dues |= {lab: due} if due < time.time() else {}
    return sorted(dues, key=dues.__getitem__)


def _follow_lab(
    book: Gradebook,
    term: Term,
    lab: Lab,
    members: Members,
    claims: Mapping[str, Mapping[str, Sequence[float]]],
    ungraded: Sequence[str],
) -> tuple[_Summary, list[Move]]:
    run, old = book.last_run(), rules_from(book.setting(TERM_SETTING))
    assert run

    def results() -> ClassResults:
        return results_of(book, run, book.records(), book.marks())

    summary = _Summary(*book.setting(_SUMMARY_SETTING) or ("", {}, {}))
    before, stamp = None, _stamp(book, members)
    if summary.stamp != stamp:
        summary = _summary(book, stamp, (before := results()).rows, members)
    lost = [it.name for it in term.labs if it.name in old.counted and not _is_graded(it)]
    unknown = [*dict.fromkeys([*lost, *ungraded])]
    new = TermRules(
        os.path.relpath(term.file.resolve(), lab.results.resolve()),
        term.late_days,
        term.attempts,
        dict(_allowances(term, summary.owners, members, claims, unknown)),
        [*claims, *lost],
        old.moves,
    )
    if new == old:
        return summary, []
    before = before or results()
    book.put_setting(TERM_SETTING, new)
    book.put_run(run)  # which tells a desk to read the class again
    stamp, after = _stamp(book, members), results()
    moves = [*_moves(lab, before, after)] if old.file or book.setting("pages") else []
    book.put_setting(
        TERM_SETTING, new._replace(moves={**old.moves, **{it.student.id: it.text for it in moves}})
    )
    summary = _summary(book, stamp, after.rows, members)
    if not book.setting("is_unfinished"):
        write_output(book, lab.results)
    return summary, moves


def _stamp(book: Gradebook, members: Members) -> str:
    return digest([book.setting("runs"), book.marking_stamp(), members.stamp])


def _summary(book: Gradebook, stamp: str, rows: list[Row], members: Members) -> _Summary:
    known = [row for row in rows if row.record.standing != "unmatched"]
    owners = {row.student.id: members.id_of(row.student) for row in known}
    days = {owners[row.student.id]: _days_late(row) for row in known if owners[row.student.id]}
    summary = _Summary(stamp, owners, {it: each for it, each in days.items() if each.most})
    book.put_setting(_SUMMARY_SETTING, summary)
    book.commit()
    return summary


def _days_late(row: Row) -> DaysLate:
    if row.grade.status == "excused":
        return DaysLate(0, 0)
    if row.record.standing == "unclear" and not row.record.programs:
        return _NOT_KNOWN
    return row.terms.lateness(row.record, row.marks)


def _allowances(
    term: Term,
    owners: Mapping[str, str],
    members: Members,
    claims: Mapping[str, Mapping[str, Sequence[float]]],
    unknown: list[str],
) -> Iterator[tuple[str, Allowance]]:
    """Only those that are not the usual one."""
    for student, member in owners.items():
        least = most = float(term.late_days)
        taken = []
        theirs = [(lab, own[member]) for lab, own in claims.items() if member in own]
        for lab, (fewest, longest) in (*theirs, *((lab, _NOT_KNOWN) for lab in unknown)):
            if most and lab in unknown:
                taken.append(f"{lab} has no results")
            elif most and fewest != longest:
                taken.append(f"it is not known how late {lab} was")
            elif most:
                taken.append(f"{lab} took {number_text(min(fewest, most))}")
            least, most = max(least - longest, 0), max(most - fewest, 0)
        if taken or member in members.extra_days:
            yield (
                student,
                Allowance(members.extra_days.get(member, 0), least, most, ", ".join(taken)),
            )


def _moves(lab: Lab, before: ClassResults, after: ClassResults) -> Iterator[Move]:
    for old, new in zip(before.rows, after.rows, strict=True):
        was, now = (
            "in doubt" if row.grade.doubts else number_text(row.grade.total) or "blank"
            for row in (old, new)
        )
        if was != now:
            yield Move(lab.name, new.student, f"From {was} to {now}, as {_why(old, new)}.")


def _why(old: Row, new: Row) -> str:
    was, now = old.terms.allowance, new.terms.allowance
    causes = []
    if was.extra_days != now.extra_days:
        causes.append(f"their extra days went from {was.extra_days:g} to {now.extra_days:g}")
    if (was.least_left, was.most_left) != (now.least_left, now.most_left):
        had, left = (
            f"{it.most_left:g}" if it.least_left == it.most_left else "an unknown number"
            for it in (was, now)
        )
        others = now.taken_by or "no earlier lab took any"
        causes.append(f"the late days left for it went from {had} to {left} ({others})")
    if old.terms.term.attempts != new.terms.term.attempts:
        causes.append(f"the {new.terms.term.attempts or 'latest'} attempt now counts")
    return ", and ".join(causes)
