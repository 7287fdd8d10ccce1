"""What `autograder verify` has to say."""

from pathlib import Path
from typing import NamedTuple

from labs.checking.results import Finding, Report


class Problem(NamedTuple):
    file: Path
    message: str  # what is wrong, and what to do about it
    detail: str = ""  # shown as it is, so that it can be pasted


def describe(finding: Finding) -> str:
    heading = f"[{finding.mistake}] {finding.title}" + (finding.where and f" ({finding.where})")
    excerpt = [
        f"| {line.text}" + (f"   <- {line.note}" if line.note else "") for line in finding.excerpt
    ]
    return "\n".join([heading, *excerpt, finding.message, finding.replay]).strip()


def first_finding(report: Report) -> str:
    return describe(report.findings[0]) if report.findings else ""


def graders_fault(file: Path, report: Report, on: str = "this program") -> Problem:
    errors = [check.finding for check in report.checks if check.status == "error"]
    detail = next((describe(finding) for finding in errors if finding), "")
    return Problem(file, f"The grader itself failed on {on}.", detail)
