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
from labs.checking.running.python.crash import SAYS, Crash, first_quoted, kind_in_words, quoted
from labs.checking.running.python.flow import line_of
from labs.checking.running.python.wrong_values import unchangeable

UNKNOWN_NAME = Mistake(
    "unknown-name",
    "A name that Python does not know",
    "Python does not know `{name}` here. {why}" + SAYS,
)
UNSET_VARIABLE = Mistake(
    "unset-variable",
    "A variable is used before it has a value",
    "`{name}` has no value yet. {why}" + SAYS,
)
NOT_CALLED = Mistake(
    "function-used-as-value",
    "A function is used without its brackets",
    "{why} To call a function, put round brackets after its name." + SAYS,
)
SQUARE_BRACKETS = Mistake(
    "square-brackets-call",
    "A function is called with square brackets",
    "{why} is a function. A call needs round brackets. Square brackets are for picking an item "
    "from a list." + SAYS,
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
_CHANGE_A_LIST = ("append", "extend", "insert", "remove", "pop", "sort", "reverse", "clear")
_BUILT_IN_TYPES = {kind.__name__: kind for kind in (str, list, tuple, dict, set, int, float, range)}


def unknown_name(crash: Crash) -> Finding:
    name, flow = first_quoted(crash.text), crash.flow
    bindings = sorted(flow.bindings[name], key=line_of)
    crash, cause = crash.noting(f"{name} is unknown"), None
    if bindings and crash.node:
        seen_from_here = set(flow.around(crash.node))
        in_sight = [each for each in bindings if flow.home(name, each) in seen_from_here]
        owner = flow.scope(bindings[0])
        if in_sight:
            why = _not_run_yet(in_sight, crash)
            cause = flow.line(in_sight[0], "this gave it no value")
        elif isinstance(owner, ast.FunctionDef):
            why = f"There is one in {owner.name}(), but only that function can use it."
            cause = flow.line(bindings[0], f"this belongs to {owner.name}()")
        elif isinstance(owner, ast.ClassDef):
            why = f"The one in {owner.name} needs an object and a dot before it, such as `self`."
        else:
            why = f"There is one in {flow.files[owner]}, but this file does not import it."
    elif bindings:
        why = f"It is made on line {line_of(bindings[0])}."
    elif flow.stored_as(name):
        why = "It is stored in an object. Put the object, such as `self`, and a dot before it."
    elif name in _MODULE_OF and flow.bindings[_MODULE_OF[name]]:
        why = f"It is inside `{_MODULE_OF[name]}`. Put that name and a dot before it."
    elif name == "raw_input":
        why = "That was Python 2's name for input()."
    elif _is_importable(name, crash):
        why = "Import it first, at the top of the file."
    elif close := _close_to(name, _names_that_fit(crash)):
        why = close
    elif _is_called(crash):
        why = "Your program has no function with that name."
    else:
        why = "No line of your program gives that name a value."
    return crash.finding(UNKNOWN_NAME, why, cause=cause, name=name)


def _names_that_fit(crash: Crash) -> list[str]:
    """Those in sight of the line. A function fits only where the unknown name is called."""
    flow, is_called = crash.flow, _is_called(crash)
    in_sight = set(flow.around(crash.node)) if crash.node else set()
    own = [
        name
        for name, made in flow.bindings.items()
        for each in made
        if flow.home(name, each) in in_sight
        if is_called or not isinstance(each, ast.FunctionDef)
    ]
    return [*own, *(dir(builtins) if is_called else ("True", "False", "None"))]


def _is_called(crash: Crash) -> bool:
    holder = crash.flow.parents.get(crash.node) if crash.node else None
    return isinstance(holder, ast.Call) and holder.func is crash.node


def _is_importable(name: str, crash: Crash) -> bool:
    """`numbers` and `string` are modules too, but a student who writes them may not mean that."""
    holder = crash.flow.parents.get(crash.node) if crash.node else None
    is_module = name in sys.stdlib_module_names or name == "cstdlib"
    if isinstance(holder, ast.Attribute):
        return is_module and not any(hasattr(t, holder.attr) for t in _BUILT_IN_TYPES.values())
    return name == "RAND_MAX" or (_is_called(crash) and name in (*_MODULE_OF, "time", "random"))


def unset_variable(crash: Crash) -> Finding:
    name, flow = first_quoted(crash.text), crash.flow
    crash = crash.noting(f"{name} has no value")
    if crash.node is None:
        return crash.finding(UNSET_VARIABLE, name=name)
    function = flow.scope(crash.node)
    own = sorted((e for e in flow.bindings[name] if flow.scope(e) is function), key=line_of)
    if any(isinstance(flow.home(name, each), ast.Module) for each in flow.bindings[name]):
        why = (
            "There is one outside the function too, but this function makes its own. "
            "Pass the value in, and return the new value."
        )
        cause = flow.line(own[0], "this makes a new variable") if own else None
        return crash.finding(UNSET_VARIABLE, why, cause=cause, name=name)
    return crash.finding(UNSET_VARIABLE, _not_run_yet(own, crash), name=name)


def _not_run_yet(bindings: list[ast.AST], crash: Crash) -> str:
    here = crash.at.line if crash.at else 0
    starts = [e for e in bindings if not isinstance(crash.flow.parents[e], ast.AugAssign)]
    lines = sorted({line_of(each) for each in starts} - {here})
    if not lines:
        return "It needs a starting value, on an earlier line."
    if len(lines) > 1:
        return f"Lines {', '.join(map(str, lines[:5]))} give it a value, but none of them has run."
    holder = next(crash.flow.parents[each] for each in starts if line_of(each) == lines[0])
    if isinstance(holder, ast.Tuple):  # `for place, item in ...`
        holder = crash.flow.parents[holder]
    if isinstance(holder, ast.For) and lines[0] < here:
        return f"The loop on line {lines[0]} gives it a value, but that loop ran zero times."
    return f"Line {lines[0]} gives it a value, but that line has not run."


def not_called(crash: Crash) -> Finding:
    flow = crash.flow
    if isinstance(crash.node, ast.Subscript) and "not subscriptable" in crash.text:
        origin, written = flow.origin(crash.node.value), ast.unparse(crash.node.value)
        crash = crash.noting("square brackets")
        needs_nothing = isinstance(origin, ast.FunctionDef) and not origin.args.args
        if origin and not needs_nothing and ast.unparse(origin) == written:
            return crash.finding(SQUARE_BRACKETS, quoted(origin))
        if isinstance(origin, ast.FunctionDef) and not needs_nothing:
            return crash.finding(SQUARE_BRACKETS, f"`{origin.name}`")
    seen = crash.operand(*_FUNCTIONS)
    if isinstance(crash.node, ast.Call) and seen is crash.node.func:
        seen = None
    if seen is None:
        return crash.finding(NOT_CALLED, "This line uses a function itself, and not its result.")
    given = flow.givers(seen) if isinstance(seen, ast.Name) else []
    copies = [
        each
        for each in given
        if isinstance(statement := flow.parents[each], ast.Assign)
        if isinstance(statement.value, ast.Name | ast.Attribute)
    ]
    cause = flow.line(copies[0], "nothing is called here") if len(copies) == 1 else None
    why = f"{quoted(seen)} is a function here, not the value that it returns."
    return crash.about(seen).finding(NOT_CALLED, why, cause=cause)


def not_a_function(crash: Crash) -> Finding:
    kind = first_quoted(crash.text)
    if not isinstance(crash.node, ast.Call):
        return crash.finding(NOT_A_FUNCTION, f"This line calls {kind_in_words(kind)}.")
    called, flow = crash.node.func, crash.flow
    what = f"This line calls {quoted(called)}, which is {kind_in_words(kind)}."
    has_one_argument, crash = len(crash.node.args) == 1, crash.about(called)
    if kind == "module":
        return crash.finding(NOT_A_FUNCTION, what, "Add a dot and the name of its function.")
    if isinstance(called, ast.Name):
        bindings = flow.bindings[called.id]
        variables = [each for each in flow.givers(called) if isinstance(each, ast.Name | ast.arg)]
        functions = [each for each in bindings if isinstance(each, ast.FunctionDef | ast.alias)]
        if variables and (functions or hasattr(builtins, called.id)):
            why = "A variable has taken the function's name. Rename the variable."
            cause = flow.line(min(variables, key=line_of), "this takes the name")
            return crash.finding(NOT_A_FUNCTION, what, why, cause=cause)
    if kind in ("list", "tuple", "dict") and has_one_argument:
        return crash.finding(NOT_A_FUNCTION, what, "To pick an item, use square brackets.")
    if kind in ("int", "float") and has_one_argument:
        return crash.finding(NOT_A_FUNCTION, what, "Brackets alone do not multiply: `*` does.")
    return crash.finding(NOT_A_FUNCTION, what)


def wrong_arguments(crash: Crash) -> Finding:
    call, flow = crash.node, crash.flow
    # Such as "takes exactly one argument (0 given)": the last number is what the call gave.
    counts = re.findall(r"\b\d{1,9}\b", crash.text.replace(" one ", " 1 "))
    fewer = "missing" in crash.text or (len(counts) > 1 and int(counts[-1]) < int(counts[0]))
    what = f"This call gives the function too {'few' if fewer else 'many'} values."
    crash = crash.noting(f"too {'few' if fewer else 'many'} values")
    function = flow.called(call) if isinstance(call, ast.Call) else None
    if function is None:
        why = "It takes only values with a name, such as `key`." if "sort()" in crash.text else ""
        return crash.finding(WRONG_ARGUMENTS, what, why)
    names = [parameter.arg for parameter in function.args.args]
    if isinstance(flow.scope(function), ast.ClassDef) and not fewer and "self" not in names:
        why = f"A method always gets its object first, but {function.name}() has no `self`."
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
    crash = crash.noting(f"there is no {name}")
    if is_module:
        known = {"random": dir(random), "time": dir(time)}.get(kind, [])
        what = f"The module `{kind}` has nothing called `{name}`."
        return crash.finding(MISSING_NAME, what, _close_to(name, known))
    if kind in ("tuple", "str") and name in _CHANGE_A_LIST:
        return unchangeable(crash)
    what = crash.told(owner) if kind in (*_BUILT_IN_TYPES, *_FUNCTIONS) else ""
    what = what or f"The value before the dot is {kind_in_words(kind)}."
    why = _close_to(name, dir(_BUILT_IN_TYPES[kind]) if kind in _BUILT_IN_TYPES else [])
    return crash.finding(MISSING_NAME, what, f"It has nothing called `{name}`.", why)


def _close_to(name: str, known: Iterable[str]) -> str:
    spellings = {each.lower(): each for each in sorted(known) if each != name}
    close = difflib.get_close_matches(name.lower(), spellings, n=1, cutoff=0.8)
    return f"There is `{spellings[close[0]]}`. Spelling and capitals must match." if close else ""
