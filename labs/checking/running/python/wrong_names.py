"""Crashes on a name that does not stand for what the line takes it for."""

import ast
import builtins
import difflib
import random
import re
import sys
import time
from collections.abc import Iterable

from labs.checking.mistakes import Finding, Mistake
from labs.checking.running.python.crash import SAYS, Crash, kind_in_words, quoted
from labs.checking.running.python.flow import line_of

UNKNOWN_NAME = Mistake(
    "unknown-name",
    "A name that Python does not know",
    "When this line ran, nothing was called `{name}`. {why}" + SAYS,
)
UNSET_VARIABLE = Mistake(
    "unset-variable",
    "A variable is used before it has a value",
    "This line reads `{name}` before this function has given it a value. {why}" + SAYS,
)
NOT_CALLED = Mistake(
    "function-used-as-value",
    "A function is used without its brackets",
    "{why} A call needs round brackets after the name, even when they are empty." + SAYS,
)
SQUARE_BRACKETS = Mistake(
    "square-brackets-call",
    "A function is called with square brackets",
    "{why} is a function, so what it is given goes between round brackets. Square ones pick an "
    "item out of a list." + SAYS,
)
NOT_A_FUNCTION = Mistake(
    "not-a-function", "Something that is not a function is called", "{why}" + SAYS
)
WRONG_ARGUMENTS = Mistake("wrong-arguments", "A call does not match its function", "{why}" + SAYS)
MISSING_NAME = Mistake(
    "no-such-attribute", "A name is not where the program looks for it", "{why}" + SAYS
)

_FUNCTIONS = ("function", "builtin_function_or_method", "method")
_MODULE_OF = {
    **dict.fromkeys(("rand", "srand", "RAND_MAX"), "cstdlib"),
    **dict.fromkeys(("randint", "randrange", "shuffle", "choice", "sample"), "random"),
    "sleep": "time",
}
_BUILT_IN_TYPES = {kind.__name__: kind for kind in (str, list, tuple, dict, set, int, float, range)}


def unknown_name(crash: Crash) -> Finding:
    name, flow = _first_quoted(crash.text), crash.flow
    bindings = sorted(flow.bindings[name], key=line_of)
    cause = None
    if bindings and crash.node:
        seen_from_here = set(flow.around(crash.node))
        in_sight = [each for each in bindings if flow.home(name, each) in seen_from_here]
        owner = flow.scope(bindings[0])
        if in_sight:
            why = _not_run_yet(in_sight, crash)
            cause = flow.line(in_sight[0], "this had not run")
        elif isinstance(owner, ast.FunctionDef):
            why = f"There is one in {owner.name}(), but a function's variables are its own."
            cause = flow.line(bindings[0], f"this belongs to {owner.name}()")
        elif isinstance(owner, ast.ClassDef):
            why = f"The one in {owner.name} is reached through an object, as `self` and a dot."
        else:
            why = f"There is one in {flow.files[owner]}, but it has not been imported from there."
    elif bindings:
        why = f"It is made on line {line_of(bindings[0])}."
    elif flow.stored_as(name):
        why = "What an object has stored is reached through the object, as `self` and a dot."
    elif name in _MODULE_OF and flow.bindings[_MODULE_OF[name]]:
        why = f"It is inside `{_MODULE_OF[name]}`, so that name and a dot must come first."
    elif name == "raw_input":
        why = "That was Python 2's name for input()."
    elif _is_importable(name, crash):
        why = "It has to be imported first, at the top of the file."
    elif close := _close_to(name, [*filter(flow.bindings.get, flow.bindings), *dir(builtins)]):
        why = close
    else:
        why = "No line of your program gives that name a value."
    return crash.finding(UNKNOWN_NAME, why, cause=cause, name=name)


def _is_importable(name: str, crash: Crash) -> bool:
    """`numbers` and `string` are modules too, but a student who writes them may not mean that."""
    holder = crash.flow.parents.get(crash.node) if crash.node else None
    is_module = name in sys.stdlib_module_names or name == "cstdlib"
    if isinstance(holder, ast.Attribute):
        return is_module and not any(hasattr(t, holder.attr) for t in _BUILT_IN_TYPES.values())
    is_called = isinstance(holder, ast.Call) and holder.func is crash.node
    return name == "RAND_MAX" or (is_called and name in (*_MODULE_OF, "time", "random"))


def unset_variable(crash: Crash) -> Finding:
    name, flow = _first_quoted(crash.text), crash.flow
    if crash.node is None:
        return crash.finding(UNSET_VARIABLE, name=name)
    function = flow.scope(crash.node)
    own = sorted((e for e in flow.bindings[name] if flow.scope(e) is function), key=line_of)
    if any(isinstance(flow.home(name, each), ast.Module) for each in flow.bindings[name]):
        why = (
            f"There is a `{name}` outside the function too, but a function that assigns to a name "
            "gets a new variable of its own. Pass the value in, and return the new one."
        )
        cause = flow.line(own[0], "this makes it the function's own") if own else None
        return crash.finding(UNSET_VARIABLE, why, cause=cause, name=name)
    return crash.finding(UNSET_VARIABLE, _not_run_yet(own, crash), name=name)


def _not_run_yet(bindings: list[ast.AST], crash: Crash) -> str:
    here = crash.at.line if crash.at else 0
    starts = [e for e in bindings if not isinstance(crash.flow.parents[e], ast.AugAssign)]
    lines = sorted({line_of(each) for each in starts} - {here})
    if not lines:
        return "It needs a starting value, on an earlier line."
    if len(lines) == 1:
        return f"It is made on line {lines[0]}, which had not run."
    return f"It is made on lines {', '.join(map(str, lines[:5]))}, and none of those had run."


