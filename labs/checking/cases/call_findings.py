"""What a student reads about a call or a snippet that went wrong."""

from collections.abc import Sequence

from labs.checking.cases import mistakes
from labs.checking.cases.call_verdicts import (
    arguments_after,
    tolerance_of,
    with_arguments_judged,
    with_result_judged,
)
from labs.checking.cases.case import CallCase, Outcome
from labs.checking.cases.run_findings import output_finding
from labs.checking.cases.tried import Tried
from labs.checking.cases.trying import as_sent
from labs.checking.cases.verdicts import Verdicts
from labs.checking.functions.answers import judge
from labs.checking.functions.arguments import changed_argument
from labs.checking.functions.calling import calls_past_stops
from labs.checking.functions.objects import in_terms_of_objects
from labs.checking.mistakes import Failed, Finding, Line
from labs.checking.program import Call, Calls, Function
from labs.checking.values.comparison import Tolerance, difference, kind_of
from labs.checking.values.display import call_text, contrast, shown


def call_finding(one: Tried, alike: Sequence[Tried], verdicts: Verdicts, count: str) -> Finding:
    """`alike` are its check's other calls of that function, or its other snippets."""
    *setup, last = asked_lines(one, verdicts)
    function = verdicts.function(one.function) if one.function else None
    got, wanted, within = one.got, one.wanted, tolerance_of([one, *alike])

    def told(finding: Finding, *lines: Line) -> Finding:
        where = finding.where or (f"{function.name}()" if function else "")
        return finding._replace(excerpt=(*map(Line, setup), *lines, *finding.excerpt), where=where)

    crashes = got.ending or (got.raised and not got.raised.is_meant and not wanted.raised)
    if crashes and (crash := _crash(one, function, verdicts)):
        return told(crash, Line(last, "the checker tried this"))
    if one.fault in ("raised", "value", "arguments") and _is_right_alone(one, verdicts, within):
        return told(mistakes.LEFT_OVER.finding(), Line(f"{last} {_did(got)}", "after other cases"))
    if one.fault == "raised":
        due = f"raise {_kind(wanted)}" if wanted.raised else f"give {shown(wanted.value)}"
        mistake = mistakes.WRONG_EXCEPTION if wanted.raised else mistakes.REFUSES
        finding = mistake.finding(got=_kind(got), wanted=_kind(wanted), count=count)
        if setup:  # it may be any of a snippet's lines that raises
            return told(finding, Line(last), Line(f"These lines {_did(got)}", f"should {due}"))
        return told(finding, Line(f"{last} {_did(got)}", f"should {due}"))
    if one.fault in ("output", ""):
        return told(_printing_finding(one, function, count), Line(last))
    if function is None:
        found = difference(got.value, wanted.value, within)
        lines = contrast(last, got.value, wanted.value, found, verb="is") if found else []
        return told(mistakes.WRONG_VALUE.finding(count=count), *lines)
    if one.fault == "value":
        return _value_finding(function, one, alike, within)
    after, before = arguments_after(one)
    if one.fault == "changes":
        return changed_argument(function, before, after)
    return told(_in_place_finding(function, one, count), Line(last))


def asked_lines(one: Tried, verdicts: Verdicts) -> list[str]:
    if isinstance(one.case, CallCase):
        return [call_text(verdicts.function(one.case.function.name).name, one.case.arguments)]
    return one.case.given.split("\n")


def _printing_finding(one: Tried, function: Function | None, count: str) -> Finding:
    finding = output_finding(one, count)
    only_returns = one.got.value is not None and not one.got.output.strip()
    if function and only_returns and one.wanted.value is None:
        told = mistakes.RETURNS_NOT_PRINTS.finding(name=function.name)
        return told._replace(comparison=finding.comparison)
    return finding


def _value_finding(
    function: Function, one: Tried, alike: Sequence[Tried], within: Tolerance
) -> Finding:
    """Told as `expect` tells it, with the simplest cases first."""
    others = [each for each in alike if each.fault in ("", "value") and not each.wanted.raised]
    tried = [one, *sorted(others, key=lambda each: len(each.case.given))]
    results = [each.got if each.fault else each.wanted for each in tried]
    verdict = judge(
        function,
        lambda *case: call_text(function.name, case),
        [each.case.arguments for each in tried if isinstance(each.case, CallCase)],
        [Call(each.value, each.output) for each in results],
        [each.wanted.value for each in tried],
        rivals={},
        within=within,
    )
    assert verdict
    return verdict.finding


def _in_place_finding(function: Function, one: Tried, count: str) -> Finding:
    after, due = arguments_after(one)
    pairs = (pair for pair in zip(after, due, strict=False) if difference(*pair))
    got, wanted = next(pairs, (after, due))
    return mistakes.ARGUMENT_NOT_CHANGED.finding(
        excerpt=(Line(f"left it as {shown(got)}", f"should be {shown(wanted)}"),),
        name=function.name,
        kind=kind_of(wanted).partition(" ")[2],
        count=count,
    )


def _is_right_alone(one: Tried, verdicts: Verdicts, within: Tolerance) -> bool:
    alone = verdicts.call([one._replace(fault="")])
    judged = with_arguments_judged if one.fault == "arguments" else with_result_judged
    return any(not judged(each, within).fault for each in alone)


def _crash(one: Tried, function: Function | None, verdicts: Verdicts) -> Finding | None:
    """An exception that was caught is met again, so that it can be explained."""
    ending = one.got.ending
    if not ending:
        try:
            (met,) = calls_past_stops(
                verdicts.program, function, [as_sent(one.case)], verdicts.plan
            )
        except Failed as failed:
            return failed.finding
        ending = met.ending if isinstance(met, Calls) else None
    return ending and (ending.finding if function else in_terms_of_objects(ending.finding))


def _did(outcome: Outcome) -> str:
    if outcome.arguments is not None and outcome.value is None and not outcome.raised:
        return f"left {', '.join(map(shown, outcome.arguments))}"
    return f"raised {_kind(outcome)}" if outcome.raised else f"gave {shown(outcome.value)}"


def _kind(outcome: Outcome) -> str:
    return outcome.raised.kinds[0] if outcome.raised else ""
