"""Trying a program on cases. The model and a student's program are tried alike."""

import random
from collections.abc import Callable, Iterable, Sequence

from labs.checking.cases.case import CallCase, Case, Outcome, RunCase, Snippet
from labs.checking.functions.calling import calls_past_stops
from labs.checking.games.cursor import NO_OUTPUT
from labs.checking.mistakes import Failed
from labs.checking.plans import Plan
from labs.checking.program import Call, Calls, Ending, Function, Program

MOST_HANGS = 4  # in one list of cases, after which the rest are not tried
_WAITS = {"time": 10, "memory": 10, "killed": 10, "output": 1, "asked": 1}  # how slow each is


def try_runs(program: Program, plans: Sequence[Plan]) -> list[Outcome | None]:
    """None for a run that was not tried."""
    # Shuffled, so that if it gives up, those that it did try are a fair sample.
    distinct = list(dict.fromkeys(plans))
    random.Random(0).shuffle(distinct)
    outcomes, waited = {}, 0
    for run in program.play(distinct):
        outcomes[run.plan] = Outcome(run.pieces, run.status, run.files, ending=run.ending)
        waited += _WAITS.get(run.ending.kind, 0) if run.ending else 0
        if waited >= MOST_HANGS * _WAITS["time"]:
            break
    return [outcomes.get(plan) for plan in plans]


def try_calls(
    program: Program, cases: Sequence[Case], named: Callable[[str], Function], plan: Plan
) -> list[Outcome | None]:
    """Each function's calls are made in turn within one run, and so are the snippets."""
    outcomes: list[Outcome | None] = [None] * len(cases)
    for name, places in by_function(cases).items():
        program.forgive_hangs()
        asked = [as_sent(cases[at]) for at in places]
        try:
            results = calls_past_stops(
                program,
                named(name) if name else None,
                asked,
                plan,
                catches=True,
                most_hangs=MOST_HANGS,
            )
        except Failed as missing:
            results = [Calls([], ending=Ending("crash", missing.finding), began=False)]
        if isinstance(results[0], Calls) and not results[0].began:
            results *= len(places)
        for at, result in zip(places, results, strict=False):
            outcomes[at] = _outcome(result)
    return outcomes


def by_function(cases: Sequence[Case]) -> dict[str, list[int]]:
    """The places of each function's calls, and under "" those of the snippets."""
    places: dict[str, list[int]] = {}
    for at, case in enumerate(cases):
        if not isinstance(case, RunCase):
            places.setdefault(case.function.name if isinstance(case, CallCase) else "", []).append(
                at
            )
    return places


def as_sent(case: Case) -> object:
    assert not isinstance(case, RunCase)
    return case.code if isinstance(case, Snippet) else case.arguments


def plan_for_calls(cases: Iterable[Case]) -> Plan:
    """A file is run to define its functions. If it is a program too, it may need its input."""
    runs = (case.plan for case in cases if isinstance(case, RunCase))
    return next(runs, Plan.of(1))


def _outcome(result: Call | Calls) -> Outcome:
    if isinstance(result, Calls):  # it has no ending only if it tampered with its replies
        return Outcome(ending=result.ending or Ending("killed", NO_OUTPUT.finding()))
    value, output, raised, arguments = result
    return Outcome((output,), value=value, raised=raised, arguments=arguments)
