"""Slips of the pen that read the same in every language."""

from labs.checking.mistakes import Mistake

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
