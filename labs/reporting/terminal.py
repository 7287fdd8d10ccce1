"""A report as terminal text: every check, then the one thing to fix first."""

from labs.checking.results import CheckResult, Finding, Report
from labs.reporting import summary
from labs.reporting.page import WIDEST, Page
from labs.reporting.screen import Screen
from labs.reporting.styled import Text
from labs.text import printable

COLOURS = {"passed": "green", "failed": "red", "skipped": "dim", "error": "yellow"}


def report_text(report: Report, width: int = WIDEST, *, unfold: bool = False) -> str:
    """The report without colour."""
    page = Page(Screen(width))
    add_report(page, report, unfold=unfold)
    return page.text()


def failure_text(report: Report, check: CheckResult, width: int = WIDEST) -> str:
    """One failed check on its own, without colour, headed by the mistake."""
    page = Page(Screen(width))
    if check.finding:
        add_finding(page, check.finding)
    page.notes(report.notes)
    page.gap()
    page.command("Stuck?", f"labs hint {report.step}")
    return page.text()


def add_report(page: Page, report: Report, *, unfold: bool = False, file: str = "") -> None:
    """`unfold` explains every finding, where a student at work is shown only the first.

    `file` is for the commands that it offers, if they must name the program.
    """
    add_score(page, report)
    problems = report.problems
    explained = problems if unfold else problems[:1]
    for check in report.checks:
        add_check(page, check, name_mistake=check in problems and check not in explained)
    page.notes(report.notes)
    indent = page.margin
    for check in explained:
        assert check.finding
        lead = "Fix this first: " if check is problems[0] else "Then: "
        page.gap()
        finding = check.finding._replace(replay="")
        add_finding(page, finding, "" if check.status == "error" else lead, indent)
        page.gap()
        for label, command in commands_for(report, check.finding, file):
            page.command(label, command, indent=indent)
    if report.departures:
        page.gap()
        page.say(summary.ALSO, "bold", indent=indent)
        for departure in report.departures:
            page.say(departure, indent=indent, label="- ")
    if report.status == "error":
        page.gap()
        page.say(summary.NOT_YOUR_FAULT, "yellow", indent=indent)
    elif report.status == "failed":
        last = explained[-1].finding if explained else None
        if last and commands_for(report, last, file) and not report.departures:
            page.command("Stuck?    ", f"labs hint {report.step}", indent=indent)
        else:
            page.gap()
            page.command("Stuck?", f"labs hint {report.step}", indent=indent)


def add_score(page: Page, report: Report) -> None:
    score = Text(summary.score_text(report), f"bold {COLOURS[report.status]}")
    page.row(Text(f"{printable(report.step)}  ", "bold"), report.title, score, "bold")


def add_finding(page: Page, finding: Finding, lead: str = "", indent: int = 0) -> None:
    page.say(lead + finding.title, "bold", indent=indent)
    if finding.where:
        page.say(finding.where, "cyan", indent=indent)
    page.gap()
    page.excerpt(finding.excerpt, indent=indent)
    page.gap()
    page.side_by_side(finding.comparison, indent=indent)
    page.gap()
    page.excerpt(summary.source_excerpt(finding), indent=indent)
    page.gap()
    page.say(finding.message, indent=indent)
    if finding.replay:
        page.gap()
        page.command("Replay it:", finding.replay, indent=indent)


def commands_for(report: Report, finding: Finding, file: str) -> list[tuple[str, str]]:
    """A finding with no game or case to name it by can be traced only if it is the first."""
    option = " ".join(finding.replay.split()[3:])
    which = " ".join(filter(None, [report.step, file, option]))
    replay = f"labs run {which}" if file and option else finding.replay
    commands = [("Replay it:", replay)] if replay else []
    if finding.trace and (
        option or finding == next(each for each in report.findings if each.trace)
    ):
        commands.append(("Trace it: ", f"labs trace {which}"))
    return commands


def add_check(page: Page, check: CheckResult, name_mistake: bool) -> None:
    label = page.tag(summary.status_word(check), f"bold {COLOURS[check.status]}")
    points = Text(summary.points_text(check), "dim")
    page.row(label, check.title, points, "dim" if check.status == "skipped" else "")
    if check.finding and name_mistake:
        page.say(f"({check.finding.title})", "dim", indent=label.cell_len)
