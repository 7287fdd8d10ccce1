"""A report's account of a program: each mistake told once, and charged once."""

import re
from collections import Counter
from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from labs.checking.diagnosis.causes import Causes, Told
from labs.checking.diagnosis.code import code_in
from labs.checking.diagnosis.endings import MISSING_FUNCTION
from labs.checking.diagnosis.lines import UNWRITTEN
from labs.checking.mistakes import Finding, is_a_departure, mistake_of
from labs.checking.results import CheckResult
from labs.checking.scoring import Scoring

_SMALL_COST = 2  # points
_WORK = 4  # statements, for one slip to be a small part of a program


class Account(NamedTuple):
    results: list[CheckResult]
    order: list[str]  # the checks with a finding of their own, the one to mend first in front
    departures: list[Finding]
    told: dict[int, Finding]  # by the id of the finding that a check made


def account_of(scoring: Scoring) -> Account:
    """A check that fails only through an earlier mistake is marked as if that were mended."""
    if not scoring.own:
        return Account([*scoring.results.values()], [], [], {})
    causes, told = Causes(scoring), dict[str, Told]()
    blamed: dict[str, str] = {}  # for each check that did not pass, the check that has the cause
    for name in sorted(scoring.own, key=lambda each: is_a_departure(scoring.own[each])):
        if not (culprit := _mended_with(name, told, scoring)):
            own, earlier = causes.tell(name), blamed.get(scoring.explainers.get(name, ""))
            culprit = _same_as(own, told, earlier, scoring) or name
            told.setdefault(culprit, own)
        blamed[name] = culprit
    results, costs, culprit = [], Counter[str](), blamed[next(iter(scoring.own))]
    idle = {each.name for each in scoring.step.checks if each.reads_source} - {*scoring.own}
    for name, result in scoring.results.items():
        if result.status != "passed":  # one that was skipped goes with the mistake before it
            culprit = blamed.get(name) or _mended_with(name, told, scoring) or culprit
            result = result if name in idle else _charged(result, culprit, told[culprit], scoring)
            costs[culprit] += result.max_score - result.score
        results.append(result)
    for finding, mended in told.values():
        results = _with_half(results, finding, scoring) if mended and not mended.own else results
    scoring.trial.program.notes += causes.notes()
    order = _in_order({name: each.finding for name, each in told.items()}, costs)
    findings = {id(own): told[blamed[name]].finding for name, own in scoring.own.items()}
    return Account(results, order, _departures(scoring, told, blamed), findings)


def _in_order(findings: Mapping[str, Finding], costs: Mapping[str, int]) -> list[str]:
    """By cost, but a fault in what is written comes before what is not, or is only misnamed."""
    listed = [name for name, each in findings.items() if (it := mistake_of(each)) and it.brief]

    def rank(name: str) -> tuple[bool, int]:
        finding = findings[name]
        if finding.origin and finding.mistake in (MISSING_FUNCTION.name, UNWRITTEN.name):
            blanks = finding.origin.blanks
            function = re.search(r"\w+\(", f"{blanks.get('signature') or blanks.get('name')}(")
            others = (each.title for each in findings.values() if each is not finding)
            is_spoken_of = function and any(function[0] in title for title in others)
            return not is_spoken_of, -costs[name]
        if name not in listed:
            return False, -costs[name]
        # One departure may bring on the next, so they keep their order.
        cost = max(costs[each] for each in listed[listed.index(name) :])
        return cost <= _SMALL_COST, -cost

    return sorted(findings, key=rank)


def _mended_with(check: str, told: dict[str, Told], scoring: Scoring) -> str:
    """The earlier check whose mistake, once mended, takes this one's away too."""
    mends = ((name, each.mended) for name, each in told.items() if each.mended)
    return next((name for name, mended in mends if mended.is_rid_of(check, scoring)), "")


def _same_as(own: Told, told: dict[str, Told], earlier: str | None, scoring: Scoring) -> str:
    """The earlier check that tells this mistake already, or that the step says may explain it."""
    for name, (other, mended) in told.items():
        is_alike = (other.mistake, other.where) == (own.finding.mistake, own.finding.where)
        if is_alike and not (own.mended and mended):
            return name
    is_its_own = own.mended and not own.mended.has_new_mistakes(scoring)
    return earlier if earlier and not (is_its_own or told[earlier].mended) else ""


def _charged(result: CheckResult, culprit: str, told: Told, scoring: Scoring) -> CheckResult:
    score, is_own = result.score, culprit == result.name
    if told.mended and not is_own:
        carried = told.mended.results[result.name].score
        score = max(score, min(carried, scoring.most_if_failed(result)))
    if not (score or is_own):
        return result._replace(status="skipped", finding=None)
    return result._replace(status="failed", score=score, finding=told.finding)


def _with_half(results: list[CheckResult], finding: Finding, scoring: Scoring) -> list[CheckResult]:
    """One slip may spoil every case. A program that is right but for that is worth half."""
    if sum(each.kind != "def" for each in code_in(scoring.trial.program.own.texts).all) < _WORK:
        return results
    short, raised = ceil(scoring.step.max_score / 2) - sum(e.score for e in results), []
    for result in results:
        if (more := min(short, scoring.most_if_failed(result) - result.score)) > 0:
            told = result.finding or finding
            result = result._replace(status="failed", score=result.score + more, finding=told)
            short -= more
        raised.append(result)
    return raised


def _departures(scoring: Scoring, told: dict[str, Told], blamed: dict[str, str]) -> list[Finding]:
    """Less those that only seem to be, because of another mistake."""
    causes = {name: told[blamed[name]].finding for name in scoring.own}
    seeming = [
        own
        for name, own in scoring.own.items()
        if blamed[name] != name or (causes[name].title != own.title and not is_a_departure(own))
    ]
    referee = scoring.trial.referee
    found = [each for each in scoring.findings if each not in seeming]
    for name, (_, mended) in told.items():
        if mended and not is_a_departure(scoring.own[name]):
            kept = (*mended.findings, *mended.trial.referee.all_departures())
            still = {(each.mistake, each.message) for each in kept}
            listed = (*found, *referee.all_departures())
            return [each for each in listed if (each.mistake, each.message) in still]
    if seeming:  # a rule that seems to differ may be the work of that other mistake
        return found + [each.finding for each in referee.departures.examples()]
    return [*found, *referee.all_departures()]
