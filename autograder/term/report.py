"""The report across the labs: runs of scores, who has stopped, and what keeps coming back."""

import secrets
import statistics
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from urllib.parse import quote

from autograder.reports.templating import environment
from autograder.term.term_file import Term
from autograder.term.totals import LabResults, StudentTerm

_MOST_MISTAKES = 12


class Stopped(NamedTuple):
    student: StudentTerm
    missed: int  # labs in a row, up to the latest that is over
    last_lab: str  # that they handed in, if there is one


class Recurring(NamedTuple):
    title: str
    labs: list[str]
    students: list[StudentTerm]  # who made it in two labs or more


def stopped(labs: list[LabResults], students: list[StudentTerm]) -> list[Stopped]:
    """The longest gone first. A lab that someone is excused from neither counts nor ends a run."""
    order = sorted(range(len(labs)), key=lambda at: labs[at].due)
    over = {at for at in order if labs[at].is_over}
    found = []
    for each in students:
        missed, last_lab = 0, ""
        for at in order:
            if each.entries[at].has_work:
                missed, last_lab = 0, labs[at].lab.name
            elif at in over and each.entries[at].points == 0:
                missed += 1
        if missed:
            found.append(Stopped(each, missed, last_lab))
    return sorted(found, key=lambda each: -each.missed)


def repeated_by(student: StudentTerm, labs: list[LabResults]) -> dict[str, tuple[str, list[str]]]:
    """The title and the labs of each mistake that they made in more than one, by its name."""
    made: dict[str, tuple[str, list[str]]] = {}
    for lab, entry in zip(labs, student.entries, strict=True):
        for name, title in entry.mistakes.items():
            made.setdefault(name, (title, []))[1].append(lab.lab.name)
    return {name: each for name, each in made.items() if len(each[1]) > 1}


def recurring(labs: list[LabResults], students: list[StudentTerm]) -> list[Recurring]:
    """Each that was made in two labs or more, first those that most students have repeated."""
    found: dict[str, Recurring] = {}
    for lab in labs:
        titles = {name: it for entry in lab.entries.values() for name, it in entry.mistakes.items()}
        for name, title in titles.items():
            found.setdefault(name, Recurring(title, [], [])).labs.append(lab.lab.name)
    for student in students:
        for name in repeated_by(student, labs):
            found[name].students.append(student)
    again = [each for each in found.values() if len(each.labs) > 1]
    return sorted(again, key=lambda it: (-len(it.students), -len(it.labs)))[:_MOST_MISTAKES]


def share_so_far(student: StudentTerm, labs: list[LabResults]) -> float | None:
    """In percent, of the labs that are settled, with none dropped. It is not a grade."""
    pairs = zip(student.entries, labs, strict=True)
    known = [(it.points, lab) for it, lab in pairs if it.has_work or lab.is_over]
    settled = [(points, lab) for points, lab in known if points is not None]
    most = sum(lab.most * lab.lab.weight for _, lab in settled)
    return 100 * sum(it * lab.lab.weight for it, lab in settled) / most if most else None


def report_html(term: Term, labs: list[LabResults], students: list[StudentTerm]) -> Iterator[str]:
    shares = [share_so_far(each, labs) for each in students]
    known = [each for each in shares if each is not None]
    stream = (
        environment()
        .get_template("term_report.html")
        .stream(
            title=term.title,
            term=term,
            labs=labs,
            students=students,
            shares=shares,
            median=statistics.median(known) if known else None,
            stopped=stopped(labs, students),
            recurring=recurring(labs, students),
            repeated_by=repeated_by,
            anchor=lambda each: f"student-{quote(each.student.id, safe='', errors='replace')}",
            written=f"{datetime.now().astimezone():%d %B %Y, %H:%M %Z}",
            nonce=secrets.token_hex(16),
        )
    )
    stream.enable_buffering(100)
    return stream
