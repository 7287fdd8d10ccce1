"""The verdict on one program. Every front end only presents a `Report`."""

from typing import Any, Literal, NamedTuple

from labs.checking.mistakes import Cell, Finding, Line, Row, SourceLine
from labs.checking.traces import Trace
from labs.errors import InputError

__all__ = ["Cell", "CheckResult", "Finding", "Line", "Report", "Row", "SourceLine"]

REPORT_FORMAT = 1
_UNKEPT = "origin", "seed", "more"  # of a finding

CheckStatus = Literal["passed", "failed", "skipped", "error"]
ReportStatus = Literal["passed", "failed", "error"]


class CheckResult(NamedTuple):
    name: str
    title: str
    status: CheckStatus
    score: int
    max_score: int
    finding: Finding | None = None  # set when the status is "failed" or "error"


class Report(NamedTuple):
    step: str
    title: str
    file: str
    checks: tuple[CheckResult, ...]
    notes: tuple[str, ...] = ()  # warnings and extras, which never change the score
    departures: tuple[str, ...] = ()  # from the handout's names, phrases and questions, in brief
    order: tuple[str, ...] = ()  # the names of checks whose findings differ, the costliest first

    @property
    def status(self) -> ReportStatus:
        statuses = {check.status for check in self.checks}
        if "error" in statuses:
            return "error"
        return "passed" if statuses == {"passed"} else "failed"

    @property
    def score(self) -> int | None:
        """None after the grader's own fault, which must never be taken for a zero."""
        return None if self.status == "error" else sum(check.score for check in self.checks)

    @property
    def max_score(self) -> int:
        return sum(check.max_score for check in self.checks)

    @property
    def findings(self) -> list[Finding]:
        """Each once, though one mistake may cost several checks a part of their points."""
        return [check.finding for check in self.problems if check.finding]

    @property
    def problems(self) -> list[CheckResult]:
        """The first check to have each finding. The one to mend first is in front."""
        places = {name: place for place, name in enumerate(self.order)}
        found: list[CheckResult] = []
        in_order = sorted(self.checks, key=lambda each: places.get(each.name, len(places)))
        for check in sorted(in_order, key=lambda each: each.status != "error"):
            if check.finding and all(check.finding != other.finding for other in found):
                found.append(check)
        return found

    def to_json(self) -> dict[str, Any]:
        return {
            "format": REPORT_FORMAT,
            "step": self.step,
            "title": self.title,
            "file": self.file,
            "status": self.status,
            "score": self.score,
            "max_score": self.max_score,
            "checks": [
                check._asdict() | {"finding": _finding_to_json(check.finding)}
                for check in self.checks
            ],
            "notes": list(self.notes),
            "departures": list(self.departures),
            "order": list(self.order),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Report":
        if data.get("format", REPORT_FORMAT) > REPORT_FORMAT:
            raise InputError(f"This report has format {data['format']}, from a newer Vegas Labs.")
        checks = tuple(
            CheckResult(**check | {"finding": _finding_from_json(check["finding"])})
            for check in data["checks"]
        )
        lists = (tuple(data.get(key, ())) for key in ("notes", "departures", "order"))
        return cls(data["step"], data["title"], data["file"], checks, *lists)


def _finding_to_json(finding: Finding | None) -> dict[str, Any] | None:
    if finding is None:
        return None
    fields = finding._asdict() | {"excerpt": [line._asdict() for line in finding.excerpt]}
    fields["lines"] = [line._asdict() for line in finding.lines]
    fields["trace"] = finding.trace and finding.trace.to_json()
    del fields["comparison"]
    for expected, actual in finding.comparison:
        row = {"expected": expected._asdict(), "actual": actual._asdict()}
        fields.setdefault("comparison", []).append(row)
    return {name: value for name, value in fields.items() if name not in _UNKEPT}


def _finding_from_json(data: dict[str, Any] | None) -> Finding | None:
    if data is None:
        return None
    seed = int(data["replay"].rpartition(" ")[2]) if "--seed" in data["replay"] else None
    excerpt = tuple(Line(**line) for line in data["excerpt"])
    lines = tuple(SourceLine(**line) for line in data.get("lines", ()))  # 1.0 had neither
    trace = Trace.from_json(data["trace"]) if data.get("trace") else None
    rows = tuple(
        Row(Cell(**row["expected"]), Cell(**row["actual"])) for row in data.get("comparison", ())
    )
    return Finding(**data)._replace(
        excerpt=excerpt, seed=seed, lines=lines, trace=trace, comparison=rows
    )
