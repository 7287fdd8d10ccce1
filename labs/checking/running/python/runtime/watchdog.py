"""Finds where a program is stuck. The parent keeps its own clock, in case this one is silenced."""

from __future__ import annotations

import sys
from time import monotonic, process_time  # the real ones: bound before the clock is replaced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container
    from types import FrameType
    from typing import Any, NoReturn

_PROGRESS_SECONDS = 0.05  # between two signs of life to the parent
_CONTAINERS = (list, str, dict, set, tuple)
_LINES_TRACED, _TRACING_SECONDS = 20_000, 0.1  # whichever comes first


class Watchdog:
    """Interrupts a run that has had its time, and traces it to find the loop that it never leaves.

    No exception is raised, because a bare `except:` would swallow it.
    """

    def __init__(
        self,
        seconds: float,
        files: Container[str],
        on_progress: Callable[[], None],
        on_stuck: Callable[[str, FrameType | None, int], NoReturn],
    ) -> None:
        self.seconds, self.files = seconds, files
        self.on_progress, self.on_stuck = on_progress, on_stuck
        self.deadline: float | None = None  # in processor time
        self.next_progress = 0.0
        self.busy = False
        self.frames: list[FrameType] = []  # the student's, outermost first, as it was interrupted
        self.first_lines: dict[FrameType, int] = {}
        self.lines_left = _LINES_TRACED
        self.size = 0

    def next_turn(self) -> None:
        """A run or a call begins, with its full time."""
        self.busy, self.deadline = True, None
        if monotonic() > self.next_progress:
            self.on_progress()
            self.next_progress = monotonic() + _PROGRESS_SECONDS

    def tick(self, frame: FrameType | None) -> None:
        """To be called many times a second, by interrupting the program in `frame`."""
        if not self.busy:
            return
        now = process_time()
        if self.deadline is None:  # reading this clock at every turn would cost more
            self.deadline = now + self.seconds
        elif now > self.deadline:
            self.deadline = now + _TRACING_SECONDS
            self.interrupt(frame)

    def disarm(self) -> None:
        if self.frames:  # it ended while it was being traced, but over its time all the same
            self.report()
        self.busy = False

    def interrupt(self, frame: FrameType | None) -> None:
        if self.frames:
            self.report()
        while frame:
            if frame.f_code.co_filename in self.files:
                self.frames.insert(0, frame)
                frame.f_trace, frame.f_trace_lines = self.trace, True
            frame = frame.f_back
        if self.frames:  # otherwise only our own code is running
            self.size = self.held()
            sys.settrace(self.trace)

    def trace(self, frame: FrameType, event: str, arg: object) -> Any:
        if frame.f_code.co_filename not in self.files:
            return None
        if event == "line":
            if frame in self.frames:
                self.first_lines[frame] = min(frame.f_lineno, self.first_lines.get(frame, 2**31))
            self.lines_left -= 1
            if self.lines_left <= 0:
                self.report()
        return self.trace

    def report(self) -> NoReturn:
        self.busy = False
        sys.settrace(None)
        kind = "memory" if self.held() > max(self.size, 10_000) else "time"
        stuck = next((frame for frame in self.frames if frame in self.first_lines), self.frames[-1])
        self.on_stuck(kind, stuck, self.first_lines.get(stuck, stuck.f_lineno))

    def held(self) -> int:
        """How many items the program's own lists, strings and the like hold."""
        scopes = [scope for frame in self.frames for scope in (frame.f_locals, frame.f_globals)]
        values = {id(value): value for scope in scopes for value in list(scope.values())}
        return sum(map(_items, values.values()))


def _items(value: Any) -> int:
    """Roughly: each item of a list is taken to be as large as its first."""
    if type(value) not in _CONTAINERS:
        return 0
    is_nested = type(value) is list and value and type(value[0]) in _CONTAINERS
    return len(value) * (max(len(value[0]), 1) if is_nested else 1)
