"""The steps of the course, and the one function that checks a program against one of them.

A step is any folder here that has a checks.py, so adding one edits no list.
"""

import importlib
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from labs.errors import InputError

if TYPE_CHECKING:
    from labs.checking.grading import Replay
    from labs.checking.results import Report
    from labs.checking.step import Step

__all__ = [
    "DEFAULT_SEED",
    "check",
    "fingerprint",
    "load_step",
    "prelab_handout",
    "replay",
    "step_names",
]

DEFAULT_SEED = 210
_FOLDER = Path(__file__).parent


def step_names() -> list[str]:
    """In course order: by the number in the name, and any without a number last."""
    return list(_names())


@cache
def _names() -> list[str]:
    names = [folder.name for folder in _FOLDER.iterdir() if (folder / "checks.py").is_file()]
    return sorted(names, key=lambda name: (int(re.sub(r"\D", "", name) or 10**6), name))


def load_step(name: str) -> "Step":
    if name not in step_names():
        raise InputError(f"There is no step '{name}'. The steps are: {', '.join(step_names())}.")
    step: Step = importlib.import_module(f"{__name__}.{name}.checks").step
    return step


def check(step: str, file: Path, seed: int = DEFAULT_SEED) -> "Report":
    """Check a program in a confined child. One file and seed always give the same report."""
    from labs.checking.grading import grade

    file = _existing(file)
    report = grade(load_step(step), file, seed)
    if report.status != "failed":
        return report
    from labs.steps.lookalike import with_lookalike

    return with_lookalike(report, file, seed)


def replay(step: str, file: Path, seed: int) -> "Replay":
    """Play the one game that has this seed."""
    from labs.checking import grading

    played = grading.replay(load_step(step), _existing(file), seed)
    if played.finding and any(line.note for line in played.lines):
        # One game shows only a symptom. If the report showed this game, use the report's words.
        for finding in check(step, file).findings:
            if finding.replay.endswith(f" {seed}"):
                return played._replace(finding=finding._replace(excerpt=(), replay=""))
    return played


def prelab_handout() -> str:
    return (_FOLDER / "prelab" / "handout.md").read_text(encoding="utf-8")


@cache
def fingerprint(step: str) -> str:
    """A digest of all the code that decides this step's reports."""
    import hashlib
    import sys

    shared = [_FOLDER.parent / "checking", _FOLDER.parent / "casino", _FOLDER / "referees"]
    files = [file for folder in (*shared, _FOLDER / step) for file in folder.rglob("*")]
    files += [*_FOLDER.glob("*.py"), _FOLDER.parent / "text.py"]
    digest = hashlib.sha256(f"{step} {sys.version_info[:2]}".encode())
    for file in sorted(files):
        if file.suffix in (".py", ".cpp", ".h", ".ld"):
            digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


def _existing(file: Path) -> Path:
    file = Path(file)
    if not file.is_file():
        raise InputError(f"There is no file {file}.")
    return file
