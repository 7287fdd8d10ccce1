"""`nbgrader export`: a total that is in doubt is left blank, and a last column says why."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from nbgrader.api import Assignment, Grade, Gradebook, MissingEntry, SubmittedAssignment
from nbgrader.plugins import ExportPlugin

from autograder.files import write_whole
from autograder.grading.doubts import changed_since_marked
from autograder.nbgrader_course.folders import course_of
from autograder.nbgrader_course.hand_marks import is_overtaken, last_autograded
from autograder.nbgrader_course.submissions import Submission, items_by_cell, read_submission
from autograder.sheets.writing import csv_text
from labs.course.course import PRELAB
from labs.text import printable

# nbgrader's own, and then ours.
_COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score", "why_blank"),
)


class ExportWithBlanks(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        rows = [
            self._row(gradebook, assignment, student)
            for assignment in gradebook.assignments
            if _is_wanted(assignment.name, self.assignment)
            for student in self._students(gradebook, assignment)
            if _is_wanted(student, self.student)
        ]
        sheet = Path(self.to or "grades.csv")
        self.log.info("Exporting grades to %s", sheet)
        write_whole(sheet, csv_text([_COLUMNS, *rows]))

    def _students(self, gradebook: Gradebook, assignment: Assignment) -> list[str]:
        """The gradebook does not know a student until their work is first autograded."""
        places = self.parent.coursedir
        collected = Path(places.root, places.submitted_directory).glob("*")
        new = (each.name for each in collected if self._handed_in(each.name, assignment).is_dir())
        return list(dict.fromkeys([*(each.id for each in gradebook.students), *sorted(new)]))

    def _row(self, gradebook: Gradebook, assignment: Assignment, student: str) -> list[str]:
        person, graded = [None] * 3, None
        with suppress(MissingEntry):
            known = gradebook.find_student(student)
            person = [known.last_name, known.first_name, known.email]
            graded = gradebook.find_submission(assignment.name, student)
        raw, penalty = (graded.score, graded.late_submission_penalty) if graded else (0.0, 0.0)
        scores = [raw, penalty, max(0.0, raw - penalty)]
        if why := " ".join(self._reasons(gradebook, assignment, student, graded)):
            self.log.warning("%s", printable(f"{student}'s {assignment.name} is blank. {why}"))
            scores = [None] * 3
        about = [assignment.name, assignment.duedate, graded and graded.timestamp, student, *person]
        cells = [*about, *scores, assignment.max_score, why]
        return ["" if cell is None else str(cell) for cell in cells]

    def _reasons(
        self,
        gradebook: Gradebook,
        assignment: Assignment,
        student: str,
        graded: SubmittedAssignment | None,
    ) -> Iterator[str]:
        places, folder = self.parent.coursedir, self._handed_in(student, assignment)
        copy = places.format_path(places.autograded_directory, student, assignment.name)
        newest, seen = map(places.get_existing_timestamp, (str(folder), copy))
        again = f"nbgrader autograde {assignment.name} --force --student={shlex.quote(student)}"
        if folder.exists() and not (graded and Path(copy).exists()):
            yield f"It has not been autograded, or that failed. Run: {again}"
            return
        if newest and seen and newest > seen:
            yield f"It was handed in again after it was autograded. Run: {again}"
            return
        course = course_of(self)
        items = items_by_cell(assignment, course)
        if not (graded and items):
            return
        grades = [grade for notebook in graded.notebooks for grade in notebook.grades]
        last = {grade: last_autograded(gradebook, grade) for grade in grades}
        submission = read_submission(folder, course, items) if folder.exists() else None
        work = submission.work if submission else {}
        if any(last[it].work not in ("", work[it.name]) for it in grades if it.name in work):
            yield f"Its files have changed since it was autograded. Run: {again}"
            return
        for grade in grades:
            item = items.get(grade.name, grade.name)
            if is_overtaken(grade, last[grade]):
                yield f"{changed_since_marked(item).text} Mark it again, or press Resolve."
            elif grade.manual_score is None:
                yield from _without_a_mark(grade, item, submission)

    def _handed_in(self, student: str, assignment: Assignment) -> Path:
        places = self.parent.coursedir
        return Path(places.format_path(places.submitted_directory, student, assignment.name))


def _without_a_mark(grade: Grade, item: str, submission: Submission | None) -> Iterator[str]:
    has_prelab = item == PRELAB and submission and submission.record.prelabs
    if grade.max_score and (grade.auto_score is None or has_prelab):
        yield f"It still needs a mark for {grade.name}."
    for doubt in submission.doubts if submission else ():
        if doubt.item == item:
            yield f"{doubt.text} {doubt.remedy}"


def _is_wanted(name: str, chosen: list[object]) -> bool:
    return not chosen or name in map(str, chosen)
