"""A `@step.cases` check: its share of the points, and the one case that it shows."""

import re
from collections.abc import Sequence

from labs.checking.cases.suite import Suite
from labs.checking.cases.tried import Tried
from labs.checking.cases.verdicts import verdicts_of
from labs.checking.trial import Trial

_ENOUGH_TO_TELL = 5  # wrong cases that were never published, for their share to count by itself
_WORDING = "the wording of its cases"  # in `trial.charged`, once that has cost its point


def check_cases(trial: Trial, suite: Suite) -> None:
    verdicts = verdicts_of(trial)
    tried = verdicts.of(suite)
    wrong = [each for each in tried if each.fault]
    reworded = [each for each in tried if each.mismatch and not each.fault]
    asks_more = verdicts.runs.extra_prompt and any(each.plan for each in tried)
    if not (wrong or reworded or asks_more):
        return
    from labs.checking.cases.findings import diagnosis_of, extra_question

    if wrong:
        finding, trial.evidence = diagnosis_of(simplest(wrong), tried, trial)
        trial.deduct(finding, keeps=_share(tried))
    if asks_more and "extra-question" not in trial.charged:
        finding, trial.evidence = extra_question(simplest([e for e in tried if e.plan]), trial)
        trial.deduct(finding)
    if reworded and _WORDING not in trial.charged:
        trial.charged.add(_WORDING)
        finding, trial.evidence = diagnosis_of(simplest(reworded), tried, trial)
        trial.deduct(finding)


def simplest(cases: Sequence[Tried]) -> Tried:
    """A published one if there is any, since only those can be replayed, and the worst of those."""

    def size(tried: Tried) -> tuple[bool, bool, float, int, float]:
        given, raised = tried.case.given, tried.got.raised
        # Where an exception is due, a crash would be told as only the wrong one.
        hides_a_crash = bool(tried.wanted.raised and raised and not raised.is_meant)
        length = len(given) + len(tried.wanted.output) // 4
        numbers = sum(float(each) for each in re.findall(r"\d{1,15}", given))
        return tried.number is None, hides_a_crash, tried.worth, length, numbers

    return min(cases, key=size)


def _share(tried: Sequence[Tried]) -> float:
    """A table of the published answers is right for those alone, so they cannot carry the rest."""
    from statistics import fmean

    from labs.checking.functions.answers import share_of

    def share(cases: Sequence[Tried]) -> float:
        """No more than its share of the cases, nor than its share of the different results."""
        worths = [each.worth for each in cases]
        by_result = share_of([each.wanted.result for each in cases], [*map(bool, worths)])
        return min(fmean(worths), by_result * fmean([each for each in worths if each] or [0]))

    unseen = [each for each in tried if each.number is None]
    is_telling = sum(bool(each.fault) for each in unseen) >= _ENOUGH_TO_TELL
    return min(share(tried), share(unseen)) if is_telling else share(tried)
