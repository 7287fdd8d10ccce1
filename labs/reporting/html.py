"""A report as an HTML fragment, for notebooks and feedback pages. It needs no script."""

import re
from collections.abc import Sequence
from html import escape

from labs.checking.results import Cell, CheckResult, Finding, Line, Report, Row
from labs.reporting import trace
from labs.reporting.summary import (
    ALSO,
    NOT_YOUR_FAULT,
    SIDES,
    points_text,
    score_text,
    source_excerpt,
    status_word,
)
from labs.text import printable

# Text takes the page's own colour and tints are translucent, so light and dark pages both work.
_REPORT_STYLE = """
.vl-report{--vl:#c2362b;max-width:46em;margin:.5em 0;padding:.8em 1.1em;line-height:1.45;
 font-family:system-ui,sans-serif;border:1px solid #8885;border-left:5px solid var(--vl);
 border-radius:6px;overflow-wrap:anywhere;text-align:left}
.vl-report .vl-failed{--vl:#c2362b}
.vl-report.vl-passed,.vl-report .vl-passed{--vl:#1f7f45}
.vl-report.vl-error,.vl-report .vl-error{--vl:#96600a}
.vl-report .vl-skipped{--vl:#6b7280}
.vl-report .vl-row{display:flex;gap:.7em;align-items:baseline;margin:.25em 0}
.vl-report .vl-head{font-size:1.15em;font-weight:700;margin-bottom:.5em}
.vl-report .vl-title{flex:1}
.vl-report .vl-points{white-space:nowrap;font-variant-numeric:tabular-nums}
.vl-report .vl-status{flex:none;width:4.2em;border-radius:3px;background:var(--vl);color:#fff;
 font-size:.8em;font-weight:700;text-align:center}
.vl-report .vl-finding{margin-top:.8em;padding-top:.7em;border-top:1px solid #8885}
.vl-report summary{display:list-item;cursor:pointer;font-weight:700}
.vl-report p{margin:.5em 0;white-space:pre-wrap}
.vl-report .vl-where{opacity:.75}
.vl-report .vl-excerpt,.vl-report code{font-family:ui-monospace,Consolas,monospace;
 font-size:.92em;background:#8882;border-radius:4px;color:inherit}
.vl-report code{padding:.1em .35em}
.vl-report .vl-excerpt{padding:.5em 0}
.vl-report .vl-line{display:flex;flex-wrap:wrap;column-gap:2em;min-height:1.45em;
 padding:0 .8em}
.vl-report .vl-marked{background:#f5b30033}
.vl-report .vl-pointer{font-family:system-ui,sans-serif}
.vl-report .vl-sides{width:100%;table-layout:fixed;border-collapse:collapse;font-size:.92em;
 background:#8882;color:inherit}
.vl-report .vl-sides tr{background:none!important}
.vl-report .vl-sides :is(th,td){padding:0 .8em;border:0;height:1.45em;text-align:left;
 vertical-align:top;white-space:pre-wrap;font-size:inherit;color:inherit;position:static}
.vl-report .vl-sides th{padding-block:.3em;font-family:system-ui,sans-serif;background:#8882}
.vl-report .vl-sides :is(th,td):last-child{border-left:1px solid #8886}
.vl-report mark{background:#f5b30066;color:inherit;font-weight:700;text-decoration:underline;
 padding:0}
.vl-report .vl-note{padding:.4em .8em;background:#f5b30022;border-radius:4px}
"""
STYLE = _REPORT_STYLE + trace.STYLE
_AS_EXCERPT = f"{trace.AS_CODE};margin:0.6em 0"  # an untrusted notebook keeps only inline styles
# Without these, Jupyter would set the text between "$5" and "$15" as mathematics.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


