"""`must_use` and `must_not_use`: where a program uses a function, a module, a keyword or recursion.

Comments, strings and the student's own names do not count.
"""

import ast
import builtins
import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from labs.checking.cases.case import RunCase
from labs.checking.cases.suite import published_cases
from labs.checking.mistakes import Mistake, SourceLine
from labs.checking.running.python.trees import parse
from labs.checking.sources import Sources
from labs.checking.trial import Trial

RECURSION = "recursion"
FORBIDDEN = Mistake(
    "uses-what-is-forbidden",
    "The program uses something that this exercise forbids",
    "This line uses {name}. The handout asks you to do without it, and write that part yourself.",
)
NOT_USED = Mistake(
    "does-not-use-what-is-asked",
    "The program does not use something that this exercise asks for",
    "The handout asks you to use {name}, and your program never does.{advice}",
    points_at="nothing",
)

_KEYWORDS: dict[type[ast.AST], str] = {
    **{ast.While: "while", ast.For: "for", ast.comprehension: "for", ast.IfExp: "if else"},
    **{ast.FunctionDef: "def", ast.ClassDef: "class", ast.Lambda: "lambda", ast.Return: "return"},
    **{ast.Try: "try", ast.ExceptHandler: "except", ast.Raise: "raise", ast.Assert: "assert"},
    **{ast.Break: "break", ast.Continue: "continue", ast.Pass: "pass", ast.Delete: "del"},
    **{ast.Global: "global", ast.Nonlocal: "nonlocal", ast.With: "with", ast.Match: "match case"},
    **{ast.Import: "import", ast.ImportFrom: "import from", ast.Yield: "yield"},
    **{ast.YieldFrom: "yield", ast.And: "and", ast.Or: "or", ast.Not: "not", ast.Is: "is"},
    **{ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
}
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_BY_NAME = ("__import__", "import_module", "getattr")

Place = tuple[str, int]
Names = dict[str, bool]  # the student's own in some scope, and whether each is a function
Calls = dict[str, dict[str, Place]]  # each of the student's functions, and those that it calls


def require_used(trial: Trial, names: Sequence[str]) -> None:
    uses = _uses_in(trial)
    if lacking := [name for name in names if _plain(name) not in uses]:
        advice = " A recursive function calls itself." * (lacking[0] == RECURSION)
        finding = NOT_USED.finding(name=spoken(lacking[0]), advice=advice)
        trial.deduct(finding, keeps=1 - len(lacking) / len(names))


def require_unused(trial: Trial, names: Sequence[str]) -> None:
    uses = _uses_in(trial)
    if found := [(uses[_plain(name)], name) for name in names if _plain(name) in uses]:
        place, name = min(found)
        line = SourceLine.of(trial.program.own.texts, *place, "here")
        trial.deduct(FORBIDDEN.finding_at(line, name=spoken(name)), keeps=0)


def spoken(name: str) -> str:
    return name if name == RECURSION else f"`{name}`"


def _plain(name: str) -> str:
    """`math.sqrt`, `.sort` and `sorted()` go by their last word, and `<math.h>` by its first."""
    words: list[str] = re.findall(r"\w+", re.sub(r"\.h>?$", "", name) or name)
    return words[-1]


def _uses_in(trial: Trial) -> dict[str, Place]:
    """In an exercise that never runs the program, a student's own tests at its end do not count."""
    sources, suites = trial.program.own, trial.setting.suites
    if suites and not any(isinstance(case, RunCase) for case in published_cases(suites)):
        sources = sources.with_text(_without_main(sources))
    return first_uses(sources, trial.program.function_names)


def _without_main(sources: Sources) -> str:
    """Every other line keeps its number."""
    text = sources.text
    if sources.language.is_compiled:
        from labs.checking.running.cpp.source import definitions

        for body in (each.body for each in definitions({"": text}) if each.name == "main"):
            blanked = re.sub(r"[^\n]", " ", text[body][1:-1])
            text = f"{text[: body.start]}{{{blanked}}}{text[body.stop :]}"
        return text
    lines = text.split("\n")
    for node in parse(text).body:
        is_main = isinstance(node, ast.FunctionDef) and node.name == "main"
        is_guard = isinstance(node, ast.If) and "__name__" in ast.unparse(node.test)
        is_test = isinstance(node, ast.Expr | ast.For) and "print" in ast.unparse(node)
        if (is_main or is_guard or is_test) and not node.col_offset:
            span = slice(node.lineno - 1, node.end_lineno)
            lines[span] = [""] * len(lines[span])
    return "\n".join(lines) if parse("\n".join(lines)).body else text


def first_uses(sources: Sources, asked: Collection[str]) -> dict[str, Place]:
    """Where each thing is first used. `asked` are the functions that the step asks for."""
    calls: Calls = {}
    find = _in_c if sources.language.is_compiled else _in_python
    uses = dict(reversed(list(find(sources.texts, calls))))
    uses.pop(RECURSION, None)
    for function in calls.values():  # a function that the step asks for is not theirs to name
        uses |= {name: place for name, place in function.items() if name in asked}
    if place := _recursion(calls, [name for name in calls if name in asked] or list(calls)):
        uses[RECURSION] = place
    return uses


def _recursion(calls: Calls, starts: Sequence[str]) -> Place | None:
    """Where a function that can be reached from these leads back to itself."""

    def reached(names: Collection[str]) -> set[str]:
        seen = set(names)
        while more := {each for name in seen for each in calls.get(name, ())} - seen:
            seen |= more
        return seen

    for name in sorted(reached(starts)):
        for called, place in calls.get(name, {}).items():
            if name in reached([called]):
                return place
    return None


def _in_python(texts: Mapping[str, str], calls: Calls) -> Iterator[tuple[str, Place]]:
    trees = {file: parse(text) for file, text in texts.items()}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    modules = {file.removesuffix(".py").partition("/")[0] for file in texts}
    members = {name for node in nodes if isinstance(node, ast.ClassDef) for name in _bound(node)}
    members |= {
        n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
    }
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}

    def walk(node: ast.AST, at: Place, own: Names, inside: str) -> Iterator[tuple[str, Place]]:
        at = at[0], getattr(node, "lineno", at[1])
        yield from ((word, at) for word in _keywords(node, texts[at[0]]))
        called = ""
        match node:
            case ast.Import(names):
                yield from ((p, at) for e in names for p in e.name.split(".") if p not in modules)
            case ast.ImportFrom(module, names) if module and module not in modules:
                yield from ((word, at) for word in (*module.split("."), *(e.name for e in names)))
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(function))) if name == function:
                if name not in defined:  # `sum = sum(marks)`
                    yield name, at
            case ast.Assign([ast.Name(name)], ast.Lambda()):
                inside = name
            case ast.Name(name, ast.Load()):
                called = name * own.get(name, True)
                if name not in own:
                    yield name, at
            case ast.Attribute(owner, name, ast.Load()):
                is_theirs = isinstance(owner, ast.Name) and owner.id in {"self", "cls", *modules}
                # Inside their own sort(), `self.items.sort()` is the list's.
                is_built_in = name == inside and any(
                    hasattr(k, name) for k in (list, str, dict, set)
                )
                if is_theirs or (name in members and not is_built_in):
                    called = name * (not isinstance(owner, ast.Call))  # not super().__init__
                else:
                    yield name, at
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments) if name in _BY_NAME:
                for each in arguments:
                    if isinstance(each, ast.Constant) and isinstance(each.value, str):
                        yield each.value, at
            case ast.FunctionDef(name):
                inside = name
                calls.setdefault(name, {})
        if called in defined or called == inside != "":
            calls.setdefault(inside, {}).setdefault(called, at)
        if isinstance(node, _SCOPES):
            own = own | _bound(node)
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                    yield from walk(child, at, own, inside)

    for file, tree in trees.items():
        yield from walk(tree, (file, 1), _bound(tree), "")


