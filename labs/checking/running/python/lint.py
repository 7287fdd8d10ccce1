"""Likely bugs that Python accepts without complaint, and that are almost never meant."""

import ast
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from itertools import takewhile

from labs.checking.diagnosis.bugs import (
    CHANGE_IS_LOST,
    COMPARES_NOT_ASSIGNS,
    MISSING_COMMA,
    NOT_BOTH,
    PLUS_AFTER_EQUALS,
    LikelyBug,
)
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
    "A list is always empty when it is looked in",
    "Line {line} makes a new, empty `{name}` each time that it runs, and nothing is added before "
    "this test. A list that is to remember must be made only once.",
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

Sighting = tuple[Mistake, ast.AST, dict[str, str]]


def lint(sources: dict[str, str], functions: Sequence[Function]) -> list[LikelyBug]:
    # A function that takes nothing and returns something is called only for what it returns.
    givers = [each for each in functions if each.return_type not in ("", "void")]
    names = {name for each in givers if not each.parameters for name in each.spellings}
    flow = flow_of(sources)
    if max([0, *map(len, flow.bindings.values()), *map(len, flow.uses.values())]) > _MOST_MENTIONS:
        return []
    try:
        seen = [sighting for node in flow.files for sighting in _sightings(node, flow, names)]
    except RecursionError:
        return []
    bugs: dict[object, LikelyBug] = {}  # one for each line
    for mistake, node, blanks in sorted(seen, key=lambda sighting: line_of(sighting[1])):
        finding = mistake.finding_at(flow.line(node, "look here"), **blanks)
        may_be_meant = mistake in (CHANGE_IS_LOST, PLUS_AFTER_EQUALS, ONE_TIME_ROUND)
        bugs.setdefault(finding.where, LikelyBug(finding, _acts_on(node, flow), may_be_meant))
    return [*bugs.values(), *_separate_ifs(flow)]


def _separate_ifs(flow: Flow) -> Iterator[LikelyBug]:
    """`if`, and then `if ... else`, on one variable. The `else` prints or undoes something."""
    blocks = (getattr(node, part, None) for node in flow.files for part in ("body", "orelse"))
    for block in (each for each in blocks if isinstance(each, list)):
        for place, second in enumerate(block):
            if not (isinstance(second, ast.If) and (otherwise := _last_else(second))):
                continue
            for first in takewhile(partial(_is_alternative, second), reversed(block[:place])):
                assert isinstance(first, ast.If)
                here = flow.line(second, "this starts a new choice")
                finding = SEPARATE_IFS.finding_at(here, line=first.lineno)
                undoes = _variables(first.body, ast.Store) & _variables(otherwise, ast.Store)
                undoes -= _variables(otherwise, ast.Load)
                shows_at = frozenset() if undoes else _lines(otherwise, flow)
                yield LikelyBug(finding, _lines(first.body, flow), True, shows_at)


def _last_else(choice: ast.If) -> list[ast.stmt]:
    match choice.orelse:
        case [ast.If() as later] if later.col_offset == choice.col_offset:
            return _last_else(later)
    return choice.orelse


def _is_alternative(second: ast.If, first: ast.stmt) -> bool:
    """Whether `first` tests what `second` does, leaves that as it is, and then goes on to it."""
    if not isinstance(first, ast.If) or _last_else(first):
        return False
    tested = _variables([first.test], ast.Load) & _variables([second.test], ast.Load)
    leaves = any(isinstance(e, ast.Return | ast.Break | ast.Continue) for e in ast.walk(first))
    return bool(tested) and not leaves and not tested & _variables([first], ast.Store)


def _variables(nodes: Sequence[ast.AST], way: type[ast.expr_context]) -> set[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    return {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, way)}


def _lines(block: Sequence[ast.stmt], flow: Flow) -> frozenset[tuple[str, int]]:
    parts = (part for node in block for part in ast.walk(node) if isinstance(part, ast.stmt))
    return frozenset((flow.files[part], part.lineno) for part in parts)


def _acts_on(node: ast.AST, flow: Flow) -> frozenset[tuple[str, int]]:
    """Its own lines, and those that read a global which it helps to make as the file loads."""
    reached, waiting = {node}, [node]
    followed: set[str] = set()
    while waiting:
        around = [waiting[-1], *flow.around(waiting.pop())]
        function = next((each for each in around if isinstance(each, ast.FunctionDef)), None)
        statement = next(each for each in around if isinstance(each, ast.stmt))
        if function:
            names = {function.name}
        elif isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.Expr):
            target = getattr(statement, "targets", [getattr(statement, "target", statement)])[0]
            names = {each.id for each in ast.walk(target) if isinstance(each, ast.Name)}
        else:
            names = set()
        for name in names - followed:
            uses = [use for use in flow.uses[name] if isinstance(flow.home(name, use), ast.Module)]
            waiting += uses
            if not function and any(isinstance(each, ast.Name) for each in flow.bindings[name]):
                reached.update(uses, (e for e in flow.files if getattr(e, "attr", "") == name))
        followed |= names
    statements = (next(s for s in (e, *flow.around(e)) if isinstance(s, ast.stmt)) for e in reached)
    return frozenset((flow.files[each], line_of(each)) for each in (*reached, *statements))


