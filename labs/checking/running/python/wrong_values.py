"""Crashes on a value that does not suit its use: what the value was, and where it came from."""

import ast
import re

from labs.checking.mistakes import Finding, Mistake, SourceLine
from labs.checking.running.python.crash import SAYS, Crash, quoted
from labs.checking.running.python.flow import Flow, line_of

USES_NONE = Mistake("uses-none", "A value is None", "{why}" + SAYS)
TEXT_AND_NUMBER = Mistake("text-and-number", "Text is mixed with a number", "{why}" + SAYS)
OUT_OF_RANGE = Mistake("index-out-of-range", "A position past the end of a list", "{why}" + SAYS)
MISSING_KEY = Mistake("missing-key", "A dictionary has no such key", "{why}" + SAYS)
FRACTIONAL = Mistake(
    "float-for-integer",
    "A decimal number where a whole one is needed",
    "This line needs a whole number, and got a float. {why}" + SAYS,
)
LOOP_OVER_NUMBER = Mistake(
    "loop-over-number",
    "A loop is given a number to go through",
    "`for` goes through the items of something, and {why}, which has none. "
    "To count up to a number, there is range()." + SAYS,
)
NOT_A_NUMBER = Mistake(
    "not-a-number",
    "Text that is not a number",
    "This line tries to make a number of text that does not spell one. {why}" + SAYS,
)
UNASKED_NUMBER = Mistake(
    "asks-for-a-number",
    "The program waits for a number that nobody types",
    "Your program waits for a number to be typed, but the handout asks for none here, so the "
    "checker only pressed Enter. Take the question out. {why}",
)

_CHANGE_IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "shuffle", "clear")
_GIVE_NOTHING = ("print", "srand", "seed", "sleep")
_GIVE_SOMETHING = (
    *("int", "str", "float", "len", "list", "range", "sorted", "sum", "input", "split"),
    *("rand", "randint", "randrange", "sample"),
)
_MAY_BE_ANYTHING = (ast.Call, ast.Name, ast.arg, ast.Attribute, ast.Subscript)


def uses_none(crash: Crash) -> Finding:
    unseen = [each for each in crash.operands() if not crash.value(each)]
    seen = crash.operand("NoneType")
    if isinstance(seen, ast.Constant):
        return crash.finding(USES_NONE, "The None on this line stands for no value at all.")
    origins = [
        origin
        for operand in ([seen] if seen else unseen)
        if not (isinstance(crash.node, ast.Call) and operand is crash.node.func)
        for origin in crash.flow.origins(operand)
        if _may_be_none(origin)
    ]
    what = f"{quoted(seen)} is None here." if seen else "A value on this line is None."
    if len(origins) == 1 and (found := _why_none(origins[0], crash.flow)):
        return crash.finding(USES_NONE, what, found[0], cause=found[1])
    return crash.finding(USES_NONE, what, "None stands for no value at all, and cannot be used so.")


def _may_be_none(origin: ast.AST) -> bool:
    if isinstance(origin, ast.Constant):
        return origin.value is None
    kinds = (*_MAY_BE_ANYTHING, ast.IfExp, ast.BoolOp, ast.FunctionDef, ast.Return)
    return isinstance(origin, kinds) and _name_called(origin) not in _GIVE_SOMETHING


def _why_none(origin: ast.AST, flow: Flow) -> tuple[str, SourceLine] | None:
    name, note = _name_called(origin), "this gives None"
    match origin:
        case ast.Call() if name in _CHANGE_IN_PLACE:
            why = (
                f"{name}() changes the list itself, and returns None. Call it on a line of its "
                "own, and go on using the list."
            )
        case ast.Call() if name in _GIVE_NOTHING:
            does = "shows text on the screen" if name == "print" else "does its work"
            why = f"It comes from {name}(), which {does} and returns None."
        case ast.FunctionDef(name) if flow.returns(origin):
            why = f"It comes from {name}(), which this time reached its end without a `return`."
            note = "one path through this has no `return`"
        case ast.FunctionDef(name):
            why, note = f"It comes from {name}(), which has no `return`.", "this returns nothing"
            if any(_name_called(node) == "print" for node in ast.walk(origin)):
                why += " Printing a value does not return it."
        case ast.Return():
            why = "It comes from a `return` that has no value after it."
        case ast.Constant():
            why = f"It comes from the None on line {origin.lineno}."
        case _:
            return None
    return why, flow.line(origin, note)


def text_and_number(crash: Crash) -> Finding:
    text, number = crash.operand("str"), crash.operand("int", "float")
    seen = ", and ".join(crash.told(each) for each in (text, number) if each)
    what = f"Here {seen}." if seen else "This line uses text and a number together."
    for operand in [text] if text else crash.operands():
        origin = crash.flow.origin(operand)
        if origin and is_typed(origin):
            why = "input() always gives text, even when digits are typed. int() makes it a number."
            return crash.finding(
                TEXT_AND_NUMBER, what, why, cause=crash.flow.line(origin, "this gives text")
            )
    if "not supported between" in crash.text:
        why = "Text is neither more nor less than a number."
    elif "indices" in crash.text or "interpreted as an integer" in crash.text:
        why = "Only a whole number will do in this place."
    elif "sequence item" in crash.text:
        what, why = crash.values_told(), "join() takes only texts, and one item is a number."
    elif "string formatting" in crash.text:
        why = "`%` gives a remainder only when there is a number on its left."
    elif "can only concatenate str" in crash.text and not re.search(r"text '\d+'", seen):
        why = "`+` joins text only to text. str() or an f-string makes text of a number."
    else:
        why = "Python never turns one into the other by itself: that takes int() or str()."
    return crash.finding(TEXT_AND_NUMBER, what, why)


