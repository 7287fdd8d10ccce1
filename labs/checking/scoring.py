"""Making a step's checks in turn, so that each mistake costs points once, and is told once."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from labs.checking.diagnosis.evidence import Evidence
from labs.checking.mistakes import Failed, Finding, Skipped, mistake_of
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
        self.step, self.trial, self._stand_ins = step, trial, dict(stand_ins)
        self.results: dict[str, CheckResult] = {}
        self.findings: list[Finding] = []  # all of them, even those that another explains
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

    def evidence_for(self, finding: Finding) -> Evidence | None:
        return self._evidence.get(id(finding))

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
        finding, share = deductions[0].finding, min(each.share for each in deductions)
        self.findings += [each.finding for each in deductions]
        self._evidence |= {id(each.finding): each.evidence for each in deductions}
        self.trial.charged.update(each.finding.mistake for each in deductions)
        # At least this much. A game is out of 10, so where a course weights it a point is a tenth.
        lost = 1 if self.step.suites else max(1, self.step.max_score // 10)
        score = max(0, min(check.points - lost, round(check.points * share)))
        if told := self._explanation(check, finding):
            return result(check, "failed", told, score) if score else result(check, "skipped")
        return result(check, "failed", finding, score)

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

    def _explanation(self, check: Check, finding: Finding) -> Finding | None:
        """An earlier check's finding that accounts for this one. A mere departure does not."""
        earlier = [each.finding for each in self.results.values() if each.finding]
        for other in earlier:
            if (other.mistake, other.where) == (finding.mistake, finding.where):
                return other
        for other_result in self._unpassed(check.explained_by):
            mistake = mistake_of(other_result.finding)
            if other_result.finding and not (mistake and mistake.brief):
                return other_result.finding
        return None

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
