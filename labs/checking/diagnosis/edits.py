"""An edit: a small change to a program, which is tried to test a cause. No student sees it."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from labs.checking.diagnosis.statements import Place, Statement
from labs.checking.mistakes import Finding


class Patch(NamedTuple):
    """Any text, in place of any other."""

    file: str
    span: slice
    text: str


class Change(NamedTuple):
    """One that C can switch on while it runs, so that many need only one build."""

    statement: Statement
    part: Literal["value", "whole", "before", "after"]
    text: str  # a statement's lines are indented as if it stood at the margin

    def as_patch(self) -> Patch:
        """For Python."""
        statement, text = self.statement, self.text or "pass"
        start, end, margin = statement.span.start, statement.span.stop, statement.margin
        if self.part == "value" and statement.value:
            return Patch(statement.file.name, statement.value, text)
        between = "; " if margin.strip() else f"\n{margin}"
        text = text.replace("\n", between)
        if self.part == "before":
            return Patch(statement.file.name, slice(start, start), text + between)
        if self.part == "after":
            return Patch(statement.file.name, slice(end, end), between + text)
        return Patch(statement.file.name, statement.span, text)


class Edit(NamedTuple):
    """If it mends a failure, then the fault is at these `places`, and `why` says what it is."""

    changes: tuple[Change | Patch, ...]
    places: tuple[Place, ...]
    why: str | Finding  # a sentence, or the finding of a bug that has a name
    is_a_guess: bool = False  # it could fit a few cases by luck, so it must mend them all
    is_telling: bool = True  # its `why` holds, even if another edit of the line mends as well

    @property
    def alters_the_dice(self) -> bool:
        changes = (each for each in self.changes if isinstance(each, Change))
        altered = (each.statement for each in changes if each.part in ("value", "whole"))
        return any(each.draws or each.seeds for each in altered)

    def applied_to(self, sources: Mapping[str, str]) -> dict[str, str]:
        patches = (each.as_patch() if isinstance(each, Change) else each for each in self.changes)
        return patched(sources, patches)


def patched(sources: Mapping[str, str], patches: Iterable[Patch]) -> dict[str, str]:
    edited = dict(sources)
    for file, span, text in sorted(patches, key=lambda each: (-each.span.start, -each.span.stop)):
        edited[file] = edited[file][: span.start] + text + edited[file][span.stop :]
    return edited


def at_the_margin(statement: Statement) -> str:
    """Its text, to be put somewhere else."""
    return textwrap.dedent(re.sub(r"\S", " ", statement.margin) + statement.text)
