"""From how a Python run ended to what a beginner should read."""

import ast
import re
import sys
from collections.abc import Callable

from labs.checking.diagnosis import endings
from labs.checking.mistakes import Finding, Mistake
from labs.checking.program import Ending
from labs.checking.running.python import wrong_names, wrong_values
from labs.checking.running.python.crash import SAYS, Crash, first_quoted
from labs.checking.running.python.replies import Stopped
from labs.checking.running.python.syntax_errors import syntax_finding
from labs.checking.running.python.trees import finding_at, parse
from labs.checking.running.sandbox import limits
from labs.errors import Disturbed

CRASH = Mistake("crash", "The program crashed", "{why}" + SAYS)
PROJECT_IMPORT = Mistake(
    "imports-the-checker",
    "The program imports the course's own code",
    "Your program imports `{name}`, which is the checker's own code. You must write that part "
    "yourself. Take the import out.",
)
MISSING_MODULE = Mistake(
    "missing-module",
    "An import cannot be found",
    "There is no module `{name}` here. A program may import Python's standard library, "
    "the files that the step gives you, and your own files in the same folder." + SAYS,
)
UNAVAILABLE_MODULE = Mistake(
    "unavailable-module",
    "This module cannot be used here",
    "`{name}` comes with some Pythons, but not with the one that checks your program. {advice}"
    + SAYS,
)
MISSING_FILE = Mistake(
    "missing-file",
    "A file is not there",
    "This line opens a file that is not there. The checker has only the files that the step gives "
    "you, not your own data files. Check the spelling and capitals of the name." + SAYS,
)
INPUT_HAS_ENDED = Mistake(
    "input-has-ended",
    "The program asks for more input than there is",
    "This line asks for input, but all the answers were already typed. Then `input()` raises "
    "EOFError. Your program asks once too often, or it does not notice the end of input.",
    symptom=True,
)

# What a program sees when it meets a limit, as "Error: text", and the rule behind it.
_RULES = (
    (
        r"Too many open files",
        f"a program may have only about {limits.OPEN_FILES} files open at once",
    ),
    (r"File too large", f"no file may grow past {limits.FILE_SIZE // limits.MEGABYTE} MB"),
    (r"can't start new thread", endings.FEW_THREADS),
    (r"^TclError", "a program may not open a window"),
    (
        r"^(PermissionError|gaierror|URLError)|unable to open database file|\[WinError 1816\]",
        endings.ONLY_OWN_FOLDER,
    ),
)
_WINDOW_MODULES = ("turtle", "tkinter", "_tkinter", "curses", "_curses")
_TEXT_AND_NUMBER = (
    r"\bstr\b.*\b(int|float)\b|\b(int|float)\b.*\bstr\b|string formatting"
    r"|integers.*, not '?str|'str' object cannot be interpreted|non-int of type 'str'"
)
_ARGUMENT_COUNT = r"(missing|takes) .*positional argument|arguments?(, got \d| \(\d+ given)"
_HAS_NO_ITEMS = (
    r"' (object )?is not (a container or )?iterable|non-iterable|has no len"
    r"|'(int|float|bool)' object (is not subscriptable|does not support item)"
)
# By the same "Error: text", who can explain it. The first that has something to say does.
_EXPLAINERS: tuple[tuple[str, Callable[[Crash], Finding | None]], ...] = (
    ("UnboundLocalError", wrong_names.unset_variable),
    ("NameError", wrong_names.unknown_name),
    ("(Type|Attribute)Error.*NoneType", wrong_values.uses_none),
    ("TypeError.*'(builtin_function_or_method|function|method)'", wrong_names.not_called),
    ("TypeError: (type '(range|int|str|float)'|'type').* not subscr", wrong_names.not_called),
    ("TypeError.*is not callable", wrong_names.not_a_function),
    (f"TypeError.*({_ARGUMENT_COUNT})", wrong_names.wrong_arguments),
    ("TypeError: '(tuple|str)' object does.* support item", wrong_values.unchangeable),
    (f"TypeError.*({_HAS_NO_ITEMS})", wrong_values.not_a_list),
    (
        "TypeError.*(integers.*not '?float|'float' object cannot|of type 'float'$|slice indices)",
        wrong_values.fractional,
    ),
    (f"TypeError.*({_TEXT_AND_NUMBER})", wrong_values.text_and_number),
    ("TypeError.*(indices must be integers.*, not|as an integer)", wrong_values.not_an_integer),
    ("TypeError.*(unsupported operand|concatenate|supported between)", wrong_values.wrong_types),
    ("TypeError.*unhashable type", wrong_values.unfit_key),
    ("ZeroDivisionError", wrong_values.division_by_zero),
    (r"ValueError: (max|min)\(\).*empty", wrong_values.empty_list),
    ("ValueError.*(not in (list|tuple)|substring not found)", wrong_values.missing_item),
    ("ValueError.*values to unpack", wrong_values.uneven_unpacking),
    ("IndexError.*(out of range|empty)", wrong_values.out_of_range),
    ("KeyError", wrong_values.missing_key),
    ("ValueError.*(invalid literal|could not convert)", wrong_values.not_a_number),
    ("AttributeError|ImportError", wrong_names.missing_name),
)


