"""Trying a course's own steps, to see which files under steps/ they open or import.

It runs as a process of its own, so that what they read as they load is seen too.
"""

import inspect
import json
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from labs.checking.grading import grade
from labs.checking.languages import PYTHON, Language
from labs.checking.sources import Sources
from labs.checking.step import Step
from labs.course.course import Course
from labs.course.course_file import course_from, fields_of
from labs.course.needed import all_files
from labs.course.quiz import quiz_for
from labs.errors import GraderError, InputError
from labs.steps import DEFAULT_SEED


def files_used(course: Course, folder: Path, names: list[str]) -> list[str]:
    """By their paths in `folder`, which holds the steps with these `names`."""
    request = json.dumps([fields_of(course._replace(language=None)), str(folder), names])
    saved = tuple((name, file.stat().st_mtime_ns) for name, file in all_files(folder).items())
    return _ask_child(request, saved)


def starter_to_run(step: Step, language: Language) -> bytes:
    """With a statement more, since an untouched one is never run."""
    return (step.starter(language) + ("\npass" if language is PYTHON else "\n;")).encode()


@cache
def _ask_child(request: str, _saved: object) -> list[str]:
    command = [sys.executable, "-P", "-m", __name__]
    done = subprocess.run(command, input=request.encode(), capture_output=True)
    if done.returncode:
        why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise GraderError(f"The course's own steps could not be tried: {why}")
    used: list[str] = json.loads(done.stdout.splitlines()[-1])  # a step may have printed before it
    return used


def _watch(course: Course, folder: Path, names: list[str]) -> list[str]:
    used = set()

    def note(event: str, arguments: tuple[object, ...]) -> None:
        if event in ("open", "sqlite3.connect") and _is_called_by_a_step(folder):
            used.add(_inside(folder, arguments[0]))

    sys.addaudithook(note)
    for name in names:
        _try(course.step(name))
    modules = list(sys.modules.values())
    return sorted({*used, *(_inside(folder, getattr(it, "__file__", None)) for it in modules)})


def _try(step: Step) -> None:
    """Its pages, and its checks on the starter and on the author's right and wrong programs."""
    for language in step.languages:
        with suppress(GraderError):  # `verify` is for saying what is amiss with a step
            step.blanks(language)
            quiz_for(step, language)
    home = step.folder.parents[1] / "solutions" / step.name
    for language in step.languages[:1]:
        name, pattern = step.file_name(language), f"*{language.suffix}"
        samples = map(Sources.of, [*home.glob(pattern), *home.glob(f"*/{pattern}")])
        for sources in (Sources(name, {name: starter_to_run(step, language)}), *samples):
            with suppress(InputError, GraderError):
                grade(step, sources, DEFAULT_SEED, finds_causes=False)


def _is_called_by_a_step(folder: Path) -> bool:
    """And not by the checker, which has its own reasons to open a step's files."""
    frame = inspect.currentframe()
    while frame and not frame.f_globals.get("__name__", "").startswith("labs."):
        if Path(frame.f_code.co_filename).is_relative_to(folder):
            return True
        frame = frame.f_back
    return False


def _inside(folder: Path, file: object) -> str:
    """Its path in the folder, or nothing."""
    if isinstance(file, str | bytes | Path):
        spelt = Path(os.path.abspath(os.fsdecode(file)))  # noqa: PTH100  (it follows no link)
        for path in (spelt, spelt.resolve()):
            if path.is_relative_to(folder):
                return path.relative_to(folder).as_posix()
    return ""


if __name__ == "__main__":
    fields, place, steps = json.load(sys.stdin)
    print(f"\n{json.dumps(_watch(course_from(fields, Path(place)), Path(place), steps))}")
