"""Reading a Python file as `Statement`s."""

import ast
import re
from functools import lru_cache
from itertools import accumulate

from labs.checking.diagnosis.statements import File, Kind, Statement
from labs.checking.running.python.trees import parse

_COMMENT_OR_STRING = (
    r"#[^\n]*+|(\b[rRbB]?[fF]?[rR]?)?('''.*?(?:'''|\Z)|\"\"\".*?(?:\"\"\"|\Z)"
    r"|'(?:[^'\\\n]|\\.)*+'?|\"(?:[^\"\\\n]|\\.)*+\"?)"
)


def read(name: str, text: str) -> list[Statement]:
    code = re.sub(_COMMENT_OR_STRING, _blanked, text, flags=re.DOTALL)
    file = File(name, text, code, is_c=False)
    return [_statement(node, file) for node in parse(text).body]


def span_of(node: ast.stmt | ast.expr, text: str) -> slice:
    lines, starts = _lines(text)

    def offset(line: int, column: int) -> int:  # a column counts bytes
        before = lines[line - 1].encode(errors="replace")[:column].decode(errors="replace")
        return starts[line - 1] + len(before)

    end = offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
    return slice(offset(node.lineno, node.col_offset), end)


@lru_cache(maxsize=8)
def _lines(text: str) -> tuple[list[str], list[int]]:
    lines = text.split("\n")
    return lines, [0, *accumulate(len(line) + 1 for line in lines)]


def _statement(node: ast.stmt, file: File) -> Statement:
    span, kind = span_of(node, file.text), _kind(node)
    handlers = [each.body for each in (*getattr(node, "handlers", ()), *getattr(node, "cases", ()))]
    bodies = [getattr(node, "body", []), *handlers]
    bodies += [getattr(node, "orelse", []), getattr(node, "finalbody", [])]
    blocks = [[_statement(each, file) for each in body] for body in bodies if body]
    head = span
    if blocks:
        first = blocks[0][0].span.start
        head = slice(span.start, span.start + len(file.code[span.start : first].rstrip()))
    value: slice | None = span if kind == "plain" else None
    match node:
        case ast.If(part) | ast.While(part) | ast.For(iter=part) | ast.Match(part):
            value = span_of(part, file.text)
        case ast.Return(ast.expr() as part):
            value = span_of(part, file.text)
    if kind == "if" and file.text.startswith("elif", span.start):
        kind = "elif"
    return Statement(file, kind, span, head, value, getattr(node, "name", ""), blocks)


def _kind(node: ast.stmt) -> Kind:
    match node:
        case ast.Expr(ast.Constant()):
            return "other"
        case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.Expr() | ast.Delete():
            return "plain"
    return _KINDS.get(type(node), "other")


_KINDS: dict[type[ast.stmt], Kind] = {
    ast.FunctionDef: "def",
    ast.If: "if",
    ast.Match: "switch",
    ast.While: "while",
    ast.For: "for",
    ast.Return: "return",
    ast.Break: "jump",
    ast.Continue: "jump",
    ast.Raise: "jump",
}


def _blanked(found: re.Match[str]) -> str:
    """A string keeps only its outer quotes, its line breaks, and what an f-string works out."""
    if not found[2]:
        return " " * len(found[0])
    kept = r"(?<=\{)[^{}\n'\":!]++|" * ("f" in (found[1] or "").lower())
    inside = re.sub(rf"({kept}\n)|.", lambda each: each[1] or " ", found[0][1:-1])
    return f'"{inside}"'[: len(found[0])]
