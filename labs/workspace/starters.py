"""Handing out starters without touching a student's work, and telling the two apart."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from labs.errors import InputError

if TYPE_CHECKING:
    from labs.checking.languages import Language
    from labs.checking.step import Step

_PLACEHOLDER = re.compile(r"(#(?!include).*|//.*|pass|raise NotImplementedError(\(\))?)?")


def starter_files(step: "Step", language: "Language") -> dict[str, str]:
    return {step.name + language.suffix: step.starter(language), **step.given_files(language)}


def write_new(files: Mapping[str, str], folder: Path) -> list[str]:
    """Write those of `files` that do not exist yet, and return their names."""
    written = []
    for name, text in files.items():
        try:
            stream = (folder / name).open("xb")
        except FileExistsError:
            continue
        except OSError as error:
            raise cannot_write(folder / name, error) from None
        try:
            with stream:
                stream.write(text.encode())
        except OSError:
            (folder / name).unlink()  # half a starter would pass for the student's work
            raise
        written.append(name)
    return written


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(
        f"Cannot make {path} ({error.strerror}). Go to a folder of your own, and try again."
    )


def is_starter(name: str, text: str) -> bool:
    """Whether the file `name` holds nothing of the student's yet."""
    if all(_PLACEHOLDER.fullmatch(line.strip()) for line in text.split("\n")):
        return True
    return text.split() == _starter(name).split()


def _starter(name: str) -> str:
    from labs import steps  # late, because most notebooks can be read without the course

    stem = name.partition(".")[0]
    if stem not in steps.step_names():
        return ""
    step = steps.load_step(stem)
    return next((step.starter(each) for each in step.languages if name == stem + each.suffix), "")
