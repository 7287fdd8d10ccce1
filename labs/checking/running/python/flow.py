"""Where the values in a Python program come from, as far as its source shows."""

import ast
import io
import tokenize
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from labs.checking.mistakes import SourceLine
from labs.checking.running.python.trees import parse

Scope = ast.Module | ast.FunctionDef | ast.ClassDef | ast.Lambda
_MOST_FOLLOWED = 40


def flow_of(sources: dict[str, str]) -> "Flow":
    return _flow_of(tuple(sources.items()))


@lru_cache(maxsize=2)
def _flow_of(sources: tuple[tuple[str, str], ...]) -> "Flow":
    return Flow(dict(sources))


class Flow:
    """All of a program's files, as one set of nodes that know their parents."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.files = {node: file for file in sources for node in ast.walk(parse(sources[file]))}
        self._lines = {
            file: text.encode(errors="replace").split(b"\n") for file, text in sources.items()
        }
        self.parents = {part: node for node in self.files for part in ast.iter_child_nodes(node)}
        self.functions = [node for node in self.files if isinstance(node, ast.FunctionDef)]
        self.uses: dict[str, list[ast.Name]] = defaultdict(list)
        # By name: each variable that is assigned, parameter, definition and import.
        self.bindings: dict[str, list[ast.AST]] = defaultdict(list)
        for node in self.files:
            match node:
                case ast.Name(name, ast.Load()):
                    self.uses[name].append(node)
                case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                    self.bindings[name].append(node)
                case ast.alias(name, other_name):
                    self.bindings[other_name or name].append(node)
        self._bound = {(self.scope(e), name) for name, made in self.bindings.items() for e in made}

    def line(self, node: ast.AST, note: str) -> SourceLine:
        return SourceLine.of(self.sources, self.files[node], line_of(node), note)

    def written(self, node: ast.expr | ast.stmt) -> str:
        """Just as the student typed it."""
        lines = self._lines[self.files[node]][node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]
        return b"\n".join(lines)[node.col_offset :].decode(errors="replace")

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold this one, innermost first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def scope(self, node: ast.AST) -> Scope:
        return next(each for each in self.around(node) if isinstance(each, Scope))

    def loops(self, node: ast.AST) -> set[ast.AST]:
        return {each for each in self.around(node) if isinstance(each, ast.For | ast.While)}

    def home(self, name: str, node: ast.AST) -> Scope:
        """The scope that has the variable which this name means at this node."""
        *inner, module = (each for each in self.around(node) if isinstance(each, Scope))
        for scope in inner:
            is_seen = scope is inner[0] or not isinstance(scope, ast.ClassDef)
            if is_seen and (scope, name) in self._bound and not _shares(scope, name):
                return scope
        return module

    def givers(self, use: ast.Name) -> list[ast.AST]:
        """The bindings that may have given this variable the value that it has here."""
        home = self.home(use.id, use)
        found = [each for each in self.bindings[use.id] if self.home(use.id, each) is home]
        if any(self.scope(each) is not home for each in (use, *found)):
            return found  # the order of lines in different functions says nothing
        holders, loops = set(self.around(use)), self.loops(use)
        above = [each for each in found if line_of(each) < line_of(use)]
        certain = [each for each in above if self._always_precedes(each, holders)]
        if certain:
            last = max(certain, key=line_of)
            above = [each for each in above if line_of(each) >= line_of(last)]
            loops -= self.loops(last)
        return [each for each in found if each in above or loops & self.loops(each)]

    def origins(self, node: ast.AST) -> list[ast.AST]:
        """What a value may have come from, through variables, parameters and returns.

        A function that can end without `return` is itself one of the origins.
        """
        seen, found = [node], []
        for each in seen:
            earlier = self._one_step_back(each)
            found += [] if earlier else [each]
            seen += [new for new in earlier if new not in seen]
            if len(seen) > _MOST_FOLLOWED:
                return [node]
        return found or [node]

    def origin(self, node: ast.AST) -> ast.AST | None:
        """The one thing that a value can have come from, if there is only one."""
        first, *others = self.origins(node)
        return None if others else first

    def called(self, call: ast.Call) -> ast.FunctionDef | None:
        """The student's own function or method, if only one has the name."""
        match call.func:
            case ast.Name(name) if len(self.bindings[name]) == 1:
                named = [each for each in self.functions if each.name == name]
            case ast.Attribute(attr=name) if not any(hasattr(t, name) for t in (list, str, dict)):
                is_module = ast.unparse(call.func.value) in ("random", "time", "math")
                named = [each for each in self.functions if each.name == name and not is_module]
            case _:
                return None
        return named[0] if len(named) == 1 else None

    def stored_as(self, name: str) -> list[ast.AST]:
        """Where an attribute of this name is given a value."""
        attributes = (each for each in self.files if isinstance(each, ast.Attribute))
        return [e for e in attributes if e.attr == name and isinstance(e.ctx, ast.Store)]

    def returns(self, function: ast.FunctionDef) -> list[ast.Return]:
        found = (node for node in ast.walk(function) if isinstance(node, ast.Return))
        return [node for node in found if self.scope(node) is function]

    def joined_texts(self, items: ast.List | ast.Tuple | ast.Set) -> tuple[ast.expr, str] | None:
        """An item that is two short texts with no comma between them, and how it is written."""
        for item in items.elts:
            if isinstance(item, ast.Constant) and isinstance(item.value, str):
                if len(item.value) > 20 or len(items.elts) < 3:
                    continue  # a long text may be written in pieces on purpose
                tokens = tokenize.generate_tokens(io.StringIO(f"({self.written(item)})").readline)
                for pair in pairwise(t.string for t in tokens if t.type == tokenize.STRING):
                    return item, " and ".join(pair)
        return None

    def _one_step_back(self, node: ast.AST) -> list[ast.AST]:
        earlier: list[ast.AST] = []
        match node:
            case ast.Name(ctx=ast.Load()):
                earlier = self.givers(node)
            case ast.Name() | ast.Attribute(ctx=ast.Store()):
                assignment = self.parents[node]
                if isinstance(assignment, ast.Assign | ast.AnnAssign) and assignment.value:
                    earlier = [assignment.value]
            case ast.Attribute(ast.Name("self"), name):
                earlier = self.stored_as(name)
            case ast.arg():
                earlier = self._passed_as(node)
            case ast.Call() if function := self.called(node):
                returns = self.returns(function)
                earlier = [each.value or each for each in returns]
                earlier += [function] if can_run_out(function.body) else []
        return earlier

    def _always_precedes(self, binding: ast.AST, holders: set[ast.AST]) -> bool:
        """Whether it is a plain assignment, in a block that also holds the line below."""
        assignment = self.parents[binding]
        if not isinstance(assignment, ast.Assign):
            return False
        blocks = (block for _, block in ast.iter_fields(self.parents[assignment]))
        return any(
            isinstance(block, list) and assignment in block and not holders.isdisjoint(block)
            for block in blocks
        )

    def _passed_as(self, parameter: ast.arg) -> list[ast.AST]:
        """Nothing unless it is known for every call."""
        function = self.scope(parameter)
        if not isinstance(function, ast.FunctionDef) or parameter not in function.args.args:
            return []
        place = function.args.args.index(parameter)
        passed: list[ast.AST] = []
        for use in self.uses[function.name]:
            call = self.parents[use]
            if not isinstance(call, ast.Call) or call.func is not use or len(call.args) <= place:
                return []
            passed.append(call.args[place])
        return passed


def line_of(node: ast.AST) -> int:
    return getattr(node, "lineno", 0)


def can_run_out(block: list[ast.stmt]) -> bool:
    """Whether some path reaches the end of these statements."""
    for statement in block:
        match statement:
            case ast.Return() | ast.Raise():
                return False
            case ast.If(_, yes, no) if not (can_run_out(yes) or can_run_out(no)):
                return False
            case ast.While(ast.Constant(value)) if value:
                if not any(isinstance(node, ast.Break) for node in ast.walk(statement)):
                    return False
    return True


@lru_cache(maxsize=200)
def _shares(scope: Scope, name: str) -> bool:
    declared = (each for each in ast.walk(scope) if isinstance(each, ast.Global | ast.Nonlocal))
    return any(name in each.names for each in declared)
