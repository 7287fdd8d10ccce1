"""One fresh, confined process, spoken to in lines. Nothing it does can hang or harm the parent."""

import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NoReturn, Self

from labs.checking.sandbox import limits, scratch
from labs.checking.sandbox.usage import Stopwatch, unlisted_files
from labs.errors import GraderError

if sys.platform == "win32":
    from labs.checking.sandbox.threaded_process import ThreadedProcess as Process
else:
    from labs.checking.sandbox.posix_process import PosixProcess as Process

Reason = Literal["time", "disk", "flood", "died"]
# A "compiler" may start processes, and has more room. A "supervisor" may start processes too, and
# must take that right from each before it runs a student's code in it.
Role = Literal["python", "compiler", "supervisor"]

TICK = 0.025  # how often a busy child's time and files are looked at
START_SECONDS = 30.0
SEND_SECONDS = 3.0
_INHERITED = (limits.UNCONFINED, "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")


class ChildEnded(Exception):
    """The child is gone. `returncode` is None if we stopped it, and negative for a signal."""

    def __init__(self, reason: Reason, returncode: int | None = None) -> None:
        super().__init__(reason, returncode)
        self.reason = reason
        self.returncode = returncode


class Child:
    """Make and use it in one thread: Linux ends the child when that thread ends."""

    def __init__(self, module: str, role: Role = "python", tools: Sequence[str] = ()) -> None:
        """`tools` are the files and folders that a compiler or a supervisor may read and run."""
        self._received = bytearray()
        self._started = False
        self._ended: ChildEnded | None = None
        self._next_inspection = time.monotonic() + TICK
        self.scratch = scratch.make()
        try:
            self._process = self._start(module, [str(os.getpid()), role, *tools])
        except (OSError, GraderError) as error:
            scratch.remove(self.scratch)
            raise GraderError(f"Python could not be started: {error}") from error

    def _start(self, module: str, arguments: list[str]) -> Process:
        command = [*python_command("boot", "boot"), module, str(self.scratch), *arguments]
        return Process(command, environment(str(self.scratch)))

    @classmethod
    def python(cls, module: str) -> Self:
        """Start `module.main(requests, replies)` in a confined interpreter, and return at once."""
        return cls(module)

    def send(self, line: bytes) -> None:
        """Send one line. The newline at its end is optional."""
        if self._ended:
            raise self._ended
        unsent = memoryview(line if line.endswith(b"\n") else line + b"\n")
        try:
            unsent = unsent[self._process.write(unsent, 0) :]
            if unsent:
                self._await_start()
                self._send_slowly(unsent)
        except BrokenPipeError:
            self._await_start()  # what it said before it died is still there to be received

    def receive(self, seconds: float) -> bytes:
        """The next line, without its newline. Time spent waiting for a free core is not counted."""
        if not self._started:
            self._await_start()
        return self._next_line(seconds)

    def close(self) -> None:
        self._ended = self._ended or ChildEnded("died")
        try:
            self._process.close()
        finally:
            scratch.remove(self.scratch)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _await_start(self) -> None:
        """Until the child is confined, all that it says is Python's own complaint."""
        complaints = [b"it ended without a word"]
        try:
            while not self._started:
                complaints.append(self._next_line(START_SECONDS))
                self._started = complaints[-1] == limits.READY
        except ChildEnded as ended:
            why = "it took too long" if ended.reason == "time" else complaints[-1].decode("latin-1")
            raise GraderError(f"The process that runs programs did not start: {why}") from None

    def _send_slowly(self, unsent: memoryview) -> None:
        stopwatch = Stopwatch(self._process.pid, SEND_SECONDS)
        while unsent:
            more = self._process.read(0) or b""  # it may be waiting for us to read
            self._received += more
            unsent = unsent[self._process.write(unsent, 0 if more else TICK / 10) :]
            if len(self._received) > 2 * limits.LINE:
                self._stop("flood")
            self._inspect(stopwatch)

    def _next_line(self, seconds: float) -> bytes:
        received, searched, stopwatch = self._received, 0, None
        while (end := received.find(b"\n", searched, limits.LINE + 1)) < 0:
            if self._ended:
                raise self._ended
            searched = len(received)
            if searched > limits.LINE:
                self._stop("flood")
            stopwatch = stopwatch or Stopwatch(self._process.pid, seconds)
            self._inspect(stopwatch)
            more = self._process.read(TICK)
            if more is None:
                self._stop("died")
            received += more
        line = bytes(received[:end])
        del received[: end + 1]
        return line

    def _inspect(self, stopwatch: Stopwatch) -> None:
        if time.monotonic() < self._next_inspection:
            return
        if self._started and scratch.is_overfull(self.scratch, unlisted_files(self._process.pid)):
            self._stop("disk")
        if stopwatch.has_run_out():
            self._stop("time")
        self._next_inspection = time.monotonic() + TICK

    def _stop(self, reason: Reason) -> NoReturn:
        returncode = self._process.wait(1.0) if reason == "died" else None
        self._process.close()
        if reason != "died":
            self._received.clear()
        self._ended = ChildEnded(reason, returncode)
        raise self._ended


def python_command(module: str, function: str) -> list[str]:
    """Runs a function of this package in a bare interpreter."""
    # In a Windows venv, sys.executable is a launcher whose own child would escape our limits.
    python = vars(sys).get("_base_executable") if sys.platform == "win32" else sys.executable
    home = str(Path(__file__).parents[3])
    code = (
        f"import sys; sys.path.append(sys.argv[1]); from {__package__}.{module} import {function}"
    )
    options = ["-S", "-s", "-P", "-X", "utf8", "-c", f"{code}; {function}()"]
    return [python or sys.executable, *options, home]


def environment(folder: str) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **({"PATH": os.environ.get("PATH", "")} if sys.platform == "win32" else {}),  # for DLLs
        **dict.fromkeys(limits.HOME_VARIABLES, folder),
        "PYTHONHASHSEED": "0",
        "TZ": "UTC",
        "MALLOC_ARENA_MAX": "1",  # or glibc reserves a quarter of the memory limit for each thread
    }
