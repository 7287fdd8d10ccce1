"""What is known of one crash in Python: the error, the expression, and the values in it."""

import ast
from functools import lru_cache
from typing import NamedTuple

from labs.checking.mistakes import Finding, Mistake, SourceLine
from labs.checking.running.python.flow import Flow, flow_of
from labs.checking.running.python.replies import Stopped, Value

SAYS = "\n\nPython says: {error}: {text}"

_KINDS = {
    "str": "text",
    "int": "a number",
    "float": "a number",
    "list": "a list",
    "tuple": "a tuple",
    "dict": "a dictionary",
    "bool": "True or False",
    "NoneType": "None",
    "function": "a function",
    "builtin_function_or_method": "a function",
    "method": "a method",
    "module": "a module",
    "type": "a class",
}
_NOT_DATA = ("function", "builtin_function_or_method", "method", "module", "type")
_VALUES_SHOWN = 4


class Crash(NamedTuple):
    error: str
    text: str
    flow: Flow
    at: SourceLine | None  # None if no line of the student's was running
    node: ast.AST | None  # the expression or statement that failed
    values: dict[str, Value]  # by the expression, as `ast.unparse` writes it

    @classmethod
    def of(cls, stopped: Stopped, text: str, sources: dict[str, str]) -> "Crash":
        flow = flow_of(sources)
        stack = [(file, line) for file, line in stopped.stack if file in sources]
        if not stack:
            return cls(stopped.error, text, flow, None, None, {})
        at = SourceLine.of(sources, *stack[-1], "it stopped here")
        node = _node_at(flow, at.file, stopped.span) if stopped.span else None
        return cls(stopped.error, text, flow, at, node, dict(stopped.values))

    def value(self, node: ast.AST) -> Value | None:
        return self.values.get(ast.unparse(node))

    def operands(self) -> list[ast.expr]:
        """What the operation that failed was given."""
        match self.node:
            case ast.Call(ast.Attribute(owner) as function, arguments):
                return [*arguments, function, owner]
            case ast.Call(function, arguments):
                return [*arguments, function]
            case ast.For(iter=items):
                return [items]
            case ast.Tuple(ctx=ast.Store()) as targets:  # `a, b = ...`
                statement = self.flow.parents[targets]
                return [statement.value] if isinstance(statement, ast.Assign) else []
            case None:
                return []
            case node:
                parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
                if isinstance(node, ast.Name) or not parts:
                    return [node] if isinstance(node, ast.expr) else []
                return parts

    def operand(self, *kinds: str) -> ast.expr | None:
        """The first that was seen to have one of these types."""
        seen = ((each, self.value(each)) for each in self.operands())
        return next((each for each, value in seen if value and value.kind in kinds), None)

    def told(self, node: ast.AST) -> str:
        """Such as "`total` is the number 7"."""
        value = self.value(node)
        if value is None:
            return ""
        if isinstance(node, ast.Constant):
            return f"{value.text} is {kind_in_words(value.kind)}"
        if value.kind in _NOT_DATA:
            return f"{quoted(node)} is {kind_in_words(value.kind)}"
        kind = {"str": "the text ", "int": "the number ", "float": "the number "}
        return f"{quoted(node)} is {kind.get(value.kind, '')}{value.text}"

    def values_told(self) -> str:
        """A sentence with the values that the failed operation used, or else nothing."""
        told: list[str] = []
        waiting: list[ast.AST] = list(self.operands())
        while waiting:
            part = waiting.pop(0)
            value = self.value(part)
            if value is None:
                waiting += [e for e in ast.iter_child_nodes(part) if isinstance(e, ast.expr)]
            elif value.kind not in _NOT_DATA and not isinstance(part, ast.Constant):
                told.append(self.told(part))
        shown = list(dict.fromkeys(told))[:_VALUES_SHOWN]
        return f"Here {', and '.join(shown)}." if shown else ""

    def finding(
        self, mistake: Mistake, *why: str, cause: SourceLine | None = None, **blanks: str
    ) -> Finding:
        """`why` are sentences. `cause` is another line, where the trouble began."""
        blanks |= {"error": self.error, "text": self.text, "why": " ".join(filter(None, why))}
        if self.at is None:
            return mistake.finding(excerpt=(), where="", **blanks)
        if cause is None or cause[:2] == self.at[:2]:
            return mistake.finding_at(self.at, **blanks)
        return mistake.finding_at(cause, **blanks)._replace(lines=(cause, self.at))


def quoted(node: ast.AST) -> str:
    text = ast.unparse(node)
    return f"`{text}`" if len(text) <= 60 else f"`{text[:57]}...`"


def kind_in_words(kind: str) -> str:
    return _KINDS.get(kind, f"an object of the class {kind}")


@lru_cache(maxsize=50)
def _node_at(flow: Flow, file: str, span: tuple[int, ...]) -> ast.AST | None:
    """The innermost node that covers this first line, last line, first column and last column."""
    start, end = span[::2], span[1::2]
    covering = [
        node
        for node, its_file in flow.files.items()
        if its_file == file and isinstance(node, ast.expr | ast.stmt)
        if (node.lineno, node.col_offset) <= start
        if end <= (node.end_lineno or 0, node.end_col_offset or 0)
    ]
    return covering[-1] if covering else None
