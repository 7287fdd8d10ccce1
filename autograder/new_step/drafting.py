"""A step's checks.py and handout, drafted from the instructor's own solution. None of it is run."""

import ast
import doctest
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from autograder.new_step import inputs
from autograder.publishing.loose_ends import UNWRITTEN
from labs.checking.mistakes import Failed
from labs.checking.sources import Sources
from labs.errors import InputError

_DRAWS, _POINTS = 30, 10


class Draft(NamedTuple):
    """One check, and what the handout says for it."""

    name: str
    title: str
    examples: list[str]  # each makes a case
    drawn: str  # makes one from `rng`, or is empty
    contract: str = ""


def drafted_files(name: str, solution: Sources) -> dict[str, bytes]:
    """By their paths from the course file's folder."""
    try:
        source = solution.text
        tree = ast.parse("" if solution.language.is_compiled else source)
    except Failed as failed:
        raise InputError(failed.finding.message) from None
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{solution.name} is not valid Python: {error}") from None
    about = _opening_comment(source) if solution.language.is_compiled else ast.get_docstring(tree)
    title, goal = _heading(name, _prose(about or ""))
    if solution.language.is_compiled:
        drafts = [_program(list(inputs.typed_in_c(source)), [])]
    else:
        drafts = list(_python_drafts(tree)) or [_program([], [])]
    model = f"{name}{solution.language.suffix}"
    files = {
        model if path == solution.name else path: data for path, data in solution.files.items()
    }
    return {
        f"steps/{name}/checks.py": _checks(title, drafts).encode(),
        f"steps/{name}/handout.md": _handout(name, title, goal, drafts).encode(),
        **{f"solutions/{name}/{path}": data for path, data in files.items()},
    }


def _python_drafts(tree: ast.Module) -> Iterator[Draft]:
    typed, args = inputs.typed_in_python(tree), inputs.arguments_in_python(tree)
    if typed or args:
        yield _program(typed, args)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name[0] != "_":
            asks = re.search(r"\binput\(|\bargv\b", ast.unparse(node))
            draft = (
                _function(node, tree) if isinstance(node, ast.FunctionDef) else _class(node, tree)
            )
            is_described = draft.examples or _is_annotated(node)
            # A program's helpers are its author's own affair, unless they are described.
            if node.name != "main" and not asks and (is_described or not (typed or args)):
                yield draft


def _program(typed: list[str], args: list[str]) -> Draft:
    parts = [*typed, *[f"args=[{', '.join(args)}]"] * bool(args)]
    case, title = f"run({', '.join(parts)})", "The program prints the right answers"
    return Draft("output", title, *(([], case) if parts else ([case], "")))


def _function(node: ast.FunctionDef, tree: ast.Module) -> Draft:
    examples, given = [], []
    for code in _examples(node, tree):
        try:
            (only,) = ast.parse(code).body
            match only:
                case ast.Expr(ast.Call(ast.Name(name), args, keywords)) if name == node.name:
                    given.append([*map(ast.literal_eval, args)])
                    named = [f"{each.arg}={ast.literal_eval(each.value)!r}" for each in keywords]
                    examples.append(_call(name, [*map(ast.unparse, args), *named]))
                    continue
        except ValueError:
            pass  # it is more than one call on plain values
        examples.append(_snippet(code))
    parameters = node.args.args[: len(node.args.args) - len(node.args.defaults)]
    drawn = []
    for place, parameter in enumerate(parameters):
        shown = [values[place] for values in given if place < len(values)]
        annotated = inputs.from_annotation(parameter.annotation)
        like_examples = inputs.from_examples(shown)
        is_same_kind = like_examples.partition("(")[0] == annotated.partition("(")[0]
        drawn.append(like_examples if is_same_kind or not annotated else annotated)
    if not (examples or any(drawn)):
        drawn = [inputs.from_examples([1])] * len(drawn)  # there is nothing to go by
    if not drawn:
        examples = examples or [_call(node.name, [])]
    signature = f"{node.name}({', '.join(each.arg for each in node.args.args)})"
    contract = f"Write the function `{signature}`. {_prose(ast.get_docstring(node) or '')}"
    case = _call(node.name, drawn) if drawn and all(drawn) else ""
    return Draft(node.name, f"{node.name}() gives the right results", examples, case, contract)


