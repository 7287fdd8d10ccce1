"""Checking many programs at once. A worker that dies is replaced, and costs one job at most."""

import json
import subprocess
import sys
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from contextlib import suppress
from queue import SimpleQueue

from autograder.grading.jobs import Job, error_report
from labs.checking.results import Report

# Not multiprocessing: its children import from the current folder, which may be a student's.
WORKER_COMMAND = [sys.executable, "-P", "-m", "autograder.grading.worker"]
_TRIES = 2


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_dismissed = False

    def run(self, job: Job) -> Report:
        cause = "The run was stopped."
        for _ in range(_TRIES):
            if self._is_dismissed:
                break
            try:
                return self._ask(job)
            except (OSError, ValueError):
                cause = f"The process checking this program ended early (code {self.close()})."
        return error_report(job, cause)

    def dismiss(self) -> None:
        self._is_dismissed = True
        if process := self._process:
            process.terminate()

    def close(self) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(OSError):
            process.communicate()
        return process.wait()

    def _ask(self, job: Job) -> Report:
        # In a session of its own, Ctrl-C reaches only us, and is not taken for a worker's death.
        self._process = self._process or subprocess.Popen(
            WORKER_COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        requests.write(job.to_line())
        requests.flush()
        return Report.from_json(json.loads(replies.readline()))


def run_jobs(jobs: Iterable[Job], count: int) -> Generator[tuple[Job, Report], None, None]:
    """Yields reports as they come. Jobs are drawn only a little ahead, so memory stays flat."""
    workers = [_Worker() for _ in range(count)]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run(job: Job) -> tuple[Job, Report]:
        worker = idle.get()
        try:
            return job, worker.run(job)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(count)
    running: set[Future[tuple[Job, Report]]] = set()
    try:
        for job in jobs:
            running.add(threads.submit(run, job))
            if len(running) >= 3 * count:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (future.result() for future in done)
        yield from (future.result() for future in as_completed(running))
    except BaseException:
        for worker in workers:
            worker.dismiss()
        raise
    finally:
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()
