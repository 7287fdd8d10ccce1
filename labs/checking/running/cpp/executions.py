"""From the branches that a run took, as runtime/tracer.cpp records them, to its lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from labs.checking.program import TRACED_LINES, Execution, LineEvent
from labs.checking.running.cpp.layout import Layout
from labs.checking.running.cpp.replies import Reply
from labs.checking.running.cpp.source import Place, Texts, code_of

_MOST_FUNCTIONS = 200  # as in runtime/tracer.cpp


def tracing_text(layout: Layout) -> str:
    """As `prepare_tracing` reads it."""
    bounds = (f" {each.start} {each.stop}" for each in layout.functions[:_MOST_FUNCTIONS])
    return f" {2 * TRACED_LINES}{''.join(bounds)}"  # a line has about two branches


def read_executions(replies: Iterable[Reply], layout: Layout, sources: Texts) -> list[Execution]:
    codes = {
        Place(file, number): code.strip()
        for file, text in sources.items()
        for number, code in enumerate(code_of(text).split("\n"), 1)
        if not re.fullmatch(r"(?:[\s{};]|else\b|do\b)*+", code)
    }
    executions: list[Execution] = []
    for reply in replies:
        executions += _executions(reply, layout, codes)
        if executions and executions[-1].is_cut:
            break
    return executions


def _executions(reply: Reply, layout: Layout, codes: dict[Place, str]) -> list[Execution]:
    """The program could have written over the records, so one that makes no sense is passed by."""
    walks: list[_Walk] = []
    for record in reply.execution:
        match record:
            case [int(address), int(depth), int(caller)] if walks and address in layout.blocks:
                walks[-1].branch(layout.blocks[address], depth, caller)
            case [int(address), str(text)] if walks:
                walks[-1].print(address, text)
            case []:
                walks.append(_Walk(layout, codes))
            case None if walks:
                return [
                    *(walk.finish() for walk in walks[:-1]),
                    Execution(walks[-1].line_events, True),
                ]
    if walks and reply.stopped:
        walks[-1].stop(reply.stopped.stack)
    return [walk.finish() for walk in walks]


@dataclass
class _Frame:
    depth: int  # in bytes of stack
    caller: int
    ahead: range  # what it has yet to run of its present block
    returning: range | None = None  # the lines of its `return`, once it has come to one


class _Walk:
    """A block's lines are known to have run only when something later shows how far it came."""

    def __init__(self, layout: Layout, codes: dict[Place, str]) -> None:
        self.layout, self.codes = layout, codes
        self.line_events: list[LineEvent] = []
        self.frames: list[_Frame] = []

    def branch(self, block: range, depth: int, caller: int) -> None:
        while self.frames and self.frames[-1].depth >= depth:
            frame = self.frames[-1]
            if (frame.depth, frame.caller) == (depth, caller):
                self._run_to(frame.ahead.stop)
                frame.ahead = block
                return
            self._leave()
        if self.frames and caller - 1 in self.frames[-1].ahead:
            self._run_to(caller)
        self.frames.append(_Frame(depth, caller, block))
        if entry := next((each for each in self.layout.functions if block.start in each), None):
            self._add(self.layout.place(entry.start), is_entry=True)

    def print(self, address: int, text: str) -> None:
        self._reach(address)
        if self.line_events:
            self.line_events[-1] = self.line_events[-1]._replace(
                printed=self.line_events[-1].printed + text
            )

    def stop(self, stack: Iterable[int]) -> None:
        """It got no further than the innermost of these addresses that is the student's."""
        if any(self._reach(address + 1) for address in stack):
            self.frames.clear()

    def finish(self) -> Execution:
        while self.frames:
            self._leave()
        return Execution(self.line_events)

    def _reach(self, address: int) -> bool:
        if not any(address - 1 in frame.ahead for frame in self.frames):
            return False
        while address - 1 not in self.frames[-1].ahead:
            self._leave()
        self._run_to(address)
        return True

    def _leave(self) -> None:
        self._run_to(self.frames[-1].ahead.stop)
        self.frames.pop()

    def _run_to(self, address: int) -> None:
        frame = self.frames[-1]
        if address > frame.ahead.start:
            for place in self.layout.places(range(frame.ahead.start, address)):
                self._add(place)
            frame.ahead = range(address - 1, frame.ahead.stop)

    def _add(self, place: Place | None, *, is_entry: bool = False) -> None:
        while place and is_entry and place not in self.codes and place.line > 1:
            place = place._replace(line=place.line - 1)  # its brace is on a line of its own
        frame = self.frames[-1]
        # After a `return`, the code that leaves the function bears other lines' numbers.
        if place and place in self.codes and place.line in (frame.returning or [place.line]):
            if re.match(r"return\b", self.codes[place]):
                ends = (it.line for it in self.codes if it >= place and ";" in self.codes[it])
                frame.returning = range(place.line, max(next(ends, 0), place.line) + 1)
            line_event = LineEvent(*place, len(self.frames) - 1)
            if not self.line_events or self.line_events[-1][:3] != line_event[:3]:
                self.line_events.append(line_event)
