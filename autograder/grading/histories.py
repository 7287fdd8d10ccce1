"""Whose each mark is now. A mark belongs to the work that it was given for, and moves with it.

A mark is stored under the student whose page it was given on. If the work there is no longer
theirs, because a match was undone or a folder renamed, the mark goes wherever that work has gone.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from autograder.gradebook.records import Mark, Pairing, Record, digest, marks_in_force
from autograder.grading.matches import KEEPS_FOUND, with_matches
from autograder.roster.matching import UNMATCHED
from autograder.roster.students import Directory, Student
from labs.course.course import PRELAB


@dataclass
class History:
    marks: list[Mark] = field(default_factory=list)  # oldest first
    # Items that were marked on both sides of a match, with the id on the matched work.
    marked_twice: dict[str, str] = field(default_factory=dict)


class Histories:
    """The class's records with matched work joined in, and the marks of each."""

    def __init__(self, records: list[Record], marks: list[Mark], stated: Sequence[Pairing]) -> None:
        """`stated` are the pairings that regrades have found: see `ClassRun.pairings`."""
        self.records, self._owners = with_matches(records, marks)
        self._by_student = {record.student: record for record in self.records}
        self._unmatched = {it.student.keys[0]: it for it in records if it.standing == "unmatched"}
        self._directory = Directory(self._by_student)
        self._pairings: dict[Student | None, list[Pairing]] = {}
        typed = Directory(self._by_student, typed=True) if stated else self._directory
        for directory, pairings in (typed, stated), (self._directory, _desk_pairings(marks)):
            for pairing in pairings:
                self._pairings.setdefault(directory.only(pairing.student_id), []).append(pairing)
        self._moves = [each for each in stated if each.until is not None and not each.since]
        self.strays: list[Mark] = []  # for students and work that are not in this run
        self._marks_of: dict[Student, list[tuple[str, Mark]]] = {}  # each with its work's id
        for mark in marks:
            self._assign(mark)

    def of(self, record: Record) -> History:
        marks = self._marks_of.get(record.student, [])
        history = History([mark for _, mark in marks])
        matches = {it.label: it for it in marks_in_force(history.marks) if it.kind == "match"}
        for work_id, old_id, _, until in self._moves:
            if work_id == record.student.keys[0]:
                early = [(key, it) for key, it in marks if it.number <= (until or 0)]
                found = [mark for key, mark in early if key != mark.student_id]
                own = [mark for key, mark in early if key == mark.student_id]
                history.marked_twice |= dict.fromkeys(marked_differently(own, found), old_id)
        for work_id, _, since, until in self._pairings.get(record.student, []):
            if until is not None:
                continue
            early = [(key, it) for key, it in marks if it.number <= since and it.is_about_the_work]
            found = [mark for key, mark in early if key == work_id]
            own = [mark for key, mark in early if key != work_id]
            if work_id not in matches or matches[work_id].points is None:
                history.marked_twice |= dict.fromkeys(marked_differently(own, found), work_id)
                continue
            kept, other = (found, own) if matches[work_id].points == KEEPS_FOUND else (own, found)
            replaced = {mark.item for mark in marks_in_force(kept)}
            for mark in other:
                is_on_one_file = mark.item == PRELAB or mark.item in record.programs
                if mark.item in replaced or (is_on_one_file and not record.is_as_marked(mark)):
                    history.marks = [each for each in history.marks if each is not mark]
        return history

    def _assign(self, mark: Mark) -> None:
        path = [mark.student_id]
        while (work_id := self._next_holder(path[-1], mark)) not in path:
            path.append(work_id)
        owners = self._owners_of(work_id)
        if not owners:
            self.strays.append(mark._replace(student_id=work_id))
        for owner in owners:
            # A member who has left a group takes their marks from those who were in it then.
            if work_id == mark.student_id or work_id not in self._works_at(owner, mark):
                self._marks_of.setdefault(owner, []).append((work_id, mark))

    def _owners_of(self, work_id: str) -> list[Student]:
        return self._owners.get(work_id) or list(filter(None, [self._directory.only(work_id)]))

    def _works_at(self, student: Student | None, mark: Mark) -> list[str]:
        """What was matched to the student when the mark was given."""
        return [
            work_id
            for work_id, _, since, until in self._pairings.get(student, [])
            if since < mark.number <= (mark.number if until is None else until)
        ]

    def _next_holder(self, holder: str, mark: Mark) -> str:
        """The id that the mark's work has gone to from `holder`, or else `holder` itself."""
        if not (self._pairings and mark.is_about_the_work) or holder in self._owners:
            return holder
        if (student := self._directory.only(holder)) is None:
            return next((it.work_id for it in self._moves[::-1] if it.student_id == holder), holder)
        own = self._by_student[student]
        for work_id in self._works_at(student, mark):
            owners = self._owners_of(work_id)
            if student in owners or own.is_as_marked(mark):
                continue
            work = self._unmatched.get(work_id) or (self._by_student[owners[0]] if owners else None)
            if (work and work.is_as_marked(mark)) or not own.has_work_for(mark.item):
                return work_id
        return holder


