"""Folders and zips as one kind of tree, read only as far as it is looked at."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from autograder.intake.limits import LARGEST_ZIP_INDEX, MEGABYTE, MOST_BYTES, Refused
from autograder.intake.names import is_clutter, tidy

_LEAVES = re.compile(r"(^|[/\\])\.\.([/\\]|$)")
_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]")
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1

_Member = tuple[list[str], zipfile.ZipInfo]  # the rest of its path, and its entry


class _Skip(NamedTuple):
    paths: set[Path]
    above: set[Path]  # a folder that holds nothing but skipped paths is skipped too


class Node(NamedTuple):
    name: str
    is_folder: bool
    size: int = 0
    saved: float = 0.0
    path: Path | None = None  # None inside a zip, where the times are the student's own word
    children: Callable[[], list["Node"]] = list
    read: Callable[[], bytes] = bytes
    fault: str = ""  # why whoever handed this in must be refused
    leads_to: Path | None = None  # where a link points

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(".zip")


def open_path(path: Path, skip: Collection[Path] = ()) -> Node:
    """The tree at `path`, less the paths in `skip`."""
    skipped = {each.resolve() for each in skip}
    above = {parent for each in skipped for parent in each.parents}
    return _on_disk(path.resolve(), _Skip(skipped, above))


def unzip(node: Node) -> list[Node]:
    """What is at the top of a zip."""
    if node.path is None and node.size > MOST_BYTES:
        raise Refused(f"{node.name} is larger than {MOST_BYTES // MEGABYTE} MB.")
    with _reading(node.name):
        source = node.path or io.BytesIO(node.read())
        _check_index(node)
        archive = zipfile.ZipFile(source)
    members = [(_parts(entry), entry) for entry in archive.infolist()]
    return _in_zip(archive, [(parts, entry) for parts, entry in members if parts])


def contents(node: Node) -> list[Node]:
    return unzip(node) if node.is_zip else node.children()


def peek(node: Node) -> list[Node]:
    """Nothing, if it cannot be opened. Unpacking will meet the same fault, and report it."""
    try:
        return contents(node)
    except Refused:
        return []


def _on_disk(path: Path, skip: _Skip) -> Node:
    name = tidy(path.name)
    try:
        facts = path.lstat()
    except OSError as error:
        return Node(name, False, fault=f"{name} cannot be read: {error.strerror}.")
    if stat.S_ISLNK(facts.st_mode):
        target = Path(os.path.realpath(path))
        is_folder = os.path.isdir(target)  # noqa: PTH112 (this one never raises)
        return Node(name, is_folder, leads_to=target)
    if stat.S_ISDIR(facts.st_mode):
        return Node(name, True, 0, facts.st_mtime, path, partial(_list, path, skip))
    if not stat.S_ISREG(facts.st_mode):
        return Node(name, is_folder=True)  # a pipe or a device holds no work, and may block
    return Node(name, False, facts.st_size, facts.st_mtime, path, read=partial(_read, path))


def _list(folder: Path, skip: _Skip) -> list[Node]:
    with _reading(folder.name):
        paths = [path for path in folder.iterdir() if not is_clutter(path.name)]
    nodes = [_on_disk(path, skip) for path in paths if path not in skip.paths]
    kept = [node for node in nodes if node.path not in skip.above or node.children()]
    return sorted(kept, key=lambda node: node.name)


def _read(path: Path) -> bytes:
    with _reading(path.name):
        return path.read_bytes()


def _check_index(node: Node) -> None:
    """zipfile loads the whole list of names at once, so see how long it is first."""
    if node.size <= LARGEST_ZIP_INDEX:
        return
    with node.path.open("rb") if node.path else io.BytesIO(node.read()) as stream:
        stream.seek(-(2**16 + 22), os.SEEK_END)
        end_record = stream.read().rpartition(b"PK\5\6")[2]
    if LARGEST_ZIP_INDEX < int.from_bytes(end_record[8:12], "little") < 2**32 - 1:
        raise Refused(f"{node.name} holds too many files.")


def _parts(entry: zipfile.ZipInfo) -> list[str]:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAMES:  # macOS and Linux write UTF-8 without saying so
        try:
            name = name.encode("cp437").decode("utf-8")
        except UnicodeError:
            name = entry.filename
    if "/" not in name and "_attempt_" not in name:  # Blackboard's usernames may be CAMPUS\lee
        name = name.replace("\\", "/")
    parts = [tidy(part) for part in name.split("/") if part not in ("", ".", "..")]
    return [] if any(map(is_clutter, parts)) else parts


def _in_zip(archive: zipfile.ZipFile, members: list[_Member]) -> list[Node]:
    files = []
    folders: dict[str, list[_Member]] = {}
    for (name, *rest), entry in members:
        if rest:
            folders.setdefault(name, []).append((rest, entry))
        elif entry.filename.endswith(("/", "\\")):
            folders.setdefault(name, [])
        else:
            read = partial(_read_entry, archive, entry)
            saved = _saved(entry)
            files.append(Node(name, False, entry.file_size, saved, read=read, fault=_fault(entry)))
    inner = [
        Node(name, True, children=partial(_in_zip, archive, inside))
        for name, inside in folders.items()
    ]
    return sorted(files + inner, key=lambda node: node.name)


def _fault(entry: zipfile.ZipInfo) -> str:
    if _LEAVES.search(entry.filename) or _ABSOLUTE.match(entry.filename):
        return f"The zip holds a path that leads outside it: {entry.filename}"
    if stat.S_ISLNK(entry.external_attr >> 16):
        return f"The zip holds a link: {entry.filename}"
    return ""


def _saved(entry: zipfile.ZipInfo) -> float:
    try:
        return datetime(*entry.date_time, tzinfo=UTC).timestamp()
    except ValueError:
        return 0.0


def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise Refused(f"{entry.filename} is in a zip with a password.")
    # Only with these two methods does zipfile stop unpacking at the size that it was asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused(f"{entry.filename} is zipped by an unusual method. Ask for a plain zip.")
    with _reading(entry.filename), archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"{tidy(name)} cannot be read: {error.strerror or error}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError):
        raise Refused(f"{tidy(name)} cannot be unzipped: the zip is damaged or cut off.") from None
