"""What students have handed in to the server, and when it came by the server's clock."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from autograder.gradebook.book import Gradebook
from autograder.gradebook.opening import serving_lock
from autograder.intake.limits import MEGABYTE, MOST_ATTEMPTS, MOST_BYTES, Budget, Refused
from autograder.intake.tree import Node, folder_of, unzip
from autograder.intake.uploads import Upload
from autograder.lms.labels import Label, Sender
from autograder.server.store import Store, is_served
from labs.course.file_names import is_prelab, name_list
from labs.errors import InputError
from labs.workspace.submission import MANIFEST_NAME, read_manifest

LARGEST_HAND_IN = 40 * MEGABYTE  # zipped or not
READ_SETTING = "hand_ins_read"  # in the gradebook: each student's last hand-in that it holds
STALE_SETTING = "students_to_regrade"  # in the gradebook: those last graded by other rules
RULES_SETTING = "served_rules"  # in the gradebook: a digest of the rules that a server last had


class HandIn(NamedTuple):
    number: int
    time: datetime
    sha256: str  # of the zip
    files: dict[str, str]  # digests, by path
    size: int
    last_saved: int = 0  # the number of the last version of their saved work that it holds

    @property
    def work(self) -> dict[str, str]:
        return {path: digest for path, digest in self.files.items() if path != MANIFEST_NAME}


def unzipped(data: bytes) -> dict[str, bytes]:
    """A zip from `labs submit` or the page. What cannot be graded gets no receipt."""
    try:
        top = unzip(Node("The zip", False, len(data), read=lambda: data), MEGABYTE)
        files = dict(_files_in(top, "", Budget()))
    except Refused as refusal:
        raise InputError(f"Nothing was handed in. {refusal}") from None
    if MANIFEST_NAME not in files or read_manifest(files[MANIFEST_NAME]).altered(files):
        raise InputError("Nothing was handed in. That zip is not as `labs submit` made it.")
    return files


def _files_in(nodes: list[Node], folder: str, budget: Budget) -> Iterator[tuple[str, bytes]]:
    for node in nodes:
        budget.spend(files=1, data=node.size)
        if node.fault or budget.data > LARGEST_HAND_IN:
            raise Refused(node.fault or f"It is over {LARGEST_HAND_IN // MEGABYTE} MB.")
        if node.is_folder:
            yield from _files_in(node.children(), f"{folder}{node.name}/", budget)
        else:
            yield folder + node.name, node.read()


class HandIns:
    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, student: str) -> list[HandIn]:
        """The oldest first."""
        query = f"SELECT {', '.join(HandIn._fields)} FROM hand_ins WHERE student = ? ORDER BY 1"
        return [
            HandIn(number, datetime.fromisoformat(time), sha256, json.loads(files), *rest)
            for number, time, sha256, files, *rest in self._store.rows(query, student)
        ]

    def note_saved(self, student: str, number: int) -> None:
        last = "SELECT max(number) FROM hand_ins WHERE student = ?"
        query = f"UPDATE hand_ins SET last_saved = ? WHERE number = ({last})"
        self._store.change(query, number, student)

    def last_numbers(self) -> dict[str, int]:
        return dict(self._store.rows("SELECT student, max(number) FROM hand_ins GROUP BY student"))

    def add(self, student: str, zipped: bytes, files: Mapping[str, bytes], time: datetime) -> bool:
        """False if it is the same work as last time, which a second click must not make late."""
        with self._store.writing():
            work = {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}
            new = HandIn(0, time, hashlib.sha256(zipped).hexdigest(), work, 0)
            if any(last.work == new.work for last in self.of(student)[-1:]):
                return False
            for data in files.values():
                self._store.put_file(student, data)
            self._store.change(
                "INSERT INTO hand_ins VALUES (NULL, ?, ?, ?, ?, ?, 0)",
                *(student, time.isoformat(), new.sha256, json.dumps(work)),
                sum(map(len, files.values())),
            )
        return True

    def uploads(self, student: str, hand_ins: Sequence[HandIn]) -> list[Upload]:
        """As intake reads them. Each is named as in the student's receipts."""
        uploads = []
        for place in _worth_reading(hand_ins):
            hand_in = hand_ins[place]
            files = {
                path: (self._size(student, digest), partial(self._store.file, student, digest))
                for path, digest in hand_in.files.items()
            }
            node = folder_of(f"hand-in {place + 1}", files)
            label = Label(Sender("folder", student), "", time=hand_in.time)
            uploads.append(Upload(label, node, is_served=True))
        return uploads

    def _size(self, student: str, digest: str) -> int:
        query = "SELECT length(data) FROM files WHERE student = ? AND digest = ?"
        return int(self._store.value(query, student, digest))


def _worth_reading(hand_ins: Sequence[HandIn]) -> list[int]:
    """As many as intake takes: the last, those that first brought a pre-lab, then the latest."""
    first_with: dict[str, int] = {}
    for place, hand_in in enumerate(hand_ins):
        for path in filter(is_prelab, hand_in.files):
            first_with.setdefault(hand_in.files[path], place)
    latest = [*reversed(range(len(hand_ins)))]
    places, room = [], MOST_BYTES
    for place in [*dict.fromkeys([*latest[:1], *first_with.values(), *latest])][:MOST_ATTEMPTS]:
        if (room := room - hand_ins[place].size) >= 0:
            places.append(place)
    return sorted(places)


@contextmanager
def served_uploads(folder: Path) -> Iterator[tuple[list[Upload], dict[str, object]]]:
    """For `autograder grade`: all that a server has taken into `folder`, and the settings that
    say so once it is graded. A running server has its own roster and rules, so it must stop."""
    if not is_served(folder):
        yield [], {}
        return
    with serving_lock(folder), closing(Store(folder)) as store:
        hand_ins = HandIns(store)
        every = {student: hand_ins.of(student) for student in hand_ins.last_numbers()}
        uploads = [it for student, own in every.items() for it in hand_ins.uploads(student, own)]
        read = {student: own[-1].number for student, own in every.items()}
        yield uploads, {READ_SETTING: read, STALE_SETTING: [], RULES_SETTING: None}


def ungraded(store: Store, book: Gradebook) -> set[str]:
    """The students whose grades are behind their work, or behind the course."""
    read = book.setting(READ_SETTING) or {}
    last = HandIns(store).last_numbers()
    return {it for it in last if read.get(it) != last[it]} | {*(book.setting(STALE_SETTING) or ())}


def waiting_in(folder: Path, book: Gradebook) -> set[str]:
    if not is_served(folder):
        return set()
    with closing(Store(folder)) as store:
        return ungraded(store, book)


def require_graded(folder: Path, book: Gradebook) -> None:
    """Before grades leave for another system."""
    if waiting := sorted(waiting_in(folder, book)):
        raise InputError(
            f"Work is still to be graded for {name_list(waiting, most=10)}, so no grade was handed "
            "on. If `autograder serve` is running, try again in a moment. If not, start it."
        )
