"""The student's own functions that may do the job of one that the step asks for by name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from labs.checking.diagnosis.endings import MISSING_FUNCTION
from labs.checking.mistakes import Finding, SourceLine
from labs.checking.program import Function
from labs.checking.sources import Sources

_MOST_TRIED = 3  # for each function that is missing


class StandIn(NamedTuple):
    function: Function
    file: str
    line: int

    def finding(self, wanted: Function, sources: Sources) -> Finding:
        name = self.function.name
        signature = f"{wanted.name}({', '.join(wanted.parameters)})"
        if sources.language.is_compiled:
            from labs.checking.running.cpp.prototypes import prototype

            signature = prototype(wanted, sources.language)
        return MISSING_FUNCTION.finding(
            where=f"{self.file}, line {self.line}",
            signature=signature,
            advice=f"Your {name} does that job. Rename it: the name must be spelt exactly.",
        )._replace(lines=(SourceLine.of(sources.texts, self.file, self.line, "this one"),))


def stand_ins(sources: Sources, asked_for: Sequence[Function]) -> dict[str, list[StandIn]]:
    """For each function that the program never names, the likeliest of its own, by name."""
    comment = sources.language.comment
    lines = (line for text in sources.texts.values() for line in text.split("\n"))
    code = "\n".join(line.partition(comment)[0] for line in lines)
    taken = {"main", *(name for function in asked_for for name in function.spellings)}
    found = {}
    for wanted in asked_for:
        if any(name in code and re.search(rf"\b{name}\b", code) for name in wanted.spellings):
            continue
        from difflib import SequenceMatcher

        own = _in_cpp(sources) if sources.language.is_compiled else _in_python(sources)
        fitting = {
            name: StandIn(wanted._replace(name=name), file, line)
            for name, parameters, returns, file, line in own
            if name not in taken and parameters == len(wanted.parameters)
            if returns or wanted.return_type == "void"
        }
        likeness = {
            name: SequenceMatcher(a=wanted.name, b=name.lower()).ratio() for name in fitting
        }
        best = sorted(fitting, key=likeness.__getitem__, reverse=True)[:_MOST_TRIED]
        found[wanted.name] = [fitting[name] for name in best]
    return found


# A function's name, how many values it must be given, whether it returns one, and its place.
_Defined = tuple[str, int, bool, str, int]


def _in_python(sources: Sources) -> Iterator[_Defined]:
    import ast

    from labs.checking.running.python.trees import parse

    for file, text in sources.texts.items():
        for node in parse(text).body:
            if isinstance(node, ast.FunctionDef):
                returns = any(
                    isinstance(each, ast.Return) and each.value for each in ast.walk(node)
                )
                needed = len(node.args.args) - len(node.args.defaults)
                yield node.name, needed, returns, file, node.lineno


def _in_cpp(sources: Sources) -> Iterator[_Defined]:
    from labs.checking.running.cpp import source

    header = (
        r"(?m)^[ \t]*+([\w:][\w: \t]{0,60}?)[ \t\n]++(\w++)\s*+\(([^(){};&*\[]{0,200}+)\)\s*+\{"
    )
    for place, found in source.search(sources.texts, header):
        above = found.string[: found.start()]
        if above.count("{") == above.count("}") and found[2].isascii():
            listed = found[3].strip()
            parameters = 0 if listed in ("", "void") else listed.count(",") + 1
            yield found[2], parameters, "void" not in found[1].split(), place.file, place.line
