"""Follows the student's code line by line. It is only used after a check has failed."""

from __future__ import annotations

import sys

from labs.checking.running.python.runtime.values import brief, is_data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container, Sequence
    from types import FrameType
    from typing import Any, NoReturn

    from labs.checking.running.python.runtime.console import Console

_LINES_TO_FINISH = 20_000  # cheaper than the new process that giving up needs
_MOST_VARIABLES = 40  # of one scope
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_PRINTED, _CHANGED, _RETURNED = (
    3,
    4,
    5,
)  # places in a line event, as `LineEvent` in program.py has them


class Tracer:
    """After `most` lines it records no more. A run that does not then end soon is given up."""

    def __init__(
        self,
        files: Container[str],
        console: Console,
        give_up: Callable[[], NoReturn],
        most: int,
        variables: bool,
    ) -> None:
        self.files, self.console, self.give_up = files, console, give_up
        self.lines_left, self.variables = most, variables
        self.executions: list[list[list[Any]]] = []

    @property
    def is_cut(self) -> bool:
        return self.lines_left < 0

    def follow(self, run: Callable[..., object]) -> Callable[..., object]:
        """`run`, made to add an execution each time that it is called."""

        def followed(*arguments: object) -> object:
            if self.is_cut:
                return None
            self.line_events: list[list[Any]] = []
            self.executions.append(self.line_events)
            self.frames: list[FrameType] = []
            self.values: dict[int, dict[str, str]] = {}  # by the id of a frame, or of its globals
            self.piece = self.offset = 0
            sys.settrace(self.enter)
            try:
                return run(*arguments)
            finally:
                sys.settrace(None)

        return followed

    def take(self) -> list[list[list[Any]]]:
        executions, self.executions = self.executions, []
        return executions

    def enter(self, frame: FrameType, event: str, arg: object) -> Any:
        code = frame.f_code
        if code.co_filename not in self.files:
            return None
        is_here = self.frames and self.frames[-1].f_lineno == frame.f_lineno
        if self.is_cut:
            return self.count
        if code.co_name in _COMPREHENSIONS or (code.co_name == "<lambda>" and is_here):
            return self.count  # it is part of the line that holds it
        if self.frames:
            self.close(self.frames[-1])
        self.frames.append(frame)
        if self.variables and id(frame.f_globals) not in self.values:
            self.changes(
                id(frame.f_globals), frame.f_globals, [*frame.f_globals]
            )  # set before this
        if code.co_name != "<module>":
            self.open(frame)
        return self.step

    def step(self, frame: FrameType, event: str, arg: object) -> Any:
        if self.is_cut:
            return self.count(frame, event, arg)
        if not self.frames or self.frames[-1] is not frame:
            return None
        self.close(frame)
        if event == "line":
            self.count(frame, event, arg)
            self.open(frame)
        elif event == "return":
            if self.variables and arg is not None and self.line_events:
                self.line_events[-1][_RETURNED] = brief(arg)
            self.values.pop(id(self.frames.pop()), None)
            if self.frames:
                self.open(self.frames[-1])
        return self.step

    def count(self, frame: FrameType, event: str, arg: object) -> Any:
        self.lines_left -= 1
        # With variables there is only one run, and no next one to keep the process for.
        if self.lines_left < (0 if self.variables else -_LINES_TO_FINISH):
            self.give_up()
        return self.count

    def open(self, frame: FrameType) -> None:
        place = [frame.f_code.co_filename, frame.f_lineno, len(self.frames) - 1]
        if not self.line_events or self.line_events[-1][:_PRINTED] != place:
            self.line_events.append([*place, "", {}, ""])

    def close(self, frame: FrameType) -> None:
        """Give the last line event all that has been printed and changed since it began."""
        if not self.line_events:
            return
        self.console.flush()
        pieces = self.console.pieces
        if len(pieces) > self.piece + 1 or len(pieces[-1]) > self.offset:
            printed = b"\n".join(pieces[self.piece :])[self.offset :]
            self.line_events[-1][_PRINTED] += printed.decode("utf-8", "replace")
            self.piece, self.offset = len(pieces) - 1, len(pieces[-1])
        if self.variables:
            changed, own = self.line_events[-1][_CHANGED], frame.f_locals
            changed |= self.changes(id(frame.f_globals), frame.f_globals, frame.f_code.co_names)
            if own is not frame.f_globals:
                changed |= self.changes(id(frame), own, [*own])

    def changes(self, owner: int, scope: Any, names: Sequence[str]) -> dict[str, str]:
        names = [name for name in names if name in scope and is_data(name, scope[name])]
        now = {name: brief(scope[name]) for name in names[:_MOST_VARIABLES]}
        known = self.values.setdefault(owner, {})
        new = {name: text for name, text in now.items() if known.get(name) != text}
        known |= new
        return new
