"""Marking a group together. What is about the work that they share goes to every member."""

from autograder.desk.conflicts import has_same_mark
from autograder.desk.request import Request
from autograder.gradebook.records import DAYS_LATE, TOTAL, Mark, Record
from autograder.grading.results import Row


def marked_together(request: Request) -> list[Row]:
    """The rest of the student's group, if "Mark all" is ticked."""
    return request.index.teammates(request.row) if request.text("team") else []


def applies_to_member(request: Request, mate: Row, mark: Mark) -> bool:
    """Whether a mark like the student's goes to this member too. If not, the marker is told why."""
    row, theirs = request.row, mate.latest(mark.slot)
    if mark.kind == "excusal":
        reason = "each student is excused alone"
    elif _work_under(mark, mate.record) != _work_under(mark, row.record):
        if mark.item == request.item and not request.index.teammates(row, mark.item):
            return False  # such as a pre-lab that each did alone, which the page says
        reason = "their work is not the same"
    elif theirs and not theirs.is_clearing and not has_same_mark(row, theirs):
        reason = f"they have a mark of their own there, from {theirs.marker or 'someone'}"
    else:
        return True
    request.notes.append(f"{request.name(mate)} was left out: {reason}.")
    return False


def _work_under(mark: Mark, record: Record) -> object:
    """The work that a mark is for. For lateness that is the programs, without the pre-lab."""
    if mark.item == DAYS_LATE or (mark.item, mark.kind) == (TOTAL, "extension"):
        return {step: program.files for step, program in record.programs.items()}
    return record.work_digest(mark.item)
