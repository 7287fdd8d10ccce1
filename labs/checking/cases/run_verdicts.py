"""Judging runs of the whole program: what it prints, the files that it leaves, and its status."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from labs.checking.cases.case import Outcome, RunCase
from labs.checking.cases.tried import Compare, Tried, with_output_compared
from labs.checking.cases.trying import try_runs
from labs.checking.output.comparison import Mismatch, to_the_letter
from labs.checking.output.numbers import Rounding
from labs.checking.plans import prompt_key
from labs.checking.program import Program

_EXTRA_ANSWERS = ("n", "1", "y")  # tried in turn at a question that the handout does not have
_REHEARSED = 6  # cases on which each is tried first


class JudgedRuns(NamedTuple):
    tried: list[Tried]  # less any that were given up on
    extra_prompt: str = ""  # of a question that had to be answered for the runs to make sense


def judge_runs(program: Program, cases: Sequence[Tried], compare: Compare) -> JudgedRuns:
    """`cases` are all of a step's, check by check."""
    tried = _judged(program, cases, compare)
    is_stuck = any(each.got.ending and each.got.ending.kind != "crash" for each in tried)
    if _mostly_right(tried) or is_stuck:
        return JudgedRuns(tried)
    # A question that the handout does not have takes an answer that was meant for another.
    for key, prompt in _suspect_prompts(tried).items():
        for answer in _EXTRA_ANSWERS:
            few = cases[:: len(cases) // _REHEARSED + 1]
            is_promising = _mostly_right(_judged(program, few, compare, (key, answer)))
            if is_promising and _mostly_right(
                again := _judged(program, cases, compare, (key, answer))
            ):
                return JudgedRuns(again, prompt)
    return JudgedRuns(tried)


def _judged(
    program: Program, cases: Sequence[Tried], compare: Compare, *extra_answers: tuple[str, str]
) -> list[Tried]:
    tried = []
    for _, group in groupby(cases, key=lambda each: each.check):  # each has its own hangs
        runs = [(each, each.case.plan) for each in group if isinstance(each.case, RunCase)]
        plans = [plan._replace(extra_answers=extra_answers) for _, plan in runs]
        for (each, _), plan, got in zip(runs, plans, try_runs(program, plans), strict=True):
            if got:
                each = each._replace(got=_past_a_last_pause(got, each.wanted), plan=plan)
                tried.append(each.failing("ending") if each.got.ending else each)
    written = {name for each in cases for name in each.wanted.files}
    return [
        each if each.fault else _with_files_and_status(each, written)
        for each in with_output_compared(tried, compare)
    ]


def _with_files_and_status(tried: Tried, written: Collection[str]) -> Tried:
    """The model has `written` these files in some case. Any other, such as a log, is free."""
    assert isinstance(tried.case, RunCase)
    got, wanted, before = tried.got, tried.wanted, dict(tried.case.invocation.files)
    for name in sorted({*wanted.files, *got.files}):
        if name in wanted.files or name in before or (name in written and got.files[name]):
            text, due = (each.files.get(name, before.get(name)) for each in (got, wanted))
            if mismatch := _file_mismatch(text, due, tried.rounding):
                return tried.failing("file")._replace(mismatch=mismatch, file=name)
    return tried if bool(got.status) == bool(wanted.status) else tried.failing("status")


def _file_mismatch(got: str | None, wanted: str | None, rounding: Rounding) -> Mismatch | None:
    """Only line ends, and what cannot be seen at the end of a line or a file, are free."""
    if got is None or wanted is None:
        return (
            None if got == wanted else Mismatch("missing" if got is None else "extra", None, None)
        )
    got, wanted = (
        "".join(f"{line.rstrip()}\n" for line in each.rstrip().split("\n"))
        for each in (got, wanted)
    )
    return to_the_letter([got], [wanted], rounding)


def _past_a_last_pause(got: Outcome, wanted: Outcome) -> Outcome:
    """`input("Press Enter to exit")` meets the end of input, which is no fault of the program."""
    finding = got.ending and got.ending.finding
    if finding and finding.mistake == "input-has-ended" and finding.lines and got.pieces[1:]:
        is_new = prompt_key(got.pieces[-2]) not in {*map(prompt_key, got.pieces[:-2])} - {""}
        if is_new and re.match(r"\s*input\(.*\)\s*(#.*)?$", finding.lines[-1].text):
            return got._replace(ending=None, status=wanted.status)
    return got


def _suspect_prompts(tried: Sequence[Tried]) -> dict[str, str]:
    """The first few and the last, by their keys. None, if they are all the model's own."""
    asked = {prompt_key(piece): piece for each in tried for piece in each.got.pieces[:-1]}
    asked.pop("", None)
    if asked.keys() <= {prompt_key(piece) for each in tried for piece in each.wanted.pieces[:-1]}:
        return {}
    return {key: asked[key].strip().rpartition("\n")[2] for key in [*asked][:3] + [*asked][-1:]}


def _mostly_right(tried: Sequence[Tried]) -> bool:
    return 2 * sum(not each.fault for each in tried) >= len(tried)
