"""Likely bugs that Python accepts without complaint, and that are seldom meant. Each has a
remedy, by which an experiment tells whether it is the cause of a failure.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import takewhile

from labs.checking.diagnosis.bugs import (
    CHANGE_IS_LOST,
    COMPARES_NOT_ASSIGNS,
    MISSING_COMMA,
    NOT_BOTH,
    PLUS_AFTER_EQUALS,
    LikelyBug,
    Remedy,
)
from labs.checking.diagnosis.edits import Patch
from labs.checking.diagnosis.python_statements import span_of
from labs.checking.mistakes import Mistake
from labs.checking.program import Function
from labs.checking.running.python.flow import Flow, can_run_out, flow_of, line_of
from labs.checking.running.python.wrong_values import is_typed

BARE_OR = Mistake(
    "bare-or",
    "`or` needs a whole comparison on each side",
    "Python does not read `{test}` as English does. It takes {value} by itself as a test, and "
    "that always counts as true. Write out the comparison in full on both sides of `{word}`.{more}",
)
OR_IN_BRACKETS = Mistake(
    "or-in-brackets",
    "`or` does not make a list of choices",
    "`{choices}` is worked out first, and gives just one of those values, so the others are never "
    "compared. Write out each comparison in full, or test with `in` and a list.",
)
ALWAYS_TRUE = Mistake(
    "always-true",
    "A test is always true",
    "`{test}` is true for every value, because nothing can equal both at once. "
    "Say the test aloud, and think whether you mean `and` or `or`.",
)
NEVER_TRUE = Mistake(
    "never-true",
    "A test is never true",
    "`{test}` is never true, because nothing can equal both at once. "
    "Say the test aloud, and think whether you mean `and` or `or`.",
)
NO_BRACKETS = Mistake(
    "call-without-brackets",
    "A function is named but not called",
    "`{name}` without brackets is the function itself, and nothing runs. "
    "To call it, put brackets after its name.",
)
TEXT_NOT_NUMBER = Mistake(
    "text-compared-with-number",
    "Typed text is compared with a number",
    "`{name}` came from input(), so it is text, and text never equals a number: "
    '"0" is not 0. Turn it into a number before you compare it.',
)
RESULT_DROPPED = Mistake(
    "result-dropped",
    "A function's result is thrown away",
    "This line calls {name}(), but does nothing with what it returns, so the value is lost. "
    "Keep it in a variable, or return it.",
)
SUM_DROPPED = Mistake(
    "sum-dropped",
    "A value is worked out, but not kept",
    "This line works out `{sum}` and throws the answer away, so `{name}` stays as it was. "
    "A variable changes only when `=` gives it a new value.",
)
FUNCTION_REPLACED = Mistake(
    "function-assigned-to",
    "A function is assigned to, and not called",
    "`{name}` is a function. `=` does not call it: it puts a value in its place, and the function "
    "is lost. What a function is given goes between brackets after its name.",
)
CALLED_IN_EACH_TEST = Mistake(
    "called-in-each-test",
    "Each test calls the function again",
    "This test calls {name}(), and so does the one before it. Every call runs the function anew, "
    "so they test different results. Call it once, and keep the result in a variable.",
)
ONE_TIME_ROUND = Mistake(
    "loop-always-returns",
    "A loop never gets past its first item",
    "Whichever way the tests in this loop go, they reach a `return`, which ends the function. "
    "So only the first item is ever looked at.",
)
MISSPELT_VARIABLE = Mistake(
    "misspelt-variable",
    "A variable is set, and never used",
    "This line sets `{name}`, which nothing reads. To Python it is another variable than "
    "`{other}`, which this line does not change. Check the spelling.",
)
PART_IS_NO_NUMBER = Mistake(
    TEXT_NOT_NUMBER.name,
    "A piece of text is compared with a number",
    "`{name}` is cut out with `[:]`, so it is never a number, and never equals one: "
    '"2" is not 2. Compare text with text, or turn it into a number first.',
)
STILL_EMPTY = Mistake(
    "list-made-anew",
    "A list is made again each time, so it is always empty",
    "This line makes a new, empty `{name}` each time that it runs. So line {line} never finds "
    "what was added before. A list that must remember is made only once.",
    keeps_name=True,
)
SEPARATE_IFS = Mistake(
    "separate-ifs",
    "An `else` runs after an earlier `if` has already held",
    "This `if` starts a new choice, and its `else` belongs to it alone. So the `else` runs even "
    "when the test on line {line} was true. Tests of which only one may act must be one chain.",
    keeps_name=True,
)

_MOST_MENTIONS = 150  # of one name: past that, following it would hold up the report
_TEXT_METHODS = ("lower", "upper", "strip")
_LIBRARY_FUNCTIONS = ("random.seed", "cstdlib.srand", "srand", "random.shuffle")

_Node = ast.stmt | ast.expr


def lint(sources: dict[str, str], functions: Sequence[Function]) -> list[LikelyBug]:
    flow = flow_of(sources)
    if max([0, *map(len, flow.bindings.values()), *map(len, flow.uses.values())]) > _MOST_MENTIONS:
        return []
    # A function that takes nothing and returns something is called only for what it returns.
    givers = [each for each in functions if each.return_type not in ("", "void")]
    linter = _Linter(flow, {name for e in givers if not e.parameters for name in e.spellings})
    try:
        bugs = [bug for node in flow.files for bug in linter.bugs_in(node)]
    except RecursionError:
        return []
    return sorted(bugs, key=lambda bug: bug.finding.lines[0].line)


class _Linter:
    def __init__(self, flow: Flow, givers: set[str]) -> None:
        self.flow, self.givers, self.text = flow, givers, flow.written

    def bugs_in(self, node: ast.AST) -> Iterator[LikelyBug]:
        match node:
            case ast.BoolOp(values=parts):
                yield from self._logic(node)
                if isinstance(self.flow.parents[node], ast.If | ast.While):
                    yield from self._uncalled(*parts)
            case ast.UnaryOp(ast.Not(), part):
                yield from self._uncalled(part)
            case ast.Compare():
                yield from self._comparison(node)
            case ast.Assign():
                yield from self._assignment(node)
            case ast.Name(ctx=ast.Store()):
                yield from self._lost_change(node)
                yield from self._misspelling(node)
            case ast.List() | ast.Tuple() | ast.Set() if joined := self.flow.joined_texts(node):
                parted = re.sub(r"(['\"])\s*(?=['\"])", r"\1, ", self.text(joined[0]))
                yield self._bug(MISSING_COMMA, joined[0], parted, texts=joined[1])
            case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
                assignment = f"{self.text(left)} = {self.text(right)}"
                yield self._bug(COMPARES_NOT_ASSIGNS, node, assignment)
            case ast.Expr(ast.BinOp(ast.Name(name))):
                kept = f"{name} = {self.text(node)}"
                yield self._bug(SUM_DROPPED, node, kept, name=name, sum=self.text(node)[:60])
            case ast.Expr(ast.Call() as call):
                yield from self._dropped(call)
            case ast.Expr(named) | ast.While(named):
                yield from self._uncalled(named)
            case ast.If():
                yield from self._uncalled(node.test)
                yield from self._called_in_each_test(node)
                yield from self._separate_ifs(node)
            case ast.For(body=[*_, ast.If() as last] as body) if not can_run_out(body):
                if isinstance(leaving := (last.orelse or last.body)[-1], ast.Return):
                    later = f"\n{' ' * node.col_offset}{self.text(leaving)}"
                    remedy = self._patch(leaving, "pass"), self._after(node, later)
                    yield self._maybe(ONE_TIME_ROUND, leaving, remedy)

    def _logic(self, node: ast.BoolOp) -> Iterator[LikelyBug]:
        is_or, (first, *rest) = isinstance(node.op, ast.Or), node.values
        if not isinstance(first, ast.Compare):
            return
        word, other = ("or", "and") if is_or else ("and", "or")
        test, parts = " ".join(self.text(node).split())[:120], [*map(self.text, node.values)]
        bare = [e for e in rest if isinstance(e, ast.Constant) and e.value and e.value is not True]
        if bare:
            start = ast.unparse(first).removesuffix(ast.unparse(first.comparators[-1]))
            parts = [start * (e in bare) + text for e, text in zip(node.values, parts, strict=True)]
            blanks = {"value": self.text(bare[0]), "word": word, "more": "" if is_or else NOT_BOTH}
            joined = (f"({f' {each} '.join(parts)})" for each in (word, other))
            yield self._bug(BARE_OR, node, *joined, test=test, **blanks)
            return
        compared = [
            (ast.dump(part.left), ast.dump(part.comparators[0]))
            for part in node.values
            if isinstance(part, ast.Compare)
            if isinstance(part.ops[0], ast.NotEq if is_or else ast.Eq)
            if not any(isinstance(each, ast.Call) for each in ast.walk(part.left))
            if isinstance(part.comparators[0], ast.Constant)
        ]
        if len(dict(compared)) < len(set(compared)):  # one name, two values
            mistake = ALWAYS_TRUE if is_or else NEVER_TRUE
            flipped = self.text(node).replace(*("!=", "==") if is_or else ("==", "!="))
            yield self._bug(mistake, node, f"({f' {other} '.join(parts)})", flipped, test=test)

    def _comparison(self, node: ast.Compare) -> Iterator[LikelyBug]:
        left, right, origins = node.left, node.comparators[0], self.flow.origins(node.left)
        yield from self._uncalled(left, right)
        is_unequal = isinstance(node.ops[0], ast.NotEq | ast.NotIn)
        among = f"{self.text(left)} {'not ' * is_unequal}in"
        if isinstance(right, ast.BoolOp) and isinstance(right.values[0], ast.Constant):
            choices = ", ".join(map(self.text, right.values))
            written = " ".join(self.text(right).split())[:120]
            yield self._bug(OR_IN_BRACKETS, node, f"{among} ({choices})", choices=written)
        is_equality = is_unequal or isinstance(node.ops[0], ast.Eq | ast.In)
        if is_equality and (numbers := _numbers(self.flow.origin(right))):
            remedy, name = f"{among} {[*map(str, numbers)]}", self.text(left)[:60]
            if isinstance(left, ast.Name) and all(map(is_typed, origins)):
                yield self._bug(TEXT_NOT_NUMBER, node, remedy, name=name)
            elif all(isinstance(getattr(each, "slice", None), ast.Slice) for each in origins):
                yield self._bug(PART_IS_NO_NUMBER, node, remedy, name=name)
        match self.flow.origin(right):
            case ast.List([]) as made if isinstance(right, ast.Name):
                kept = self._patch(made, "globals().setdefault('_kept', [])")
                yield self._maybe(STILL_EMPTY, made, (kept,), name=right.id, line=node.lineno)

    def _assignment(self, node: ast.Assign) -> Iterator[LikelyBug]:
        target, value = self.text(node.targets[0]), self.text(node.value)
        if target in _LIBRARY_FUNCTIONS and not isinstance(node.value, ast.Attribute | ast.Lambda):
            yield self._bug(FUNCTION_REPLACED, node, f"{target}({value})", name=target)
        match node.value:
            case ast.Attribute(attr=name) if name in _TEXT_METHODS:
                yield from self._uncalled(node.value)
            case ast.UnaryOp(ast.UAdd()) if "=+" in self.text(node):
                remedy = self._patch(node, f"{target} += {value}")
                yield self._maybe(PLUS_AFTER_EQUALS, node, (remedy,))

    def _uncalled(self, *nodes: ast.expr) -> Iterator[LikelyBug]:
        for node in nodes:
            if name := _function(node, self.flow):
                yield self._bug(NO_BRACKETS, node, f"{self.text(node)}()", name=name)

    def _dropped(self, call: ast.Call) -> Iterator[LikelyBug]:
        flow, text = self.flow, self.text(call)
        if isinstance(call.func, ast.Attribute) and call.func.attr in _TEXT_METHODS:
            kept = f"{self.text(call.func.value)} = {text}"
            yield self._bug(RESULT_DROPPED, call, kept, name=call.func.attr)
        elif (own := flow.called(call)) and any(each.value for each in flow.returns(own)):
            others = (flow.parents[flow.parents[use]] for use in flow.uses[own.name])
            targets = [t for e in others if isinstance(e, ast.Assign) for t in e.targets[::-1]]
            keepers = [f"{name} = " for name in map(self.text, targets)]
            keepers += [f"{e.id} = " for e in call.args if isinstance(e, ast.Name)]
            keepers = ["return "] if flow.scope(call) is own else keepers
            remedies = (each + text for each in dict.fromkeys(keepers))
            is_certain = flow.scope(call) is own or (own.name in self.givers and bool(keepers))
            bug = self._bug(RESULT_DROPPED, call, *remedies, name=own.name)
            yield bug._replace(may_be_meant=not is_certain)

    def _called_in_each_test(self, node: ast.If) -> Iterator[LikelyBug]:
        tests = [part for each in _chain(node) for part in ast.walk(each.test)]
        calls = [e for e in tests if isinstance(e, ast.Call) and self.text(e.func) in self.givers]
        if calls[1:] and node not in _chain(self.flow.parents[node]):
            first, *rest = sorted(calls, key=lambda each: (each.lineno, each.col_offset))
            kept = self._patch(first, f"(_kept := {self.text(first)})")
            remedy = kept, *(self._patch(each, "_kept") for each in rest)
            bug = self._maybe(CALLED_IN_EACH_TEST, rest[0], remedy, name=self.text(first.func))
            yield bug._replace(may_be_meant=False)

    def _separate_ifs(self, last: ast.If) -> Iterator[LikelyBug]:
        """`if`, and then `if ... else`, where one chain may have been meant."""
        parent = self.flow.parents[last]
        block = next(e for _, e in ast.iter_fields(parent) if isinstance(e, list) and last in e)
        above = reversed(block[: block.index(last)])
        ifs = [*takewhile(lambda e: isinstance(e, ast.If) and not _chain(e)[-1].orelse, above)]
        if ifs and _chain(last)[-1].orelse:
            remedy = tuple(self._before(each, "el") for each in (last, *ifs[:-1]))
            yield self._maybe(SEPARATE_IFS, last, remedy, line=ifs[-1].lineno)

    def _misspelling(self, target: ast.Name) -> Iterator[LikelyBug]:
        """A variable that is never read, and is nearly one that is."""
        if not self.flow.uses[target.id]:
            in_use = {each.lower(): each for each in self.flow.bindings if self.flow.uses.get(each)}
            for close in get_close_matches(target.id.lower(), in_use, 1, cutoff=0.8):
                remedy, other = (self._patch(target, in_use[close]),), in_use[close]
                yield self._maybe(MISSPELT_VARIABLE, target, remedy, name=target.id, other=other)

    def _lost_change(self, target: ast.Name) -> Iterator[LikelyBug]:
        """A new value for a parameter, or for a global's namesake, stays in the function."""
        flow, name = self.flow, target.id
        function, statement = flow.scope(target), flow.parents[target]
        if not isinstance(function, ast.FunctionDef) or flow.home(name, target) is not function:
            return
        if not isinstance(statement, ast.Assign | ast.AugAssign):
            return
        parameters = [each.arg for each in function.args.args]
        outer = [e for e in flow.bindings[name] if isinstance(flow.home(name, e), ast.Module)]
        if name in parameters:
            why = f"Giving a parameter a new value leaves what was passed as `{name}` as it was."
            kept = self._after(statement, f"; globals()['_{name}'] = {name}")
            remedies = [(kept, *self._taking_back(function, parameters.index(name)))]
            remedies.append((self._after(target, "[:]"),))
        elif outer:
            why = f"The `{name}` of line {line_of(outer[0])} is another variable."
            remedies = [(self._after(statement, f"; globals()['{name}'] = {name}"),)]
        else:
            return
        bug = self._bug(CHANGE_IS_LOST, target, function=function.name, name=name, why=why)
        yield bug._replace(remedies=remedies, may_be_meant=True)

    def _taking_back(self, function: ast.FunctionDef, place: int) -> Iterator[Patch]:
        """After each call, the variable that was passed gets what the function left it as."""
        key = f"_{function.args.args[place].arg}"
        for use in self.flow.uses[function.name]:
            call, statement, *_ = self.flow.around(use)
            passed = call.args[place : place + 1] if isinstance(call, ast.Call) else []
            if passed and isinstance(passed[0], ast.Name) and isinstance(statement, ast.stmt):
                name = passed[0].id
                yield self._after(statement, f"; {name} = globals().pop('{key}', {name})")

    # Making bugs and their remedies

    def _bug(self, mistake: Mistake, node: _Node, *texts: str, **blanks: object) -> LikelyBug:
        """One that cannot be meant. Each text might stand in the node's place."""
        finding = mistake.finding_at(self.flow.line(node, ""), **blanks)
        return LikelyBug(finding, [(self._patch(node, text),) for text in texts])

    def _maybe(self, mistake: Mistake, node: _Node, remedy: Remedy, **blanks: object) -> LikelyBug:
        return LikelyBug(mistake.finding_at(self.flow.line(node, ""), **blanks), [remedy], True)

    def _patch(self, node: _Node, text: str) -> Patch:
        file = self.flow.files[node]
        return Patch(file, span_of(node, self.flow.sources[file]), text)

    def _before(self, node: _Node, text: str) -> Patch:
        file, span, _ = self._patch(node, text)
        return Patch(file, slice(span.start, span.start), text)

    def _after(self, node: _Node, text: str) -> Patch:
        file, span, _ = self._patch(node, text)
        return Patch(file, slice(span.stop, span.stop), text)


