"""The parent's clock: how long a program may take, and what to say when its child is lost."""

import time

from labs.checking import endings, program
from labs.checking.program import Ending
from labs.checking.sandbox.child import Child, ChildEnded

_GRACE_SECONDS = 0.5  # for the child's own watchdog, which can also say where the program was
_WHY_KILLED = {
    "disk": "it wrote more to files than a program may",
    "flood": "it sent more data than a program may",
}


class Lost(Exception):
    """The child ended without a reply."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Patience:
    """It shrinks after a hang, so that a student does not wait long for the same news again."""

    def __init__(self, *, why_it_dies: str) -> None:
        self.run_seconds = program.RUN_SECONDS
        self._why_killed = _WHY_KILLED | {"died": why_it_dies}
        self._deadline = time.monotonic() + program.CHECK_SECONDS
        self._hang: Ending | None = None  # the last one
        self._seconds_hung = 0.0

    @property
    def exhausted_by(self) -> Ending | None:
        return self._hang if self._seconds_hung > 1.7 * program.RUN_SECONDS else None

    def next_limit(self) -> float:
        """The seconds for each run, to be told to the child."""
        self.run_seconds = program.RUN_SECONDS / (4 if self._hang else 1)
        return self.run_seconds

    def receive(self, child: Child) -> bytes:
        """The next reply. An empty line only says that the child is still making progress."""
        while time.monotonic() < self._deadline:
            if line := child.receive(self.run_seconds + _GRACE_SECONDS).strip():
                return line
        raise ChildEnded("time")

    def note(self, ending: Ending) -> Ending:
        if ending.kind in ("time", "memory"):
            self._hang = ending
            self._seconds_hung += self.run_seconds
        return ending

    def lost(self, reason: str) -> Lost:
        if reason != "time":
            return Lost(Ending("killed", endings.KILLED.finding(why=self._why_killed[reason])))
        mistake = endings.ENDLESS_LOOP if time.monotonic() < self._deadline else endings.TOO_SLOW
        self._seconds_hung += _GRACE_SECONDS
        return Lost(self.note(Ending("time", mistake.finding(seconds=program.CHECK_SECONDS))))
