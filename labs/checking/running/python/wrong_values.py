"""Crashes on a value that does not suit its use: what the value was, and where it came from."""

import ast
import re

from labs.checking.mistakes import Finding, Mistake, SourceLine
from labs.checking.running.python.crash import (
    SAYS,
    Crash,
    counted,
    first_quoted,
    is_literal,
    kind_in_words,
    quoted,
    shortened,
)
from labs.checking.running.python.flow import Flow, line_of

USES_NONE = Mistake("uses-none", "A value is None", "{why}" + SAYS)
TEXT_AND_NUMBER = Mistake("text-and-number", "Text is mixed with a number", "{why}" + SAYS)
OUT_OF_RANGE = Mistake("index-out-of-range", "A position past the end of a list", "{why}" + SAYS)
MISSING_KEY = Mistake("missing-key", "A dictionary has no such key", "{why}" + SAYS)
FRACTIONAL = Mistake(
    "float-for-integer", "A decimal number where a whole one is needed", "{why}" + SAYS
)
LOOP_OVER_NUMBER = Mistake(
    "loop-over-number",
    "A loop is given a number to go through",
    "{why} `for` needs something with items, such as a list. To count, use range()." + SAYS,
)
NOT_A_LIST = Mistake("not-a-list", "A value is used as a list, but is not one", "{why}" + SAYS)
WRONG_TYPE = Mistake("types-do-not-match", "A value has the wrong type", "{why}" + SAYS)
EMPTY_LIST = Mistake("empty-list", "There is no item to choose from", "{why}" + SAYS)
MISSING_ITEM = Mistake("missing-item", "An item is not there", "{why}" + SAYS)
UNCHANGEABLE = Mistake("cannot-be-changed", "A tuple or a text cannot be changed", "{why}" + SAYS)
UNEVEN_UNPACKING = Mistake(
    "uneven-unpacking", "The names and the values do not match", "{why}" + SAYS
)
DIVISION_BY_ZERO = Mistake("division-by-zero", "Division by zero", "{why}" + SAYS)
NOT_A_NUMBER = Mistake("not-a-number", "Text that is not a number", "{why}" + SAYS)
UNASKED_NUMBER = Mistake(
    "asks-for-a-number",
    "The program waits for a number that nobody types",
    "Your program asks for a number, but the handout has no question here. So the checker only "
    "pressed Enter. Take the question out. {why}",
)

_NUMBERS = ("int", "float")
_ROWS = ("list", "tuple")
_POP = "pop() takes a position, not an item. remove() takes an item."
_ONE_ITEM = "append() adds one item."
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
        return crash.finding(USES_NONE, "This line uses None. None means: no value.")
    origins = [
        origin
        for operand in ([seen] if seen else unseen)
        if not (isinstance(crash.node, ast.Call) and operand is crash.node.func)
        for origin in crash.flow.origins(operand)
        if _may_be_none(origin)
    ]
    what = crash.told(seen) or "A value on this line is None."
    crash = crash.noting("a value is None").about(seen)
    if len(origins) == 1 and (found := _why_none(origins[0], crash.flow)):
        return crash.finding(USES_NONE, what, found[0], cause=found[1])
    return crash.finding(USES_NONE, what, "None means: no value. This line needs a real value.")


def _may_be_none(origin: ast.AST) -> bool:
    if isinstance(origin, ast.Constant):
        return origin.value is None
    kinds = (*_MAY_BE_ANYTHING, ast.IfExp, ast.BoolOp, ast.FunctionDef, ast.Return)
    return isinstance(origin, kinds) and _name_called(origin) not in _GIVE_SOMETHING


