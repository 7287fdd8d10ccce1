"""Where nbgrader keeps the assignment that a preprocessor is working on."""

from pathlib import Path
from typing import Any, Literal

Stage = Literal["source", "release", "submitted", "autograded"]


def folder_of(preprocessor: Any, stage: Stage, where: dict[str, str]) -> Path:
    """`where` is `resources["nbgrader"]`, which names the student and the assignment."""
    course = preprocessor.parent.parent.coursedir  # its parent is an exporter, the command's
    student = "." if stage in ("source", "release") else where["student"]
    top = getattr(course, f"{stage}_directory")
    return Path(course.format_path(top, student, where["assignment"]))
