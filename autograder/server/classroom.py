"""One lab while it is served: all that the students' routes and the desk's share."""

import hmac
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from autograder.console import tell
from autograder.desk.app import Desk
from autograder.desk.output_updater import write_output
from autograder.desk.staff import Staff
from autograder.files import write_whole
from autograder.gradebook.opening import open_gradebook, serving_lock
from autograder.policy.course import Policy
from autograder.publishing.shipping import shipped_files
from autograder.roster.students import Student
from autograder.server import page_jobs, regrading
from autograder.server.fair_queue import FairQueue
from autograder.server.grader import Grader
from autograder.server.hand_ins import HandIns, unzipped
from autograder.server.handing_back import HandingBack
from autograder.server.lab_hour import LabHour
from autograder.server.links import LINKS_FILE, Links
from autograder.server.saved_work import SavedWork
from autograder.server.store import Store
from autograder.workers import Workers
from labs.checking.sources import SOURCE_BYTES
from labs.course.paths import write_tree
from labs.errors import InputError
from labs.text import decode

_TERMINAL = "labs submit"  # as the machine that a version came from


class Settings(NamedTuple):
    policy: Policy
    folder: Path
    roster: Sequence[Student]
    roster_name: str
    site: Mapping[str, bytes]
    protections: dict[str, bool]  # unless they all hold, no program is run
    markers: Sequence[str]
    workers: int
    hides_names: bool = False
    renews_markers: bool = False
    allows_extra: bool = False


class Classroom:
    def __init__(self, settings: Settings, address: str, scratch: Path, ending: ExitStack) -> None:
        """`address` is the server's as its users know it, and ends with a slash."""
        self.address, self.folder, self.policy = address, settings.folder, settings.policy
        self.site, self.published = scratch / "site", scratch / "course"
        self.site_files = {*settings.site}
        write_tree(settings.site, self.site)
        write_tree(shipped_files(self.policy.course), self.published)
        self.file_names = page_jobs.file_names(self.policy.course)
        self.stamp = self.policy.course.stamp()

        with open_gradebook(self.folder, tell, create=True) as book:
            self.store = ending.enter_context(closing(Store(self.folder)))
            self.links = Links(self.store, settings.roster)
            if all(settings.protections.values()):
                book.put_setting("protections", settings.protections)
            roster = [*settings.roster]
            grading = regrading.begin(book, self.folder, self.policy, roster, settings.roster_name)
            write_output(book, self.folder)
            staff = Staff(book, settings.markers, settings.renews_markers, settings.hides_names)
        self.write_links()
        self.hand_ins, self.lab_hour = HandIns(self.store), LabHour(self.store)
        self.handing_back = HandingBack(self.store)

        self.queue = FairQueue(settings.workers) if all(settings.protections.values()) else None
        self.tickets = page_jobs.Tickets(self.queue, self.published) if self.queue else None
        self._packer = Workers(1)  # so that no hand-in waits behind a check
        self.grader = Grader(grading, self.store, self.queue)
        self.desk = Desk(self.folder, staff, self.grader.updater, settings.allows_extra)
        ending.callback(self.grader.close)
        ending.callback(self._packer.dismiss)
        if self.queue:
            ending.callback(self.queue.close)
        self.is_closing = threading.Event()
        ending.callback(self.is_closing.set)
        self.grader.start()

    def write_links(self) -> None:
        # Excel takes a file with no mark at its start for its own code page.
        write_whole(self.folder / LINKS_FILE, "\ufeff" + self.links.as_csv(self.address))

    def derived_name(self, purpose: str) -> str:
        """One that cannot be guessed, reveals no link, and outlives them."""
        key, data = self.desk.staff.handle_key.encode(), purpose.encode(errors="replace")
        return hmac.new(key, b"server " + data, "sha256").hexdigest()[:16]

    def work(self, student: Student) -> SavedWork:
        return SavedWork(self.store, student.id)

    def files_of(self, student: Student) -> dict[str, str]:
        return page_jobs.lab_folder(self.work(student).texts(), self.file_names)

    def has_more_to_hand_in(self, student: Student) -> bool:
        last = max((each.last_saved for each in self.hand_ins.of(student.id)), default=0)
        return self.work(student).last_number() > last

    def hand_in_saved(self, student: Student) -> tuple[bool, list[str]]:
        """Their work as it stands now. Returns whether it is new, and any notes on it."""
        now, work = _now(), self.work(student)
        last, texts = work.last_number(), work.texts()
        attached = [
            (key.removeprefix("attached:"), self.store.file(student.id, digest))
            for key, digest in sorted(texts.items())
            if key.startswith("attached:") and digest
        ]
        files = page_jobs.lab_folder(texts, self.file_names)
        details = {"student_id": student.id, "attached": attached}
        pack = partial(page_jobs.answer, self.published, "hand_in", files, details)
        packed = self._packer.submit(pack).result()
        if "refusal" in packed:
            raise InputError(packed["refusal"])
        files_packed = unzipped(packed["data"])
        with self.store.writing():
            is_new = self.hand_ins.add(student.id, packed["data"], files_packed, now)
            self.hand_ins.note_saved(student.id, last)
        if is_new:
            self.grader.grade(student.id)
        return is_new, packed["notes"]

    def hand_in_zip(self, student: Student, data: bytes) -> bool:
        """From `labs submit`. Its programs become their saved work too."""
        now, files = _now(), unzipped(data)
        keys = {name: f"helper:{name}" for name in filter(page_jobs.is_code, files)}
        keys |= {name: key for key, name in self.file_names.items() if name in files}
        small = {keys[name]: files[name] for name in keys if len(files[name]) <= SOURCE_BYTES}
        texts = {key: decode(data) for key, data in small.items()}
        with self.store.writing():
            is_new = self.hand_ins.add(student.id, data, files, now)
            self.work(student).take_in(texts, _TERMINAL)
            self.hand_ins.note_saved(student.id, self.work(student).last_number())
        if is_new:
            self.grader.grade(student.id)
        return is_new


@contextmanager
def open_classroom(settings: Settings, address: str) -> Iterator[Classroom]:
    with ExitStack() as ending:
        ending.enter_context(serving_lock(settings.folder))
        scratch = ending.enter_context(TemporaryDirectory(prefix="vegas-labs-served-"))
        yield Classroom(settings, address, Path(scratch), ending)


def _now() -> datetime:
    return datetime.now(UTC)
