"""A process and its two pipes on Windows, where only a thread can wait on a pipe."""

import queue
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress


class ThreadedProcess:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._cleanup = ExitStack()
        self._process = subprocess.Popen(
            command,
            env=environment,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # With no console it cannot touch ours, and needs no conhost.exe in its job.
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )
        self.pid = self._process.pid
        self._cleanup.callback(self._process.wait)
        self._cleanup.callback(self._process.kill)
        if sys.platform == "win32":
            from labs.checking.sandbox.windows_job import limited

            with suppress(OSError):  # `autograder doctor` then shows which limits are missing
                self._cleanup.enter_context(limited(self.pid))
        self._closed = False
        self._incoming: queue.Queue[bytes | None] = queue.Queue(maxsize=16)
        self._outgoing: queue.Queue[bytes | None] = queue.Queue()
        self._room = threading.Semaphore(16)
        self._broken = False
        for work in (self._keep_reading, self._keep_writing):
            threading.Thread(target=work, daemon=True).start()

    def read(self, seconds: float) -> bytes | None:
        """What arrives within `seconds`, which may be nothing. None once no more can come."""
        had_ended = self._process.poll() is not None
        try:
            data = self._incoming.get(timeout=1.0 if had_ended else seconds)
        except queue.Empty:
            return None if had_ended else b""
        if data is None:
            self._incoming.put(None)  # for the next call
        return data

    def write(self, data: memoryview, seconds: float) -> int:
        """How many bytes of `data` were taken within `seconds`."""
        if self._broken:
            raise BrokenPipeError
        if not self._room.acquire(timeout=seconds):
            return 0
        piece = bytes(data[: 1 << 16])
        self._outgoing.put(piece)
        return len(piece)

    def wait(self, seconds: float) -> int | None:
        """The exit code, if it ends by itself within `seconds`."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode

    def close(self) -> None:
        self._closed = True
        self._outgoing.put(None)
        self._cleanup.close()

    def _keep_reading(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            data: bytes | None = b""
            while data is not None and not self._closed:
                try:
                    data = pipe.read(1 << 16) or None
                except OSError:
                    data = None
                self._hand_over(data)

    def _hand_over(self, data: bytes | None) -> None:
        while not self._closed:
            with suppress(queue.Full):
                return self._incoming.put(data, timeout=0.1)
        return None

    def _keep_writing(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while piece := self._outgoing.get():
                while piece:
                    piece = piece[pipe.write(piece) :]
                self._room.release()
        self._broken = True