def _why_none(origin: ast.AST, flow: Flow) -> tuple[str, SourceLine] | None:
    name, note = _name_called(origin), "this gives None"
    match origin:
        case ast.Call() if name in _CHANGE_IN_PLACE:
            why = f"{name}() changes the list itself, and returns None. Call it on its own line."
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
    text, number = crash.operand("str"), crash.operand(*_NUMBERS)
    what = crash.told(text, number) or "This line uses text and a number together."
    crash = crash.about(number).about(text)
    for operand in [text] if text else crash.operands():
        origin = crash.flow.origin(operand)
        if origin and is_typed(origin):
            why = "input() always gives text, even for digits. int() makes it a number."
            return crash.finding(
                TEXT_AND_NUMBER, what, why, cause=crash.flow.line(origin, "this gives text")
            )
    if "not supported between" in crash.text:
        why = "Python cannot compare text with a number."
    elif _name_called(crash.node) == "pop":
        why = _POP
    elif "indices" in crash.text or "interpreted as an integer" in crash.text:
        why = "This line needs a whole number there, not text."
    elif "sequence item" in crash.text:
        what, why = crash.values_told(), "join() takes only texts, and one item is a number."
    elif "string formatting" in crash.text:
        why = "`%` gives a remainder only when there is a number on its left."
    elif "can only concatenate str" in crash.text and not re.search(r"text '\d+'", what):
        why = "`+` joins text only to text. str() or an f-string makes text from a number."
    else:
        why = "int() makes a number from text. str() makes text from a number."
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
        case _ if "empty" in crash.text:
            empty = crash.operand(*_ROWS, "str")
            what = "This line takes an item, but there is none."
            return crash.about(empty).finding(OUT_OF_RANGE, crash.told(empty), what)
        case _:
            what = "This line asks for a position that is not there."
            return crash.finding(OUT_OF_RANGE, what, crash.values_told())
    position = f"position {shortened(asked.text)}" if asked else "a position"
    if held is None or held.length is None:
        what = f"This line asks for {position}, which {quoted(items)} does not have."
        return crash.about(index).finding(OUT_OF_RANGE, what)
    size = counted(held.length, "character" if held.kind == "str" else "item")
    has = f"has {size}, at positions 0 to {held.length - 1}"
    has = {0: "is empty", 1: f"has {size}, at position 0"}.get(held.length, has)
    worked_out = "" if is_literal(index) else f" ({quoted(index)})"
    what = f"This line asks for {position}{worked_out}, but {quoted(items)} {has}."
    missing = f"no {position}" if asked else "no such position"
    crash = crash.noting(missing).about(index)
    crash = crash if held.length else crash.noting(f"{ast.unparse(items)} is empty")
    if isinstance(crash.node, ast.Call) and _is_item_of(index, items, crash.flow):
        what = f"{quoted(index)} is an item of {quoted(items)}, and the list has {missing}."
        return crash.finding(OUT_OF_RANGE, what, _POP)
    if _is_item_of(index, items, crash.flow):
        why = f"{quoted(index)} is one of its items, not a position."
        return crash.finding(OUT_OF_RANGE, what, why)
    if "assignment" in crash.text and not held.length:
        return crash.finding(OUT_OF_RANGE, what, "`=` cannot add a new item. append() can.")
    flow = crash.flow
    written, formula = flow.origin(items), flow.origin(index)
    if isinstance(written, ast.List | ast.Tuple) and len(written.elts) == held.length:
        if joined := flow.joined_texts(written):
            why = f"There is no comma between {joined[1]}, so Python joins them into one item."
            return crash.finding(OUT_OF_RANGE, what, why, cause=flow.line(joined[0], "no comma"))
        match formula:
            case ast.BinOp(_, ast.Mod(), ast.Constant(int(count))) if count > held.length:
                why = f"A remainder after `% {count}` needs a list of {count} items."
                cause = flow.line(written, f"this has {held.length} items")
                return crash.finding(OUT_OF_RANGE, what, why, cause=cause)
    if isinstance(formula, ast.BinOp):
        return crash.finding(OUT_OF_RANGE, what, cause=flow.line(formula, "the position"))
    return crash.finding(OUT_OF_RANGE, what)


def _is_item_of(index: ast.expr, items: ast.expr, flow: Flow) -> bool:
    """Whether it can only have come out of that list, by a loop, a choice or a position."""
    match origin := flow.origin(index):
        case ast.Name() if isinstance(loop := flow.parents[origin], ast.For):
            source = loop.iter if loop.target is origin else None
        case ast.Call(_, [source]) if _name_called(origin) in ("choice", "max", "min"):
            pass
        case _:
            source = origin.value if isinstance(origin, ast.Subscript) else None
    return source is not None and ast.unparse(source) == ast.unparse(items)


def missing_key(crash: Crash) -> Finding:
    key = shortened(crash.text)
    crash = crash.noting(f"no key {key}")
    if isinstance(crash.node, ast.Subscript) and (table := crash.value(crash.node.value)):
        what = f"This line looks for the key {key}, but {quoted(crash.node.value)}"
        if table.length == 0:
            return crash.finding(MISSING_KEY, f"{what} is empty.")
        twin = key.strip("'") if "'" in key else f"'{key}'"
        why = f"It holds {table.text}."
        if re.search(rf"[{{ ]{re.escape(twin)}:", table.text):
            why = f"It has {twin}, but text and a number are different keys."
        return crash.finding(MISSING_KEY, f"{what} does not have it.", why)
    what = f"This line looks for the key {key}, and it is not there."
    return crash.finding(MISSING_KEY, what, crash.values_told())


def missing_item(crash: Crash) -> Finding | None:
    match crash.node:
        case ast.Call(ast.Attribute(items, "remove" | "index" as name), [item, *_]):
            why = f"{name}() cannot find {quoted(item)} in {quoted(items)}."
            return crash.about(item).finding(MISSING_ITEM, why, crash.values_told())
    return None


