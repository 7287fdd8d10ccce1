"""Quick judges of an edited program, on cases that have been tried already.

What is wording can be told only from all the cases together, so these go by the answers alone.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from labs.checking.cases.call_verdicts import (
    tolerance_of,
    with_arguments_judged,
    with_result_judged,
)
from labs.checking.cases.case import Outcome
from labs.checking.cases.tried import Tried
from labs.checking.cases.trying import as_sent, try_runs
from labs.checking.diagnosis.evidence import Judge, Standing
from labs.checking.output.numbers import NUMBER
from labs.checking.plans import Plan
from labs.checking.program import Call, Program


def judge_of_runs(tried: Sequence[Tried]) -> Judge:
    by_plan = {each.plan: each for each in tried}

    def judge(program: Program, plans: Sequence[Plan]) -> list[Standing]:
        outcomes = zip(map(by_plan.__getitem__, plans), try_runs(program, plans), strict=True)
        return [Standing("" if got and _runs_right(one, got) else "wrong") for one, got in outcomes]

    return judge


def call_test(tried: Sequence[Tried]) -> Callable[[Any, Call], bool]:
    by_case, within = {repr(as_sent(each.case)): each for each in tried}, tolerance_of(tried)

    def is_right(case: Any, call: Call) -> bool:
        one = by_case[repr(case)]
        got = Outcome(
            (call.output,), value=call.value, raised=call.raised, arguments=call.arguments
        )
        again = with_result_judged(one.failing("")._replace(got=got), within)
        if one.fault in ("arguments", "changes") and not again.fault:
            again = with_arguments_judged(again, within)
        return not again.fault and (not one.wanted.output.strip() or _prints_right(one, got))

    return is_right


def _runs_right(one: Tried, got: Outcome) -> bool:
    if not one.fault and got == one.got:
        return True
    files = [
        {name: text and text.split() for name, text in e.files.items()} for e in (got, one.wanted)
    ]
    ends_right = not got.ending and bool(got.status) == bool(one.wanted.status)
    return ends_right and files[1].items() <= files[0].items() and _prints_right(one, got)


def _prints_right(one: Tried, got: Outcome) -> bool:
    """It has the model's numbers in turn, and no longer what was wrong before."""
    output, before, mismatch = got.output, one.got.output, one.mismatch
    if output == before:
        return not (mismatch and one.fault == "output")
    numbers = iter(re.findall(NUMBER, output))
    if not all(number in numbers for number in re.findall(NUMBER, one.wanted.output)):
        return False
    if output.split() == one.wanted.output.split() or not (mismatch and one.fault == "output"):
        return one.fault != "" or output.split() == before.split()
    wrong, due = mismatch.got.strip(), mismatch.wanted.strip()
    return (
        output.count(due) > before.count(due) if due else output.count(wrong) < before.count(wrong)
    )
