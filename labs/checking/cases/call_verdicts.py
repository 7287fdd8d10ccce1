"""Judging calls and snippets: their values or exceptions, their arguments, and what they print."""

from collections.abc import Sequence

from labs.checking.cases.case import CallCase, Outcome
from labs.checking.cases.tried import NEARLY, Compare, Tried, with_output_compared
from labs.checking.functions.answers import worth_of
from labs.checking.program import Call
from labs.checking.values.codec import as_result
from labs.checking.values.comparison import SINGLE_PRECISION, Tolerance, difference, tolerance_for
from labs.checking.values.display import written


def judge_calls(tried: Sequence[Tried], compare: Compare, *, keeps_arguments: bool) -> list[Tried]:
    """Those of one function, or the snippets, in one check."""
    within, models = tolerance_of(tried), [each.wanted for each in tried]
    works_in_place = any(each.arguments is not None and each.value is None for each in models)
    prints = any(each.output.strip() for each in models)
    judged = []
    for each in (with_result_judged(each, within) for each in tried):
        gives_nothing = each.wanted.value is None and not each.wanted.raised
        if each.fault == "value" and gives_nothing and (works_in_place or prints):
            each = each.failing("value", NEARLY)  # it returns something too
        if each.worth and (keeps_arguments or (works_in_place and gives_nothing)):
            each = with_arguments_judged(each, within, must_keep=keeps_arguments)
        judged.append(each)
    return with_output_compared(judged, compare) if prints else judged


def tolerance_of(tried: Sequence[Tried]) -> Tolerance:
    is_single = any(each.rounding.is_single for each in tried)
    return SINGLE_PRECISION if is_single else tolerance_for(each.wanted.value for each in tried)


def with_result_judged(tried: Tried, within: Tolerance) -> Tried:
    """By its value, or its exception."""
    got, wanted = tried.got, tried.wanted
    if got.ending:
        return tried.failing("ending")
    if not _raises_alike(got, wanted):
        return tried.failing("raised")
    if _is_same(got.value, wanted.value, tried, within):
        return tried
    return tried.failing("value", worth_of(Call(got.value, got.output), wanted.value))


def arguments_after(tried: Tried) -> tuple[Sequence[object], Sequence[object]]:
    """As the student's function left them, and as the model did."""
    before = as_result(tried.case.arguments)[0] if isinstance(tried.case, CallCase) else []
    return tried.got.arguments or before, tried.wanted.arguments or before


def with_arguments_judged(tried: Tried, within: Tolerance, *, must_keep: bool = False) -> Tried:
    is_untouched = tried.got.arguments is None and tried.wanted.arguments is None
    if is_untouched or _is_same(*arguments_after(tried), tried, within):
        return tried
    if not must_keep:
        return tried.failing("arguments")
    return tried if tried.fault else tried.failing("changes", NEARLY)


def _is_same(got: object, wanted: object, tried: Tried, within: Tolerance) -> bool:
    if not difference(got, wanted, within):
        return True
    return bool(tried.wanted.halves) and tried.rounding.same_text(written(got), written(wanted))


def _raises_alike(got: Outcome, wanted: Outcome) -> bool:
    if not (got.raised and wanted.raised):
        return not (got.raised or wanted.raised)
    # Any crash is an `Exception`, so that one has to be raised on purpose.
    kind = wanted.raised.kinds[0]
    return kind in got.raised.kinds and (got.raised.is_meant or kind != "Exception")
