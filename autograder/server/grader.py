"""Keeping the gradebook up with the hand-ins, in the background."""

import threading
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from autograder.desk.output_updater import OutputUpdater
from autograder.gradebook.opening import share_gradebook
from autograder.grading.jobs import Job
from autograder.server import regrading
from autograder.server.fair_queue import FOR_GRADES, FairQueue
from autograder.server.hand_ins import ungraded
from autograder.server.regrading import Grading
from autograder.server.store import Store

_LOOK_EVERY = 10  # seconds, for work whose grading failed, as on a full disk


class Grader:
    """With no `queue` no program is run, and hand-ins wait."""

    def __init__(
        self, grading: Grading, store: Store, queue: FairQueue | None, term_file: Path | None
    ) -> None:
        self.grading, self._store, self._queue = grading, store, queue
        self._term_file = term_file
        self.problem = ""  # why the last try at checking someone's work failed
        self._ready: frozenset[str] = frozenset()
        self.updater = OutputUpdater(lambda: partial(regrading.update, grading, self._ready))
        self._lock, self._is_closing = threading.Lock(), threading.Event()
        self._in_hand: dict[str, bool] = {}  # by student: whether more has come meanwhile

    def start(self) -> None:
        self.updater.start()
        threading.Thread(target=self._look_for_work, daemon=True).start()

    def close(self) -> None:
        self._is_closing.set()
        self.updater.close()

    def waiting(self) -> set[str]:
        with share_gradebook(self.grading.folder) as book:
            return ungraded(self._store, book)

    def grade(self, student: str) -> None:
        if self._queue is None or self._is_closing.is_set():
            return
        with self._lock:
            is_in_hand = self._in_hand[student] = student in self._in_hand
            self._ready -= {student}
        if not is_in_hand:
            call = partial(regrading.jobs_for, self.grading, student)
            listing = self._queue.submit(student, call, FOR_GRADES)
            listing.add_done_callback(partial(self._go_on, student, None))

    def _go_on(self, student: str, jobs: list[Job] | None, done: Future[Any]) -> None:
        """One job is queued at a time, so that the queue stays as short as the class."""
        assert self._queue
        self.problem = str(done.exception() or "")
        jobs = [] if done.exception() else done.result() if jobs is None else jobs
        if jobs:
            call = partial(regrading.check, self.grading.folder, jobs[0])
            checking = self._queue.submit(student, call, FOR_GRADES)
            checking.add_done_callback(partial(self._go_on, student, jobs[1:]))
            return
        with self._lock:
            has_more = self._in_hand.pop(student)
            self._ready |= set() if has_more or done.exception() else {student}
        if has_more:
            self.grade(student)
        self.updater.ask()

    def _look_for_work(self) -> None:
        edited = None
        while not self._is_closing.is_set():
            try:
                if self._term_file:  # an accommodation needs no restart
                    was, edited = edited, self._term_file.stat().st_mtime
                    if was not in (None, edited):
                        self.updater.ask()
                waiting = self.waiting()
            except Exception as error:  # it must outlive a disk that fails for a while
                self.problem, waiting = str(error), set()
            for student in sorted(waiting - self._ready - {*self._in_hand}):
                self.grade(student)
            self._is_closing.wait(_LOOK_EVERY)
