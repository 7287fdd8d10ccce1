"""Sharing the workers, so that one student's slow or many jobs keep nobody else waiting long."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

from autograder.workers import Workers

_Result = TypeVar("_Result")
# Each is added to a job's time of arrival, in seconds.
FOR_STAFF, FOR_A_STUDENT, FOR_GRADES = -60, 0, 20


class _Job(NamedTuple):
    owner: str
    due: float
    call: Callable[[], Any]
    future: Future[Any]


class FairQueue:
    """An owner has one job running at most. After one that took 5 seconds, their next is ranked
    as if it had come 10 seconds after that one ended."""

    def __init__(self, count: int) -> None:
        self._workers, self._changed = Workers(count, in_background=True), threading.Condition()
        self._waiting: list[_Job] = []
        self._running: set[str] = set()
        self._rested_at: dict[str, float] = {}
        self._is_closed = False
        for _ in range(count):
            threading.Thread(target=self._work, daemon=True).start()

    def submit(self, owner: str, call: Callable[[], _Result], delay: int) -> Future[_Result]:
        job = _Job(owner, time.monotonic() + delay, call, Future())
        with self._changed:
            self._waiting.append(job)
            self._changed.notify()
        return job.future

    def ahead_of(self, future: Future[Any]) -> int:
        with self._changed:
            order = [job.future for job in sorted(self._waiting, key=self._rank)]
        return order.index(future) if future in order else 0

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        self._workers.dismiss()

    def _rank(self, job: _Job) -> float:
        return max(job.due, self._rested_at.get(job.owner, 0))

    def _next(self) -> _Job | None:
        with self._changed:
            while not self._is_closed:
                free = (job for job in self._waiting if job.owner not in self._running)
                if (job := min(free, key=self._rank, default=None)) is None:
                    self._changed.wait()
                    continue
                self._waiting.remove(job)
                if job.future.set_running_or_notify_cancel():
                    self._running.add(job.owner)
                    return job
        return None

    def _work(self) -> None:
        while job := self._next():
            began = time.monotonic()
            try:
                job.future.set_result(self._workers.submit(job.call).result())
            except Exception as error:
                job.future.set_exception(error)
            with self._changed:
                self._rested_at[job.owner] = time.monotonic() + 2 * (time.monotonic() - began)
                self._running.remove(job.owner)
                self._changed.notify_all()
