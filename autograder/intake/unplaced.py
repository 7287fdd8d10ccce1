"""Files that may be a step or the pre-lab, under a name that does not say so."""

import re

from autograder.intake.names import is_document, is_notebook, is_side_file
from autograder.intake.unpack import File, Unpacked
from autograder.intake.work import Unplaced
from labs.course.course import Course
from labs.course.file_names import is_scaffolding, step_mentioned
from labs.workspace.roles import Roles

_MOST_NAMES = 8


def find_unplaced(roles: Roles[File], unpacked: Unpacked, has_programs: bool) -> Unplaced:
    course, others = roles.course, unpacked.others
    programs = [file.name for file in roles.unplaced] + unpacked.left_out
    programs += [name for name in others if _may_be_a_program(name, course)]
    if not (has_programs or programs):  # then even `Craps.java` or `dice` may be it
        programs = [name for name in others if not (is_document(name) or is_side_file(name))]
    programs = [name for name in dict.fromkeys(programs) if not is_scaffolding(name)]
    documents = [
        name for name in others if is_document(name) and not _is_about_a_step(name, course)
    ]
    return Unplaced(programs[:_MOST_NAMES], documents[:_MOST_NAMES])


def _may_be_a_program(name: str, course: Course) -> bool:
    """A link, or what was typed into a learning system's text box, comes as a web page."""
    is_entry = name.endswith(("text.html", "link.html", ".url", ".webloc"))
    return is_notebook(name) or bool(step_mentioned(name, course)) or is_entry


def _is_about_a_step(name: str, course: Course) -> bool:
    """`p2.jpg` and `part 1.pdf` may as well be pages of the pre-lab."""
    return bool(step_mentioned(name, course)) and not re.search(r"(?i)p(art\W*)?[0-9]", name)
