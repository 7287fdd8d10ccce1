"""A function that only reads its arguments must leave them as they were."""

from collections.abc import Sequence

from labs.checking.functions.answers import Arguments
from labs.checking.mistakes import Failed, Line, Mistake
from labs.checking.program import Function
from labs.checking.trial import REAL_BUILTINS, Trial, call_text
from labs.checking.values.comparison import difference
from labs.checking.values.display import shown

CHANGES_ARGUMENT = Mistake(
    "changes-its-argument",
    "A function changes the list that it is given",
    "{name}() changed the caller's list. A function is given the list itself, not a copy, so "
    "whatever it sorts, removes or replaces stays that way. Only read the list, or work on a copy.",
    points_at="memory",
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