def _sightings(node: ast.AST, flow: Flow, givers: set[str]) -> Iterator[Sighting]:
    match node:
        case ast.BoolOp(values=parts):
            yield from _logic_bugs(node, flow)
            if isinstance(flow.parents[node], ast.If | ast.While):
                yield from _uncalled(parts, flow)
        case ast.UnaryOp(ast.Not(), part):
            yield from _uncalled([part], flow)
        case ast.Compare():
            yield from _comparison_bugs(node, flow)
        case ast.Assign():
            yield from _assignment_bugs(node, flow)
        case ast.Name(ctx=ast.Store()):
            yield from _lost_change(node, flow)
            yield from _misspelling(node, flow)
        case ast.List() | ast.Tuple() | ast.Set() if joined := flow.joined_texts(node):
            yield MISSING_COMMA, joined[0], {"texts": joined[1]}
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            yield COMPARES_NOT_ASSIGNS, node, {}
        case ast.Expr(ast.Call(ast.Name(name))) if _is_dropped(name, node, flow, givers):
            yield RESULT_DROPPED, node, {"name": name}
        case ast.Expr(ast.Call(ast.Attribute(attr=name))) if name in _TEXT_METHODS:
            yield RESULT_DROPPED, node, {"name": name}
        case ast.Expr(named) | ast.If(named) | ast.While(named) if name := _function(named, flow):
            yield NO_BRACKETS, named, {"name": name}
        case ast.If(test, orelse=[ast.If(later)]):
            for name in sorted(givers & _called_in(test) & _called_in(later)):
                yield CALLED_IN_EACH_TEST, later, {"name": name}
        case ast.For(body=[*_, ast.If() as last] as body) if not can_run_out(body):
            if not any(isinstance(each, ast.Continue | ast.Break) for each in ast.walk(node)):
                yield ONE_TIME_ROUND, (last.orelse or last.body)[-1], {}


def _uncalled(tests: Sequence[ast.expr], flow: Flow) -> Iterator[Sighting]:
    for test in tests:
        if name := _function(test, flow):
            yield NO_BRACKETS, test, {"name": name}


def _misspelling(target: ast.Name, flow: Flow) -> Iterator[Sighting]:
    """A variable that is set once and never read, and is nearly one that has been set above."""
    name, statement = target.id, flow.parents[target]
    if flow.uses[name] or len(flow.bindings[name]) > 1 or not isinstance(statement, ast.Assign):
        return
    if not isinstance(flow.parents[statement], ast.If | ast.For | ast.While):
        return  # a variable is as likely to be spare as misspelt, unless it is being changed
    in_use = [
        other
        for other, made in flow.bindings.items()
        if flow.uses.get(other) and re.sub(r"\d", "", other) != re.sub(r"\d", "", name)
        if any(isinstance(each, ast.Name) and each.lineno < target.lineno for each in made)
    ]
    by_letters = {other.lower(): other for other in in_use}
    for close in get_close_matches(name.lower(), by_letters, 1, cutoff=0.85):
        yield MISSPELT_VARIABLE, target, {"name": name, "other": by_letters[close]}


def _called_in(test: ast.expr) -> set[str]:
    return {ast.unparse(each.func) for each in ast.walk(test) if isinstance(each, ast.Call)}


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


def _comparison_bugs(node: ast.Compare, flow: Flow) -> Iterator[Sighting]:
    left, right = node.left, node.comparators[0]
    if name := _function(left, flow) or _function(right, flow):
        yield NO_BRACKETS, node, {"name": name}
    match right:
        case ast.BoolOp(ast.Or(), [ast.Constant(), *_]):
            yield OR_IN_BRACKETS, node, {"choices": " ".join(flow.written(right).split())[:120]}
        case ast.Constant(int()) if isinstance(left, ast.Name):
            if all(map(is_typed, flow.origins(left))):
                yield TEXT_NOT_NUMBER, node, {"name": left.id}
    is_equality = isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.In | ast.NotIn)
    if is_equality and _are_numbers(flow.origin(right)) and all(map(_is_slice, flow.origins(left))):
        yield PART_IS_NO_NUMBER, node, {"name": flow.written(left)[:60]}
    if isinstance(node.ops[0], ast.In | ast.NotIn) and (made := _made_empty(right, flow)):
        yield STILL_EMPTY, node, {"name": flow.written(right), "line": str(made)}


def _is_slice(node: ast.AST) -> bool:
    return isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice)


