"""The values that a C or C++ function can be given, and those that it can be seen to return."""

import re
import struct
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from labs.checking.languages import C, Language
from labs.checking.program import CannotSend, Function

_MOST_ARGUMENTS, _LONGEST_TEXT = 8, 2**16  # as in runtime/calls.cpp
_LONGEST_LIST = 10_000
_WHOLE = r"(?:(?:un)?signed|short|long|int|char|size_t|u?int\d+_t| )+"
# By the name of a type, its code in `struct`. A whole number's is a capital if it is unsigned.
_CODES = (
    *(("void", "x"), ("_?[bB]ool", "?"), ("char", "c"), (r"string|char ?(\*|\[\d*\])", "s")),
    *(("float", "f"), ("(long )?double", "d")),
    *((rf"(?=.*(char|int8)){_WHOLE}", "b"), (rf"(?=.*(short|int16)){_WHOLE}", "h")),
    *((rf"(?=.*long.*long){_WHOLE}", "q"), (rf"(?=.*(long|size_t|int64)){_WHOLE}", "l")),
    (_WHOLE, "i"),
)
_TAKES: dict[str, set[type]] = {
    "?": {bool, int},
    "c": {str, int},
    "s": {str},
    "f": {int, float},
    "d": {int, float},
}


class Type(NamedTuple):
    """`const vector<int>&` is a "vector" of "i". The code is empty for a type that is not known."""

    code: str
    form: Literal["single", "reference", "array", "vector"]

    @classmethod
    @cache
    def named(cls, written: str) -> "Type":
        name = re.sub(r"\bconst\b|std::|&", "", written).strip()
        if found := re.fullmatch(r"vector ?<(.*)>", name):
            return cls(_code(found[1].strip()).strip("x"), "vector")
        if not _code(name) and (found := re.fullmatch(r"(.*?) *(\*|\[\d*\])", name)):
            return cls(_code(found[1]).strip("xs"), "array")
        is_changeable = "&" in written and "const" not in written
        return cls(_code(name), "reference" if is_changeable else "single")


def why_uncallable(function: Function, language: Language) -> str:
    """Empty if each of its types can be sent."""
    title, result = language.title, Type.named(function.return_type)
    if len(function.parameters) != len(function.parameter_types):
        return f"for {title}, its Function needs a name and a type for each argument"
    if len(function.parameters) > _MOST_ARGUMENTS:
        return f"a {title} function can be given at most {_MOST_ARGUMENTS} arguments"
    for name in function.parameter_types:
        if Type.named(name).code in ("", "x"):
            return (
                f"for {title}, {name!r} is no number, bool, char, string, vector or array to give"
            )
    if not result.code or result.form == "array":
        kinds = "number, bool, char or string, nor a vector of those,"
        return f"for {title}, {function.return_type!r} is no {kinds} to return"
    types = map(Type.named, (*function.parameter_types, function.return_type))
    if language is C and any(each.form == "vector" for each in types):
        return "C has no vector, so its Function must take an array, such as `int[]`"
    return ""


def case_text(function: Function, case: Sequence[object], language: Language) -> str:
    """As `read_arguments` in runtime/calls.cpp reads it."""
    title = language.title
    if any(isinstance(value, dict) for value in case):
        why = f"a {title} function takes no dict, and no argument by name"
    elif len(case) != len(function.parameters):
        why = f"for {title}, its Function needs a name and a type for each argument"
    else:
        why = why_uncallable(function, language)
    if why:
        raise CannotSend(function.name, case, why)
    texts = []
    for name, value in zip(function.parameter_types, case, strict=True):
        kind = Type.named(name)
        packed = _packed(kind, value)
        if packed is None:
            why = f"a {title} function can be given only what fits its `{name}`"
            if isinstance(value, str | list | tuple):
                why += f", with at most {_LONGEST_LIST:,} items or {_LONGEST_TEXT:,} bytes of text"
            raise CannotSend(function.name, case, why)
        texts.append(f" {'t' if kind.code == 's' and kind.form != 'vector' else 'x'}{packed.hex()}")
    return "".join(texts)


def as_left(function: Function, case: Sequence[Any], left: Sequence[Any]) -> list[object] | None:
    """The arguments, from the bytes that a call left, if it changed any."""
    arguments, is_changed = list(case), False
    types = map(Type.named, function.parameter_types)
    for index, (kind, value, data) in enumerate(zip(types, case, left, strict=False)):
        if data != _packed(kind, value):
            items, is_changed = _unpacked(kind.code, data), True
            is_list = isinstance(value, list | tuple)
            arguments[index] = items if is_list else next(iter(items), None)
    return arguments if is_changed else None


def can_return(function: Function, answer: object) -> bool:
    kind = Type.named(function.return_type)
    if kind.code == "x":
        return answer is None
    if not kind.code or kind.form == "array" or isinstance(answer, list) != (kind.form == "vector"):
        return False
    items = answer if isinstance(answer, list) else [answer]
    if kind.code in "?cs":
        return int not in map(type, items) and _packed(kind, answer) is not None
    # Any numeric type may stand for another, so it is the widest that counts.
    is_number = (type(n) is float or (type(n) is int and -(2**63) <= n < 2**64) for n in items)
    return len(items) <= _LONGEST_LIST and all(is_number)


def _code(name: str) -> str:
    code = next((code for pattern, code in _CODES if re.fullmatch(pattern, name)), "")
    return code.upper() if re.search("unsigned|uint|size_t", name) else code


def _packed(kind: Type, value: Any) -> bytes | None:
    """None if the value does not fit. A pointer may lead to a list, or to one value."""
    is_list = isinstance(value, list | tuple)
    items = value if is_list else [value]
    if kind.form != "array" and is_list != (kind.form == "vector"):
        return None
    if len(items) > _LONGEST_LIST or {*map(type, items)} - _TAKES.get(kind.code, {int}):
        return None
    try:
        if kind.code == "s":
            data = "".join(f"{text}\0" for text in items).encode()
            return data if data.count(0) == len(items) >= len(data) - _LONGEST_TEXT else None
        if kind.code == "c":
            items = [bytes([each]) if type(each) is int else each.encode() for each in items]
        return struct.pack(f"{len(items)}{kind.code}", *items)
    except (struct.error, OverflowError, ValueError):
        return None


def _unpacked(code: str, data: bytes) -> list[object]:
    if code == "s":
        return [*data.decode("utf-8", "replace").split("\0")[:-1]]
    items = struct.unpack_from(f"{len(data) // struct.calcsize(code)}{code}", data)
    return [item.decode("utf-8", "replace") if code == "c" else item for item in items]
