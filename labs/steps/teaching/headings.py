"""A step's name and title, for a list of steps. Being listed is no reason to run its code."""

import re
from contextlib import suppress
from typing import NamedTuple

from labs.course.course import Course
from labs.text import printable


class Heading(NamedTuple):
    name: str
    title: str


def heading_of(course: Course, name: str) -> Heading:
    """A course's own step goes by its handout's first line."""
    if not course.own_steps or name not in course.own_step_names():
        return Heading(name, course.step(name).title)
    handout = course.own_steps / name / "handout.md"
    with suppress(OSError), handout.open(encoding="utf-8-sig", errors="replace") as stream:
        if found := re.fullmatch(r"# +(?:Step \w+: )?([^{]+?)\s*", stream.readline(200)):
            return Heading(name, printable(found[1]))
    return Heading(name, "The course's own step")
