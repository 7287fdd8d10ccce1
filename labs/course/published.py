"""A course as students get it: course.zip, and the copy of it that a lab folder follows."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from labs.course.course import STOCK, Course, forget_steps
from labs.course.paths import COURSE_FOLDER, OWN_STEPS, is_safe_path, write_tree
from labs.errors import InputError
from labs.text import printable

if TYPE_CHECKING:
    import zipfile

    _Entry = Path | zipfile.Path

_FIELDS = "course.json"
_MOST_FILES, _MOST_BYTES = 2000, 50 * 2**20


def course_in(folder: Path = Path()) -> Course:
    """The one that was published to this folder, or else its course.toml, or else the stock.

    None of its code is run here, and `trust` is asked before any is.
    """
    is_published = (folder / COURSE_FOLDER).is_dir()
    if not is_published and not (folder / "course.toml").is_file():
        return STOCK
    from labs.course.course_file import COURSE_FILE, read_course

    if not is_published:
        return read_course(folder / COURSE_FILE, found_in=folder.resolve())
    try:
        return read_published(folder / COURSE_FOLDER)._replace(found_in=folder.resolve())
    except (InputError, OSError) as error:
        raise InputError(
            f"This folder's course cannot be read: {error}\n"
            "Your work is untouched. Put the course back with: labs init --course course.zip"
        ) from None


def read_published(folder: Path) -> Course:
    """`folder` holds `published_files`."""
    import json

    from labs.course.course_file import course_from

    try:
        top = json.loads((folder / _FIELDS).read_bytes())
    except (ValueError, RecursionError):
        top = None
    if not isinstance(top, dict):
        raise InputError(f"its {_FIELDS} is damaged.")
    return course_from(top, folder / OWN_STEPS)


def published_files(course: Course, also: Collection[str] = ()) -> dict[str, bytes]:
    """Written from the course's value, so no seed, student or comment in its file can get in."""
    import json

    from labs.course.course_file import fields_of

    fields = json.dumps(fields_of(course), indent=2).encode() + b"\n"
    steps = [*course.assignments, *course.assigned()]
    records = {f"{OWN_STEPS}/{name}": data for name, data in record_files(course, steps).items()}
    return {_FIELDS: fields, **course.step_files(steps, also), **records}


def record_files(course: Course, steps: Collection[str], *secret: int) -> dict[str, bytes]:
    """The model's results for each step with cases: the published draw, and any `secret` one."""
    from labs.checking.plans import DEFAULT_SEED
    from labs.course.answer_keys import RECORD, recorded

    own = [course.step(name) for name in course.own_step_names() if name in steps]
    seeds = DEFAULT_SEED, *secret
    return {
        f"{step.name}/{RECORD}": recorded(step, seeds, course.model_digest(step.name))
        for step in own
        if step.suites
    }


def install(source: Path, lab_folder: Path) -> Course:
    """Have a lab folder follow course.zip. The old course stays until the new one is read."""
    import shutil

    files = _files_in(source)
    target = lab_folder / COURSE_FOLDER
    new, old = (target.with_name(f"{COURSE_FOLDER}.{each}{os.getpid()}") for each in ("new", "old"))
    try:
        write_tree(files, new)
        try:
            read_published(new)
        except InputError as error:
            raise InputError(f"{source} cannot be used: {error}") from None
        if target.exists():
            target.rename(old)
        new.rename(target)
    finally:
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)
    forget_steps()
    trust_published(files)
    return read_published(target)


def trust_published(files: Mapping[str, bytes]) -> None:
    """The user chose this course, so a lab folder with its very steps need never be asked about."""
    from labs.course.trust import trust

    steps = {name.removeprefix(f"{OWN_STEPS}/"): files[name] for name in files if name != _FIELDS}
    if steps:
        with suppress(OSError):  # a home that cannot be written to must not stop a student
            trust(steps)


def course_line(course: Course) -> str:
    """Which course a folder makes `labs` follow. Nothing, for the stock one."""
    if course.found_in is None:
        return ""
    is_published = (course.found_in / COURSE_FOLDER).is_dir()
    source = "a course.zip" if is_published else "the course.toml in this folder"
    return f"Course: {printable(' '.join(course.title.split())[:80])} (from {source})"


def _files_in(source: Path) -> dict[str, bytes]:
    """A browser may have unpacked the zip, and a student may have packed it again."""
    import zipfile
    import zlib

    if not source.exists():
        unpacked = (source.with_suffix(""), source.with_suffix(".json"))
        near = next(filter(Path.exists, unpacked), None)
        hint = (
            f"If your browser unpacked it, give {near}."
            if near
            else "Download it, and give its path."
        )
        raise InputError(f"There is no file {source}. {hint}")
    try:
        root = source.parent if source.name == _FIELDS else source  # a lone file gets no folder
        return _read_tree(_course_folder(root if root.is_dir() else zipfile.Path(root)))
    except (zipfile.BadZipFile, EOFError, RuntimeError, NotImplementedError, zlib.error):
        problem = "is damaged, or is not a zip"
    except InputError as error:
        problem = str(error)
    advice = "Use the course.zip that your instructor gave you, or download it again."
    raise InputError(f"{source} {problem}. {advice}")


def _course_folder(root: "_Entry") -> "_Entry":
    """The first that holds course.json. It may be a course.zip that came with the handout."""
    import io
    import zipfile

    for _, entry in _walk(root):
        if entry.name == "course.zip" and entry.is_file():
            entry = zipfile.Path(io.BytesIO(_read(entry, _MOST_BYTES)))
        if entry.is_dir() and (entry / _FIELDS).is_file():
            return entry
    raise InputError("is not a published course")


def _read_tree(folder: "_Entry") -> dict[str, bytes]:
    """course.json, and the steps beside it."""

    files, room = {_FIELDS: _read(folder / _FIELDS, _MOST_BYTES)}, _MOST_BYTES
    for name, entry in _walk(folder / OWN_STEPS, OWN_STEPS):
        if entry.is_file():
            if not is_safe_path(name):
                raise InputError(f"cannot be used, because of {name!r}")
            files[name] = _read(entry, room)
            room -= len(files[name])
    return files


def _walk(root: "_Entry", top: str = "") -> Iterator[tuple[str, "_Entry"]]:
    """All that is in a folder or a zip, the nearest first, each with its path from `top`."""
    entries = [(top, root)]
    for count, (path, entry) in enumerate(entries):
        if count > _MOST_FILES:
            raise InputError("holds too many files to be a course")
        yield path, entry
        for inner in entry.iterdir() if entry.is_dir() else ():
            if not inner.name.startswith((".", "__MACOSX", "__pycache__")):
                entries.append((f"{path}/{inner.name}", inner))


def _read(entry: "_Entry", most: int) -> bytes:
    with entry.open("rb") as stream:
        data: bytes = stream.read(most + 1)
    if len(data) > most:
        raise InputError("is too large to be a course")
    return data
