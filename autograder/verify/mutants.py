"""Small changes made on purpose in a model solution, to find what a step's checks overlook."""

import ast
import copy
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

TOP_LEVEL = "top level"

_SWAPS: dict[type[ast.AST], tuple[type[ast.AST], str]] = {
    ast.Lt: (ast.LtE, "< to <="),
    ast.LtE: (ast.Lt, "<= to <"),
    ast.Gt: (ast.GtE, "> to >="),
    ast.GtE: (ast.Gt, ">= to >"),
    ast.Eq: (ast.NotEq, "== to !="),
    ast.NotEq: (ast.Eq, "!= to =="),
    ast.In: (ast.NotIn, "in to not in"),
    ast.NotIn: (ast.In, "not in to in"),
    ast.Is: (ast.IsNot, "is to is not"),
    ast.IsNot: (ast.Is, "is not to is"),
    ast.And: (ast.Or, "and to or"),
    ast.Or: (ast.And, "or to and"),
    ast.Add: (ast.Sub, "+ to -"),
    ast.Sub: (ast.Add, "- to +"),
    ast.Mult: (ast.Add, "* to +"),
    ast.Div: (ast.FloorDiv, "/ to //"),
    ast.FloorDiv: (ast.Mod, "// to %"),
    ast.Mod: (ast.FloorDiv, "% to //"),
    ast.USub: (ast.UAdd, "- to +"),
}
_DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Continue, ast.Raise)
_LONG_LIST = 4  # of a longer list of strings, only the two ends are changed
_SCOPES = (ast.FunctionDef, ast.ClassDef)
_UNMUTATED_FIELDS = ("annotation", "returns", "format_spec")


class Mutant(NamedTuple):
    key: str  # says what changed, with no line number, so that it outlives edits elsewhere
    function: str
    source: str
    is_wording: bool = False  # it only changes or drops some fixed text that is printed


class _Site(NamedTuple):
    node: ast.AST
    path: tuple[tuple[str, int | None], ...]  # the fields and list places that lead to the node
    function: str
    line: int


def mutants_of(source: str) -> list[Mutant]:
    """Every program that differs from `source` by one operator, constant or statement."""
    tree, lines = ast.parse(source), source.split("\n")
    mutants = []
    seen: Counter[str] = Counter()
    dull, choices = set(_dull_nodes(tree)), set(_choices(tree))
    wording = set(_printed_text(tree))
    for site in _sites(_Site(tree, (), TOP_LEVEL, 1)):
        if site.node in dull:
            continue
        code = re.sub(r"\s\s+#.*", "", lines[site.line - 1]).strip()
        changes = list(_changes(site.node))
        # Any change takes a choice out of `in (7, 11)`, so one is enough.
        for change, replacement in changes[:1] if site.node in choices else changes:
            key = f"{site.function}: {code} [{change}]"
            seen[key] += 1
            if seen[key] > 1:
                key += f" #{seen[key]}"
            mutated = _with(tree, site, replacement)
            mutants.append(Mutant(key, site.function, mutated, site.node in wording))
    return mutants


def _sites(site: _Site, in_f_string: bool = False) -> Iterator[_Site]:
    node = site.node
    if _is_docstring(node):
        return
    if not in_f_string:  # Python versions disagree on the line numbers inside one
        site = site._replace(line=getattr(node, "lineno", site.line))
    if isinstance(node, _SCOPES):
        outer = "" if site.function == TOP_LEVEL else f"{site.function}."
        site = site._replace(function=outer + node.name)
    yield site
    if _takes_free_text(node):
        return
    for field, value in ast.iter_fields(node):
        children = enumerate(value) if isinstance(value, list) else [(None, value)]
        for place, child in children:
            if isinstance(child, ast.AST) and field not in _UNMUTATED_FIELDS:
                inner = site._replace(node=child, path=(*site.path, (field, place)))
                yield from _sites(inner, in_f_string or isinstance(node, ast.JoinedStr))


def _dull_nodes(tree: ast.Module) -> Iterator[ast.AST]:
    """Changing these would cost a check each, and show nothing that other mutants do not."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    stores = Counter(name.id for name in names if isinstance(name.ctx, ast.Store))
    stores.update(node.arg for node in ast.walk(tree) if isinstance(node, ast.arg))
    for node in ast.walk(tree):
        match node:
            case ast.Assign(targets=[ast.Name(name)]) if stores[name] == 1:
                yield node  # without it there is only a NameError
            case ast.List(items) | ast.Tuple(items) if len(items) > _LONG_LIST:
                yield from filter(_is_text, items[1:-1])


def _choices(tree: ast.Module) -> Iterator[ast.AST]:
    for node in ast.walk(tree):
        match node:
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[choices]):
                yield from getattr(choices, "elts", ())


def _printed_text(tree: ast.Module) -> Iterator[ast.AST]:
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Call(ast.Name("print"), arguments)):
                yield from filter(_is_text, ast.walk(node))
                if not any(isinstance(e, ast.Name) for each in arguments for e in ast.walk(each)):
                    yield from ast.walk(node)


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and _is_text(node.value)


def _takes_free_text(node: ast.AST) -> bool:
    """Every step leaves the wording of prompts and of exceptions to the student."""
    match node:
        case ast.Call(func=ast.Name(id="input")) | ast.Raise():
            return True
    return False


def _changes(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    if type(node) in _SWAPS:
        operator, change = _SWAPS[type(node)]
        yield change, operator()
    elif isinstance(node, _DROPPABLE):
        yield "dropped", ast.Pass()
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield "not dropped", node.operand
    elif isinstance(node, ast.Constant):
        for value in _near_misses(node.value):
            yield f"{_spelt(node.value)} to {_spelt(value)}", ast.Constant(value)


def _near_misses(value: object) -> list[bool | float | str]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + 1, value - 1]
    if isinstance(value, str) and re.search(r"\w", value):  # spacing and punctuation are free
        return ["XX"]
    return []


def _spelt(value: object) -> str:
    return f'"{value.encode("unicode_escape").decode()}"' if isinstance(value, str) else str(value)


def _with(tree: ast.Module, site: _Site, replacement: ast.AST) -> str:
    mutated = copy.deepcopy(tree)
    parent: ast.AST = mutated
    *way, (last_field, last_place) = site.path
    for field, place in way:
        parent = getattr(parent, field) if place is None else getattr(parent, field)[place]
    if last_place is None:
        setattr(parent, last_field, replacement)
    else:
        getattr(parent, last_field)[last_place] = replacement
    return ast.unparse(mutated) + "\n"
