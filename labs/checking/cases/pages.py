"""The starter, the examples and the hints of a step whose author has not written them."""

import shlex
from collections.abc import Iterator, Mapping, Sequence

from labs.checking.cases.case import Answer, CallCase, RunCase
from labs.checking.games.phrases import Reader
from labs.checking.games.transcript import Transcript
from labs.checking.languages import CPP, Language
from labs.checking.program import Function, Run
from labs.checking.values.display import shown

HINTS = """\
## Work one case by hand

Check your work with `labs {step}`. The report shows the simplest case that goes wrong. Work that
case out on paper, from the handout alone, and write down each thing that you do.

## Watch your program do the same case

`labs trace {step}` follows that case line by line. Compare it with your paper, and look for the
first line at which the two differ.

## Try the edges

Read the handout again for the smallest input, the largest, and any that must be refused. If your
program has a test such as `<`, try a value that is just on it.
"""
_MOST_EXAMPLES, _LONGEST_EXAMPLE = 4, 30


def starter(step: str, language: Language, stubs: str, functions: Sequence[Function]) -> str:
    heading = f"{language.comment} Read the handout with: labs show {step}\n"
    if not language.is_compiled:
        return f"{heading}\n\n{stubs}" if stubs else f"{heading}# Write your program here.\n"
    from labs.checking.running.cpp.prototypes import prototype

    top = "#include <iostream>\nusing namespace std;" if language is CPP else "#include <stdio.h>"
    wanted = [
        f"// Write this function: {prototype(each, language)}\n"
        for each in functions
        if each.return_type
    ]
    return "\n".join([heading + top, "", *wanted, "int main() {\n    return 0;\n}\n"])


def examples(answers: Mapping[str, Sequence[Answer]], command: str) -> str:
    """Each check's first case, as a section for the handout. `command` starts the program."""
    blocks = [list(_example(each[0], command)) for each in answers.values()]
    shown = [lines for lines in blocks if len(lines) <= _LONGEST_EXAMPLE][:_MOST_EXAMPLES]
    heading = "## Examples" if shown[1:] else "## Example"
    fenced = ("\n".join(["~~~~text", *lines, "~~~~\n"]) for lines in shown)
    return "\n".join([f"{heading}\n", *fenced]) if shown else ""


def _example(answer: Answer, command: str) -> Iterator[str]:
    case, outcome = answer
    if isinstance(case, RunCase):
        for name, text in case.invocation.files:
            yield from (f"$ cat {shlex.quote(name)}", *text.splitlines())
        yield f"$ {command} {shlex.join(case.invocation.args)}".rstrip()
        yield from Transcript(Run(case.plan, outcome.pieces), Reader([])).lines
        if outcome.status:
            yield f"(it exits with status {outcome.status})"
        for name, text_written in outcome.files.items():
            yield from (f"$ cat {shlex.quote(name)}", *(text_written or "").splitlines())
        return
    for line in (str(case) if isinstance(case, CallCase) else case.given).split("\n"):
        yield f"{'...' if line.startswith(' ') else '>>>'} {line}"
    yield from outcome.output.splitlines()
    if outcome.raised:
        yield f"(it raises {outcome.raised.kinds[0]})"
    elif outcome.value is not None:
        yield shown(outcome.value, 400)
    elif outcome.arguments is not None:
        yield f"(afterwards: {', '.join(map(shown, outcome.arguments))})"
