"""What all the labs on one server share: its address, its workers, and the first links."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from autograder.gradebook.opening import serving_lock
from autograder.roster.students import Student
from autograder.server.fair_queue import FairQueue
from autograder.server.links import Links
from autograder.server.store import Store
from autograder.workers import Workers


class Settings(NamedTuple):
    address: str  # as its users know it. It ends with a slash.
    title: str
    folder: Path  # the lab's results, or the term's
    roster: Sequence[Student]
    roster_name: str
    protections: dict[str, bool]  # unless they all hold, no program is run
    markers: Sequence[str]
    workers: int
    hides_names: bool = False
    renews_markers: bool = False
    allows_extra: bool = False


class Host:
    def __init__(self, settings: Settings, ending: ExitStack) -> None:
        self.settings, self.address, self.ending = settings, settings.address, ending
        self._every_links: list[Links] = []
        self.store, self.links = self.open_folder(settings.folder, self.address)
        self.queue = FairQueue(settings.workers) if all(settings.protections.values()) else None
        self.packer = Workers(1)  # so that no hand-in waits behind a check
        self.is_closing = threading.Event()

    def open_folder(self, folder: Path, address: str) -> tuple[Store, Links]:
        self.ending.enter_context(serving_lock(folder))
        store = self.ending.enter_context(closing(Store(folder)))
        self._every_links.append(Links(store, self.settings.roster, address))
        return store, self._every_links[-1]

    def renew(self, student: Student) -> None:
        """Each of their links leads to the others, so they all go."""
        for links in self._every_links:
            links.renew(student)

    def stop_work(self) -> None:
        self.is_closing.set()
        self.packer.dismiss()
        if self.queue:
            self.queue.close()


@contextmanager
def open_host(settings: Settings) -> Iterator[Host]:
    """At its end the workers stop, and then each lab writes its files."""
    with ExitStack() as ending:
        host = Host(settings, ending)
        try:
            yield host
        finally:
            host.stop_work()