def _class(node: ast.ClassDef, tree: ast.Module) -> Draft:
    examples = [_snippet(code) for code in _examples(node, tree)]
    methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
    lines = [f"Write the class `{node.name}`. {_prose(ast.get_docstring(node) or '')}\n"]
    for method in (each for each in methods if not re.match(r"_[^_]", each.name)):
        signature = f"{method.name}({', '.join(each.arg for each in method.args.args)})"
        lines.append(f"- `{signature}` {' '.join(_prose(ast.get_docstring(method) or '').split())}")
    examples = examples or [_snippet(f"isinstance({node.name}, type)")]
    title = f"{node.name} does what the handout says"
    return Draft(
        node.name.lower(),
        title,
        examples,
        "",
        "\n".join(map(str.rstrip, lines)).replace("\n-", "\n\n-", 1),
    )


def _examples(node: ast.FunctionDef | ast.ClassDef, tree: ast.Module) -> Iterator[str]:
    """Each example that shows a result, after the lines that led up to it."""
    owners = [each for each in ast.walk(node) if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    for owner in (*owners, tree):
        setup: list[str] = []
        with suppress(ValueError, SyntaxError):  # a docstring that doctest could not run either
            for example in doctest.DocTestParser().get_examples(ast.get_docstring(owner) or ""):
                line = example.source.strip()
                code = "\n".join([*setup, line])
                ast.parse(code)
                if example.want and (owner is not tree or re.search(rf"\b{node.name}\b", code)):
                    yield code
                if not example.exc_msg and (setup or not example.want):
                    setup.append(line)


def _is_annotated(node: ast.FunctionDef | ast.ClassDef) -> bool:
    return isinstance(node, ast.FunctionDef) and any(each.annotation for each in node.args.args)


def _call(name: str, arguments: list[str]) -> str:
    rest = "".join(f", {each}" for each in arguments)
    return f'call("{name}"{rest})'


def _snippet(code: str) -> str:
    if "\n" not in code or '"""' in code or "\\" in code:
        return f"snippet({code!r})"
    return f'snippet("""\n{textwrap.indent(code, " " * 8)}\n    """)'


def _checks(title: str, drafts: list[Draft]) -> str:
    checks = []
    for place, draft in enumerate(drafts):
        points = max(_POINTS // len(drafts) + (place < _POINTS % len(drafts)), 1)
        is_taken = draft.name in ("call", "run", "snippet", "step", "range", "round", "tuple")
        lines = [
            f"@step.cases(points={points})",
            f"def {draft.name}{'_works' * is_taken}({'rng' * bool(draft.drawn)}):",
            f'    """{draft.title}."""',
            *(f"    yield {case}" for case in draft.examples),
            *[f"    for _ in range({_DRAWS}):", f"        yield {draft.drawn}"] * bool(draft.drawn),
        ]
        checks.append("\n".join(lines))
    text = "\n\n\n".join(checks)
    names = [name for name in ("call", "run", "snippet") if f"yield {name}(" in text]
    top = [f"from labs.authoring import {', '.join(['Step', *names])}"]
    top += [inputs.WORDS] * ("WORDS" in text)
    quoted = title.replace("\\", "").replace('"', "'")
    return "\n\n".join([*top, f'step = Step(__name__, "{quoted}")\n\n\n{text}\n'])


def _handout(name: str, title: str, goal: str, drafts: list[Draft]) -> str:
    contracts = [each.contract.strip() for each in drafts if each.contract]
    goal = goal or ("" if len(contracts) == len(drafts) else UNWRITTEN)
    check = f"Write it in `{name}.py`, and check your work with `labs {name}`."
    return "\n\n".join(filter(None, [f"# {title}", goal, *contracts, check])) + "\n"


def _heading(name: str, about: str) -> tuple[str, str]:
    """A short first line is a title, and the rest is the goal."""
    first, _, rest = about.partition("\n")
    if first and len(first) <= 50 and rest[:1] == "\n":
        return first.rstrip("."), rest.strip()
    return name.replace("_", " ").capitalize(), about


def _prose(docstring: str) -> str:
    """Without its examples, which the handout is given afresh from the cases."""
    return re.sub(r"(?ms)^ *(Examples?:?\s*)?>>>.*?(\n\n|\Z)", "", docstring).strip()


def _opening_comment(source: str) -> str:
    found = re.match(r"\s*(/\*.*?\*/|(//[^\n]*\n)+)", source, re.DOTALL)
    return re.sub(r"(?m)^\s?(/\*+|//|\*(?!/)) ?|\*+/$", "", found[1]).strip() if found else ""
