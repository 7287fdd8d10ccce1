"""The files that a run starts with, and what it makes of them."""

from __future__ import annotations

import os

_open = open  # bound now, since a program may replace it


class GivenFiles:
    def __init__(self, folder: str, files: dict[str, str]) -> None:
        """`files` are in hexadecimal, by their relative paths."""
        self.files: dict[str, bytes] = {}
        self.folders: set[str] = set()
        for name, digits in files.items():
            *parents, last = name.split("/")
            path = folder
            for parent in parents:
                self.folders.add(path := path + os.sep + parent)
            self.files[path + os.sep + last] = bytes.fromhex(digits)

    def has(self, entry: os.DirEntry[str]) -> bool:
        """Whether this is one of them, or a folder of theirs, in a state to be used again."""
        if entry.is_dir(follow_symlinks=False):
            return entry.path in self.folders
        is_ours = entry.path in self.files and entry.is_file(follow_symlinks=False)
        return is_ours and os.access(entry.path, os.R_OK | os.W_OK)

    def restore(self) -> None:
        """Write those that are missing or changed. Raises OSError if something is in the way."""
        for folder in self.folders:
            os.makedirs(folder, exist_ok=True)  # noqa: PTH103
        for path, data in self.files.items():
            if not _holds(path, data):
                with _open(path, "wb") as file:
                    file.write(data)


def files_written(
    folder: str, before: dict[str, bytes], most: int, largest: int
) -> dict[str, str | None]:
    """By relative path: each that is new or changed, and None for one that is gone."""
    written: dict[str, str | None] = {path: None for path in before if not os.path.lexists(path)}
    for place, inner, names in os.walk(folder):
        inner.sort()
        for path in (place + os.sep + name for name in sorted(names)):
            is_plain = os.path.isfile(path) and not os.path.islink(path)  # noqa: PTH113, PTH114
            is_wanted = is_plain and len(written) < most and os.access(path, os.R_OK)
            if is_wanted and not (path in before and _holds(path, before[path])):
                with _open(path, "rb") as file:
                    written[path] = file.read(largest).decode("utf-8", "replace")
    return {path[len(folder) + 1 :].replace(os.sep, "/"): text for path, text in written.items()}


def _holds(path: str, data: bytes) -> bool:
    try:
        with _open(path, "rb") as file:
            return file.read(len(data) + 1) == data
    except FileNotFoundError:
        return False
