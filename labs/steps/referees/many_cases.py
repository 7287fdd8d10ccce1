"""Trying a function on thousands of cases, and naming the mistake behind its wrong answers.

Beyond `labs.checking.answers`, this reads 0 and 1 as False and True, notices a function with side
effects, and can name the first of several mistakes that show at once.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from labs.checking.answers import WRONG_ANSWER, Answer, Rivals, kind_of, require_kind, same
from labs.checking.mistakes import Failed, Mistake
from labs.checking.program import Call, Function
from labs.checking.results import Line
from labs.checking.trial import Trial, call_text

Arguments = Sequence[Any]
Working = Callable[..., str] | None  # says where a case's right answer comes from

REMEMBERS = Mistake(
    "remembers-between-calls",
    "The same call gives different answers",
    "{name}() answered the same question twice, and differently, so something is left over from "
    "one call to the next. Look for a total or a list that is set up outside it. Whatever it adds "
    "up must start afresh on every call.",
)
CHANGES_ARGUMENT = Mistake(
    "changes-its-argument",
    "A function changes the list that it is given",
    "{name}() changed the caller's cards. A function is given the list itself, not a copy, so "
    "whatever it sorts, removes or replaces stays that way. Only read the list, or work on a copy.",
)
RETURNS_TOO_SOON = Mistake(
    "returns-inside-loop",
    "Only one card is counted",
    "{name}() is right for one card, but with more it still counts only one of them. A `return` "
    "inside a loop ends the function on the first time round, and a total that is set inside a "
    "loop starts again each time. Look at what is indented under your loop.",
)
TEN_MISREAD = Mistake(
    "ten-misread",
    "The 10 is misread",
    "The 10s are wrong. Theirs is the only rank with two characters, so the first character of a "
    "name is not always its rank. Print what your code takes as the rank of 10H.",
)

_ASKED_AGAIN = 12  # of the first cases, before and after all the others

# Begins a snippet, in case the student has a variable called `list`, `type` or the like.
REAL_BUILTINS = "from builtins import *\n"


class Wrong(NamedTuple):
    case: Arguments
    call: Call
    answer: object


def check_function(
    trial: Trial,
    function: Function,
    cases: Sequence[Arguments],
    right: Answer,
    rivals: Rivals,
    working: Working = None,
) -> None:
    """Fail unless the function agrees with `right` on all cases, which go simplest first."""

    def text(*case: object) -> str:
        return call_text(function, case)

    few = cases[:_ASKED_AGAIN]
    calls = trial.call(function, [*few, *cases, *few])
    before, calls, after = calls[: len(few)], calls[len(few) : -len(few)], calls[-len(few) :]
    for case, first, *again in zip(few, before, calls, after, strict=False):
        for call in again:
            require_steady(function.name, text(*case), first.value, call.value)
    judge(function, text, cases, calls, right, rivals, working)


def judge(
    function: Function,
    text: Callable[..., str],
    cases: Sequence[Arguments],
    calls: Sequence[Call],
    right: Answer,
    rivals: Rivals,
    working: Working = None,
) -> None:
    """Compare answers that are already in. `text` words a case as the student should see it."""
    wrong = [
        Wrong(case, call._replace(value=as_meant(call.value, answer)), answer)
        for case, call in zip(cases, calls, strict=True)
        if call.value != (answer := right(*case)) and not same(as_meant(call.value, answer), answer)
    ]
    if not wrong:
        return
    try:
        require_kind(function, *wrong[0])
    except Failed as failed:
        excerpt = (*failed.finding.excerpt[:-1], _line(text, wrong[0], working))
        raise Failed(failed.finding._replace(excerpt=excerpt)) from None
    mistake, examples = _diagnosis(wrong, rivals)
    raise Failed(
        mistake.finding(
            excerpt=tuple(_line(text, each, working) for each in examples[:3]),
            where=f"{function.name}()",
            name=function.name,
            wrong=len(wrong),
            tried=len(cases),
        )
    )


def as_meant(got: object, like: object) -> object:
    """Read 0 and 1 as False and True, and "Hit" as "hit", where those are asked for."""
    if isinstance(like, bool) and got in (0, 1):
        return bool(got)
    if isinstance(like, str) and like.islower() and isinstance(got, str):
        return got.strip().lower()
    return got


def require_steady(name: str, asked: str, first: object, again: object) -> None:
    if first != again and repr(first) != repr(again):
        excerpt = (
            Line(f"{asked} returned {_shown(first)}"),
            Line(f"{asked} returned {_shown(again)}", "when asked again"),
        )
        raise Failed(REMEMBERS.finding(excerpt=excerpt, where=f"{name}()", name=name))


def require_lists_kept(trial: Trial, function: Function, cases: Sequence[Arguments]) -> None:
    """Fail if the function changes its arguments."""
    trial.call(function, cases)  # so that a crash or a missing function is told in the usual way
    found = f"[f for f in map(globals().get, {function.spellings}) if callable(f)]"
    snippets = [
        f"{REAL_BUILTINS}given = {list(case)}\nfor f in {found}[:1]: f(*given)\ngiven"
        for case in cases
    ]
    for case, after in zip(cases, trial.evaluate(snippets), strict=True):
        if isinstance(after.value, list) and not same(after.value, case):
            left = ", ".join(_shown(each) for each in after.value if isinstance(each, list))
            excerpt = (Line(call_text(function, case)), Line(left, "left like this"))
            name = function.name
            raise Failed(CHANGES_ARGUMENT.finding(excerpt=excerpt, where=f"{name}()", name=name))


def _diagnosis(wrong: list[Wrong], rivals: Rivals) -> tuple[Mistake, list[Wrong]]:
    """The first rival that accounts for everything; or, if several share it, the first case's."""
    for mistake, fits in rivals.items():
        if all(_accounts_for(fits, each) for each in wrong):
            return mistake, wrong
    if all(any(_accounts_for(fits, each) for fits in rivals.values()) for each in wrong):
        shares = [
            (mistake, [each for each in wrong if _accounts_for(fits, each)])
            for mistake, fits in rivals.items()
            if _accounts_for(fits, wrong[0])
        ]
        return max(shares, key=lambda share: len(share[1]))
    return WRONG_ANSWER, wrong


def _accounts_for(fits: Callable[..., bool], wrong: Wrong) -> bool:
    got = wrong.call.value
    return kind_of(got) == kind_of(wrong.answer) and fits(got, *wrong.case)


def _line(text: Callable[..., str], wrong: Wrong, working: Working) -> Line:
    got = _shown(wrong.call.value)
    note = f"should be {wrong.answer!r}" + (f" ({working(*wrong.case)})" if working else "")
    return Line(f"{text(*wrong.case)} returned {got}", note)


def _shown(value: object) -> str:
    return repr(value)[:80]