def _are_numbers(node: ast.AST | None) -> bool:
    items = node.elts if isinstance(node, ast.List | ast.Tuple | ast.Set) else [node]
    return bool(items) and all(isinstance(e, ast.Constant) and type(e.value) is int for e in items)


def _made_empty(use: ast.expr, flow: Flow) -> int | None:
    """The line that makes this list, if its only other use is to be added to, too late."""
    made = flow.origin(use)
    if not (isinstance(use, ast.Name) and isinstance(made, ast.List) and not made.elts):
        return None
    others = [each for each in flow.uses[use.id] if each is not use]
    is_too_late = all(
        getattr(flow.parents[each], "attr", "") == "append"
        and each.lineno > use.lineno
        and flow.loops(each) <= flow.loops(made)
        and flow.scope(each) is flow.scope(use) is flow.scope(made)
        for each in others
    )
    return made.lineno if others and is_too_late else None


def _assignment_bugs(node: ast.Assign, flow: Flow) -> Iterator[Sighting]:
    target = ast.unparse(node.targets[0])
    if target in _LIBRARY_FUNCTIONS and not isinstance(node.value, ast.Attribute | ast.Lambda):
        yield FUNCTION_REPLACED, node, {"name": target}
    match node.value:
        case ast.Attribute(attr=name) if name in _TEXT_METHODS and not flow.stored_as(name):
            yield NO_BRACKETS, node, {"name": name}
        case ast.UnaryOp(ast.UAdd()) if "=+" in flow.line(node, "").text:
            yield PLUS_AFTER_EQUALS, node, {}


def _is_dropped(name: str, call: ast.Expr, flow: Flow, givers: set[str]) -> bool:
    """A function that returns something calls itself; or one of `givers` is called in a loop."""
    scope = flow.scope(call)
    if isinstance(scope, ast.FunctionDef) and scope.name == name:
        return any(each.value for each in flow.returns(scope))
    in_loop = any(isinstance(loop, ast.While) for loop in flow.loops(call))
    own = [each for each in flow.functions if each.name == name]
    gives = any(each.value for function in own for each in flow.returns(function))
    return name in givers and in_loop and gives


def _lost_change(target: ast.Name, flow: Flow) -> Iterator[Sighting]:
    """A new value for a parameter, or for a global's namesake, that never leaves the function."""
    name, function, statement = target.id, flow.scope(target), flow.parents[target]
    if not isinstance(function, ast.FunctionDef) or flow.home(name, target) is not function:
        return
    blanks = {"function": function.name, "name": name}
    readers = [use for use in flow.uses[name] if flow.home(name, use) is function]
    if name in (parameter.arg for parameter in function.args.args):
        # `n += 1` on a list changes the caller's too, so only a number's growth counts.
        grows = isinstance(statement, ast.AugAssign) and isinstance(statement.value, ast.Constant)
        is_read = any(
            target in flow.givers(e) and flow.parents[e] is not statement for e in readers
        )
        if (grows or isinstance(statement, ast.Assign)) and not is_read:
            why = f"Giving a parameter a new value leaves what was passed as `{name}` as it was."
            yield CHANGE_IS_LOST, target, blanks | {"why": why}
        return
    outer = [each for each in flow.bindings[name] if isinstance(flow.home(name, each), ast.Module)]
    is_returned = any(isinstance(e, ast.Return) for use in readers for e in flow.around(use))
    if len(outer) == 1 and len(readers) < len(flow.uses[name]) and not is_returned:
        match flow.parents[outer[0]]:
            case ast.Assign(value=ast.Constant(value=start)) if not start or start is True:
                why = f"The `{name}` of line {line_of(outer[0])} is another, and stays {start!r}."
                yield CHANGE_IS_LOST, target, blanks | {"why": why}


def _logic_bugs(node: ast.BoolOp, flow: Flow) -> Iterator[Sighting]:
    is_or = isinstance(node.op, ast.Or)
    first, *rest = node.values
    if not isinstance(first, ast.Compare):
        return
    blanks = {"test": " ".join(flow.written(node).split())[:120], "word": "or" if is_or else "and"}
    for part in rest:
        if isinstance(part, ast.Constant) and part.value and part.value is not True:
            yield (
                BARE_OR,
                node,
                blanks | {"value": repr(part.value), "more": "" if is_or else NOT_BOTH},
            )
            return
    wanted = ast.NotEq if is_or else ast.Eq
    compared = [
        (ast.dump(part.left), ast.dump(part.comparators[0]))
        for part in node.values
        if isinstance(part, ast.Compare) and isinstance(part.ops[0], wanted)
        if not any(isinstance(each, ast.Call) for each in ast.walk(part.left))
        if isinstance(part.comparators[0], ast.Constant)
    ]
    if len(dict(compared)) < len(set(compared)):  # one name, two values
        yield ALWAYS_TRUE if is_or else NEVER_TRUE, node, blanks
