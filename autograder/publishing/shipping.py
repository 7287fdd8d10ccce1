"""What students get of a course's own steps, and what stays behind."""

from autograder.publishing.trying import files_used
from labs.course.course import Course
from labs.course.needed import all_files
from labs.course.paths import OWN_STEPS
from labs.course.published import published_files
from labs.zips import zip_bytes


def shipped_files(course: Course) -> dict[str, bytes]:
    """The published course, as course.zip, the site and nbgrader's release all hold it."""
    files = published_files(course)
    if course.own_steps and _left_out(course, files):
        # A step may work out a file's name, or list a folder, which its text alone does not show.
        return published_files(course, files_used(course, course.own_steps, shipped_steps(course)))
    return files


def shipped_zip(course: Course) -> bytes:
    """The same course always gives the same bytes."""
    return zip_bytes(shipped_files(course))


def shipped_steps(course: Course) -> list[str]:
    assigned = {*course.assignments, *course.assigned()}
    return [name for name in course.own_step_names() if name in assigned]


def shipping_lines(course: Course) -> list[str]:
    """For the instructor to look over."""
    files, lines = shipped_files(course), []
    if shipped := [name for name in files if name.startswith(f"{OWN_STEPS}/")]:
        lines += ["Students get these, and can read them:", *(f"  {name}" for name in shipped)]
    if unneeded := _left_out(course, files):
        lines += ["Left out, as no step was seen to use them:", *(f"  {name}" for name in unneeded)]
    return lines


def _left_out(course: Course, files: dict[str, bytes]) -> list[str]:
    """Without the folders of unassigned steps, which nobody expects to be published."""
    if not (course.own_steps and shipped_steps(course)):
        return []
    unassigned = {*course.own_step_names()} - {*shipped_steps(course)}
    names = (name for name in all_files(course.own_steps) if name.split("/")[0] not in unassigned)
    return [path for name in sorted(names) if (path := f"{OWN_STEPS}/{name}") not in files]