def not_called(crash: Crash) -> Finding:
    flow = crash.flow
    if isinstance(crash.node, ast.Subscript) and "not subscriptable" in crash.text:
        origin = flow.origin(crash.node.value)
        needs_nothing = isinstance(origin, ast.FunctionDef) and not origin.args.args
        if origin and not needs_nothing and ast.unparse(origin) == ast.unparse(crash.node.value):
            return crash.finding(SQUARE_BRACKETS, quoted(origin))
        if isinstance(origin, ast.FunctionDef) and not needs_nothing:
            return crash.finding(SQUARE_BRACKETS, f"`{origin.name}`")
    seen = crash.operand(*_FUNCTIONS)
    if isinstance(crash.node, ast.Call) and seen is crash.node.func:
        seen = None
    if seen is None:
        return crash.finding(NOT_CALLED, "This line uses a function itself, and not its result.")
    given = flow.givers(seen) if isinstance(seen, ast.Name) else []
    is_copy = len(given) == 1 and isinstance(given[0], ast.Name)
    cause = flow.line(given[0], "nothing is called here") if is_copy else None
    why = f"{quoted(seen)} is a function itself here, and not what the function returns."
    return crash.finding(NOT_CALLED, why, cause=cause)


def not_a_function(crash: Crash) -> Finding:
    kind = _first_quoted(crash.text)
    if not isinstance(crash.node, ast.Call):
        return crash.finding(NOT_A_FUNCTION, f"This line calls {kind_in_words(kind)}.")
    called, flow = crash.node.func, crash.flow
    what = f"This line calls {quoted(called)}, which is {kind_in_words(kind)}."
    if kind == "module":
        return crash.finding(NOT_A_FUNCTION, what, "Name the function in it too, after a dot.")
    if isinstance(called, ast.Name):
        bindings = flow.bindings[called.id]
        variables = [each for each in flow.givers(called) if isinstance(each, ast.Name | ast.arg)]
        functions = [each for each in bindings if isinstance(each, ast.FunctionDef | ast.alias)]
        if variables and (functions or hasattr(builtins, called.id)):
            why = "A variable has taken the function's name. Give the variable another."
            cause = flow.line(min(variables, key=line_of), "this takes the name")
            return crash.finding(NOT_A_FUNCTION, what, why, cause=cause)
    if kind in ("list", "tuple", "dict") and len(crash.node.args) == 1:
        return crash.finding(NOT_A_FUNCTION, what, "An item is picked with square brackets.")
    if kind in ("int", "float") and len(crash.node.args) == 1:
        return crash.finding(NOT_A_FUNCTION, what, "Brackets alone do not multiply: `*` does.")
    return crash.finding(NOT_A_FUNCTION, what)


def wrong_arguments(crash: Crash) -> Finding:
    call, flow = crash.node, crash.flow
    fewer = "missing" in crash.text
    what = f"This call gives the function too {'few' if fewer else 'many'} values."
    function = flow.called(call) if isinstance(call, ast.Call) else None
    if function is None:
        return crash.finding(WRONG_ARGUMENTS, what)
    names = [parameter.arg for parameter in function.args.args]
    if isinstance(flow.scope(function), ast.ClassDef) and not fewer and "self" not in names:
        why = f"Python hands a method its own object first, and {function.name}() has no `self`."
        return crash.finding(WRONG_ARGUMENTS, why, cause=flow.line(function, "no `self`"))
    why = f"Its first line is `def {function.name}({', '.join(names)})`."
    finding = crash.finding(WRONG_ARGUMENTS, what, why)
    return finding._replace(lines=(*finding.lines, flow.line(function, "it is defined here")))


def missing_name(crash: Crash) -> Finding:
    lacks = re.match(r"(module )?'([\w.]+)' (?:object )?has no attribute '(\w+)'", crash.text)
    if lacks:
        is_module, kind, name = lacks.groups()
    elif imported := re.match(r"cannot import name '(\w+)' from '([\w.]+)'", crash.text):
        is_module, (name, kind) = True, imported.groups()
    else:
        return crash.finding(MISSING_NAME, "This line asks for a name that is not there.")
    owner = crash.node.value if isinstance(crash.node, ast.Attribute) else None
    if is_module:
        known = {"random": dir(random), "time": dir(time)}.get(kind, [])
        what = f"The module `{kind}` has nothing called `{name}`."
        return crash.finding(MISSING_NAME, what, _close_to(name, known))
    told = crash.told(owner) if owner and kind in _BUILT_IN_TYPES else ""
    what = f"Here {told}" if told else f"What is before the dot is {kind_in_words(kind)}"
    known = dir(_BUILT_IN_TYPES[kind]) if kind in _BUILT_IN_TYPES else []
    why = _close_to(name, known)
    if kind in _FUNCTIONS and owner:
        what, why = f"{quoted(owner)} is a function", ""
    return crash.finding(MISSING_NAME, f"{what}, which has nothing called `{name}`.", why)


def _close_to(name: str, known: Iterable[str]) -> str:
    spellings = {each.lower(): each for each in sorted(known) if each != name}
    close = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=0.8)
    return f"There is `{spellings[close[0]]}`: spelling and capitals must match." if close else ""


def _first_quoted(text: str) -> str:
    return next(iter(re.findall(r"'([\w.]+)'", text)), "it")
