"""Folders and zips as one kind of tree, read only as far as it is looked at."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from autograder.intake.limits import (
    LONGEST_PATH,
    MEGABYTE,
    MOST_BYTES,
    MOST_FOLDER_DEPTH,
    MOST_INDEX_BYTES,
    Budget,
    Refused,
)
from autograder.intake.names import is_clutter, tidy
from autograder.lms.registry import all_lms
from labs.text import encoding_of

_LEAVES = re.compile(r"(^|[/\\])\.\.([/\\]|$)")
_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]")
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1
_INDEX_ENTRY_BYTES = 46  # without its name
_MOST_IN_A_FOLDER = 200_000
_LAST_TIME = 2**34  # seconds. A file can claim a year beyond any calendar.

_Member = tuple[list[str], zipfile.ZipInfo]  # the rest of its path, and its entry


class _Skip(NamedTuple):
    paths: set[Path]
    above: set[Path]  # a folder that holds nothing but skipped paths is skipped too
    ours: Collection[int] = ()  # the accounts whose files' times are believed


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
    owner: int | None = None  # the account that it belongs to on disk
    placed: float = 0.0  # when the system last saw it change or move, if it is someone else's

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(".zip")


def open_path(path: Path, skip: Collection[Path] = ()) -> Node:
    """The tree at `path`, less the paths in `skip`."""
    skipped = {each.resolve() for each in skip}
    above = {parent for each in skipped for parent in each.parents}
    ours = (0, path.stat().st_uid) if path.exists() else ()
    return _on_disk(path.resolve(), _Skip(skipped, above, ours))


def folder_of(name: str, files: Mapping[str, tuple[int, Callable[[], bytes]]]) -> Node:
    """Of files that are kept elsewhere: each one's size and reader, by its path."""
    nodes, folders = [], dict[str, dict[str, tuple[int, Callable[[], bytes]]]]()
    for path, (size, read) in files.items():
        first, _, rest = path.partition("/")
        if rest:
            folders.setdefault(first, {})[rest] = size, read
        else:
            nodes.append(Node(first, False, size, read=read))
    nodes += [folder_of(*each) for each in folders.items()]
    return Node(name, True, children=sorted(nodes, key=lambda node: node.name).copy)


def unzip(
    node: Node, most_index: int = MOST_INDEX_BYTES, budget: Budget | None = None
) -> list[Node]:
    """What is at the top of a zip."""
    if node.path is None and node.size > MOST_BYTES:
        raise Refused(f"{node.name} is larger than {MOST_BYTES // MEGABYTE} MB.")
    with _reading(node.name):
        source = node.path or io.BytesIO(node.read())
        if node.size > most_index:
            _check_index(node.name, source, most_index)
        archive = zipfile.ZipFile(source)
    entries = archive.infolist()
    if budget:
        budget.spend(index=sum(_INDEX_ENTRY_BYTES + len(each.filename) for each in entries))
    members = [(_parts(entry), entry) for entry in entries]
    return _in_zip(archive, [(parts, entry) for parts, entry in members if parts])


def contents(node: Node, most_index: int = MOST_INDEX_BYTES) -> list[Node]:
    return unzip(node, most_index) if node.is_zip else node.children()


def peek(node: Node, most_index: int = MOST_INDEX_BYTES) -> list[Node]:
    """Nothing, if it cannot be opened. Unpacking will meet the same fault, and report it."""
    try:
        return contents(node, most_index)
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
    saved, owner = min(max(facts.st_mtime, 0), _LAST_TIME), facts.st_uid
    if stat.S_ISDIR(facts.st_mode):
        return Node(name, True, 0, saved, path, partial(_list, path, skip), owner=owner)
    if not stat.S_ISREG(facts.st_mode):
        return Node(name, is_folder=True)  # a pipe or a device holds no work, and may block
    read = partial(_read, path, facts.st_size)
    placed = 0 if owner in skip.ours else facts.st_ctime
    return Node(name, False, facts.st_size, saved, path, read=read, owner=owner, placed=placed)


def _list(folder: Path, skip: _Skip) -> list[Node]:
    with _reading(folder.name), os.scandir(folder) as entries:
        names = [entry.name for entry in islice(entries, _MOST_IN_A_FOLDER + 1)]
    if len(names) > _MOST_IN_A_FOLDER:
        raise Refused(f"{tidy(folder.name)} holds too many files.")
    paths = [folder / name for name in names if not is_clutter(name)]
    nodes = [_on_disk(path, skip) for path in paths if path not in skip.paths]
    kept = [node for node in nodes if node.path not in skip.above or node.children()]
    return sorted(kept, key=lambda node: node.name)


def _read(path: Path, size: int) -> bytes:
    """No more than was allowed for, even if it is still growing."""
    with _reading(path.name), path.open("rb") as stream:
        return stream.read(size)


def _check_index(name: str, source: Path | io.BytesIO, most: int) -> None:
    """zipfile reads the whole list of names at once. Let it try, and stop it if that is long."""

    class Guarded(io.BufferedReader):
        def read(self, size: int | None = -1) -> bytes:
            if size and size > most:
                raise Refused(f"{name} holds too many files.")
            return super().read(size)

    raw = io.FileIO(source) if isinstance(source, Path) else io.BytesIO(source.getvalue())
    with Guarded(raw) as stream:
        zipfile.ZipFile(stream).close()


def _parts(entry: zipfile.ZipInfo) -> list[str]:
    name = entry.filename[:LONGEST_PATH]  # enough to tell whose it is, to refuse it
    if not (entry.flag_bits & _UTF8_NAMES or name.isascii()):
        raw = name.encode("cp437", errors="replace")
        if encoding_of(raw) == "utf-8":  # macOS and Linux write it without saying so
            name = raw.decode(errors="replace")
    markers = filter(None, (lms.backslash_marker for lms in all_lms()))
    if "/" not in name and not any(marker in name for marker in markers):
        name = name.replace("\\", "/")
    pieces = name.split("/", 2 * MOST_FOLDER_DEPTH)
    parts = [tidy(part) for part in pieces if part not in ("", ".", "..")]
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
    if len(entry.filename) > LONGEST_PATH:
        return f"The zip holds a path of over {LONGEST_PATH:,} characters."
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
