"""A function that only reads its arguments must leave them as they were."""

from collections.abc import Sequence

from labs.checking.functions.answers import Arguments
from labs.checking.mistakes import Failed, Finding, Line, Mistake
from labs.checking.program import Function
from labs.checking.trial import Trial, call_text
from labs.checking.values.comparison import difference, kind_of
from labs.checking.values.display import shown

CHANGES_ARGUMENT = Mistake(
    "changes-its-argument",
    "A function changes what it is given",
    "{name}() changed the caller's {kind}. A function is given the {kind} itself, not a copy, so "
    "whatever it sorts, removes or replaces stays that way. Only read it, or work on a copy.",
    points_at="memory",
)


def require_lists_kept(trial: Trial, function: Function, cases: Sequence[Arguments]) -> None:
    """Fail if the function changes its arguments."""
    function = trial.named(function)
    trial.call(function, cases)  # so that a crash or a missing function is told in the usual way
    calls = trial.program.call(function, cases, trial.plan_for_calls(), catches=True).results
    for case, call in zip(cases, calls, strict=False):
        if call.arguments is not None and difference(call.arguments, list(case)):
            raise Failed(changed_argument(function, case, call.arguments))


def changed_argument(function: Function, before: Arguments, after: Arguments) -> Finding:
    changed = [left for left, was in zip(after, before, strict=False) if difference(left, was)]
    excerpt = (
        Line(call_text(function, before)),
        Line(", ".join(map(shown, changed)), "left like this"),
    )
    kind = kind_of(next(iter(changed), [])).partition(" ")[2]
    name = function.name
    return CHANGES_ARGUMENT.finding(excerpt=excerpt, where=f"{name}()", name=name, kind=kind)