def _chain(node: ast.AST) -> list[ast.If]:
    """An `if`, and each `elif` after it."""
    match node:
        case ast.If(orelse=[ast.If() as later]) if later.col_offset == node.col_offset:
            return [node, *_chain(later)]
    return [node] if isinstance(node, ast.If) else []


def _function(node: ast.expr, flow: Flow) -> str:
    """The name, if this can only be a function or a method."""
    match node:
        case ast.Name(name) if name in ("exit", "quit") or flow.bindings[name]:
            definitions = flow.bindings[name]
        case ast.Attribute(attr=name) if name in _TEXT_METHODS or flow.bindings[name]:
            if flow.stored_as(name):
                return ""
            named = flow.bindings[name]
            definitions = [each for each in named if isinstance(flow.scope(each), ast.ClassDef)]
            if not definitions and name not in _TEXT_METHODS:
                return ""
        case _:
            return ""
    is_plain = (isinstance(e, ast.FunctionDef) and not e.decorator_list for e in definitions)
    return name if all(is_plain) else ""


def _numbers(node: ast.AST | None) -> list[object]:
    """Those of a number, or of a list of nothing else."""
    items = node.elts if isinstance(node, ast.List | ast.Tuple | ast.Set) else [node]
    values = [each.value if isinstance(each, ast.Constant) else None for each in items]
    return [*values] if all(type(each) is int for each in values) else []