def is_typed(origin: ast.AST) -> bool:
    """Whether it is input(), perhaps with a method or two after it that still give text."""
    match origin:
        case ast.Call(ast.Attribute(text, "strip" | "lower" | "upper")):
            return is_typed(text)
    return _name_called(origin) == "input"


def out_of_range(crash: Crash) -> Finding:
    match crash.node:
        case ast.Subscript(items, index) | ast.Call(ast.Attribute(items, "pop"), [index]):
            held, asked = crash.value(items), crash.value(index)
        case _:
            empty = "empty" in crash.text
            what = "takes an item from an empty list" if empty else "asks for a missing position"
            return crash.finding(OUT_OF_RANGE, f"This line {what}.", crash.values_told())
    position = f"position {asked.text}" if asked else "a position"
    if held is None or held.length is None:
        what = f"This line asks for {position}, which {quoted(items)} does not have."
        return crash.finding(OUT_OF_RANGE, what)
    unit = "character" if held.kind == "str" else "item"
    has = f"has {held.length} {unit}s, at positions 0 to {held.length - 1}"
    has = {0: "is empty", 1: f"has one {unit}, at position 0"}.get(held.length, has)
    worked_out = f" ({quoted(index)})" if not isinstance(index, ast.Constant) else ""
    what = f"This line asks for {position}{worked_out}, but {quoted(items)} {has}."
    if "assignment" in crash.text and not held.length:
        return crash.finding(OUT_OF_RANGE, what, "Assigning adds no item to a list: append() does.")
    flow = crash.flow
    written, formula = flow.origin(items), flow.origin(index)
    if isinstance(written, ast.List | ast.Tuple) and len(written.elts) == held.length:
        if joined := flow.joined_texts(written):
            why = f"There is no comma between {joined[1]}, so Python joins them into one item."
            return crash.finding(OUT_OF_RANGE, what, why, cause=flow.line(joined[0], "no comma"))
        match formula:
            case ast.BinOp(_, ast.Mod(), ast.Constant(int(count))) if count > held.length:
                why = f"A remainder after `% {count}` needs a list of {count}."
                cause = flow.line(written, f"this has {held.length} items")
                return crash.finding(OUT_OF_RANGE, what, why, cause=cause)
    if isinstance(formula, ast.BinOp):
        return crash.finding(OUT_OF_RANGE, what, cause=flow.line(formula, "the position"))
    return crash.finding(OUT_OF_RANGE, what)


def missing_key(crash: Crash) -> Finding:
    if isinstance(crash.node, ast.Subscript) and (table := crash.value(crash.node.value)):
        what = f"This line looks up {crash.text} in {quoted(crash.node.value)}"
        if table.length == 0:
            return crash.finding(MISSING_KEY, f"{what}, which is empty.")
        twin = crash.text.strip("'") if "'" in crash.text else f"'{crash.text}'"
        why = f"It holds {table.text}."
        if re.search(rf"[{{ ]{re.escape(twin)}:", table.text):
            why = f"It has {twin}, but text and a number are different keys."
        return crash.finding(MISSING_KEY, f"{what}, which has no such key.", why)
    what = f"This line looks up {crash.text}, and there is no such key."
    return crash.finding(MISSING_KEY, what, crash.values_told())


def fractional(crash: Crash) -> Finding:
    seen = crash.operand("float")
    what = f"Here {crash.told(seen)}." if seen else ""
    origins = [
        e for each in ([seen] if seen else crash.operands()) for e in crash.flow.origins(each)
    ]
    for origin in origins:
        if _divides(origin):
            why = "`/` always gives a float, even when nothing is left over. `//` does not."
            cause = crash.flow.line(origin, "this gives a float")
            return crash.finding(FRACTIONAL, what, why, cause=cause)
    return crash.finding(FRACTIONAL, what)


def _divides(node: ast.AST) -> bool:
    if not isinstance(node, ast.BinOp):
        return False
    return isinstance(node.op, ast.Div) or _divides(node.left) or _divides(node.right)


def loop_over_number(crash: Crash) -> Finding | None:
    if crash.node is None:
        return None
    holder = crash.flow.parents[crash.node]  # newer Pythons point at what is looped over
    loops = list(getattr(crash.node, "generators", [crash.node]))
    loops += [holder] if getattr(holder, "iter", None) is crash.node else []
    for loop in loops:
        if not isinstance(loop, ast.For | ast.comprehension):
            continue
        value = crash.value(loop.iter)
        if value and value.kind in ("int", "float"):
            return crash.finding(LOOP_OVER_NUMBER, crash.told(loop.iter))
        if _name_called(loop.iter) in ("len", "int"):
            return crash.finding(LOOP_OVER_NUMBER, f"{quoted(loop.iter)} is a number")
    return None


def not_a_number(crash: Crash) -> Finding:
    origins = [each for operand in crash.operands() for each in crash.flow.origins(operand)]
    typed = [each for each in origins if is_typed(each)]
    may_be_typed = typed or (crash.node is None and crash.flow.uses["input"])
    if not (may_be_typed and crash.text.endswith(": ''")):
        return crash.finding(NOT_A_NUMBER, crash.values_told())
    wants_seed = any("seed" in ast.unparse(each).lower() for each in typed)
    cause = crash.flow.line(min(typed, key=line_of), "it asks here") if typed else None
    why = "Seed from the clock instead." if wants_seed else ""
    return crash.finding(UNASKED_NUMBER, why, cause=cause)


def _name_called(node: ast.AST) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""
