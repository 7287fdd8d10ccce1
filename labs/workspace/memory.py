"""What `labs` remembers about a folder. It holds no work, so a damaged file is started afresh."""

import contextlib
import json
import os
from pathlib import Path
from typing import Any, TypeVar

from labs.checking.languages import LANGUAGES, Language
from labs.errors import InputError
from labs.text import decode

MEMORY_NAME = ".labs.json"
MEMORY_FORMAT = 1

_Value = TypeVar("_Value")


class Memory:
    def __init__(self, folder: Path) -> None:
        self.path = folder / MEMORY_NAME
        fields = _read(self.path)
        self.language: Language | None = LANGUAGES.get(str(fields.get("language")))
        self.hints = _table(fields.get("hints"), int)  # step -> how many were shown
        self.passed = _table(fields.get("passed"), str)  # step -> digest of the work that passed
        student_id = fields.get("student_id")  # of the last submission
        self.student_id = student_id if isinstance(student_id, str) else ""
        self.server = str(fields.get("server") or "")  # the name of the link that it hands in to
        self.lab = str(fields.get("lab") or "")  # that server's id for the lab

    def save(self) -> bool:
        """False if the folder cannot be written to."""
        fields = {
            "format": MEMORY_FORMAT,
            "language": self.language.name if self.language else None,
            "hints": self.hints,
            "passed": self.passed,
            "student_id": self.student_id,
        } | ({"server": self.server, "lab": self.lab} if self.server else {})
        unfinished = self.path.with_name(f"{MEMORY_NAME}.{os.getpid()}")
        try:
            unfinished.write_text(json.dumps(fields, indent=2) + "\n", encoding="utf-8")
            unfinished.replace(self.path)
        except OSError:
            with contextlib.suppress(OSError):
                unfinished.unlink()
            return False
        return True


def _read(path: Path) -> dict[str, Any]:
    try:
        fields = json.loads(decode(path.read_bytes()))
    except (OSError, ValueError, RecursionError):
        return {}
    if not isinstance(fields, dict) or not isinstance(fields.get("format"), int):
        return {}
    if fields["format"] > MEMORY_FORMAT:
        raise InputError(
            f"{path} was written by a newer version of Vegas Labs. "
            "Update Vegas Labs, or delete that file: it holds none of your work."
        )
    return fields


def _table(data: object, kind: type[_Value]) -> dict[str, _Value]:
    items = data.items() if isinstance(data, dict) else ()
    return {step: value for step, value in items if isinstance(value, kind)}
