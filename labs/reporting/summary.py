"""What every presenter says about a report, in the same words."""

from labs.checking.results import CheckResult, Finding, Line, Report

STATUS_WORDS = {"passed": "ok", "failed": "FAIL", "skipped": "skip", "error": "ERROR"}
ALSO = "The handout also asks for this:"
SIDES = ("Expected", "Yours")
NOT_YOUR_FAULT = "This is not a zero. If you cannot put it right, show it to your instructor."


def score_text(report: Report) -> str:
    return "no score" if report.score is None else f"{report.score} / {report.max_score}"


def points_text(check: CheckResult) -> str:
    earned = check.score if check.status in ("passed", "failed") else "-"
    return f"{earned}/{check.max_score}"


def source_excerpt(finding: Finding) -> list[Line]:
    """Its lines of source, numbered, under their file's name unless `where` has just given it."""
    excerpt = []
    file = finding.where.partition(", line ")[0]
    margin = min((len(e.text) - len(e.text.lstrip()) for e in finding.lines), default=0)
    for each in finding.lines:
        if each.file != file:
            file = each.file
            excerpt.append(Line(f"In {file}:"))
        excerpt.append(Line(f"{each.line:>3} | {each.text[margin:]}", each.note))
    return excerpt


def plain_excerpt(finding: Finding, margin: str) -> list[str]:
    """Its lines of output and then of source, for a message that is not laid out as a page."""
    marked = (row for row in finding.comparison if any(cell.end for cell in row))
    sides = (
        Line(f"{side}: {cell.text}")
        for row in marked
        for side, cell in zip(SIDES, row, strict=True)
    )
    return [
        margin + line.text + (f"   <- {line.note}" if line.note else "")
        for line in (*finding.excerpt, *sides, *source_excerpt(finding))
    ]


def status_word(check: CheckResult) -> str:
    return "PART" if check.status == "failed" and check.score else STATUS_WORDS[check.status]
