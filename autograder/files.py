"""Writing files whole, for their owner alone, under names that are safe on every system."""

import re
import shutil
import stat
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from autograder.gradebook.records import digest
from labs.course.paths import is_safe_path
from labs.errors import InputError

_FILE, _FOLDER = 0o600, 0o700
_OTHERS = 0o077
_CLUTTER = (".DS_Store", "Thumbs.db", "desktop.ini")


def write_whole(path: Path, content: bytes | str | Iterable[str], *, public: bool = False) -> None:
    """A reader sees the old file or the new one, even if the disk fills or we are killed.

    It is private, with any folder that it needs, unless it is `public`: for students, and for a
    web server to read.
    """
    make_folder(path.parent, public=public)
    unfinished = path.with_name(f".{path.name}.part")
    try:
        unfinished.unlink(missing_ok=True)  # whoever has that one open must not see this one
        unfinished.touch(0o666 if public else _FILE, exist_ok=False)
        with unfinished.open("wb") as stream:
            for piece in [content] if isinstance(content, bytes | str) else content:
                stream.write(piece if isinstance(piece, bytes) else piece.encode(errors="replace"))
        if public:
            _change_mode(unfinished, allow=0o044)
        unfinished.replace(path)
    except OSError as error:
        hint = " Is it open in another program?" if isinstance(error, PermissionError) else ""
        raise InputError(f"{path} could not be written: {error.strerror}.{hint}") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """Gives a place to write a new folder, which takes this name only if all goes well."""
    if folder.exists():
        raise InputError(f"{folder} is there already, and was left alone. Name a new folder.")
    unfinished = folder.with_name(f".{folder.name}.part")
    shutil.rmtree(unfinished, ignore_errors=True)
    try:
        yield unfinished
        unfinished.rename(folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def make_folder(folder: Path, *, public: bool = False) -> None:
    """With those above it. One that is there is left as it is."""
    for each in reversed([folder, *folder.parents]):
        if not each.is_dir():
            each.mkdir(0o777 if public else _FOLDER, exist_ok=True)
            if public:
                _change_mode(each, allow=0o055)


def reserve(path: Path) -> None:
    """Make an empty private file, unless one is there, for a library that would go by the umask."""
    with suppress(FileExistsError):
        path.touch(_FILE, exist_ok=False)


def make_private(folder: Path, ours: Collection[str]) -> None:
    """Close to others what is in `folder` already, and fits one of the glob patterns in `ours`.

    A folder is closed only if it holds nothing else: it may be a home folder, or a shared one.
    """
    found = {path for pattern in ours for path in folder.glob(pattern)}
    for each in sorted({folder, *((folder / pattern).parent for pattern in ours)}, reverse=True):
        with suppress(OSError):
            if all(path in found or path.name in _CLUTTER for path in each.iterdir()):
                found.add(each)
    for path in found:
        if path == folder or not path.is_symlink():
            _change_mode(path, forbid=_OTHERS)


def _change_mode(path: Path, allow: int = 0, forbid: int = 0) -> None:
    with suppress(OSError):  # some drives have no permissions to set
        mode = stat.S_IMODE(path.stat().st_mode)
        if (wanted := (mode | allow) & ~forbid) != mode:
            path.chmod(wanted)


def file_names(ids: Collection[str]) -> dict[str, str]:
    """The id itself wherever it can be. No two are the same, even to macOS or Windows."""
    spellings = Counter(_folded(each) for each in ids)
    return {
        each: each if spellings[_folded(each)] == 1 and _is_plain(each) else _coded(each)
        for each in ids
    }


def _is_plain(name: str) -> bool:
    return bool(re.fullmatch(r"\w[\w .()@+-]{0,49}", name)) and is_safe_path(name)


def _coded(name: str) -> str:
    letters = re.sub(r"\W+", "_", name).strip("_")[:40]
    return f"{letters or 'student'}~{digest(name)[:8]}"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKD", name).casefold()
