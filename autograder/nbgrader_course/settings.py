"""What a course's nbgrader_config.py changes in nbgrader. Other assignments work as usual."""

import os
import shutil
import sysconfig
from pathlib import Path

from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.preprocessors import ClearSolutions, DeduplicateIds, Execute, SaveAutoGrades
from traitlets.config import Config

from autograder.nbgrader_course.checking import CheckAnswers
from autograder.nbgrader_course.export import ExportWithBlanks
from autograder.nbgrader_course.hand_marks import SaveGrades
from autograder.nbgrader_course.mending import AddAbsentNotebooks, MendCells, ReadAsSaved
from autograder.nbgrader_course.release import CheckedSource, HandOutStarters, RemoveCopiedSolutions


def configure(c: Config, course_file: str | Path, seed_file: str | Path = "") -> None:
    """`seed_file` holds the checks' secret seed, if `course_file` does not."""
    if not shutil.which("alembic"):  # nbgrader runs it, and the environment may not be activated
        os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    generate = GenerateAssignment.preprocessors.default()
    sanitize = Autograde.sanitize_preprocessors.default()
    grade = Autograde.autograde_preprocessors.default()
    c.GenerateAssignment.exporter_class = CheckedSource
    c.GenerateAssignment.preprocessors = [
        RemoveCopiedSolutions,
        *_swapped(generate, ClearSolutions, HandOutStarters),
    ]
    c.Autograde.exporter_class = ReadAsSaved
    c.Autograde.sanitize_preprocessors = [
        RemoveCopiedSolutions,
        AddAbsentNotebooks,
        *_swapped(sanitize, DeduplicateIds, MendCells),
    ]
    grade = _swapped(grade, Execute, CheckAnswers)
    c.Autograde.autograde_preprocessors = _swapped(grade, SaveAutoGrades, SaveGrades)
    c.CheckAnswers.course_file = str(course_file)
    c.CheckAnswers.seed_file = str(seed_file or course_file)
    c.ExchangeCollect.update = True  # or a second submission is never collected
    c.ExportApp.plugin_class = ExportWithBlanks


def _swapped(preprocessors: list[type], theirs: type, ours: type) -> list[type]:
    place = preprocessors.index(theirs)
    return [*preprocessors[:place], ours, *preprocessors[place + 1 :]]
