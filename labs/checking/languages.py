"""The languages that a step may be written in."""

from pathlib import Path
from typing import NamedTuple

from labs.errors import InputError


class Language(NamedTuple):
    name: str
    suffix: str
    title: str


PYTHON = Language("python", ".py", "Python")
CPP = Language("cpp", ".cpp", "C++")
LANGUAGES = {language.name: language for language in (PYTHON, CPP)}


def language_of(file: Path) -> Language:
    """Go by the suffix, looking past the `.txt` that some editors add."""
    name = file.name.lower().removesuffix(".txt")
    if name.endswith((".cpp", ".cc", ".cxx")):
        return CPP
    if name.endswith((".py", ".pyw")):
        return PYTHON
    raise InputError(f"{file.name} is not a program: its name must end in .py or .cpp.")
