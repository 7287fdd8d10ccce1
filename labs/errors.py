"""The kinds of failure that are not a student's mistake."""

import os


class InputError(Exception):
    """Something a user gave us cannot be used. Shown as one plain message, with exit code 2."""


class GraderError(Exception):
    """The grader could not do its job. Never a zero for the student; exit code 3."""


class AuthorsError(GraderError):
    """A step's cases, its model or its record cannot be used."""

    def __init__(self, problem: str, detail: str = "") -> None:
        super().__init__(problem, detail)

    def __str__(self) -> str:
        problem, detail = self.args
        return f"{problem} That is for the course's author to mend.\n{detail}".strip()


class BrokenStep(GraderError):
    """A step's checks.py does not load. The message names the file and the line."""


class UntrustedStep(BrokenStep, InputError):
    """A step's checks.py was not run, because a student may have written it."""


class Disturbed(GraderError):
    """Something outside the program, such as a kill or a stalled machine, spoilt this attempt."""


def raised_in(folder: os.PathLike[str], error: BaseException) -> str:
    """The error, after the lines in `folder` that led to it."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith(os.fspath(folder) + os.sep)]
    return "".join(traceback.format_list(own) + traceback.format_exception_only(error)).rstrip()
