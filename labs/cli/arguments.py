"""Arguments that several commands share, read as forgivingly as a beginner types them."""

import os
from pathlib import Path

from labs import steps
from labs.errors import InputError
from labs.workspace.names import step_meant_by


def step_named(word: str) -> str:
    names = steps.step_names()
    step = step_meant_by(word) or word
    if step not in names:
        raise InputError(f"There is no step '{word}'. The steps are {names[0]} to {names[-1]}.")
    return step


def typed(path: Path) -> str:
    """A path as it would be typed in this system's shell."""
    text = str(path) if not str(path).startswith("-") else f".{os.sep}{path}"
    if all(letter.isalnum() or letter in f"._-/:{os.sep}" for letter in text):
        return text
    import shlex

    return f'"{text}"' if os.name == "nt" else shlex.quote(text)
