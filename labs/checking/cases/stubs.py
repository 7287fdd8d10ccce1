"""The first lines of a Python model's functions and classes, for a starter."""

import ast
import re
from collections.abc import Collection, Iterator

from labs.checking.running.python.trees import parse

_BODY = "pass"


def parameters_in(source: str, names: Collection[str]) -> dict[str, list[str]]:
    """Those that a call must give."""
    return {
        node.name: [
            each.arg for each in node.args.args[: len(node.args.args) - len(node.args.defaults)]
        ]
        for node in parse(source).body
        if isinstance(node, ast.FunctionDef) and node.name in names
    }


def stubs_in(source: str, names: Collection[str]) -> str:
    """Of what goes by these `names`. A helper of the model's own is no part of the contract."""
    stubs = []
    for node in parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name in names:
            stubs.append(f"{_header(node)}\n    {_BODY}\n")
        elif isinstance(node, ast.ClassDef) and node.name in names:
            methods = "\n".join(_methods(node, names)) or f"    {_BODY}\n"
            stubs.append(f"class {node.name}:\n{methods}")
    return "\n\n".join(stubs)


def _methods(owner: ast.ClassDef, names: Collection[str]) -> Iterator[str]:
    for node in (each for each in owner.body if isinstance(each, ast.FunctionDef)):
        is_wanted = node.name in names or re.fullmatch(r"__\w+__", node.name)
        if is_wanted and not node.decorator_list:
            yield f"    {_header(node)}\n        {_BODY}\n"


def _header(function: ast.FunctionDef) -> str:
    """Without annotations, or defaults that need the model's own names."""
    header = ast.parse(f"def {function.name}({ast.unparse(function.args)}): pass").body[0]
    assert isinstance(header, ast.FunctionDef)
    for node in ast.walk(header.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    for defaults in (header.args.defaults, header.args.kw_defaults):
        for at, default in enumerate(defaults):
            if default and any(isinstance(each, ast.Name) for each in ast.walk(default)):
                defaults[at] = ast.Constant(None)
    return f"def {function.name}({ast.unparse(header.args)}):"
