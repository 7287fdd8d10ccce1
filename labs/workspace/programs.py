"""From a student's work, wherever it is kept, to the sources that are checked and handed in."""

from typing import NamedTuple

from labs import steps
from labs.checking.results import Report
from labs.checking.sources import Sources
from labs.workspace.folder import Folder, Work

LARGEST_PRELAB = 25 * 2**20


class BegunStep(NamedTuple):
    work: Work
    sources: Sources  # under the name that it is handed in by


def check_work(work: Work, seed: int, in_a_cell: bool = False) -> Report:
    return steps.check(work.step, sources_of(work, in_a_cell), seed, work.course)


def sources_of(work: Work, in_a_cell: bool = False) -> Sources:
    """With the file name and the line numbers that the student sees, as messages point at those."""
    is_usable = not work.cells and work.path.suffix == work.language.suffix
    sources = work.folder.sources(work, work.path.name if is_usable else work.name)
    if not (in_a_cell or work.cells):
        return sources
    from labs.workspace.cell_lines import as_in_notebooks

    return as_in_notebooks(sources, work.path.parent)


def begun_steps(folder: Folder) -> list[BegunStep]:
    """In course order. Each is read once, so that what is scored is what is handed in."""
    found = (folder.work(step, thorough=True) for step in folder.course.step_names())
    works = [work for work in found if work and work.started]
    return [BegunStep(work, folder.sources(work, work.name)) for work in works]
