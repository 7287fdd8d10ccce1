"""How long a program may take, and what to say when its channel closes without a reply."""

from labs.checking import program
from labs.checking.diagnosis import endings
from labs.checking.program import Ending
from labs.checking.running.channel import Channel, ChannelClosed, Reason

_GRACE_SECONDS = 0.5  # for the child's own watchdog, which can also say where the program was
_WHY_KILLED = {
    "disk": "it wrote more to files than the checker allows",
    "threads": "it started more threads than the checker allows",
    "flood": "it sent more data than the checker allows",
}


class Lost(Exception):
    """The child ended without a reply."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def unexplained(kind: str) -> Ending:
    """For an edited program. It is only compared with others."""
    if kind == "asked":
        return Ending("asked", endings.KEEPS_ASKING.finding())
    if kind in ("time", "memory"):
        return Ending("time", endings.ENDLESS_LOOP.finding())
    return Ending(
        "output" if kind in ("output", "lines") else "crash", endings.KILLED.finding(why=kind)
    )


class TimeLimit:
    """One program's allowance, in the time that its channels say it has used.

    It shrinks after a hang, so that a student does not wait long for the same news again.
    """

    def __init__(self, *, why_it_dies: str, is_hasty: bool = False) -> None:
        """A hasty one is for edited programs, which are expected to hang."""
        self._is_hasty = is_hasty
        self.run_seconds = program.RUN_SECONDS
        self._why_killed = _WHY_KILLED | {"died": why_it_dies}
        self._seconds_left = program.CHECK_SECONDS
        self._hang: Ending | None = None  # the last one
        self._seconds_hung = 0.0

    @property
    def exhausted_by(self) -> Ending | None:
        """The last hang, once so many have been waited for that another is not worth it."""
        return self._hang if self._seconds_hung > 1.7 * program.RUN_SECONDS else None

    @property
    def is_spent(self) -> bool:
        return bool(self.exhausted_by) or self._seconds_left < program.CHECK_SECONDS * 0.7

    def forgive(self) -> None:
        self._seconds_hung = 0.0

    def next_limit(self) -> float:
        """The seconds for each run, to be told to the child."""
        self.run_seconds = program.RUN_SECONDS / (4 if self._hang or self._is_hasty else 1)
        return self.run_seconds

    def receive(self, channel: Channel) -> bytes:
        """The next reply. An empty line only says that the child is still making progress."""
        while self._seconds_left > 0:
            before = channel.seconds_used
            try:
                line = channel.receive(self.run_seconds + _GRACE_SECONDS).strip()
            finally:
                self._seconds_left -= channel.seconds_used - before
            if line:
                return line
        raise ChannelClosed("time")

    def note(self, ending: Ending) -> Ending:
        if ending.kind in ("time", "memory"):
            self._hang = ending
            self._seconds_hung += self.run_seconds
        return ending

    def lost(self, reason: Reason) -> Lost:
        if reason != "time":
            return Lost(Ending("killed", endings.KILLED.finding(why=self._why_killed[reason])))
        mistake = endings.ENDLESS_LOOP if self._seconds_left > 0 else endings.TOO_SLOW
        self._seconds_hung += _GRACE_SECONDS
        return Lost(self.note(Ending("time", mistake.finding(seconds=program.CHECK_SECONDS))))