def empty_list(crash: Crash) -> Finding:
    empty = crash.operand(*_ROWS, "str", "set", "dict")
    why = f"{crash.text.partition('(')[0]}() needs at least one item, and it got none."
    return crash.noting("no items").about(empty).finding(EMPTY_LIST, crash.told(empty), why)


def unchangeable(crash: Crash) -> Finding:
    thing = "a tuple" if "'tuple'" in crash.text else "a text"
    held = getattr(crash.node, "value", None) if isinstance(crash.node, ast.expr) else None
    why = f"This line tries to change {thing}. Python can change a list, but never {thing}."
    return crash.about(held).finding(UNCHANGEABLE, crash.told(held), why)


def uneven_unpacking(crash: Crash) -> Finding | None:
    counts = re.search(r"expected (\d{1,9})(?:, got (\d{1,9}))?", crash.text)
    if counts is None:
        return None
    got = counted(int(counts[2]), "value") if counts[2] else "more values"
    why = f"This line has {counted(int(counts[1]), 'name')} to fill, but it got {got}."
    return crash.noting(f"got {got}").finding(UNEVEN_UNPACKING, why, crash.values_told())


def division_by_zero(crash: Crash) -> Finding:
    match crash.node:
        case ast.BinOp(_, sign, divisor) | ast.AugAssign(_, sign, divisor):
            if isinstance(sign, ast.Div | ast.FloorDiv | ast.Mod) and not is_literal(divisor):
                does = "`%` divides" if isinstance(sign, ast.Mod) else "This line divides"
                why = f"{does} by {quoted(divisor)}, which is 0. No number can be divided by 0."
                return crash.noting(f"{ast.unparse(divisor)} is 0").finding(DIVISION_BY_ZERO, why)
    return crash.finding(DIVISION_BY_ZERO, "This line divides by 0.", crash.values_told())


def fractional(crash: Crash) -> Finding:
    seen = crash.operand("float")
    if "slice indices" in crash.text and seen is None:
        return crash.finding(WRONG_TYPE, "The ends of a slice must be whole numbers.")
    what = f"{crash.told(seen)} This line needs a whole number (an int), not a float.".lstrip()
    origins = [
        e for each in ([seen] if seen else crash.operands()) for e in crash.flow.origins(each)
    ]
    crash = crash.about(seen)
    for origin in origins:
        if _divides(origin):
            why = "`/` always gives a float. `//` gives a whole number."
            cause = crash.flow.line(origin, "this gives a float")
            return crash.finding(FRACTIONAL, what, why, cause=cause)
    return crash.finding(FRACTIONAL, what)


def _divides(node: ast.AST) -> bool:
    if not isinstance(node, ast.BinOp):
        return False
    return isinstance(node.op, ast.Div) or _divides(node.left) or _divides(node.right)


def not_a_list(crash: Crash) -> Finding:
    """A value with no items, where a loop, `+=`, `in`, `[]` or a function wants its items."""
    kind = first_quoted(crash.text).partition(".")[0]
    if unpacked := re.search(r"non-iterable (\w+)", crash.text):
        kind = unpacked[1]
    part, needs = _wanted_items(crash, kind)
    value = crash.value(part) if part else None
    is_lazy = isinstance(part, ast.GeneratorExp) or _name_called(part) in ("map", "filter", "zip")
    if part is None or is_lazy or (value and value.kind != kind):  # it is one of the items
        what = f"This line uses {kind_in_words(kind)} as if it were a list."
        return crash.finding(NOT_A_LIST, what, crash.values_told())
    what = crash.told(part) or f"{quoted(part)} is {kind_in_words(kind)}."
    crash = crash.noting(f"{kind_in_words(kind)}, not a list").about(part)
    if kind in _NUMBERS and needs.startswith("`for`"):
        return crash.finding(LOOP_OVER_NUMBER, what)
    return crash.finding(NOT_A_LIST, what, needs)


