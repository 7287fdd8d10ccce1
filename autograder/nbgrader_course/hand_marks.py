"""Whether a mark from Formgrader was given for the work that is there now.

nbgrader keeps a hand mark for good, and asks for all of them to be resolved after every
`autograde`. With a record of the work behind each grade, only the overtaken ones are asked for.
"""

from typing import Any, NamedTuple

import sqlalchemy as sql
from nbformat import NotebookNode
from nbgrader.api import Grade, Gradebook
from nbgrader.preprocessors import SaveAutoGrades

from autograder.gradebook.records import digest
from autograder.nbgrader_course.folders import folder_of
from autograder.nbgrader_course.submissions import current_submission

BONUSES = "bonuses"  # in a notebook's resources: the extra credit that each cell has earned

# In nbgrader's own gradebook, so that it goes wherever the marks go. Its name ends in its format.
_TABLE = sql.Table(
    "vegas_labs_autograded_1",
    sql.MetaData(),
    sql.Column("grade_id", sql.String(32), primary_key=True),
    sql.Column("work", sql.String(64)),
    sql.Column("bonus", sql.Double),
    sql.Column("overtaken", sql.String(100)),
)


class Autograded(NamedTuple):
    """One grade, as the last `autograde` left it."""

    work: str  # a digest
    bonus: float  # the extra credit that no person gave
    overtaken: str  # the hand mark, if it was given for other work


def last_autograded(gradebook: Gradebook, grade: Grade) -> Autograded:
    """With no record, the work is unknown, and nbgrader's own request to resolve a mark stands."""
    _TABLE.create(gradebook.db.connection(), checkfirst=True)
    if row := gradebook.db.execute(_TABLE.select().where(_TABLE.c.grade_id == grade.id)).first():
        return Autograded(*row[1:])
    bonus = 0 if grade.max_score else grade.extra_credit or 0
    return Autograded("", bonus, _hand_mark(grade, bonus))


def is_overtaken(grade: Grade, last: Autograded) -> bool:
    """Any saving of the mark ends this, and so does Formgrader's Resolve button."""
    return bool(grade.needs_manual_grade) and _is_unchanged(grade, last)


class SaveGrades(SaveAutoGrades):
    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        where = resources["nbgrader"]
        submission = current_submission(self, where)
        if submission is None:
            nb, resources = super().preprocess(nb, resources)
            return nb, resources
        names = where["notebook"], where["assignment"], where["student"]
        # For a notebook that was not handed in, nbgrader has already dropped its own requests.
        is_absent = not (folder_of(self, "submitted", where) / f"{names[0]}.ipynb").exists()
        with Gradebook(where["db_url"]) as gradebook:
            grades = gradebook.find_submission_notebook(*names).grades
            unresolved = {grade.id for grade in grades if is_absent or grade.needs_manual_grade}
        nb, resources = super().preprocess(nb, resources)
        whole = digest([cell.source for cell in nb.cells])  # for the instructor's own cells
        with Gradebook(where["db_url"]) as gradebook:
            for grade in gradebook.find_submission_notebook(*names).grades:
                work = submission.work.get(grade.name, whole)
                bonus = resources.get(BONUSES, {}).get(grade.name, 0)
                _record(gradebook, grade, work, bonus, grade.id in unresolved)
            gradebook.db.commit()
        return nb, resources


def _record(
    gradebook: Gradebook, grade: Grade, work: str, bonus: float, was_unresolved: bool
) -> None:
    last = last_autograded(gradebook, grade)
    if mark := _hand_mark(grade, last.bonus):
        is_open = work != last.work or (was_unresolved and _is_unchanged(grade, last))
        grade.needs_manual_grade = is_open
        now = Autograded(work, last.bonus, mark if is_open else "")
    else:
        grade.extra_credit = bonus or None
        now = Autograded(work, bonus, "")
    gradebook.db.execute(_TABLE.delete().where(_TABLE.c.grade_id == grade.id))
    gradebook.db.execute(_TABLE.insert().values(grade_id=grade.id, **now._asdict()))


def _is_unchanged(grade: Grade, last: Autograded) -> bool:
    return bool(last.overtaken) and last.overtaken == _hand_mark(grade, last.bonus)


def _hand_mark(grade: Grade, bonus: float) -> str:
    """Such as "2.0 + 0". Nothing, if no person gave a score or extra credit."""
    score, extra = grade.manual_score, grade.extra_credit or 0
    return "" if score is None and extra == bonus else f"{score} + {extra}"
