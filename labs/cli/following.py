"""Saying which course a command follows, since any folder may bring one with other rules."""

import sys
from contextlib import suppress

from labs.course.published import course_in, course_line
from labs.errors import InputError


def name_course() -> None:
    """On standard error, apart from JSON and from what a program prints."""
    with suppress(InputError, OSError):  # the command itself says why it cannot be read
        if line := course_line(course_in()):
            print(line, file=sys.stderr, flush=True)
