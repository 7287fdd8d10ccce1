"""What every presenter says about a report, in the same words."""

from labs.checking.results import CheckResult, Report

STATUS_WORDS = {"passed": "ok", "failed": "FAIL", "skipped": "skip", "error": "ERROR"}
NOT_YOUR_FAULT = "This is not a zero. If you cannot put it right, show it to your instructor."


def score_text(report: Report) -> str:
    return "no score" if report.score is None else f"{report.score} / {report.max_score}"


def points_text(check: CheckResult) -> str:
    earned = check.score if check.status in ("passed", "failed") else "-"
    return f"{earned}/{check.max_score}"


def problems(report: Report) -> list[CheckResult]:
    """The checks with something to say, the one to look at first in front, and no repeats."""
    told: list[CheckResult] = []
    for check in sorted(report.checks, key=lambda check: check.status != "error"):
        if check.finding and all(check.finding != other.finding for other in told):
            told.append(check)
    return told
