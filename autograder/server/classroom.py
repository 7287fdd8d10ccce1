"""One lab while it is served: all that the students' routes and the desk's share."""

import hmac
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.console import say_moves, tell
from autograder.desk.app import Desk
from autograder.desk.output_updater import update_folder
from autograder.desk.staff import Staff
from autograder.gradebook.opening import open_gradebook
from autograder.policy.course import Policy
from autograder.publishing.shipping import shipped_files
from autograder.roster.students import Student
from autograder.server import page_jobs, regrading
from autograder.server.grader import Grader
from autograder.server.hand_ins import HandIns, unzipped
from autograder.server.handing_back import HandingBack
from autograder.server.host import Host
from autograder.server.lab_hour import LabHour
from autograder.server.saved_work import SavedWork
from autograder.term.following import follow
from autograder.term.term_file import Lab, Term
from labs.checking.sources import SOURCE_BYTES
from labs.course.file_names import is_prelab, name_list
from labs.course.paths import write_tree
from labs.errors import InputError
from labs.text import decode

_TERMINAL = "labs submit"  # as the machine that a version came from
_NOT_THE_PAGES = (
    "Your page in the browser has work that this hand-in does not: {}. To hand that in, open your "
    "link, and press Hand in there."
)


class Classroom:
    def __init__(
        self,
        host: Host,
        policy: Policy,
        site: Mapping[str, bytes],
        lab: Lab | None,
        term: Term | None,
    ) -> None:
        """`lab` is its place among several. One that is served by itself may have a `term` too."""
        settings, ending = host.settings, host.ending
        self.host, self.policy, self.queue = host, policy, host.queue
        self.name, self.folder = (lab.name, lab.results) if lab else ("", settings.folder)
        self.address = f"{host.address}{self.name}/" if lab else host.address
        self.store, self.links = (
            host.open_folder(self.folder, self.address) if lab else (host.store, host.links)
        )
        scratch = Path(ending.enter_context(TemporaryDirectory(prefix="vegas-labs-served-")))
        self.site, self.published, self.site_files = scratch / "site", scratch / "course", {*site}
        write_tree(site, self.site)
        write_tree(shipped_files(policy.course), self.published)
        self.file_names, self.stamp = page_jobs.file_names(policy.course), policy.course.stamp()

        with open_gradebook(self.folder, tell, create=True) as book:
            if self.queue:
                book.put_setting("protections", settings.protections)
            roster = [*settings.roster]
            grading = regrading.begin(book, self.folder, policy, roster, settings.roster_name)
            staff = Staff(book, settings.markers, settings.renews_markers, settings.hides_names)
        say_moves(follow(term, tell) if term else [])
        update_folder(self.folder)
        self.hand_ins, self.lab_hour = HandIns(self.store), LabHour(self.store)
        self.handing_back = HandingBack(self.store)
        self.tickets = page_jobs.Tickets(self.queue, self.published) if self.queue else None
        self.grader = Grader(grading, self.store, self.queue, term and term.file)
        self.desk = Desk(self.folder, staff, self.grader.updater, settings.allows_extra)
        ending.callback(self.grader.close)
        self.grader.start()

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
        packed = self.host.packer.submit(pack).result()
        if "refusal" in packed:
            raise InputError(packed["refusal"])
        files_packed = unzipped(packed["data"])
        with self.store.writing():
            is_new = self.hand_ins.add(student.id, packed["data"], files_packed, now)
            self.hand_ins.note_saved(student.id, last)
        if is_new:
            self.grader.grade(student.id)
        return is_new, packed["notes"]

    def hand_in_zip(self, student: Student, data: bytes) -> tuple[bool, list[str]]:
        """From `labs submit`. Its programs and its pre-lab become their saved work too."""
        now, files, work = _now(), unzipped(data), self.work(student)
        keys = {name: f"helper:{name}" for name in filter(page_jobs.is_code, files)}
        keys |= {name: key for key, name in self.file_names.items() if name in files}
        small = {keys[name]: files[name] for name in keys if len(files[name]) <= SOURCE_BYTES}
        texts = {key: decode(data) for key, data in small.items()}
        with self.store.writing():
            is_new = self.hand_ins.add(student.id, data, files, now)
            for name in (each for each in files if is_prelab(each) and each not in keys):
                digest = self.store.put_file(student.id, files[name])
                if digest not in work.texts().values():
                    work.take_in({f"attached:{name}": digest}, _TERMINAL)
            work.take_in(texts, _TERMINAL)
            others = [
                self.file_names.get(key, key.partition(":")[2])
                for key, text in work.texts().items()
                if texts.get(key) != text and (key in texts or key in self.file_names)
            ]
            self.hand_ins.note_saved(student.id, 0 if others else work.last_number())
        if is_new:
            self.grader.grade(student.id)
        return is_new, [_NOT_THE_PAGES.format(name_list(others))] if others else []


def _now() -> datetime:
    return datetime.now(UTC)
