"""The course that nbgrader is running, and the folders of the assignment in hand."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

from autograder.policy.course_file import read_policy
from labs.course.course import Course

RECORDS = "records"  # of the models' results, in the course's folder

Stage = Literal["source", "release", "submitted", "autograded"]


def folder_of(preprocessor: Any, stage: Stage, where: dict[str, str]) -> Path:
    """`where` is `resources["nbgrader"]`, which names the student and the assignment."""
    course = preprocessor.parent.parent.coursedir  # its parent is an exporter, the command's
    student = "." if stage in ("source", "release") else where["student"]
    top = getattr(course, f"{stage}_directory")
    return Path(course.format_path(top, student, where["assignment"]))


def course_of(plugin: Any) -> Course:
    """The one that nbgrader_config.py names, and never the copy that a submission brings back."""
    path = Path(plugin.config.CheckAnswers.course_file)
    records = Path(plugin.config.CourseDirectory.get("root", ""), RECORDS)
    return _read(path, path.stat().st_mtime_ns)._replace(records=records)


@cache
def _read(path: Path, _saved: int) -> Course:
    return read_policy(path).course