def marked_differently(one: Iterable[Mark], other: Iterable[Mark]) -> list[str]:
    """The items to which both histories give points, and not the same ones."""

    def points(history: Iterable[Mark]) -> dict[str, set[object]]:
        by_item: dict[str, set[object]] = {}
        for mark in marks_in_force(history):
            if mark.has_points:
                by_item.setdefault(mark.item, set()).add((mark.slot, mark.points))
        return by_item

    others = points(other)
    return [item for item, given in points(one).items() if others.get(item, given) != given]


def stated_pairings(
    before: Iterable[Pairing], matches: Mapping[str, str], last_mark: int
) -> list[Pairing]:
    """The pairings after a run whose course file has these [matches]."""
    wanted = {(work_id.removesuffix(UNMATCHED), student) for work_id, student in matches.items()}
    pairings = []
    for pairing in before:
        if pairing.until is None and pairing[:2] not in wanted:
            pairing = pairing._replace(until=last_mark)
        elif pairing.until is None:
            wanted.remove((pairing.work_id, pairing.student_id))
        pairings.append(pairing)
    return pairings + [Pairing(*each, since=last_mark) for each in sorted(wanted)]


def moved_work(before: list[Record], after: list[Record], last_mark: int) -> list[Pairing]:
    """Work that has gone from one id to another since the last run, as when a folder is renamed.

    A classmate's copy has the same bytes too. So unless its old id has left the class, the file
    must have kept its time, and no new work may have taken its place. A group's work stays the
    group's when its members change.
    """

    def holders(records: list[Record]) -> dict[tuple[str, float], set[str]]:
        found: dict[tuple[str, float], set[str]] = {}
        for record in (each for each in records if not each.address.group):
            work = [(it.arrival, it.files) for it in record.programs.values() if not it.is_starter]
            for arrival, files in (*work, *((it.arrival, it.file) for it in record.prelabs)):
                found.setdefault((digest(files), arrival.order), set()).add(record.student.keys[0])
        return found

    then, now, known = holders(before), holders(after), Directory(it.student for it in after)
    with_new_work = {student_id for file in now.keys() - then.keys() for student_id in now[file]}
    moves = set()
    for (files, time), was in then.items():
        left, came = was - now.get((files, time), set()), now.get((files, time), set()) - was
        if len(left) == len(came) == 1:
            old_id, new_id = left.pop(), came.pop()
            student = known.only(old_id)
            if student is None or (time and student.keys[0] not in (new_id, *with_new_work)):
                moves.add(Pairing(new_id, old_id, 0, last_mark))
    return sorted(moves)


def _desk_pairings(marks: Iterable[Mark]) -> list[Pairing]:
    ended, begun = [], dict[tuple[str, str], Pairing]()
    for mark in marks:
        pair = mark.label, mark.student_id
        if mark.kind == "match" and not mark.is_clearing:
            begun.setdefault(pair, Pairing(*pair, since=mark.number))
        elif mark.kind == "match" and pair in begun:
            ended.append(begun.pop(pair)._replace(until=mark.number))
    return [*ended, *begun.values()]
