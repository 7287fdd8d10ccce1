"""The student's variables in a few words, for a trace or a crash."""

from __future__ import annotations

from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ITEMS_SHOWN, _WIDEST = 6, 100
_BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}"}


def is_data(name: object, value: object) -> bool:
    """Whether a student would call this a variable: not a module, a function or a class."""
    is_named = type(name) is str and not name.startswith("__")
    return is_named and not callable(value) and type(value).__name__ not in ("module", "_Feature")


def brief(value: Any, depth: int = 0) -> str:
    """A value in a few words. None of the student's code runs, as that could change the game."""
    kind = type(value)
    if kind is int and value.bit_length() > 300:
        return "a huge number"
    if value is None or kind in (bool, int, float, range):
        return repr(value)
    if kind is str:
        return repr(value if len(value) <= _WIDEST else f"{value[:_WIDEST]}...")
    if depth > 2:
        return "..."
    if kind in _BRACKETS:
        first = [brief(item, depth + 1) for item in islice(value, _ITEMS_SHOWN)]
        if kind is dict:
            pairs = zip(first, value.values(), strict=False)
            first = [f"{key}: {brief(item, depth + 1)}" for key, item in pairs]
        more = [f"... {len(value)} in all"] * (len(value) > _ITEMS_SHOWN)
        comma = "," * (kind is tuple and len(value) == 1)
        return (", ".join(first + more) + comma).join(_BRACKETS[kind])
    if kind.__module__ in ("fractions", "decimal"):
        return str(value)
    try:
        fields = islice(object.__getattribute__(value, "__dict__").items(), _ITEMS_SHOWN)
    except AttributeError:
        return f"{kind.__name__}(...)"
    shown = (f"{name}={brief(item, depth + 1)}" for name, item in fields if is_data(name, item))
    return f"{kind.__name__}({', '.join(shown)})"
