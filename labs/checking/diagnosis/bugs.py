"""Likely bugs: what one is, and those that read the same in every language."""

from collections.abc import Sequence
from typing import NamedTuple

from labs.checking.diagnosis.edits import Patch
from labs.checking.mistakes import Finding, Mistake

Remedy = tuple[Patch, ...]


class LikelyBug(NamedTuple):
    """Something in the source that the language accepts, and that is seldom meant."""

    finding: Finding
    remedies: Sequence[Remedy]  # edits that would take it away, likeliest first
    may_be_meant: bool = False  # so it is told only if a remedy mends a failure


NOT_BOTH = " Then say it aloud: must both be true, or only one?"

COMPARES_NOT_ASSIGNS = Mistake(
    "compares-instead-of-assigning",
    "`==` where `=` was meant",
    "This line compares two things and throws the answer away, so nothing changes. "
    "`==` asks a question; a single `=` gives a variable its new value.",
)
PLUS_AFTER_EQUALS = Mistake(
    "plus-after-equals",
    "`=+` where `+=` was meant",
    "`=+` does not add: it replaces the old value. To add to a variable, the plus comes first.",
)
MISSING_COMMA = Mistake(
    "missing-comma",
    "A comma is missing from a list",
    "There is no comma between {texts}, so they are joined into one item. The list is shorter "
    "than it looks, and every item after them is a place early.",
)
CHANGE_IS_LOST = Mistake(
    "change-stays-in-function",
    "A function changes only its own variable",
    "This line changes {function}()'s own `{name}`, which is gone when the function ends. {why}",
)
