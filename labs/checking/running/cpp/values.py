"""The values that a C++ function can be given, and those that it can be seen to return."""

import re
from collections.abc import Sequence

from labs.checking.program import CannotSend, Function

_MOST_ARGUMENTS, _LONGEST_TEXT = 8, 2**16  # as in runtime/worker.cpp
# By the return type, what adapter.h calls that kind of answer.
_ANSWERS = (
    ("void", "Anything"),
    ("bool", "Truth"),
    ("char", "Letter"),
    (r"string|char ?\*", "Text"),
    (r"((un)?signed|short|long|int|char|float|double|size_t|u?int\d+_t| )+", "Number"),
)


def answer_kind(function: Function) -> str:
    """Empty for a type that cannot be read back, such as `vector<int>`."""
    name = re.sub(r"\bconst\b|std::|&", "", function.return_type).strip()
    return next((kind for pattern, kind in _ANSWERS if re.fullmatch(pattern, name)), "")


def case_text(function: Function, case: Sequence[object]) -> str:
    """As `call_once` in runtime/worker.cpp reads it."""
    if not all(type(value) is int and -(2**31) <= value < 2**31 for value in case):
        why = "a C++ function can be given only whole numbers that fit an int"
    elif len(case) > _MOST_ARGUMENTS:
        why = f"a C++ function can be given at most {_MOST_ARGUMENTS} arguments"
    elif not len(case) == len(function.parameters) == len(function.parameter_types):
        why = "for C++, its Function needs a name and a type for each argument"
    elif not answer_kind(function):
        why = f"for C++, {function.return_type!r} is no number, bool, char or string to return"
    else:
        return " ".join(map(str, case))
    raise CannotSend(function.name, case, why)


def can_return(function: Function, answer: object) -> bool:
    match answer_kind(function), answer:
        case "Text", str(text):
            return len(text.encode(errors="replace")) <= _LONGEST_TEXT
        case "Letter", str(text):
            return len(text) == 1 and text.isascii()
        case kind, bool():
            return kind == "Truth"
        case "Number", int(whole):
            return -(2**63) <= whole < 2**64
        case ("Number", float()) | ("Anything", None):
            return True
    return False