def _wanted_items(crash: Crash, kind: str) -> tuple[ast.expr | None, str]:
    """The part that should have had items, and what wanted them."""
    node, needs = crash.node, "needs something with items, such as a list."
    holder = crash.flow.parents[node] if node else None
    if isinstance(holder, ast.For | ast.comprehension) and "is not iterable" in crash.text:
        value = crash.value(holder.iter)  # newer Pythons point at what is looped over
        if holder.iter is node and (value or _name_called(holder.iter) in ("len", "int")):
            node = holder
    match node:
        case ast.For(iter=part) | ast.comprehension(iter=part):
            return part, f"`for` {needs}"
        case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
            parts = [loop.iter for loop in node.generators]
            seen = (each for each in parts if (value := crash.value(each)) and value.kind == kind)
            return next(seen, parts[0] if len(parts) == 1 else None), f"`for` {needs}"
        case ast.AugAssign(_, ast.Add(), part) if "is not iterable" in crash.text:
            return part, f"`+=` on a list needs another list. {_ONE_ITEM}"
        case ast.Call(ast.Attribute(attr="extend"), [part]):
            return part, f"extend() needs a list of items. {_ONE_ITEM}"
        case ast.Compare(_, [ast.In() | ast.NotIn()], [part]):
            return part, f"The right side of `in` {needs}"
        case ast.Subscript(part):
            return part, "Square brackets pick an item from a list, and this has no items."
        case ast.Tuple(names, ast.Store()) if crash.operands():
            return crash.operands()[0], f"That is one value, and the line has {len(names)} names."
        case ast.Call(_, arguments) as call if name := _name_called(call):
            only = arguments[0] if len(arguments) == 1 else None
            return only or crash.operand(kind), f"{name}() {needs}"
    return None, ""


def wrong_types(crash: Crash) -> Finding:
    """Two values that an operator cannot put together."""
    kinds = [a or b for a, b in re.findall(r"""['"](\w+)['"]|concatenate (\w+)""", crash.text)]
    words = [kind_in_words(kind) for kind in kinds[-2:]]
    sides = crash.operands()
    why = f"This operation does not work on {' and '.join(words)}."
    if "not supported between" in crash.text:
        why = f"Python cannot compare {' with '.join(words)}."
    elif crash.text.startswith("can only concatenate") and words:
        why = f"`+` joins {words[0]} only to {words[0]}, not to {words[-1]}."
        if kinds[0] == "list" and kinds[-1] in (*_NUMBERS, "str"):
            why = f"`+` joins a list only to another list. {_ONE_ITEM}"
        elif kinds[0] == "tuple" and kinds[-1] in (*_NUMBERS, "str"):
            why = "`+` joins a tuple only to another tuple. A tuple of one item needs a comma."
    if isinstance(crash.node, ast.Call) or len(sides) != 2:
        return crash.finding(WRONG_TYPE, crash.values_told(), why)
    return crash.about(sides[0]).about(sides[1]).finding(WRONG_TYPE, crash.told(*sides), why)


def unfit_key(crash: Crash) -> Finding:
    kind = kind_in_words(first_quoted(crash.text.rpartition("unhashable")[2]))
    what = f"This line uses {kind} as a dictionary's key, or as an item of a set."
    return crash.finding(WRONG_TYPE, what, f"A number, a text or a tuple can be one, not {kind}.")


def not_an_integer(crash: Crash) -> Finding:
    """A list, say, as a position or as what range() counts to."""
    kind = (
        crash.text.split()[-1].strip("'") if "indices" in crash.text else first_quoted(crash.text)
    )
    name = _name_called(crash.node)
    part = crash.node.slice if isinstance(crash.node, ast.Subscript) else crash.operand(kind)
    needs = f"{name}() needs" if name else "A position must be"
    why = f"{needs} a whole number, not {kind_in_words(kind)}."
    if name == "range" and kind in _ROWS:
        why += " len() gives the number of items."
    elif name == "pop":
        why = _POP
    return crash.about(part).finding(WRONG_TYPE, crash.told(part), why)


def not_a_number(crash: Crash) -> Finding:
    origins = [each for operand in crash.operands() for each in crash.flow.origins(operand)]
    typed = [each for each in origins if is_typed(each)]
    may_be_typed = typed or (crash.node is None and crash.flow.uses["input"])
    if not (may_be_typed and crash.text.endswith(": ''")):
        text, seen = shortened(crash.text.partition(": ")[2]), crash.operand("str")
        name = "float" if crash.text.startswith("could") else "int"
        what = "" if seen is None or is_literal(seen) else crash.told(seen)
        what = what or f"{name}() got the text {text}."
        crash = crash.noting(f"{name}() got {text}").about(seen)
        if re.search(r"base 10: ' *[-+]?(\d+\.\d*|\.\d+)( |\\n)*'$", crash.text):
            why = "int() reads only whole numbers. float() reads a number with a decimal point."
            return crash.finding(FRACTIONAL, what, why)
        return crash.finding(NOT_A_NUMBER, what, f"{name}() cannot make a number from it.")
    wants_seed = any("seed" in ast.unparse(each).lower() for each in typed)
    cause = crash.flow.line(min(typed, key=line_of), "it asks here") if typed else None
    why = "Seed from the clock instead." if wants_seed else ""
    return crash.finding(UNASKED_NUMBER, why, cause=cause)


def _name_called(node: ast.AST | None) -> str:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""
