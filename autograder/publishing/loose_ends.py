"""What an author may have forgotten, though the course would work without it."""

from collections.abc import Iterator

from labs.course.course import Course

UNWRITTEN = "Say here what the program must do."


def loose_ends(course: Course) -> Iterator[str]:
    own, assigned = course.own_step_names(), course.assigned()
    for step in (course.step(name) for name in own if name in assigned):
        if UNWRITTEN in step.handout(step.languages[0]):
            yield f"The handout of {step.name} is not written. Students would read: {UNWRITTEN}"
    if not course.chosen and (spare := [name for name in own if name not in assigned]):
        yield f"Not under [steps] in the course file, so not for students: {', '.join(spare)}."
