"""Reading the child's replies. The student's code shares that process, so nothing is trusted."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from labs.checking.program import BadReply, Call, LineEvent, Raised
from labs.checking.values.codec import tidied, unpack_result

T = TypeVar("T")
_decode = json.JSONDecoder().raw_decode
_new = tuple.__new__  # twice as quick as a NamedTuple's own
_KINDS = ("crash", "time", "memory", "output", "asked", "lines")


class Value(NamedTuple):
    """What a part of the line that crashed was worth."""

    kind: str  # the name of its type
    text: str
    length: int | None


class Stopped(NamedTuple):
    """How and where the child says that a run ended."""

    kind: str
    error: str  # the exception's class, after a crash
    text: str
    stack: list[tuple[str, int]]  # file and line, outermost first
    span: tuple[int, ...] = ()  # of what failed: first and last line, first and last column
    values: Sequence[tuple[str, Value]] = ()  # by the expression


class Reply(NamedTuple):
    pieces: list[str]
    start: str
    reseeds: int
    returned: list[object] | None = None
    results: Sequence[Call] = ()
    stopped: Stopped | None = None
    load_stopped: Stopped | None = None  # how the program's own run ended, before the calls
    missing: bool = False  # the function to call was not found
    loading: bool = False  # it had to give up before any call
    last: bool = False  # the child has ended
    executions: Sequence[list[LineEvent]] = ()  # one for each run or call that was traced
    is_cut: bool = False  # the last of them was not followed to its end
    status: int = 0
    files: Mapping[str, str | None] = {}


def read_reply(line: bytes) -> Reply:
    try:
        data = _typed(_decode(line.decode())[0], dict)
        pieces, start = data.pop("pieces", None) or [""], data.pop("start", "")
        reseeds = data.pop("reseeds", 0)
        if (type(pieces), type(start), type(reseeds)) != (list, str, int):
            raise TypeError("not a run")
        "".join(pieces)  # which raises TypeError unless all are text
        reply = Reply(pieces, start, reseeds)
        return _with_the_rest(reply, data) if data else reply  # most runs have no more to say
    except (ValueError, TypeError, RecursionError) as error:
        raise BadReply from error


def _with_the_rest(reply: Reply, data: dict[str, Any]) -> Reply:
    returned = data.get("returned")
    return reply._replace(
        returned=None if returned is None else [*map(unpack_result, _typed(returned, list))],
        results=[_call(*result) for result in data.get("results", ())],
        stopped=_stopped(data.get("ending")),
        load_stopped=_stopped(data.get("load_ending")),
        missing=bool(data.get("missing")),
        loading=bool(data.get("loading")),
        last=bool(data.get("last")),
        executions=[
            [_line_event(line_event) for line_event in execution]
            for execution in data.get("executions", ())
        ],
        is_cut=bool(data.get("is_cut")),
        status=_typed(data.get("status", 0), int),
        files={
            name: text if text is None else _typed(text, str)
            for name, text in _typed(data.get("files", {}), dict).items()
        },
    )


def _call(value: Any, output: Any, error: Any = None, after: Any = None) -> Call:
    if error is not None:
        kinds, text, is_meant = error
        names = tuple(_typed(kind, str)[:100] for kind in kinds) or ("Exception",)
        error = Raised(names, tidied(_typed(text, str)[:200]), _typed(is_meant, bool))
    if after is not None:
        after = unpack_result(after)
        after = after if type(after) is list else [after]  # they have grown too large to send
    return _new(Call, (unpack_result(value), _typed(output, str), error, after))


def _typed(value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError(f"not a {kind.__name__}")
    return value


def _line_event(data: Any) -> LineEvent:
    file, line, depth, printed, changed, returned = data
    if (type(file), type(line), type(depth), type(printed)) != (str, int, int, str):
        raise TypeError("not a line event")
    if not (changed or returned):
        return LineEvent(file, line, depth, printed)
    values = tuple((name, _typed(text, str)) for name, text in _typed(changed, dict).items())
    return LineEvent(file, line, depth, printed, values, _typed(returned, str))


def _stopped(data: Any) -> Stopped | None:
    if data is None:
        return None
    get = _typed(data, dict).get
    kind = _typed(get("kind"), str)
    if kind not in _KINDS:
        raise ValueError("unknown ending")
    stack = [(_typed(file, str), _typed(line, int)) for file, line in get("stack", ())]
    error, text = _typed(get("error", ""), str), _typed(get("text", ""), str)
    span = tuple(_typed(number, int) for number in get("span", ()))
    values = [(part, _operand(*told)) for part, told in _typed(get("values", {}), dict).items()]
    return Stopped(kind, error[:100], tidied(text[:300]), stack[-50:], span, values)


def _operand(kind: Any, text: Any, length: Any) -> Value:
    text = tidied(_typed(text, str))
    shown = text if len(text) <= 120 else f"{text[:117]}..."
    return Value(
        tidied(_typed(kind, str)[:100]), shown, None if length is None else _typed(length, int)
    )
