"""The values on the line where a program crashed, worked out again without running its code."""

from __future__ import annotations

import sys

from labs.checking.running.python.runtime.values import brief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ast import expr
    from collections.abc import Mapping
    from types import FrameType
    from typing import Any

_MOST = 30
_SIZED = (list, tuple, str, range, dict, set)
_ARITHMETIC = {
    "Add": "add",
    "Sub": "sub",
    "Mult": "mul",
    "Div": "truediv",
    "FloorDiv": "floordiv",
    "Mod": "mod",
}
_parts_by_line: dict[tuple[str, int], dict[str, expr]] = {}  # many games crash at one place


def operands(frame: FrameType, line: int, source: str) -> dict[str, list[Any]]:
    """For each part of the line that can be told safely: its type, value and length."""
    found = {}
    place = frame.f_code.co_filename, line
    if place not in _parts_by_line:
        _parts_by_line[place] = _parts(source, line)
    names = {**vars(sys.modules["builtins"]), **frame.f_globals, **frame.f_locals}
    code = frame.f_code
    for name in {*code.co_varnames, *code.co_cellvars}.difference(frame.f_locals):
        names.pop(name, None)  # it has no value yet, and hides any global of that name
    for text, part in _parts_by_line[place].items():
        try:
            value = _value(part, names)
            kind = type(value)
            found[text] = [kind.__name__, brief(value), len(value) if kind in _SIZED else None]
        except Exception:  # this is the part that failed, or only running it would tell
            continue
    return found


def _parts(source: str, line: int) -> dict[str, expr]:
    import ast

    whole = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.expr) and node.lineno <= line <= (node.end_lineno or 0)
    ]
    parts = [part for node in whole[:_MOST] for part in ast.walk(node)]
    # From Python 3.12, a comprehension's variable is gone by the time that an error is caught.
    loops = [part.target for part in parts if isinstance(part, ast.comprehension)]
    gone = {getattr(name, "id", None) for target in loops for name in ast.walk(target)} - {None}
    kept = [
        part
        for part in dict.fromkeys(parts)
        if isinstance(part, ast.expr)
        if gone.isdisjoint(getattr(name, "id", None) for name in ast.walk(part))
    ]
    return {ast.unparse(part): part for part in kept[:_MOST]}


def _value(part: expr, names: Mapping[str, Any]) -> Any:
    import ast
    import operator

    match part:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return names[name]
        case ast.UnaryOp(ast.USub(), operand):
            return -_only(_value(operand, names), int, float)
        case ast.BinOp(left, sign, right):
            numbers = (_only(_value(side, names), int, float) for side in (left, right))
            return getattr(operator, _ARITHMETIC[type(sign).__name__])(*numbers)
        case ast.List(items, ast.Load()) | ast.Tuple(items, ast.Load()):
            return (list if type(part) is ast.List else tuple)(_value(e, names) for e in items)
        case ast.Subscript(whole, ast.Slice(start, stop, step)):
            ends = (e and _only(_value(e, names), int) for e in (start, stop, step))
            return _only(_value(whole, names), list, tuple, str)[slice(*ends)]
        case ast.Subscript(whole, key):
            return _only(_value(whole, names), *_SIZED)[_only(_value(key, names), int, str)]
        case ast.Attribute(owner, name):
            return object.__getattribute__(_value(owner, names), "__dict__")[name]
        case ast.Call(ast.Name(name), [argument], []) if names[name] is len:
            return len(_only(_value(argument, names), *_SIZED))
        case ast.Call(ast.Name(name), [argument], []) if names[name] is int or names[name] is str:
            return names[name](_only(_value(argument, names), int, float, str))
    raise LookupError


def _only(value: Any, *kinds: type) -> Any:
    """A class of the student's could answer an operator with code of its own."""
    if type(value) not in kinds:
        raise LookupError
    return value
