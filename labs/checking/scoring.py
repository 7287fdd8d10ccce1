"""Making a step's checks in turn, and giving each its points."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from labs.checking.diagnosis.evidence import Evidence
from labs.checking.mistakes import Failed, Finding, Skipped, is_a_departure
from labs.checking.program import Program
from labs.checking.results import CheckResult, CheckStatus
from labs.checking.step import Check, Step
from labs.checking.trial import Deduction, Trial
from labs.errors import GraderError

if TYPE_CHECKING:
    from labs.checking.diagnosis.stand_ins import StandIn

_DOES_THE_JOB = 0.5  # the share that a stand-in must earn, to be taken for the missing function


class Scoring:
    def __init__(
        self, step: Step, trial: Trial, stand_ins: Mapping[str, Sequence["StandIn"]]
    ) -> None:
        self.step, self.trial = step, trial
        self._all_stand_ins, self._stand_ins = stand_ins, dict(stand_ins)
        self.results: dict[str, CheckResult] = {}
        self.findings: list[Finding] = []  # all of them, even those that another explains
        # By the name of a check that failed:
        self.own: dict[str, Finding] = {}  # its first mistake, or else a departure
        self.explainers: dict[str, str] = {}  # an earlier check whose mistake may have caused that
        self._shares: dict[str, float] = {}
        self._evidence: dict[int, Evidence | None] = {}

    def score(self) -> list[CheckResult]:
        for check in self.step.checks:
            self.results[check.name] = self._result_of(check)
        if not any(
            self.results[each.name].score for each in self.step.checks if not each.reads_source
        ):
            self._skip_source_checks()
        if not self.findings:
            if self.trial.referee.blame_stopped_run():
                self.results.clear()
                return self.score()
            self._insist_on_full_marks()
        return list(self.results.values())

    @property
    def total(self) -> int:
        return sum(each.score for each in self.results.values())

    def evidence_for(self, finding: Finding) -> Evidence | None:
        return self._evidence.get(id(finding))

    def most_if_failed(self, result: CheckResult) -> int:
        """A game is out of 10, so where a course weights it, the point that is lost is a tenth."""
        return result.max_score - (1 if self.step.suites else max(1, self.step.max_score // 10))

    # An edited program, against the one that it was made from

    def again(self, program: Program) -> "Scoring":
        scoring = Scoring(self.step, self.step.trial(program, self.trial.seed), self._all_stand_ins)
        scoring.score()
        return scoring

    def is_rid_of(self, check: str, before: "Scoring") -> bool:
        """Whether the check is now judged, and no longer finds the mistake that it did."""
        own, earlier = self.own.get(check), before.own.get(check)
        is_same = own and earlier and own.mistake == earlier.mistake
        return not is_same and (own is not None or self.results[check].status == "passed")

    def does_better(self, check: str, before: "Scoring", *, is_screened: bool) -> bool:
        """To have another mistake is better only if the failing games were seen to get further."""
        if check not in self.own:
            return self.results[check].status == "passed"
        gain = self._shares[check] - before._shares[check]
        is_rarer = self.trial.referee.faulty_share < before.trial.referee.faulty_share * 2 / 3
        return is_screened and gain >= 0 and (gain > 0 or is_rarer or self.is_rid_of(check, before))

    def has_new_mistakes(self, before: "Scoring") -> bool:
        return not {e.mistake for e in self.findings} <= {e.mistake for e in before.findings}

    def does_worse(self, before: "Scoring") -> bool:
        return any(self.results[name].score < each.score for name, each in before.results.items())

    # Making the checks

    def _skip_source_checks(self) -> None:
        """A program that does nothing right earns nothing by what it leaves out."""
        for check in self.step.checks:
            if check.reads_source and self.findings and self.results[check.name].status == "passed":
                self.results[check.name] = result(check, "skipped")

    def _result_of(self, check: Check) -> CheckResult:
        if self._unpassed(check.needs):
            return result(check, "skipped")
        try:
            deductions = self._with_stand_ins(check)
        except Skipped:
            return result(check, "skipped")
        if not deductions:
            return result(check, "passed")
        first = min(deductions, key=lambda each: is_a_departure(each.finding))
        share = self._shares[check.name] = min(each.share for each in deductions)
        self.own[check.name] = first.finding
        self.findings += [each.finding for each in deductions]
        self._evidence |= {id(each.finding): each.evidence for each in deductions}
        self.trial.charged.update(each.finding.mistake for each in deductions)
        for other in self._unpassed(check.explained_by):
            if other.finding and not is_a_departure(other.finding):
                self.explainers.setdefault(check.name, other.name)
        failed = result(check, "failed", first.finding)
        score = min(self.most_if_failed(failed), round(check.points * share))
        return failed._replace(score=max(0, score))

    def _deductions(self, check: Check) -> list[Deduction]:
        """Raises `Skipped` if the check could not be finished, and has no mistake to show."""
        deductions = self.trial.deductions = []
        self.trial.evidence = None
        try:
            check.run(self.trial)
        except Failed as failed:
            if not (deductions and deductions[-1].finding is failed.finding):
                deductions.append(Deduction(failed.finding, 0, self.trial.evidence))
        except Skipped:
            if not deductions:
                raise
            deductions.append(deductions[0]._replace(share=0))  # the rest was never seen
        return deductions

    def _with_stand_ins(self, check: Check) -> list[Deduction]:
        """A function under another name costs a point, and is then judged as the one asked for."""
        trial = self.trial
        trial.wanted.clear()
        deductions = self._deductions(check)
        missing = next((each for each in trial.wanted if each.name in self._stand_ins), None)
        if missing is None or not deductions:
            return deductions
        for stand_in in self._stand_ins.pop(missing.name):
            trial.stand_ins[missing.name] = stand_in.function
            own = self._with_stand_ins(check)
            if all(each.share >= _DOES_THE_JOB for each in own):
                renaming = stand_in.finding(missing, trial.program.own)
                return [Deduction(renaming, 1), *own]
            del trial.stand_ins[missing.name]
        return deductions

    def _unpassed(self, checks: Sequence[Check]) -> list[CheckResult]:
        made = (self.results.get(check.name) for check in checks)  # a course may leave some out
        return [each for each in made if each and each.status != "passed"]

    def _insist_on_full_marks(self) -> None:
        """With no mistake to show, a lost point or an unreported foul is the checks' own fault."""
        for each in self.results.values():
            if each.status != "passed":
                raise GraderError(f"The check '{each.name}' had nothing to judge.")
        for topic in self.trial.referee.topics():
            if topic not in self.trial.required and not self.step.left_out:
                raise GraderError(f"The referee saw a foul on '{topic}', which no check requires.")


def result(
    check: Check, status: CheckStatus, finding: Finding | None = None, score: int = 0
) -> CheckResult:
    score = check.points if status == "passed" else score
    return CheckResult(check.name, check.title, status, score, check.points, finding)
