"""Fetching an assignment's work into a folder that `autograder grade` reads, with its roster."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from autograder.canvas.assignment import Attachment, CanvasAssignment, Enrolled
from autograder.canvas.connection import CanvasRefusal
from autograder.files import make_private, write_whole
from autograder.intake.names import is_clutter
from autograder.lms import canvas
from autograder.lms.canvas_pull import LIST_NAME, PulledFile, PullList, read_list
from autograder.lms.labels import letters
from autograder.roster.reading import OWN_DUE
from autograder.sheets.writing import csv_text
from labs.errors import InputError

SUBMISSIONS, ROSTER = "submissions", "roster.csv"
_LONGEST_OWNER, _LONGEST_NAME = 80, 120  # in bytes, as a whole name may have 255


class Pulled(NamedTuple):
    students: list[Enrolled]
    usual_due: datetime | None
    files: list[PulledFile]
    fetched: int  # the rest were there already


def pull(assignment: CanvasAssignment, folder: Path, tell: Callable[[str], None]) -> Pulled:
    """A file that is there is kept, even renamed or mended, so a pull goes on where one stopped."""
    home, address = folder / SUBMISSIONS, assignment.address.page
    before = _earlier_pull(folder, address)
    make_private(folder, (ROSTER, f"{SUBMISSIONS}/*"))
    students = assignment.students()
    groups = _sharing_work(students)
    wanted = _wanted_files(students, groups)

    write_whole(home / LIST_NAME, PullList(address, False, before).to_json())
    present = {
        (label.sender.id, label.file_id): each
        for each in home.iterdir()
        if (label := canvas.read_label(each.name, each.is_dir()))
    }
    files, fetched = [], 0
    for entry, file in wanted:
        path = present.pop((entry.user, entry.id), None)
        if path and (path.is_dir() or path.stat().st_size or not file.size) and file.id:
            # Only the start of the name changes, if they have joined or left a group.
            path.rename(home / (_owner(entry.name) + path.name.removeprefix(_owner(path.name))))
        else:
            try:
                data = assignment.download(file)
                fetched += bool(file.id)
            except CanvasRefusal as refusal:
                data, entry = b"", entry._replace(fault=f"{refusal} Run the pull again.")
            if path:
                path.unlink()
            write_whole(home / entry.name, data)
        files.append(entry)
        if fetched and len(files) % 100 == 0:
            tell(f"{len(files):,} of {len(wanted):,} files")

    # A file that is now a group's has a new place. Any other, such as a leaver's, is left be.
    moved = {each.id for each in files if each.id}
    for (_, file_id), path in present.items():
        if file_id in moved and path.is_file():
            path.unlink()
    left = [each for each in before if (each.user, each.id) in present and each.id not in moved]
    due = assignment.due or min(filter(None, (each.due for each in students)), default=None)
    write_whole(folder / ROSTER, _roster(students, groups, due))
    write_whole(home / LIST_NAME, PullList(address, True, left + files).to_json())
    return Pulled(students, due, files, fetched)


def _earlier_pull(folder: Path, address: str) -> list[PulledFile]:
    path = folder / SUBMISSIONS / LIST_NAME
    if path.exists():
        before = read_list(path.read_bytes())
        if before.assignment != address:
            raise InputError(f"{folder} holds the work for {before.assignment}. Name a new folder.")
        return before.files
    others = [each for each in path.parent.glob("*") if not is_clutter(each.name)]
    if others or (folder / ROSTER).exists():
        raise InputError(f"{folder} already has a {ROSTER} or {SUBMISSIONS}. Name a new folder.")
    return []


def _sharing_work(students: list[Enrolled]) -> dict[int, str]:
    """The group of each member who has its usual work. One who joined later may have other work."""

    def work(student: Enrolled) -> object:
        return tuple(
            (each.time, each.is_late, *(file.id for file in each.files))
            for each in student.attempts
        )

    members: dict[str, list[Enrolled]] = {}
    for student in students:
        if student.attempts and _name_part(student.group):
            members.setdefault(student.group, []).append(student)
    groups: dict[int, str] = {}
    for group, theirs in members.items():
        [(usual, _)] = Counter(map(work, theirs)).most_common(1)
        groups |= {student.id: group for student in theirs if work(student) == usual}
    return groups


def _wanted_files(
    students: list[Enrolled], groups: dict[int, str]
) -> list[tuple[PulledFile, Attachment]]:
    """Every attempt's files, and a group's only once."""
    wanted: list[tuple[PulledFile, Attachment]] = []
    done: set[str] = set()
    for student in students:
        group = groups.get(student.id, "")
        if group in done:
            continue
        done |= {group} - {""}
        owner = f"{_name_part(group or student.name)}_{student.id}"
        theirs: dict[int, tuple[PulledFile, Attachment]] = {}
        for time, is_late, files in student.attempts:
            for file in sorted(files):
                name = (
                    f"{owner}_{file.id}_{_safe(file.name)}" if file.id else f"{owner}_{file.name}"
                )
                entry = PulledFile(name, str(student.id), file.id, time.isoformat(), is_late)
                first = theirs.pop(file.id, None)  # handed in again, it moves to the end
                theirs[file.id] = first if first and file.id else (entry, file)
        wanted += theirs.values()
    return wanted


def _name_part(name: str) -> str:
    """Left out if it is too long, or would be read as the mark of anonymous work."""
    part = letters(name).lower()
    return "" if len(part.encode()) > _LONGEST_OWNER or part == "anon" else part


def _owner(file_name: str) -> str:
    return file_name.partition("_")[0]


def _safe(name: str) -> str:
    """A student chooses it, and it must be one file's name on any system."""
    name = re.sub(r'[\x00-\x1f\x7f\ud800-\udfff<>:"/\\|?*]', "_", name).rstrip(". ") or "file"
    if len(name.encode()) <= _LONGEST_NAME:
        return name
    suffix = PurePosixPath(name).suffix[:8]
    return name.encode()[:_LONGEST_NAME].decode(errors="ignore") + suffix


def _roster(students: list[Enrolled], groups: dict[int, str], usual: datetime | None) -> str:
    rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Group", OWN_DUE]]
    for each in students:
        is_never_late = each.lateness_is_waived or each.due is None
        dues = [each.due, *(attempt.time for attempt in each.attempts if is_never_late)]
        due = max(filter(None, dues), default=None)
        own = due.isoformat() if due and usual and due > usual else ""
        who = [each.name, str(each.id), each.sis_id, each.login]
        rows.append([*who, each.section, groups.get(each.id, ""), own])
    return csv_text(rows)
