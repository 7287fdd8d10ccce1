"""Comparing what a student's function returns with the right answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from labs.checking.mistakes import Failed, Mistake
from labs.checking.program import Call, Function, Other
from labs.checking.results import Line
from labs.checking.trial import Trial, call_text

PRINTS_NOT_RETURNS = Mistake(
    "prints-instead-of-returning",
    "A function prints its answer, and returns nothing",
    "{name}() prints, but gives nothing back, so the code that called it gets None. Printing "
    "only shows a value on the screen. `return` is what hands it to the rest of the program.",
)
RETURNS_NOTHING = Mistake(
    "returns-nothing",
    "A function returns nothing",
    "This call got None, which is what a function gives back when it ends without reaching a "
    "`return`. Follow it through {name}() by hand, and see where it comes out.",
    symptom=True,
)
WRONG_TYPE = Mistake(
    "wrong-type",
    "A function returns the wrong kind of value",
    "{name}() must return {wanted}, but it returned {got}.",
)
WRONG_ANSWER = Mistake(
    "wrong-answer",
    "A function returns a wrong answer",
    "{name}() is wrong for {wrong} of the {tried} cases tried. "
    "Follow the first of these through your code by hand.",
    symptom=True,
)

_KINDS: dict[type, str] = {
    bool: "True or False",
    str: "a string",
    list: "a list",
    tuple: "a tuple of several values",
    int: "a number",
}

Answer = Callable[..., object]
Rivals = Mapping[Mistake, Callable[..., bool]]


def expect(
    trial: Trial,
    function: Function,
    cases: Sequence[Sequence[object]],
    right: Answer,
    rivals: Rivals | None = None,
) -> None:
    """Fail unless the function agrees with `right` on all cases, which go simplest first.

    A rival is a known mistake, with a test `(got, *arguments)`. The first one whose test
    accounts for every wrong answer names the failure.
    """
    calls = trial.call(function, cases)
    wrong = [
        (arguments, call, answer)
        for arguments, call in zip(cases, calls, strict=True)
        if not same(call.value, answer := right(*arguments))
    ]
    if not wrong:
        return
    arguments, call, answer = wrong[0]
    require_kind(function, arguments, call, answer)
    mistake = next(
        (
            mistake
            for mistake, fits in (rivals or {}).items()
            if all(_accounts_for(fits, call.value, case, answer) for case, call, answer in wrong)
        ),
        WRONG_ANSWER,
    )
    excerpt = tuple(
        Line(_returned(function, arguments, call), f"should be {answer!r}")
        for arguments, call, answer in wrong[:3]
    )
    blanks: dict[str, Any] = {"name": function.name, "wrong": len(wrong), "tried": len(cases)}
    raise Failed(mistake.finding(excerpt=excerpt, where=f"{function.name}()", **blanks))


def require_kind(function: Function, arguments: Sequence[object], call: Call, like: object) -> None:
    """Fail unless the call returned the same kind of value as `like`."""
    if kind_of(call.value) == kind_of(like):
        return
    mistake = WRONG_TYPE
    if call.value is None:
        mistake = PRINTS_NOT_RETURNS if call.output.strip() else RETURNS_NOTHING
    printed = [Line(text[:160], "printed") for text in call.output.strip().split("\n")[:1] if text]
    raise Failed(
        mistake.finding(
            excerpt=(*printed, Line(_returned(function, arguments, call))),
            where=f"{function.name}()",
            name=function.name,
            wanted=kind_of(like),
            got=kind_of(call.value),
        )
    )


def same(got: object, answer: object) -> bool:
    """Equal, as a student means it: 7.0 is 7, and a list is as good as a tuple."""
    if isinstance(got, Other):
        return False
    if isinstance(got, list | tuple) and isinstance(answer, list | tuple):
        return len(got) == len(answer) and all(map(same, got, answer))
    return got == answer


def kind_of(value: object) -> str:
    if value is None:
        return "None"
    if isinstance(value, Other):
        return f"a {value.type_name}"
    return _KINDS.get(type(value), "a number")


def _accounts_for(
    fits: Callable[..., bool], got: object, case: Sequence[object], like: object
) -> bool:
    return kind_of(got) == kind_of(like) and fits(got, *case)


def _returned(function: Function, arguments: Sequence[object], call: Call) -> str:
    return f"{call_text(function, arguments)} returned {repr(call.value)[:80]}"
