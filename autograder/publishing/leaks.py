"""Refusing to give students a solution or the seed, even in a file that a step needs."""

import ast
import re
import warnings
from pathlib import PurePosixPath

from autograder.policy.course import Policy
from autograder.publishing.shipping import shipped_files, shipped_steps
from autograder.publishing.trying import starter_to_run
from labs.checking.grading import grade
from labs.checking.languages import PYTHON, Language
from labs.checking.sources import SOURCE_BYTES, Sources
from labs.checking.step import Step
from labs.course.course import Course
from labs.course.course_file import COURSE_FILE
from labs.course.file_names import code_name
from labs.errors import InputError
from labs.steps import DEFAULT_SEED

_ANSWERS = re.compile(r"(?i)(?<![a-z])(solutions?|soln|solved|answer[ _-]?key)(?![a-z])")
_CPP_LINE = re.compile(rb"(?m)^(#include\b|[a-z][\w:]+ \w+\(.*\)\s*\{)")
_SAMPLES = {"right", "wrong", "model", "answer"}
_SHORTEST_SEED = 6  # digits. A shorter number turns up anywhere by chance.


def refuse_leaks(policy: Policy) -> None:
    files = shipped_files(policy.course)
    seed = str(abs(policy.seed or 0)).encode()
    leaks = []
    for name, data in files.items():
        if name.endswith(f"/{COURSE_FILE}") or (len(seed) >= _SHORTEST_SEED and seed in data):
            leaks.append(f"{name} gives away the secret seed")
        elif why := _why_a_solution(PurePosixPath(name), data, policy.course):
            leaks.append(f"{name} {why}")
    if leaks:
        raise InputError(
            "Nothing was written, because students would get these:\n"
            + "".join(f"  {leak}\n" for leak in leaks)
            + "Solutions belong in solutions/, beside steps/. Move or change each of them."
        )


def _why_a_solution(path: PurePosixPath, data: bytes, course: Course) -> str:
    """By its name, or else by passing its step's checks."""
    inside = path.parts[2:] or path.parts[1:]  # a step itself may have any name
    meant = code_name(path.name, course)
    # An earlier step's answer may be handed out on purpose, but not as `step4 copy.py`.
    is_given = inside[:1] == ("given",) and meant and meant.original == path.name
    is_named = meant and meant.step and not meant.is_loose and not is_given
    is_sample = meant and _SAMPLES & {part.lower().partition(".")[0] for part in inside}
    if is_named or is_sample or any(map(_ANSWERS.search, inside)):
        return "is named like a solution"
    if len(path.parts) == 1 or inside in (("checks.py",), ("pages.py",)):
        return ""
    owners = [name for name in shipped_steps(course) if name == path.parts[1]]
    for step in map(course.step, owners or shipped_steps(course)):
        if any(_passes(path, data, step, language) for language in step.languages):
            return f"passes {step.name}'s checks, so it is a solution"
    return ""


def _passes(path: PurePosixPath, data: bytes, step: Step, language: Language) -> bool:
    if path.parts[1:] == (step.name, f"starter{language.suffix}"):
        data = starter_to_run(step, language)
    elif path.suffix != language.suffix and not _reads_as_code(data, language):
        return False
    name = step.file_name(language)
    return (
        grade(step, Sources(name, {name: data}), DEFAULT_SEED, finds_causes=False).status
        == "passed"
    )


def _reads_as_code(data: bytes, language: Language) -> bool:
    """Whether a file with some other suffix, such as .txt or .orig, is worth trying."""
    if len(data) > SOURCE_BYTES:
        return False
    if language is not PYTHON:
        return bool(_CPP_LINE.search(data)) and b"```" not in data
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return any(isinstance(node, ast.FunctionDef | ast.Call) for node in ast.walk(tree))
