"""`nbgrader export`: work that could not be graded gets a blank, where nbgrader would write 0."""

from collections.abc import Iterator
from pathlib import Path

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.plugins import CsvExportPlugin

from autograder.nbgrader_course.notebooks import checks_id
from labs.steps import step_names
from labs.text import printable


class ExportWithBlanks(CsvExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        super().export(gradebook)
        ungraded = set(self._ungraded(gradebook))
        sheet = Path(self.to or "grades.csv")
        rows = []
        # nbgrader quotes nothing, so only the columns before and after the names can be trusted.
        for row in sheet.read_text(encoding="locale").splitlines():
            assignment, _, _, student_onward = (*row.split(",", 3), "", "", "")[:4]
            for student in (who for what, who in ungraded if what == assignment):
                if student_onward.startswith(f"{student},"):
                    details, _raw_score, _penalty, _score, max_score = row.rsplit(",", 4)
                    row = f"{details},,,,{max_score}"
                    self._warn(student, assignment, "is not autograded, so its score is blank")
            rows.append(f"{row}\n")
        sheet.write_text("".join(rows), encoding="locale")

    def _ungraded(self, gradebook: Gradebook) -> Iterator[tuple[str, str]]:
        course = self.parent.coursedir
        checks = {checks_id(step) for step in step_names()}  # unscored if a run was cut short
        for assignment in (each.name for each in gradebook.assignments):
            for student in (each.id for each in gradebook.students):
                handed_in, graded = (
                    Path(course.format_path(stage, student, assignment)).exists()
                    for stage in (course.submitted_directory, course.autograded_directory)
                )
                try:
                    notebooks = gradebook.find_submission(assignment, student).notebooks
                except MissingEntry:
                    notebooks = []
                grades = [grade for notebook in notebooks for grade in notebook.grades]
                unscored = [
                    grade.cell.name
                    for grade in grades
                    if grade.auto_score is None and grade.manual_score is None
                ]
                if (handed_in and not graded) or set(unscored) & checks:
                    yield assignment, student
                elif unscored:
                    self._warn(student, assignment, f"still needs a mark for {', '.join(unscored)}")

    def _warn(self, student: str, assignment: str, problem: str) -> None:
        self.log.warning("%s", printable(f"{student}'s {assignment} {problem}."))
