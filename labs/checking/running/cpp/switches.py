"""Many edits in one build. Each is behind a switch, which a request turns on by its number."""

import re
from collections import defaultdict
from collections.abc import Mapping

from labs.checking.diagnosis.edits import Change, Edit
from labs.checking.diagnosis.statements import Statement
from labs.checking.running.cpp.source import Texts

_Switched = Mapping[tuple[Statement, str], list[tuple[str, str]]]  # each switch, and its code


def can_be_switched(edit: Edit) -> bool:
    return all(isinstance(each, Change) for each in edit.changes)


def with_switches(sources: Texts, edits: Mapping[int, Edit]) -> Texts:
    """Each edit's code has a line to itself, which `edit_on` knows."""
    switched: dict[tuple[Statement, str], list[tuple[str, str]]] = defaultdict(list)
    for number, edit in edits.items():
        for change in edit.changes:
            assert isinstance(change, Change)
            code = " ".join(re.sub(r"(?m)//[^\"\n]*$", "", change.text).split("\n"))
            switch = f"vegas_labs_edit() == {number}"
            switched[change.statement, change.part].append((switch, code))
    functions = {function for each, _ in switched if (function := each.function)}
    edited = dict(sources)
    for function in sorted(functions, key=lambda each: -each.span.start):
        text, span = edited[function.file.name], function.span
        edited[function.file.name] = (
            text[: span.start] + _own(function, switched) + text[span.stop :]
        )
    return edited


def edit_on(line: str) -> int | None:
    found = re.search(r"vegas_labs_edit\(\) == (\d+)", line)
    return int(found[1]) if found else None


def _statement(statement: Statement, switched: _Switched) -> str:
    before, whole, after = (
        [f"\nif ({switch}) {{ {code} }}" for switch, code in switched.get((statement, part), ())]
        for part in ("before", "whole", "after")
    )
    own = _own(statement, switched)
    if statement.kind == "declaration":  # braces would end its variable's life
        return "".join([*before, "\n", own, *after, "\n"])
    instead = "".join(f"{each} else" for each in whole)
    return "".join(["{", *before, instead, "\n{", own, "}", *after, "\n}"])


def _own(statement: Statement, switched: _Switched) -> str:
    """Its text, with its value and its inner statements switched."""
    text, value = statement.file.text, statement.value
    parts = [
        (each.span, _statement(each, switched)) for block in statement.blocks for each in block
    ]
    if value:
        cast = "(void)" * (statement.kind == "plain")
        others = switched.get((statement, "value"), ())
        choice = "".join(f"\n{switch} ? {cast}({code}) :" for switch, code in others)
        choice = f"({choice}\n{cast}({text[value]}\n))" if others else f"({text[value]}\n)"
        parts.append((value, "vegas_labs_turn() && " * statement.is_loop + choice))
    pieces, at = list[str](), statement.span.start
    for span, new in sorted(parts, key=lambda each: each[0].start):
        pieces += text[at : span.start], new
        at = span.stop
    return "".join([*pieces, text[at : statement.span.stop]])
