"""The three kinds of case that an author writes, and what can come of trying one."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from labs.checking.plans import Invocation, Plan
from labs.checking.program import CannotSend, Ending, Function, Raised
from labs.checking.values import codec

LARGEST_RUN = 64 * 1024  # bytes of one case's answers, arguments and files together
MOST_FILES = 10
_PATH = r"(\w([\w .-]{0,58}\w)?/){0,3}\w([\w .-]{0,58}\w)?"
_TYPABLE = ("str", "int", "float", "Decimal", "Fraction", "date", "time")


class RunCase(NamedTuple):
    typed: tuple[str, ...]
    invocation: Invocation

    @property
    def plan(self) -> Plan:
        return Plan.of(1)._replace(answers=self.typed, invocation=self.invocation)

    @property
    def given(self) -> str:
        """All of its input."""
        args, files = self.invocation
        return "\n".join([*self.typed, *args, *(text for _, text in files)])

    def __str__(self) -> str:
        args, files = self.invocation
        options = [f"args={list(args)}"] * bool(args) + [f"files={dict(files)}"] * bool(files)
        return _brief(f"run({', '.join([*map(repr, self.typed), *options])})")


class CallCase(NamedTuple):
    function: Function
    packed: list[Any]  # so that nothing can change them once they are yielded

    @property
    def arguments(self) -> list[Any]:
        return codec.unpack_arguments(self.packed)

    @property
    def given(self) -> str:
        return "\n".join(map(_as_text, self.arguments))

    def __str__(self) -> str:
        from labs.checking.values.display import call_text

        return _brief(call_text(self.function.name, self.arguments))


class Snippet(NamedTuple):
    given: str  # as it was written
    code: str  # with an expression alone on its last line

    def __str__(self) -> str:
        return _brief(f"snippet({self.given!r})")


Case = RunCase | CallCase | Snippet


class Outcome(NamedTuple):
    """What a program did in one case."""

    pieces: Sequence[str] = ("",)  # its output, cut at each question
    status: int = 0
    files: Mapping[str, str | None] = {}
    value: object = None
    raised: Raised | None = None
    arguments: Sequence[object] | None = None  # afterwards, if it changed them
    ending: Ending | None = None
    halves: Mapping[str, float] = {}  # of a model: see output/numbers.py

    @property
    def output(self) -> str:
        return "".join(self.pieces)

    @property
    def result(self) -> list[object]:
        """All that is judged, as plain data."""
        raised = self.raised and self.raised.kinds[0]
        return [
            self.output,
            bool(self.status),
            dict(self.files),
            self.value,
            raised,
            self.arguments,
        ]


class Answer(NamedTuple):
    """A case, and what the model did in it."""

    case: Case
    outcome: Outcome


def run(*typed: object, args: Sequence[object] = (), files: Mapping[str, str] = {}) -> RunCase:
    """Run the program with these answers, arguments and files. After the last answer, input ends.

    >>> str(run("abc", -3, args=["--quiet"]))
    "run('abc', '-3', args=['--quiet'])"
    """
    args = [args] if isinstance(args, str | int | float) else list(args)
    if odd := [each for each in (*typed, *args) if type(each).__name__ not in _TYPABLE]:
        why = f"an answer or an argument is text or a number, and {odd[0]!r:.60} is neither"
        raise CannotSend("run", typed, why + ". For a list of answers, write run(*answers)")
    lines = (line for each in typed for line in str(each).removesuffix("\n").split("\n"))
    case = RunCase(tuple(lines), Invocation(tuple(map(str, args)), tuple(files.items())))
    if why := _why_unsendable(case):
        raise CannotSend("run", typed, why)
    return case


def call(function: str | Function, /, *arguments: object, **keywords: object) -> CallCase:
    """Call a function. Give it as a `Function` where C or C++ needs its types."""
    given = (*arguments, codec.Keywords(keywords)) if keywords else arguments
    if isinstance(function, str):
        function = Function(function.removesuffix("()"))
    if not (isinstance(function, Function) and function.name.isidentifier()):
        raise CannotSend("call", (function, *given), "it must begin with the name of a function")
    try:
        return CallCase(function, codec.pack_arguments(given)[0])
    except codec.Unsendable as why:
        raise CannotSend(function.name, given, why) from None


def snippet(text: str) -> Snippet:
    """Run Python statements among the program's names. The last line gives the value."""
    import ast
    import textwrap

    text = textwrap.dedent(text).strip()
    try:
        *statements, last = ast.parse(text).body
    except (SyntaxError, ValueError) as error:
        raise CannotSend("snippet", [text], f"it is not Python ({error})") from None
    if not isinstance(last, ast.Expr):
        statements, last = [*statements, last], ast.Expr(ast.Constant(None))
    return Snippet(text, "\n".join(map(ast.unparse, [*statements, last])))


def case_to_json(case: Case) -> list[Any]:
    match case:
        case RunCase(typed, (args, files)):
            return ["run", list(typed), list(args), dict(files)]
        case CallCase(function, packed):
            return ["call", function.name, packed]
    return ["snippet", *case]


def case_from_json(data: list[Any]) -> Case:
    match data:
        case ["run", typed, args, files]:
            return RunCase(tuple(typed), Invocation(tuple(args), tuple(files.items())))
        case ["call", name, packed]:
            return CallCase(Function(name), packed)
    return Snippet(*data[1:])


def key_of(case: Case) -> str:
    """The same for two cases that ask the same."""
    return json.dumps(case_to_json(case))


def _why_unsendable(case: RunCase) -> str:
    files = case.invocation.files
    for name, text in files:
        if not (isinstance(name, str) and re.fullmatch(_PATH, name)):
            return f"a file needs a plain name, such as data/bets.txt, and not {name!r}"
        if not isinstance(text, str):
            return f"{name} must be given as text"
    if len(files) > MOST_FILES:
        return f"it has over {MOST_FILES} files"
    if len(case.given.encode(errors="replace")) > LARGEST_RUN:
        return f"its answers, arguments and files come to over {LARGEST_RUN // 1024} KB"
    if re.search("[\0\ud800-\udfff]", case.given):
        return "it holds a character that cannot be typed"
    return ""


def _as_text(value: object) -> str:
    from labs.checking.values.display import written

    return value if isinstance(value, str) else written(value)


def _brief(text: str) -> str:
    return text if len(text) <= 200 else f"{text[:197]}..."
