"""First guesses at a solution's inputs, as Python expressions that draw them from `rng`."""

import ast
import re
from collections.abc import Iterator, Sequence

from labs.checking.running.cpp.source import code_of

# More than one draw can use up, or a table of the published answers would pass.
WORDS = """\
WORDS = (
    "ace King queen Jack joker chip pot ante bet raise fold call deal dealer River turn flop "
    "shoe deck suit heart club spade diamond pair flush straight dice point odds seven eleven "
    "Reno Vegas level noon rhythm a I ALL win lose push stand split"
).split()"""
_WORD, _WHOLE, _REAL = "rng.choice(WORDS)", "rng.randint(1, 20)", "round(rng.uniform(1, 100), 2)"
_PLAIN = {"int": _WHOLE, "float": _REAL, "str": _WORD, "bool": "rng.random() < 0.5"}
_SOME = "for _ in range(rng.randint(1, 6))"
_LISTS = ("list", "sequence", "iterable", "collection")


def from_annotation(node: ast.expr | None) -> str:
    """Nothing, for a type that it cannot make."""
    match node:
        case ast.Constant(str(text)):
            return from_annotation(ast.parse(text, mode="eval").body)
        case ast.Name(name) | ast.Attribute(attr=name):
            return _PLAIN.get(name) or _holder(name.lower(), [_WHOLE], is_fixed=False)
        case ast.BinOp(left, ast.BitOr(), right):
            return from_annotation(left) or from_annotation(right)
        case ast.Subscript(ast.Name(name) | ast.Attribute(attr=name), inner):
            parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            if name == "Literal":
                return f"rng.choice([{', '.join(map(ast.unparse, parts))}])"
            items = [from_annotation(each) for each in parts if ast.unparse(each) != "..."]
            if name in ("Optional", "Union"):
                return next(filter(None, items), "")
            return _holder(name.lower(), items, len(items) == len(parts)) if all(items) else ""
    return ""


def from_examples(values: Sequence[object]) -> str:
    """For values like these, which a docstring's examples give to one parameter."""
    numbers = [each for each in values if isinstance(each, int | float)]
    match values:
        case [bool(), *_]:
            return _PLAIN["bool"]
        case [int() | float(), *_]:
            low, high = min(*numbers, 1), max(2 * max(numbers), min(numbers) + 10)
            if all(isinstance(each, int) for each in numbers):
                return f"rng.randint({low}, {high})"
            return f"round(rng.uniform({low}, {high}), 2)"
        case [str(), *_]:
            return _WORD
        case [dict() as first, *_]:
            sides = [from_examples(list(side)) for side in (first, first.values())]
            return _holder("dict", sides, is_fixed=False) if all(sides) else ""
        case [list() | set() | tuple() as first, *_]:
            items = [
                item for each in values if isinstance(each, list | set | tuple) for item in each
            ]
            is_record = isinstance(first, tuple) and len({*map(type, first)}) > 1
            made = (
                [from_examples([each]) for each in first] if is_record else [from_examples(items)]
            )
            return _holder(type(first).__name__, made, is_record) if all(made) else ""
    return ""


def typed_in_python(tree: ast.Module) -> list[str]:
    """One answer for each `input` in the source, of the type that it is turned into."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    asked = sorted((each for each in calls if _name(each) == "input"), key=lambda each: each.lineno)
    stored = {
        id(inner): ast.unparse(node.targets[0])
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign)
        for inner in ast.walk(node.value)
    }

    def answer(question: ast.Call) -> str:
        for call in (each for each in calls if _name(each) in ("int", "float")):
            inside = list(ast.walk(call))
            names = [node.id for node in inside if isinstance(node, ast.Name)]
            if question in inside or stored.get(id(question)) in names:
                return _PLAIN[_name(call)]
        return _WORD

    return list(map(answer, asked))


def arguments_in_python(tree: ast.Module) -> list[str]:
    found: dict[int, str] = {}
    for kind, place in re.findall(
        r"(?:\b(int|float)\()?(?:sys\.)?argv\[([1-9])\]", ast.unparse(tree)
    ):
        found[int(place)] = _PLAIN.get(kind) or found.get(int(place), _WORD)
    return [found.get(place, _WORD) for place in range(1, max(found, default=0) + 1)]


def typed_in_c(source: str) -> Iterator[str]:
    """One answer for each value that `scanf`, `cin` or `getline` reads."""
    code = code_of(source)
    for found in re.finditer(
        r'\bscanf\s*\(\s*("[^"]*")|\bcin((?:\s*>>\s*\w+)+)|\b(getline|fgets)\b', code
    ):
        if found[1]:
            letters = re.findall(r"%\d*[hl]*([a-z\[])", source[slice(*found.span(1))])
            yield from (
                _WHOLE if each in "diu" else _REAL if each in "feg" else _WORD for each in letters
            )
        for name in re.findall(r"\w+", found[2] or ""):
            kind = re.search(rf"\b(int|long|float|double|string|char)\b[^;(]*\b{name}\b", code)
            yield {"float": _REAL, "double": _REAL, "string": _WORD, "char": _WORD}.get(
                kind[1] if kind else "", _WHOLE
            )
        if found[3]:
            yield _WORD


def _holder(name: str, items: list[str], is_fixed: bool) -> str:
    if name in _LISTS:
        return f"[{items[0]} {_SOME}]"
    if name in ("set", "frozenset"):
        return f"{{{items[0]} {_SOME}}}"
    if name in ("dict", "mapping"):
        key, value = items if len(items) == 2 else (_WORD, _WHOLE)
        return f"{{{key}: {value} {_SOME}}}"
    if name == "tuple":
        return f"({', '.join(items)},)" if is_fixed else f"tuple({items[0]} {_SOME})"
    return ""


def _name(call: ast.Call) -> str:
    return call.func.id if isinstance(call.func, ast.Name) else ""
