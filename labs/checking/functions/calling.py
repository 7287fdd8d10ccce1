"""Making a list of calls, and going on past those that stop the program."""

from collections.abc import Callable, Sequence
from typing import Any

from labs.checking.diagnosis.evidence import TOO_LONG, Judge, Standing
from labs.checking.plans import Plan
from labs.checking.program import Call, Calls, Function, Program

MOST_CRASHES = 40  # after which the remaining cases are not tried


def calls_past_stops(
    program: Program,
    function: Function | None,
    cases: Sequence[Any],
    plan: Plan,
    *,
    catches: bool = False,
    most_hangs: int = 1,
) -> list[Call | Calls]:
    """For each case its `Call`, or else the `Calls` that ended there. It is short if it gave up.

    With no function, the cases are snippets of Python.
    """
    results: list[Call | Calls] = []
    for _ in range(MOST_CRASHES):
        rest = cases[len(results) :]
        if function:
            calls = program.call(function, rest, plan, catches=catches)
        else:
            calls = program.evaluate(rest, plan, catches=catches)
        if not calls.ending and len(calls.results) == len(rest):
            return [*results, *calls.results]
        results += [*calls.results[: len(rest) - 1], calls]
        most_hangs -= not is_a_crash(calls)
        if len(results) == len(cases) or not (calls.began and most_hangs):
            break
    return results


def judge_of_calls(
    function: Function | None, plan: Plan, is_right: Callable[[Any, Call], bool]
) -> Judge:
    """`is_right` is given a case, and what its call did."""

    def judge(program: Program, cases: Sequence[Any]) -> list[Standing]:
        results = calls_past_stops(program, function, cases, plan, catches=True, most_hangs=8)
        faults = [
            ("" if is_right(case, call) else "wrong")
            if isinstance(call, Call)
            else ("crash" if is_a_crash(call) else TOO_LONG)
            for case, call in zip(cases, results, strict=False)
        ]
        return [*map(Standing, faults + [TOO_LONG] * (len(cases) - len(faults)))]

    return judge


def is_a_crash(calls: Calls) -> bool:
    """As against a hang, which is slow, or a stop that came before any call."""
    return calls.began and calls.ending is not None and calls.ending.kind == "crash"
