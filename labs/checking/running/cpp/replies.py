"""Reading the runtime's replies. The student's code shares that process, so nothing is trusted."""

import json
from contextlib import suppress
from typing import NamedTuple

from labs.checking.program import BadReply, Call


class Stopped(NamedTuple):
    """How and where the runtime says that a run ended."""

    kind: str
    detail: str
    file: str  # with `line`, if the compiler's own check knew the place
    line: int
    stack: tuple[int, ...]  # addresses in the binary, innermost first
    loop: tuple[int, ...]  # the branches of the loop that it never left


class Reply(NamedTuple):
    pieces: list[str]
    start: str
    reseeds: int
    calls: int | None
    returned: list[object]
    results: list[Call]  # with all of their arguments, still as bytes
    began_calls: bool
    missing: bool  # no function of that name fits the prototype
    stopped: Stopped | None
    execution: list[object]  # as runtime/tracer.cpp writes it
    status: int
    files: dict[str, str | None]


def read_reply(line: bytes) -> Reply:
    try:
        reply = json.loads(line.decode("utf-8", "replace"))
    except (ValueError, RecursionError) as error:
        raise BadReply from error
    match reply:
        case [
            [_, *_] as pieces,
            str(start),
            int(reseeds),
            int() | None as calls,
            list(returned),
            list(results),
            bool(began_calls),
            bool(missing),
            list(ending),
            list(execution),
            int(status),
            dict(files),
        ] if (
            _all(pieces, str)
            and all(map(_is_value, returned))
            and _all([*files.values()], str, type(None))
        ):
            made, stopped = list(map(_call, results)), _stopped(ending)
            return Reply(
                pieces,
                start,
                reseeds,
                calls,
                returned,
                made,
                began_calls,
                missing,
                stopped,
                execution,
                status,
                files,
            )
    raise BadReply


def _all(values: list[object], *kinds: type) -> bool:
    return all(type(value) in kinds for value in values)


def _is_value(value: object) -> bool:
    return _all(value if isinstance(value, list) else [value], bool, int, float, str)


def _call(result: object) -> Call:
    match result:
        case [value, str(output), *arguments] if value is None or _is_value(value):
            with suppress(ValueError):
                return Call(value, output, arguments=[bytes.fromhex(str(x)) for x in arguments])
    raise BadReply


def _stopped(ending: list[object]) -> Stopped | None:
    match ending:
        case []:
            return None
        case [str(kind), str(detail), str(file), int(line), list(stack), list(loop)] if _all(
            stack + loop, int
        ) and all(0 <= address < 2**40 for address in stack + loop):
            return Stopped(kind, detail[:300], file, line, tuple(stack[:100]), tuple(loop[:100]))
    raise BadReply
