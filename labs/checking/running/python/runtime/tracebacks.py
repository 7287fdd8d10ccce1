"""Where the student's code was when it stopped. Frames of ours and of Python's are left out."""

from __future__ import annotations

from labs.checking.running.python.runtime.operands import operands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator, Mapping
    from types import FrameType, TracebackType
    from typing import Any

_DEEPEST = 50


def caller(depth: int) -> FrameType:
    """The frame that many calls out from the one that asks. `inspect` is slow to import."""
    try:
        raise LookupError
    except LookupError as error:
        assert error.__traceback__
        frame = error.__traceback__.tb_frame
    for _ in range(depth + 1):
        frame = frame.f_back or frame
    return frame


def stack_of(frame: FrameType | None, files: Container[str]) -> list[list[Any]]:
    """File and line of each frame, outermost first."""
    stack: list[list[Any]] = []
    while frame and len(stack) < _DEEPEST:
        if frame.f_code.co_filename in files:
            stack.insert(0, [frame.f_code.co_filename, frame.f_lineno])
        frame = frame.f_back
    return stack


def describe(error: BaseException, files: Mapping[str, str], folder: str) -> dict[str, Any]:
    """`files` has the source of each of the student's."""
    traces = list(_own(error, files))
    stack = [[each.tb_frame.f_code.co_filename, each.tb_lineno] for each in traces]
    text = _text_of(error)
    if isinstance(error, SyntaxError) and error.filename and error.filename in files:
        stack.append([error.filename, error.lineno or 1])
        text = error.msg
    text = text.replace(folder, ".")[:300]  # the folder's name differs from check to check
    return {
        "kind": "crash",
        "error": type(error).__name__,
        "text": text,
        "stack": stack[-_DEEPEST:],
        **(_failed_expression(traces[-1], files, folder) if traces else {}),
    }


def raised(error: BaseException, files: Mapping[str, str], modules: Container[str]) -> list[Any]:
    """As `Raised` in program.py. A class of the standard library's goes by its built-in base."""
    kinds = [
        kind.__name__
        for kind in type(error).__mro__[:-1]
        if kind.__module__ == "builtins" or kind.__module__ in modules
    ]
    line = ""
    for trace in _own(error, files):
        lines = files[trace.tb_frame.f_code.co_filename].split("\n")
        line = "" if trace.tb_next else "".join(lines[trace.tb_lineno - 1 : trace.tb_lineno])
    words = line.partition("#")[0].replace(":", " ").replace("(", " ").split()
    return [kinds, _text_of(error)[:200], "raise" in words or "assert" in words]


def _text_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def _failed_expression(
    trace: TracebackType, files: Mapping[str, str], folder: str
) -> dict[str, Any]:
    code = trace.tb_frame.f_code
    try:
        span = list(code.co_positions())[trace.tb_lasti // 2]  # an instruction has two bytes
        values = operands(trace.tb_frame, trace.tb_lineno, files[code.co_filename])
    except Exception:  # short of memory, say: the crash is still told
        return {}
    for told in values.values():
        told[1] = told[1].replace(folder, ".")
    return {"span": () if None in span else span, "values": values}


def free_locals(error: BaseException, files: Container[str]) -> None:
    for trace in _own(error, files):
        trace.tb_frame.clear()


def _own(error: BaseException, files: Container[str]) -> Iterator[TracebackType]:
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename in files:
            yield trace
        trace = trace.tb_next