def explain(stopped: Stopped, sources: dict[str, str]) -> Ending:
    stack = [(file, line) for file, line in stopped.stack if file in sources]
    if stopped.kind == "memory" or stopped.error == "MemoryError":
        return Ending("memory", _at_loop(endings.OUT_OF_MEMORY, stack, sources))
    if stopped.kind == "time":
        return Ending("time", _at_loop(endings.ENDLESS_LOOP, stack, sources))
    if stopped.kind == "output":
        return Ending("output", _at_loop(endings.ENDLESS_LOOP, stack, sources))
    if stopped.kind == "asked":
        return Ending("asked", _at_line(endings.KEEPS_ASKING, stack, sources, "it asks here"))
    return Ending("crash", _crash(stopped, stack, sources))


def _crash(stopped: Stopped, stack: list[tuple[str, int]], sources: dict[str, str]) -> Finding:
    text = re.sub(r" \((unknown location|[^()]*[/\\][^()]*\.(py|so|pyd))\)$", "", stopped.text)
    if stack and stopped.error in ("SyntaxError", "IndentationError", "TabError"):
        return syntax_finding(stopped.error, text, sources, *stack[-1])
    if stopped.error == "OSError" and "No space left on device" in text:
        raise Disturbed("The disk that holds the temporary folder is full.")
    for pattern, rule in _RULES:
        if re.search(pattern, f"{stopped.error}: {text}"):
            return _at_line(endings.REFUSED, stack, sources, "the checker stopped this", rule=rule)
    if stopped.error == "RecursionError":
        repeated = [max(stack, key=stack.count)] if stack else []
        return _at_line(endings.ENDLESS_RECURSION, repeated, sources, "this call never ends")
    crash = Crash.of(stopped, text, sources)
    try:
        return _explained(crash)
    except RecursionError:  # an expression too long to be taken apart
        return _explained(crash._replace(node=None))


def _explained(crash: Crash) -> Finding:
    text = crash.text
    if isinstance(crash.node, ast.Raise):  # the error's class then says nothing of the cause
        return crash.finding(CRASH, "This line raises an error, and no `except` catches it.")
    for pattern, explainer in _EXPLAINERS:
        if re.match(pattern, f"{crash.error}: {text}") and (finding := explainer(crash)):
            return finding
    if crash.error == "ModuleNotFoundError":
        return _missing_module(crash)
    if crash.error == "EOFError":
        return crash.finding(INPUT_HAS_ENDED)
    if crash.error == "FileNotFoundError":
        return crash.finding(MISSING_FILE)
    crash = crash.about(next(iter(crash.known_parts()), None))
    return crash.finding(CRASH, "Your program stopped with an error.", crash.values_told())


def _missing_module(crash: Crash) -> Finding:
    name = first_quoted(crash.text)
    if name.partition(".")[0] in ("labs", "autograder", "solutions"):
        return crash.finding(PROJECT_IMPORT, name=name)
    if name not in sys.stdlib_module_names:  # `random.randint` is no module in any Python
        return crash.finding(MISSING_MODULE, name=name)
    advice = "Take the import out."
    if name in _WINDOW_MODULES:
        advice = "There is no window here. Take the import out, and use `print` and `input`."
    return crash.finding(UNAVAILABLE_MODULE, name=name, advice=advice)


def _at_line(
    mistake: Mistake,
    stack: list[tuple[str, int]],
    sources: dict[str, str],
    note: str,
    **blanks: str,
) -> Finding:
    if not stack:
        return mistake.finding(excerpt=(), where="", **blanks)
    file, line = stack[-1]
    return finding_at(mistake, sources, file, line, note, **blanks)


def _at_loop(mistake: Mistake, stack: list[tuple[str, int]], sources: dict[str, str]) -> Finding:
    """Point at the loop, not at whichever of its lines happened to be running."""
    for kind in (ast.While, ast.For):
        for file, line in reversed(stack):
            starts = [
                node.lineno
                for node in ast.walk(parse(sources[file]))
                if isinstance(node, kind) and node.lineno <= line <= (node.end_lineno or 0)
            ]
            if starts:
                return finding_at(mistake, sources, file, max(starts), "it never left this loop")
    return _at_line(mistake, stack, sources, "it was here")
