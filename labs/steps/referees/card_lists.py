"""Mistakes that any function of a list of cards can make."""

from collections.abc import Sequence

from labs.checking.answers import Arguments
from labs.checking.mistakes import Failed, Mistake
from labs.checking.program import Function
from labs.checking.results import Line
from labs.checking.trial import REAL_BUILTINS, Trial, call_text
from labs.checking.values.comparison import difference
from labs.checking.values.display import shown

CHANGES_ARGUMENT = Mistake(
    "changes-its-argument",
    "A function changes the list that it is given",
    "{name}() changed the caller's cards. A function is given the list itself, not a copy, so "
    "whatever it sorts, removes or replaces stays that way. Only read the list, or work on a copy.",
    points_at="memory",
)
RETURNS_TOO_SOON = Mistake(
    "returns-inside-loop",
    "Only one card is counted",
    "{name}() is right for one card, but with more it still counts only one of them. A `return` "
    "inside a loop ends the function on the first time round, and a total that is set inside a "
    "loop starts again each time. Look at what is indented under your loop.",
    points_at="stopping",
)
TEN_MISREAD = Mistake(
    "ten-misread",
    "The 10 is misread",
    "The 10s are wrong. Theirs is the only rank with two characters, so the first character of a "
    "name is not always its rank. Print what your code takes as the rank of 10H.",
    points_at="values",
)


def require_lists_kept(trial: Trial, function: Function, cases: Sequence[Arguments]) -> None:
    """Fail if the function changes its arguments."""
    function = trial.named(function)
    trial.call(function, cases)  # so that a crash or a missing function is told in the usual way
    found = f"[f for f in map(globals().get, {function.spellings}) if callable(f)]"
    snippets = [
        f"{REAL_BUILTINS}given = {list(case)}\nfor f in {found}[:1]: f(*given)\ngiven"
        for case in cases
    ]
    for case, after in zip(cases, trial.evaluate(snippets), strict=True):
        if isinstance(after.value, list) and difference(after.value, list(case)):
            left = ", ".join(shown(each) for each in after.value if isinstance(each, list))
            excerpt = (Line(call_text(function, case)), Line(left, "left like this"))
            name = function.name
            raise Failed(CHANGES_ARGUMENT.finding(excerpt=excerpt, where=f"{name}()", name=name))
