"""From a case that went wrong to its finding, and the evidence to trace it by."""

from collections.abc import Sequence

from labs.checking.cases.call_findings import call_finding
from labs.checking.cases.retrials import call_test, judge_of_runs
from labs.checking.cases.run_findings import marks_of, run_finding, transcript_of
from labs.checking.cases.tried import Tried
from labs.checking.cases.trying import as_sent
from labs.checking.cases.verdicts import verdicts_of
from labs.checking.diagnosis.evidence import CallEvidence, Diagnosis, Evidence, GameEvidence
from labs.checking.functions.calling import judge_of_calls
from labs.checking.games.tolerances.questions import EXTRA_QUESTION
from labs.checking.mistakes import Finding
from labs.checking.trial import Trial


def diagnosis_of(one: Tried, tried: Sequence[Tried], trial: Trial) -> Diagnosis:
    """`tried` are all of its check's cases."""
    count = f"This is the only one that went wrong, of {len(tried)} tried."
    if (wrong := sum(bool(each.fault) for each in tried)) > 1:
        count = f"{wrong} of the {len(tried)} cases tried went wrong, and this is the simplest."
    if one.function is None:
        finding = run_finding(one, count)
    else:
        finding = call_finding(one, _alike(one, tried), verdicts_of(trial), count)
    return Diagnosis(_with_replay(finding, one, trial), evidence_of(one, tried, trial))


def extra_question(one: Tried, trial: Trial) -> Diagnosis:
    prompt, game = verdicts_of(trial).runs.extra_prompt, transcript_of(one, one.got)
    marks = {row: "extra question" for row, text in game.prompts.items() if prompt in text}
    finding = EXTRA_QUESTION.finding(excerpt=game.excerpt(marks), prompt=f"the question `{prompt}`")
    evidence = GameEvidence(game, marks, [], [], title=_title(one))
    return Diagnosis(_with_replay(finding, one, trial), evidence)


def evidence_of(one: Tried, tried: Sequence[Tried], trial: Trial) -> Evidence:
    others = _alike(one, tried)
    failing = [one, *(each for each in others if each.fault and each.fault == one.fault)]
    passing = [each for each in others if not each.fault]
    if one.function is None:
        wrong, right = ([each.plan for each in cases if each.plan] for cases in (failing, passing))
        is_missing = bool(one.mismatch and one.mismatch.got_row is None)
        game = transcript_of(one, one.got)
        judge = judge_of_runs([*failing, *passing])
        return GameEvidence(game, marks_of(one), wrong, right, is_missing, _title(one), judge)
    verdicts = verdicts_of(trial)
    function = verdicts.function(one.function) if one.function else None
    failed, passed = ([as_sent(each.case) for each in cases] for cases in (failing, passing))
    judge = judge_of_calls(function, verdicts.plan, call_test([*failing, *passing]))
    return CallEvidence(function, verdicts.plan, failed, passed, _title(one), judge)


def _alike(one: Tried, tried: Sequence[Tried]) -> list[Tried]:
    return [each for each in tried if each.function == one.function and each is not one]


def _title(one: Tried) -> str:
    return f"Case {one.number}" if one.number else "The case that went wrong"


def _with_replay(finding: Finding, one: Tried, trial: Trial) -> Finding:
    replay = f"labs run {trial.setting.step_name} --case {one.number}" if one.number else ""
    return finding._replace(replay=replay)
