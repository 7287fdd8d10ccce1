"""The screen and keyboard of one run: output is kept, and planned answers are typed."""

from __future__ import annotations

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, NoReturn

_NOT_LETTERS = bytes(byte for byte in range(256) if not bytes([byte]).isalpha())


class Console:
    def __init__(self, output_bytes: int, pauses: int, stop: Callable[[str], NoReturn]) -> None:
        self.output_bytes, self.pauses, self.stop = output_bytes, pauses, stop
        self.stderr = sys.stderr
        self.stdout = self.new_stdout()
        self.keyboard = _Keyboard(self)
        self.stdin: io.TextIOBase = self.keyboard
        self.listen(None)

    def begin(self) -> None:
        """Undo whatever the last run did to the standard streams."""
        try:
            usable = not self.stdout.closed and self.stdout.encoding == "utf-8"
        except ValueError:  # detached
            usable = False
        if not usable or sys.stdout is not self.stdout:
            self.stdout = self.new_stdout()
        if sys.stderr is not self.stderr or self.stderr.closed:
            self.stderr = io.TextIOWrapper(io.BufferedWriter(_Screen(len)), errors="replace")
        self.stdin = self.keyboard
        streams = vars(sys)
        streams["stdin"] = streams["__stdin__"] = self.stdin
        streams["stdout"] = streams["__stdout__"] = self.stdout
        streams["stderr"] = streams["__stderr__"] = self.stderr

    def listen(
        self, answers: Sequence[str] | None, extra_answers: Sequence[Sequence[str]] = ()
    ) -> None:
        self.answers, self.extra_answers = answers, extra_answers
        self.extra_answers_typed = 0
        self.pieces: list[bytearray] = [bytearray()]
        self.room = self.output_bytes
        self.muted = self.input_ends = False

    def as_in_a_shell(self) -> None:
        """For this run, input ends after the last answer, and errors are part of the output."""
        self.input_ends = True
        self.stdin = io.TextIOWrapper(io.BufferedReader(_Pipe(self)), encoding="utf-8")
        vars(sys).update(stdin=self.stdin, __stdin__=self.stdin)
        vars(sys).update(stderr=self.stdout, __stderr__=self.stdout)

    def take(self) -> list[str]:
        """All that was flushed since `listen`, cut at each question."""
        return [piece.decode("utf-8", "replace") for piece in self.pieces]

    def discard(self) -> None:
        """Drop what a stopped run left in the buffers, so that the next does not begin with it."""
        self.muted, self.room = True, sys.maxsize
        self.flush()

    def flush(self) -> None:
        for stream in (self.stdout,) if sys.stdout is self.stdout else (self.stdout, sys.stdout):
            try:  # noqa: SIM105  (contextlib is slow to import)
                stream.flush()
            except (ValueError, AttributeError, RuntimeError):  # closed, replaced or in mid-write
                pass

    def write(self, data: Any) -> int:
        if not self.muted:
            self.pieces[-1] += data[: self.room] if self.room > 0 else b""
        self.room -= len(data)
        if self.room < 0:
            self.stop("output")
        return len(data)

    def input(self, prompt: object = "", /) -> str:
        sys.stdout.write(str(prompt))
        self.flush()
        if self.muted:
            self.stop("asked")
        extra_answer = self.extra_answer() if self.extra_answers else None
        asked = len(self.pieces) - 1 - self.extra_answers_typed
        self.pieces.append(bytearray())
        if extra_answer is not None:
            if self.extra_answers_typed >= self.pauses:
                self.stop("asked")
            self.extra_answers_typed += 1
            return extra_answer
        past_the_end = asked - (self.pauses if self.answers is None else len(self.answers))
        if self.input_ends and 0 <= past_the_end < self.pauses:
            raise EOFError("EOF when reading a line")
        if past_the_end >= 0:
            self.stop("asked")
        return "" if self.answers is None else self.answers[asked]

    def extra_answer(self) -> str | None:
        """As `Plan.extra_answer_for`."""
        letters = self.pieces[-1].translate(None, _NOT_LETTERS).lower().decode()
        for prompt, answer in self.extra_answers:
            if letters.endswith(prompt) if prompt else not letters:
                return answer
        return None

    def new_stdout(self) -> io.TextIOWrapper:
        screen = io.BufferedWriter(_Screen(self.write))
        return io.TextIOWrapper(screen, encoding="utf-8", errors="replace", newline="\n")

    def install(self) -> None:
        real_open, real_write = builtins.open, os.write

        def open_file(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
            if file == 1:
                return self.new_stdout().detach() if "b" in mode else self.new_stdout()
            if file == 0 and self.input_ends and "b" in mode:
                return io.BufferedReader(_Pipe(self))
            return self.stdin if file == 0 else real_open(file, mode, *args, **options)

        def write(descriptor: int, data: Any) -> int:
            if descriptor != 1:
                return real_write(descriptor, data)
            self.flush()
            return self.write(data)

        vars(builtins).update(input=self.input, open=open_file, exit=sys.exit, quit=sys.exit)
        vars(io)["open"] = open_file
        vars(os)["write"] = write


class _Screen(io.RawIOBase):
    def __init__(self, show: Callable[[Any], int]) -> None:
        self.write = show  # type: ignore[method-assign]

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1


class _Pipe(io.RawIOBase):
    """Standard input, for a run whose input ends. Each line that is read is a question."""

    def __init__(self, console: Console) -> None:
        self.console, self.unread = console, b""

    def readinto(self, space: Any) -> int:
        try:
            self.unread = self.unread or f"{self.console.input()}\n".encode()
        except EOFError:
            return 0
        size = min(len(space), len(self.unread))
        space[:size], self.unread = self.unread[:size], self.unread[size:]
        return size

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0


class _Keyboard(io.TextIOBase):
    def __init__(self, console: Console) -> None:
        self.console = console

    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        return self.console.input() + "\n"

    def read(self, size: int | None = -1, /) -> str:
        return self.readline()[: size if size and size > 0 else None]

    def reconfigure(self, **options: object) -> None:
        pass

    def close(self) -> None:
        pass

    def fileno(self) -> int:
        return 0
