"""Worker processes, for checking many programs at once.

One that dies is replaced, and costs one call at most. Run as a module, this is a worker.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from labs.errors import GraderError, InputError
from labs.machine import cores, give_way

# Not multiprocessing: its children import from the current folder, which may be a student's.
WORKER_COMMAND = [sys.executable, "-P", "-m", "autograder.workers"]
_IN_BACKGROUND = "background"
_TRIES = 2

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Workers(Executor):
    """Calls and their results are pickled. Both ends are ours: programs run in further children."""

    def __init__(self, count: int | None = None, in_background: bool = False) -> None:
        self._workers = [_Worker(in_background) for _ in range(count or cores())]
        self._threads = ThreadPoolExecutor(len(self._workers))
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        """A call that keeps killing its worker raises `GraderError`."""
        return self._threads.submit(self._run, partial(fn, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._threads.shutdown(cancel_futures=cancel_futures)
        for worker in self._workers:
            worker.close()

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Results that nobody has waited for by now are not wanted."""
        if kind:
            self.dismiss()
        self.shutdown(cancel_futures=True)

    def dismiss(self) -> None:
        """Stop every call, even one that is running."""
        for worker in self._workers:
            worker.dismiss()
        self.shutdown(cancel_futures=True)

    def _run(self, call: Callable[[], object]) -> Any:
        worker = self._idle.get()
        try:
            result, error = worker.run(pickle.dumps(call))
        finally:
            self._idle.put(worker)
        if error:
            raise error
        return result


class _Worker:
    def __init__(self, in_background: bool) -> None:
        self._command = [*WORKER_COMMAND, *[_IN_BACKGROUND] * in_background]
        # Set apart, it gets no Ctrl-C, which would be taken for its death. But Linux gives each
        # session an equal share of the cores, so one that is to give way must stay in ours.
        self._apart: Any = {"process_group": 0} if in_background else {"start_new_session": True}
        self._process: subprocess.Popen[bytes] | None = None
        self._is_dismissed = False

    def run(self, request: bytes) -> Any:
        cause = "The run was stopped."
        for _ in range(_TRIES):
            if self._is_dismissed:
                break
            try:
                return self._ask(request)
            except (OSError, EOFError, pickle.UnpicklingError):
                cause = f"The process checking this program ended early (code {self.close()})."
        raise GraderError(cause)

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

    def _ask(self, request: bytes) -> Any:
        self._process = self._process or subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **self._apart
        )
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        requests.write(request)
        requests.flush()
        return pickle.load(replies)


def serve() -> None:
    from labs.checking.running.python.children import expect_many

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it clears up as it goes
    gc.set_threshold(100_000)  # a check makes many small objects, and next to no cycles
    if _IN_BACKGROUND in sys.argv:
        give_way()
    expect_many()
    output = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a course's own checks may print
    ends = BrokenPipeError, EOFError, pickle.UnpicklingError
    with suppress(*ends), os.fdopen(output, "wb") as replies:
        while True:
            replies.write(pickle.dumps(_outcome(pickle.load(sys.stdin.buffer))))
            replies.flush()


def _outcome(call: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return call(), None
    except (GraderError, InputError, OSError) as error:
        return None, error
    except Exception as error:  # one of any other kind may not survive being pickled
        return None, RuntimeError(f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # it may come at any time, even as the pipe closes
        serve()
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
