"""Mistakes in how a program defines its functions, and in starting them."""

import ast
from collections.abc import Container, Iterator

from labs.checking.diagnosis.endings import MISSING_FUNCTION, WRONG_PARAMETERS
from labs.checking.mistakes import Finding, Mistake
from labs.checking.program import Function
from labs.checking.running.python.flow import flow_of
from labs.checking.running.python.trees import finding_at, parse

NEVER_CALLED = Mistake(
    "main-never-called",
    "The program is never started",
    "Your program defines {name}(), but never calls it. `def` only teaches Python a function: "
    "nothing in it runs until it is called. Call it at the bottom of the file, with its "
    "brackets, and outside every function.",
)
WRONG_GUARD = Mistake(
    "wrong-main-guard",
    "The main guard is misspelt",
    "This test is never true, so the lines under it never run. It must compare the variable "
    '__name__ with the text "__main__". Each has two underscores on each side.',
)


def missing(function: Function, sources: dict[str, str]) -> Finding:
    signature = _signature(function)
    defined = {node.name.lower(): (file, node) for file, node in _functions(sources)}
    close = [
        name for name in defined if name.replace("_", "") == function.name.replace("_", "").lower()
    ]
    if not close:
        advice = f"Define it with `def`, spelt just as the handout has it. {function.job}".strip()
        return MISSING_FUNCTION.finding(where=signature, signature=signature, advice=advice)
    file, node = defined[close[0]]
    advice = f"You have {node.name}: the name must be spelt exactly."
    if node.name in function.spellings:
        advice = (
            "This one is indented, out of the checker's reach. Put its `def` at the left margin."
            if node.col_offset
            else "The program ends before it gets to this `def`, or it gives the name to "
            "something else afterwards."
        )
    return finding_at(
        MISSING_FUNCTION,
        sources,
        file,
        node.lineno,
        "look here",
        signature=signature,
        advice=advice,
    )


def wrong_parameters(function: Function, sources: dict[str, str]) -> Finding:
    signature = f"def {_signature(function)}:"
    for file, node in _functions(sources):
        if node.name in function.spellings:
            note = f"this takes {len(node.args.args) or 'none'}"
            return finding_at(
                WRONG_PARAMETERS, sources, file, node.lineno, note, signature=signature
            )
    return WRONG_PARAMETERS.finding(where=signature, signature=signature)


def defines(function: Function, sources: dict[str, str]) -> bool:
    """Whether the source would define or import the function, if it ran to its end."""
    bindings = flow_of(sources).bindings
    return any(bindings.get(name) for name in function.spellings)


def unreached(file: str, sources: dict[str, str], asked_for: Container[str]) -> Finding | None:
    """A misspelt guard, or else a function of the student's own that nothing calls."""
    tree = parse(sources[file])
    for node in tree.body:
        match node:
            case ast.If(
                test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[ast.Constant(value=right)])
            ):
                name = ast.unparse(left)
                if "__name__" in name and (name, right) != ("__name__", "__main__"):
                    return finding_at(WRONG_GUARD, sources, file, node.lineno, "never true")
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    used_in = [
        (statement, node.id)
        for statement in tree.body
        for node in _names_used(statement)
        if node.id in functions and functions[node.id] is not statement
    ]
    started = any(not isinstance(statement, ast.FunctionDef) for statement, _ in used_in)
    used = {name for _, name in used_in}
    idle = [name for name in functions if name not in used and name not in asked_for]
    if not idle or (started and "main" not in idle):
        return None
    name = "main" if "main" in idle else idle[-1]
    return finding_at(
        NEVER_CALLED, sources, file, functions[name].lineno, "never called", name=name
    )


def outline_of(source: str) -> str:
    """The source without the top-level code that plays, and with its line numbers kept."""
    tree = parse(source)
    players = {"input", *(node.name for node in tree.body if isinstance(node, ast.FunctionDef))}
    lines, lost = source.split("\n"), set[str]()  # the variables of code that is left out
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        inside = list(ast.walk(node))
        calls = {getattr(call.func, "id", "") for call in inside if isinstance(call, ast.Call)}
        names = [each for each in inside if isinstance(each, ast.Name)]
        is_cut_off = any(each.id in lost and isinstance(each.ctx, ast.Load) for each in names)
        if calls & players or is_cut_off or any(isinstance(part, ast.While) for part in inside):
            lost |= {each.id for each in names if isinstance(each.ctx, ast.Store)}
            for number in range(node.lineno - 1, node.end_lineno or node.lineno):
                lines[number] = ""
    outline = "\n".join(lines)
    return outline if parse(outline).body else "pass"


def _names_used(statement: ast.stmt) -> list[ast.Name]:
    """A name alone on its line does nothing, so it is no use."""
    inside = list(ast.walk(statement))
    alone = [node.value for node in inside if isinstance(node, ast.Expr)]
    return [node for node in inside if isinstance(node, ast.Name) and node not in alone]


def _functions(sources: dict[str, str]) -> Iterator[tuple[str, ast.FunctionDef]]:
    for file, source in reversed(sources.items()):
        for node in ast.walk(parse(source)):
            if isinstance(node, ast.FunctionDef):
                yield file, node


def _signature(function: Function) -> str:
    return f"{function.name}({', '.join(function.parameters)})"
