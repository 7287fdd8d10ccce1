"""`nbgrader autograde`: scoring each step exactly as `autograder grade` does.

The checks run outside the notebook's kernel. So no other cell can change a score, a slow machine
cannot run into nbgrader's 30 seconds, and the secret seed is never in the notebook.
"""

from pathlib import Path
from typing import Any

from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute
from nbgrader.utils import is_grade, is_solution
from traitlets import Unicode

from autograder.grading.jobs import Job, run_job
from autograder.nbgrader_course.folders import course_of, folder_of
from autograder.nbgrader_course.hand_marks import BONUSES
from autograder.nbgrader_course.notebooks import answer_id, checks_id
from autograder.nbgrader_course.submissions import Submission, current_submission
from autograder.policy.course_file import read_policy
from labs.checking.results import Report
from labs.course.course import PRELAB
from labs.errors import GraderError
from labs.notebook.checking import report_output
from labs.text import printable
from labs.workspace.cell_lines import as_in_cells, saved_cells


class CheckAnswers(Execute):
    """Raises when there is no score to give. nbgrader then names the student, grades the others,
    and tries this one again on its next run."""

    course_file = Unicode(help="Holds the rules and the steps.").tag(config=True)
    seed_file = Unicode(help="Holds the secret seed.").tag(config=True)

    def preprocess(
        self, nb: NotebookNode, resources: Any = None, km: Any = None
    ) -> tuple[NotebookNode, Any]:
        course, where = course_of(self), resources["nbgrader"]
        graded = {cell.metadata.nbgrader.grade_id: cell for cell in nb.cells if is_grade(cell)}
        ours = [step for step in course.step_names() if checks_id(step) in graded]
        tests = [cell for cell in graded.values() if not is_solution(cell)]
        is_ours = bool(ours) or answer_id(PRELAB) in graded
        if not is_ours or len(tests) > len(ours):  # the instructor's own tests need the kernel
            super().preprocess(nb, resources, km)  # fills in the outputs of `nb` itself
        for step in ours:
            cell = graded[checks_id(step)]
            worth = cell.metadata.nbgrader.points
            shown, share = self._outcome(step, where)
            cell.outputs = [
                v4.new_output("display_data", shown),
                v4.new_output("execute_result", {"text/plain": str(share * worth)}),
            ]
            if course.assignment(step).bonus and not worth:
                bonus = round(share * course.points(step), 2)
                resources.setdefault(BONUSES, {})[checks_id(step)] = bonus
        return nb, resources

    def _outcome(self, step: str, where: dict[str, str]) -> tuple[dict[str, str], float]:
        """What its test cell shows, and the share of its points that it earns."""
        submission = current_submission(self, where)
        assert submission
        record, student = submission.record, where["student"]
        if step not in record.programs and (why := record.refusal or record.unreadable.get(step)):
            raise GraderError(printable(f"{student}'s work cannot be read. {why}"))
        notes = self._notes(step, submission, where)
        for note in notes:
            self.log.warning("%s", printable(f"{student}: {note}"))
        if step not in record.programs:
            file = f"{course_of(self).stem(step)}.py"
            missing = f"No cell begins with %%writefile {file}, so there is nothing to check."
            return {"text/plain": printable("\n".join([missing, *notes]))}, 0.0
        cells = saved_cells(folder_of(self, "submitted", where))
        report = self._check(step, as_in_cells(submission.files[step], cells))
        shown = report_output(report._replace(notes=(*notes, *report.notes)), unfold=True)
        return shown, (report.score or 0) / report.max_score

    def _notes(self, step: str, submission: Submission, where: dict[str, str]) -> list[str]:
        record, stem = submission.record, course_of(self).stem(step)
        notes = [note for note in record.notes if f"{stem}." in note]
        notebook = folder_of(self, "submitted", where) / f"{where['notebook']}.ipynb"
        if step in record.programs and not notebook.exists():
            notes.append(f"There is no {notebook.name}. This is {record.programs[step].origin}.")
        return notes + [doubt.text for doubt in submission.doubts if doubt.item == step]

    def _check(self, step: str, files: dict[str, bytes]) -> Report:
        secret = read_policy(Path(self.seed_file)).seed
        if secret is None:
            raise GraderError(f"{self.seed_file} has no seed for the checks.")
        report = run_job(Job("", step, files, secret, course_of(self)))
        if report.score is None:
            reasons = " ".join(finding.message for finding in report.findings)
            raise GraderError(printable(f"{step} could not be checked. {reasons}"))
        return report
