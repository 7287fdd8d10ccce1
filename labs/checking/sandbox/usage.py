"""What a child is using, as the parent sees it. Linux tells us through /proc."""

import os
import sys
import time

from labs.checking.sandbox import limits

_LONGEST_LAP = 0.1  # any longer, and it was we who were not running
_PATIENCE, _GRACE_SECONDS = 20, 10  # however busy the machine, the wait ends


class Stopwatch:
    """Counts the time that a process computes or sleeps, but not its wait for a core or a disk."""

    def __init__(self, pid: int, seconds: float) -> None:
        self._pid = pid
        self._left = seconds
        self._looked = time.monotonic()
        self._backstop = self._looked + _PATIENCE * seconds + _GRACE_SECONDS
        self._cpu_seconds: float | None = None

    def has_run_out(self) -> bool:
        now = time.monotonic()
        lap, self._looked = now - self._looked, now
        self._backstop += max(0, lap - 10 * _LONGEST_LAP)  # Ctrl-Z, or a closed laptop
        wants_to_run, cpu_seconds, threads = _activity(self._pid)
        computed = 0 if self._cpu_seconds is None else cpu_seconds - self._cpu_seconds
        self._cpu_seconds = cpu_seconds
        self._left -= computed if wants_to_run else max(computed, min(lap, _LONGEST_LAP))
        return self._left <= 0 or now > self._backstop or threads > limits.THREADS


def unlisted_files(pid: int) -> int:
    """Deleted files that a memory map keeps on the disk, where no folder listing shows them."""
    maps = _proc(f"{pid}/maps")
    if b"(deleted)" not in maps:
        return 0
    deleted = (line for line in maps.splitlines() if line.endswith(b"(deleted)"))
    return len({line.split()[4] for line in deleted if b"/vegas-labs-" in line})


def _activity(pid: int) -> tuple[bool, float, int]:
    """For a process and its descendants: is any ready to run, their CPU time, and their threads."""
    fields = _status(f"{pid}/stat")
    if not fields:
        return False, 0, 0
    wants_to_run, threads = False, int(fields[17])
    cpu_seconds = sum(map(int, fields[11:15])) / 100  # USER_HZ is 100 wherever Linux runs Python
    try:
        tasks = os.listdir(f"/proc/{pid}/task")[: limits.THREADS]  # noqa: PTH208
    except OSError:
        tasks = []
    for task in tasks:
        wants_to_run |= _status(f"{pid}/task/{task}/stat")[:1] in ([b"R"], [b"D"])
    for child in _proc(f"{pid}/task/{pid}/children").split()[: limits.THREADS]:
        its_wish, its_seconds, its_threads = _activity(int(child))
        wants_to_run |= its_wish
        cpu_seconds += its_seconds
        threads += its_threads
    return wants_to_run, cpu_seconds, threads


def _status(name: str) -> list[bytes]:
    return _proc(name).rpartition(b")")[2].split()


def _proc(name: str) -> bytes:
    if sys.platform != "linux":
        return b""
    try:
        with open(f"/proc/{name}", "rb", buffering=0) as file:  # noqa: PTH123
            return file.read()
    except OSError:
        return b""
