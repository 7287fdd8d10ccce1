"""What is known of one crash in Python: the error, the expression, and the values in it."""

import ast
import re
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
    "set": "a set",
    "range": "a range",
    "bool": "True or False",
    "NoneType": "None",
    "function": "a function",
    "builtin_function_or_method": "a function",
    "method": "a method",
    "module": "a module",
    "type": "the name of a type",
}
_NOT_DATA = ("function", "builtin_function_or_method", "method", "module", "type")
_VALUES_SHOWN = 2
_WIDEST = 36  # of a value or an expression, so that a message fits three lines
_WIDEST_NOTE = 40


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
            case ast.Subscript(items, ast.Slice(start, stop, step)):
                return [items, *filter(None, (start, stop, step))]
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

    def told(self, *nodes: ast.AST | None) -> str:
        """Such as "`total` is the number 7, and `hand` is an empty list", as a sentence."""
        clauses = []
        for node in nodes:
            if node and (value := self.value(node)):
                words = kind_in_words(value.kind) if is_literal(node) else in_words(value)
                clauses.append(f"{quoted(node)} is {words}")
        return ", and ".join(dict.fromkeys(clauses)) + "." if clauses else ""

    def known_parts(self) -> list[ast.AST]:
        """The largest parts of the failed operation whose values were seen, and are not written."""
        known: list[ast.AST] = []
        waiting: list[ast.AST] = list(self.operands())
        while waiting:
            part = waiting.pop(0)
            value = self.value(part)
            if value is None:
                waiting += [e for e in ast.iter_child_nodes(part) if isinstance(e, ast.expr)]
            elif value.kind not in _NOT_DATA and not is_literal(part):
                known.append(part)
        return known[:_VALUES_SHOWN]

    def values_told(self) -> str:
        """A sentence with the values that the failed operation used, or else nothing."""
        return self.told(*self.known_parts())

    def noting(self, fact: str) -> "Crash":
        """With this fact beside its line, if there is room."""
        note = f"stopped here: {fact}"
        if self.at is None or len(note) > _WIDEST_NOTE:
            return self
        return self._replace(at=self.at._replace(note=note))

    def about(self, node: ast.AST | None) -> "Crash":
        """With the value of this part beside its line, such as "x is 3"."""
        value = self.value(node) if node else None
        if node is None or value is None or is_literal(node):
            return self
        name, kind = ast.unparse(node), kind_in_words(value.kind)
        text = kind if value.kind in _NOT_DATA else value.text
        return self.noting(f"{name} is {kind}").noting(f"{name} is {text}")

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
    return f"`{shortened(ast.unparse(node))}`"


def shortened(text: str) -> str:
    return text if len(text) <= _WIDEST else f"{text[: _WIDEST - 3]}..."


def kind_in_words(kind: str) -> str:
    return _KINDS.get(kind, f"an object of the class {kind}")


def in_words(value: Value) -> str:
    """Such as "the number 7", "an empty list" or "a list of 52 items"."""
    kind = kind_in_words(value.kind)
    noun = kind.removeprefix("a ")
    if value.kind in _NOT_DATA:
        return kind
    if value.kind in ("str", "int", "float"):
        return f"the {noun} {shortened(value.text)}"
    if value.length is None:
        return shortened(value.text)
    if value.length == 0:
        return f"an empty {noun}"
    if len(value.text) > _WIDEST:
        return f"{kind} of {counted(value.length, 'item')}"
    return f"the {noun} {value.text}"


def first_quoted(text: str) -> str:
    """The first name or type that Python's message has in quotes."""
    return next(iter(re.findall(r"'([\w.]+)'", text)), "it")


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}" + "s" * (number != 1)


def is_literal(node: ast.AST) -> bool:
    """Whether its value can be read from the line, as that of `-1` or `[2, 3]` can."""
    return not any(isinstance(each, ast.Name) for each in ast.walk(node))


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