def report_html(report: Report, *, with_style: bool = True, unfold: bool = False) -> str:
    """`with_style=False` suits a page that holds `STYLE` once; `unfold` opens every finding."""
    parts = [
        f"<style>{STYLE}</style>" if with_style else "",
        f'<div class="vl-report vl-{_text(report.status)} {_NO_MATHS}">',
        f'<div class="vl-row vl-head"><span>{_text(report.step)}</span> '
        f'<span class="vl-title">{_text(report.title)}</span> '
        f'<span class="vl-points">{score_text(report)}</span></div>',
        *map(_check, report.checks),
        *(f'<p class="vl-note"><b>Note:</b> {prose_html(note)}</p>' for note in report.notes),
    ]
    for place, check in enumerate(report.problems):
        assert check.finding
        lead = "" if check.status == "error" else "Then: " if place else "Fix this first: "
        parts.append(_finding(check.finding, lead, is_open=unfold or place == 0))
        if place == 0 and report.departures:
            items = "".join(f"<li>{prose_html(each)}</li>" for each in report.departures)
            parts.append(f"<p><b>{ALSO}</b></p><ul>{items}</ul>")
    if report.status == "error":
        parts.append(f"<p>{NOT_YOUR_FAULT}</p>")
    elif report.status == "failed":
        parts.append(f"<p>Stuck? <code>labs hint {_text(report.step)}</code></p>")
    return "\n".join([*filter(None, parts), "</div>"])


def finding_html(finding: Finding) -> str:
    """One mistake by itself. It needs `STYLE` on the page."""
    return f'<div class="vl-report">{_finding(finding, "", is_open=True)}</div>'


def prose_html(text: str) -> str:
    """A title or a message, escaped, with what stands between backticks set as code."""
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", _text(text))


def _text(text: str) -> str:
    return escape(printable(text))


def _check(check: CheckResult) -> str:
    return (
        f'<div class="vl-row vl-{_text(check.status)}">'
        f'<span class="vl-status">{status_word(check)}</span> '
        f'<span class="vl-title">{_text(check.title)}</span> '
        f'<span class="vl-points">{_text(points_text(check))}</span></div>'
    )


def _finding(finding: Finding, lead: str, is_open: bool) -> str:
    parts = [
        f'<details class="vl-finding"{" open" if is_open else ""}>',
        f"<summary>{lead}{prose_html(finding.title)}</summary>",
    ]
    if finding.where:
        parts.append(f'<p class="vl-where">{_text(finding.where)}</p>')
    shown = _excerpt(finding.excerpt), _table(finding.comparison), _excerpt(source_excerpt(finding))
    parts += filter(None, shown)
    parts.append(f"<p>{prose_html(finding.message)}</p>")
    if finding.replay:
        parts.append(f"<p>Replay it: <code>{_text(finding.replay)}</code></p>")
    if finding.trace:
        title = f"<summary>Step through it: {_text(finding.trace.title)}</summary>"
        parts.append(f"<details>{title}{trace.trace_html(finding.trace)}</details>")
    return "\n".join([*parts, "</details>"])


def _excerpt(lines: Sequence[Line]) -> str:
    text = "".join(map(_line, lines))
    return text and f'<div class="vl-excerpt" style="{_AS_EXCERPT}">{text}</div>'


def _table(rows: Sequence[Row]) -> str:
    heading = "".join(f'<th scope="col">{side}</th>' for side in SIDES)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
    table = f'<table class="vl-sides" style="{_AS_EXCERPT}"><tr>{heading}</tr>{body}</table>'
    return table if rows else ""


def _cell(cell: Cell) -> str:
    text, start, end = cell
    mark = f"<mark>{_text(text[start:end]) or ' '}</mark>" if end else ""
    return f"<td>{_text(text[:start])}{mark}{_text(text[end:])}</td>"


def _line(line: Line) -> str:
    if not line.note:
        return f'<div class="vl-line">{_text(line.text)}</div>'
    return (
        f'<div class="vl-line vl-marked"><span>{_text(line.text)}</span> '
        f'<b class="vl-pointer">&larr; {_text(line.note)}</b></div>'
    )
