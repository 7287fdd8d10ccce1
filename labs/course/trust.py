"""Whether to run the steps of a course that was only found in a folder.

A step's checks are code, and run unconfined. A marker may be standing in a student's folder, where
the student wrote them. Nothing inside a folder can vouch for it, so this goes by how the files got
there, and by what this user has said yes to.
"""

import os
import re
import sys
from binascii import crc32
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from labs.course.paths import COURSE_FOLDER, as_source_file
from labs.errors import UntrustedStep

# What systems call the folders of work that was handed in. The student does not choose these.
_HANDED_IN = (
    r"(?i)submissions?([ _-]?\(?\d+\)?)?|submitted|autograded"  # Canvas, Gradescope, nbgrader
    r"|.*_\d{3,}_\d{5,}_.*"  # one upload to Canvas
    r"|.*_assignsubmission_.*"  # Moodle
    r"|.*_attempt_\d{4}-\d\d-\d\d.*"  # Blackboard
    r"|\d+-\d+ - .* - .*"  # Brightspace
    r"|.*-\d{8}-\d{6}-[0-9a-f]{8}"  # labs submit
)
_SECOND = 10**9  # nanoseconds


def require_trusted(folder: Path, steps: Path, *, replaces_stock: bool) -> None:
    """Raises `UntrustedStep` if these steps seem to be someone else's, and were not agreed to."""
    # There nbgrader is running the student's notebook already, and a refusal would become a 0.
    if os.environ.get("NBGRADER_EXECUTION") != "autograde":
        _require_trusted(folder, steps, replaces_stock)


def trust(files: Mapping[str, bytes]) -> None:
    """Remember that this user runs steps with exactly these files, by their paths in steps/."""
    record = _record_of(files)
    record.parent.mkdir(0o700, parents=True, exist_ok=True)
    record.touch()


def files_in(steps: Path) -> dict[str, bytes]:
    return {file.relative_to(steps).as_posix(): file.read_bytes() for file in _files(steps)}


@cache
def _require_trusted(folder: Path, steps: Path, replaces_stock: bool) -> None:
    if not (sign := _sign_of_submission(folder, steps, replaces_stock)):
        return
    if not _record_of(files_in(steps)).exists():
        raise UntrustedStep(
            f"The course's own steps in {folder} were not run, because {sign}. They are code, and "
            "could do anything that you can.\n"
            "If this is your own folder, say so once with: labs trust\n"
            "To mark someone's work, go to your own course's folder, and name their file there, "
            "as in: labs step4 THEIR-FOLDER/step4.py"
        )
    # The record leaves out __pycache__, so no bytecode that came with the files may be used.
    sys.pycache_prefix = sys.pycache_prefix or str(state_folder() / "bytecode")


def _sign_of_submission(folder: Path, steps: Path, replaces_stock: bool) -> str:
    for each in (folder, *folder.parents):
        if re.fullmatch(_HANDED_IN, each.name):
            return f"{each.name} is named like a folder of handed-in work"
    manifest = folder / "manifest.json"
    if manifest.is_file() and b"vegas-labs submission" in manifest.read_bytes():
        return "the manifest.json of a submission is beside them"
    archive = _zip_of(folder, steps)
    # A colleague's course may come in a zip too, but with no student's program beside it. Then a
    # step runs only when it is asked for, unless it hides behind a stock step's name.
    programs = (path for path in folder.iterdir() if _is_program(path))
    is_published = (folder / COURSE_FOLDER).is_dir()
    if is_published or replaces_stock or any(_origin(path, archive) for path in programs):
        return next(filter(None, (_origin(file, archive) for file in _files(steps))), "")
    return ""


def _is_program(path: Path) -> bool:
    return path.is_file() and bool(as_source_file(path.name) or path.suffix.lower() == ".ipynb")


def _origin(file: Path, archive: Path | None) -> str:
    """Why it seems not to have been written here, by this user. Nothing, if it does."""
    facts = file.stat()
    if sys.platform != "win32" and facts.st_uid not in (0, os.geteuid()):
        return "they belong to another account"
    if archive and archive.stat().st_mtime_ns <= facts.st_ctime_ns:
        return f"they came out of {archive.name}"
    # Unpacking gives a file the time that the archive kept, and that is in whole seconds.
    if facts.st_mtime_ns % _SECOND == 0 and facts.st_ctime_ns % _SECOND != 0:
        return "they came out of an archive"
    return ""


def _zip_of(folder: Path, steps: Path) -> Path | None:
    """An older one nearby, that holds a course's folder with one of these very files in it."""
    if not (zips := list(_zips_near(folder))):
        return None
    code = {file: file.stat() for file in _files(steps) if file.suffix == ".py"}
    written = max((facts.st_ctime_ns for facts in code.values()), default=0)
    for archive in (each for each in zips if each.stat().st_mtime_ns <= written):
        import zipfile

        with suppress(OSError, ValueError, zipfile.BadZipFile, NotImplementedError):
            with zipfile.ZipFile(archive) as opened:
                entries = opened.infolist()
            names = (entry.filename for entry in entries)
            if any(COURSE_FOLDER in name or name.endswith("course.toml") for name in names):
                held = {(entry.file_size, entry.CRC) for entry in entries if entry.file_size}
                if any((code[it].st_size, crc32(it.read_bytes())) in held for it in code):
                    return archive
    return None


def _zips_near(folder: Path) -> Iterator[Path]:
    """In it or just above it, or else named like a folder further up."""
    beside = [path for each in (folder, *folder.parents[:2]) for path in each.glob("*.zip")]
    named = [each.parent / f"{each.name}.zip" for each in folder.parents]
    return filter(os.path.isfile, beside + named)


def _files(steps: Path) -> Iterator[Path]:
    """All that an import or a check could come to, through links too."""
    seen = set()
    for folder, inner, names in os.walk(steps, followlinks=True):
        real = os.path.realpath(folder)
        inner[:] = [] if real in seen else sorted(name for name in inner if name[0] != ".")
        seen.add(real)
        for file in (Path(folder, name) for name in names if name[0] != "."):
            if file.is_file() and (file.parent.name, file.suffix) != ("__pycache__", ".pyc"):
                yield file


def _record_of(files: Mapping[str, bytes]) -> Path:
    from hashlib import sha256

    digests = sorted((name, sha256(data).hexdigest()) for name, data in files.items())
    return state_folder() / "trusted" / sha256(ascii(digests).encode()).hexdigest()


def state_folder() -> Path:
    home = os.environ.get("XDG_STATE_HOME") or "~/.local/state"
    return Path(os.path.expanduser(home), "vegas-labs")  # noqa: PTH111  (it never raises)
