"""What an author may have forgotten, though the course would work without it."""

from collections.abc import Iterator

from labs.course.course import Course
from labs.text import decode

UNWRITTEN = "Say here what the program must do."


def loose_ends(course: Course) -> Iterator[str]:
    own, assigned = course.own_step_names(), course.assigned()
    for step in (course.step(name) for name in own if name in assigned):
        handout = step.folder / "handout.md"
        if handout.is_file() and UNWRITTEN in decode(handout.read_bytes()):
            yield f"The handout of {step.name} is not written. Students would read: {UNWRITTEN}"
    if not course.chosen and (spare := [name for name in own if name not in assigned]):
        yield f"Not under [steps] in the course file, so not for students: {', '.join(spare)}."