def _keywords(node: ast.AST, source: str) -> list[str]:
    if isinstance(node, ast.comprehension):
        return ["for", *["if"] * bool(node.ifs)]
    if isinstance(node, ast.Try) and node.finalbody:
        return ["try", "finally"]
    if not isinstance(node, ast.If):
        return _KEYWORDS.get(type(node), "").split()
    if "__name__" in ast.unparse(node.test):  # the guard is a custom, and no decision of theirs
        return []

    def is_elif(each: ast.stmt) -> bool:
        return source.split("\n")[each.lineno - 1].lstrip().startswith("elif")

    has_else = bool(node.orelse) and not is_elif(node.orelse[0])
    return ["if", *["elif"] * is_elif(node), *["else"] * has_else]


def _bound(scope: ast.AST) -> Names:
    """The names that this scope gives a meaning of its own. An import from a module does not."""
    names: Names = {}
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                names[name] = True
            case ast.ClassDef(name) | ast.arg(name) | ast.Name(name, ast.Store()):
                names.setdefault(name, False)
            case ast.alias(name, other) if other or hasattr(builtins, name):
                names.setdefault(other or name, False)
        if not isinstance(node, (*_SCOPES, ast.ClassDef)):
            waiting += ast.iter_child_nodes(node)
    return names


def _in_c(texts: Mapping[str, str], calls: Calls) -> Iterator[tuple[str, Place]]:
    from labs.checking.running.cpp import source

    sources = dict(texts)
    definitions = list(source.definitions(sources))
    defined = {each.name for each in definitions}
    for each in definitions:
        code, called = source.code_of(sources[each.place.file]), calls.setdefault(each.name, {})
        for found in re.compile(r"(?<![.>:\w])(\w+)\s*\(").finditer(
            code, each.body.start, each.body.stop
        ):
            if found[1] in defined:
                place = each.place.file, source.line_at(code, found.start())
                called.setdefault(found[1], place)
    declared = r"\b(?:int|long|float|double|char|bool|auto|string)[\s*&]+([^;(){]*)"
    variables = {
        name
        for _, found in source.search(sources, declared)
        for name in re.findall(r"(?:^|,)[\s*&]*(\w+)\s*(?=[=,\[]|$)", found[1])
    }
    for place, found in source.search(sources, r"(::\s*)?\b([A-Za-z_]\w*)(\s*\()?"):
        if found[1] or not (found[2] in defined or (found[2] in variables and not found[3])):
            yield found[2], place
