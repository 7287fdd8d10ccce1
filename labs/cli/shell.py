"""Writing commands that a student can copy."""

import os
from pathlib import Path


def typed(path: Path) -> str:
    """A path as it would be typed in this system's shell."""
    text = str(path) if not str(path).startswith("-") else f".{os.sep}{path}"
    if all(letter.isalnum() or letter in f"._-/:{os.sep}" for letter in text):
        return text
    import shlex

    return f'"{text}"' if os.name == "nt" else shlex.quote(text)
