"""What one student handed in to nbgrader, read as `autograder grade` reads it."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from nbgrader.api import Assignment, Gradebook

from autograder.gradebook.opening import scratch_gradebook
from autograder.gradebook.records import Doubt, Record, digest
from autograder.grading.collect import store_record
from autograder.grading.doubts import doubts_about_files
from autograder.intake.uploads import folder_upload
from autograder.nbgrader_course.folders import course_of, folder_of
from autograder.nbgrader_course.notebooks import answer_id, checks_id
from autograder.roster.students import Student
from labs.course.course import PRELAB, Course
from labs.errors import InputError
from labs.workspace.ipynb import read_cells, read_pictures


class Submission(NamedTuple):
    record: Record
    files: dict[str, dict[str, bytes]]  # of each step's program
    doubts: list[Doubt]
    # By graded cell, a digest of its work and its doubts. A hand mark holds while that is the same.
    work: dict[str, str]


def items_by_cell(assignment: Assignment, course: Course) -> dict[str, str]:
    """The steps and the pre-lab that it grades. It has none if it is not one of ours."""
    ours = {checks_id(step): step for step in course.step_names()} | {answer_id(PRELAB): PRELAB}
    cells = {cell.name for notebook in assignment.notebooks for cell in notebook.grade_cells}
    return {cell: item for cell, item in ours.items() if cell in cells}


def read_submission(folder: Path, course: Course, items: dict[str, str]) -> Submission:
    steps = [item for item in items.values() if item != PRELAB]
    course = course._replace(chosen=tuple(items.values()))
    uploads = [folder_upload("submission", folder)]
    with scratch_gradebook() as book:
        record = store_record(book, course, Student("submission"), uploads, "known", "")
        files = {step: book.files(program.files) for step, program in record.programs.items()}
        prelabs = book.files({prelab.name: prelab.file for prelab in record.prelabs})
    doubts = list(doubts_about_files(record, steps))
    content = {step: record.work_digest(step) for step in steps}
    content[PRELAB] = digest(sorted(map(_content, prelabs.values())))
    work = {
        cell: digest([content[item], [doubt.key for doubt in doubts if doubt.item == item]])
        for cell, item in items.items()
    }
    return Submission(record, files, doubts, work)


def _content(prelab: bytes) -> str:
    """A notebook that is only saved again is other bytes, but the same pre-lab."""
    try:
        texts = [cell.source for cell in read_cells(prelab) if cell.source.strip()]
        pictures = [digest(data) for each in read_pictures(prelab).values() for _, data in each]
    except InputError:
        return digest(prelab)
    return digest([texts, pictures])


def current_submission(preprocessor: Any, where: dict[str, str]) -> Submission | None:
    """The one that `autograde` is working on, if the assignment is ours."""
    folder = folder_of(preprocessor, "submitted", where)
    return _read_once(preprocessor.parent, folder, where["db_url"], where["assignment"])


@lru_cache(maxsize=1)
def _read_once(exporter: Any, folder: Path, db_url: str, assignment: str) -> Submission | None:
    """Each run of `autograde` has a new exporter, so nothing is kept from one run to the next."""
    course = course_of(exporter)
    with Gradebook(db_url) as gradebook:
        items = items_by_cell(gradebook.find_assignment(assignment), course)
    return read_submission(folder, course, items) if items else None
