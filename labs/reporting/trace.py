"""A trace for the terminal, and as HTML with buttons for forward and back that need no script."""

from collections.abc import Iterator
from html import escape
from itertools import islice

from labs.checking.traces import Moment, Trace
from labs.reporting.page import Page
from labs.reporting.styled import Text
from labs.text import printable

# Each moment has a radio button, whose label covers it and draws the buttons that lead to it. The
# moments after the checked one are hidden. An untrusted notebook keeps only inline styles, and
# drops data-stepper, so there it is a plain list.
STYLE = """
[data-stepper]{position:relative;margin:.5em 0;padding-top:2.6em}
[data-stepper] .vl-moments{display:flex;flex-direction:column-reverse;height:21em;overflow:auto;
 background:#8881;border:1px solid #8884;border-radius:4px}
[data-stepper] .vl-moments>div{flex:1 0 auto;display:flex;flex-direction:column}
[data-stepper]:has(:focus-visible) .vl-moments{outline:2px solid #3b82f6}
[data-stepper] .vl-moment{display:grid;grid-template-columns:minmax(0,1fr)}
[data-stepper] .vl-moment>*{grid-area:1/1}
[data-stepper] .vl-moment:has(:checked){flex:1}
[data-stepper] .vl-moment>div{align-self:start;padding:.1em .6em;font-size:.9em}
[data-stepper] .vl-moment:has(:checked)>div{background:#3b82f633}
[data-stepper] .vl-moment:has(:checked)~.vl-moment>div{display:none}
[data-stepper] .vl-moment:has(:checked) .vl-variables,
[data-stepper] label{display:block!important}
[data-stepper] label{z-index:1;margin:0;cursor:pointer;user-select:none;
 font:.9em/2.2 system-ui,sans-serif;white-space:nowrap}
[data-stepper] input{position:absolute;top:0;opacity:0;pointer-events:none}
[data-stepper] label::before,[data-stepper] label::after{position:absolute;top:0;overflow:hidden;
 text-align:center;border-radius:4px;background:#8883}
[data-stepper] .vl-moment:has(+.vl-moment :checked) label::after{
 content:"\\2190  Back";left:0;width:20%}
[data-stepper] .vl-moment:has(:checked)+.vl-moment label::after{
 content:"Forward \\2192";left:21%;width:26%}
[data-stepper] label:has(:checked)::after{
 content:attr(data-place);left:47%;width:24%;background:none}
[data-stepper] .vl-moment:first-child label:not(:has(:checked))::before{
 content:"Start";left:71%;width:14%}
[data-stepper] .vl-moment:last-child label:not(:has(:checked))::before{
 content:"End";left:86%;width:14%}
.vl-trace i{opacity:.75;font-family:system-ui,sans-serif}
.vl-trace .vl-wrong{background:#f5b30044}
"""
AS_CODE = "font-family:Menlo,Consolas,monospace;white-space:pre-wrap"
_KEEPS_KEYS = "data-lm-suppress-shortcuts"  # or JupyterLab takes the arrows, to move between cells
_UNDER = "margin-left:3.6em"
_COLOURS = {
    "sets": "cyan",
    "returns": "cyan",
    "prints": "green",
    "typed": "magenta",
    "wrong": "bold yellow",
}
_MOST_VARIABLES = 12
_LEAD_IN = 4  # lines before the fault


def add_trace(page: Page, trace: Trace, *, near_fault: bool = False) -> None:
    page.say(trace.title, "bold")
    page.gap()
    start = trace.focus - _LEAD_IN if near_fault and trace.focus > 2 * _LEAD_IN else 0
    if start:
        known = _listed([*variables_in(trace)][start - 1])
        page.say(f"... {start} earlier lines. To see them, add --all ...", "dim")
        page.say(known and f"So far: {known}", "cyan")
    for moment, label, code in islice(_rows(trace), start, None):
        page.say(code, "dim" if moment.folded else "", label=Text(label, "dim"))
        margin = Text(f"{'|':>{len(label) - 1}}     ", "dim")
        for kind, text in _effects(moment):
            lead = Text("^ ", _COLOURS[kind]) if kind == "wrong" else Text(f"{kind} ", "dim")
            page.say(text, _COLOURS[kind], label=margin + lead)
    page.gap()
    page.say(trace.ending)


def trace_html(trace: Trace) -> str:
    """It needs `STYLE` on the page."""
    parts = [f'<form class="vl-trace" data-stepper><div class="vl-moments" style="{AS_CODE}"><div>']
    count = len(trace.moments)
    rows = zip(_rows(trace), map(_listed, variables_in(trace)), strict=True)
    for number, ((moment, label, code), variables) in enumerate(rows, 1):
        place, checked = f"{number} of {count}", " checked" if number == trace.focus + 1 else ""
        parts += [
            f'<div class="vl-moment"><label data-place="{place}" style="display:none">',
            f'<input type="radio" name="moment" {_KEEPS_KEYS} aria-label="{place}"{checked}>',
            f"</label><div><div>{_text(label + code)}</div>",
            *(_effect_html(kind, text) for kind, text in _effects(moment)),
            _variables_html(variables),
            f"<p><b>{_text(trace.ending)}</b></p>" if number == count else "",
            "</div></div>",
        ]
    return "".join([*parts, "</div></div></form>"])


def _rows(trace: Trace) -> Iterator[tuple[Moment, str, str]]:
    """Each moment's number and code. Each > is one call deeper. Files are named if need be."""
    has_files = len({moment.file for moment in trace.moments}) > 1
    places = [f"{each.file} {each.line}" if has_files else str(each.line) for each in trace.moments]
    width = max([3, *map(len, places)])
    for moment, place in zip(trace.moments, places, strict=True):
        code = f"... {moment.text} ..." if moment.folded else moment.text
        label = f"{'' if moment.folded else printable(place):>{width}} | "
        yield moment, label, "> " * min(moment.depth, 6) + code.expandtabs(4)


def _effects(moment: Moment) -> Iterator[tuple[str, str]]:
    answers = [*moment.typed]
    *lines, unended = moment.printed.split("\n")
    for at, line in enumerate(lines):
        # A question is the last that its statement prints, or nearly.
        is_asked = answers and line.endswith(answers[0]) and len(lines) - at <= len(answers)
        answer = answers.pop(0) if is_asked else None
        if (shown := line.removesuffix(answer or "")).strip():
            yield "prints", shown
        if answer is not None:
            yield "typed", answer or "nothing, and then Enter"
    if unended.strip():
        yield "prints", unended
    for name, value in moment.changed:
        yield "sets", f"{name} = {value}"
    if moment.returned:
        yield "returns", moment.returned
    if moment.note:
        yield "wrong", moment.note


def variables_in(trace: Trace) -> Iterator[list[dict[str, str]]]:
    """After each moment, those of each function that has been called, the running one last."""
    scopes: dict[int, dict[str, str]] = {}
    for moment in trace.moments:
        scopes = {depth: scope for depth, scope in scopes.items() if depth <= moment.depth}
        if moment.text.lstrip().startswith("def "):
            scopes.pop(moment.depth, None)
        scope = scopes.setdefault(moment.depth, {})
        scope.update(moment.changed)
        yield [dict(scopes[depth]) for depth in sorted(scopes)]


def _listed(scopes: list[dict[str, str]]) -> str:
    variables = scopes[-1]
    return ",  ".join([f"{name} = {value}" for name, value in variables.items()][-_MOST_VARIABLES:])


def _effect_html(kind: str, text: str) -> str:
    if kind == "wrong":
        return f'<div class="vl-wrong" style="{_UNDER}"><b>&uarr; {_text(text)}</b></div>'
    return f'<div style="{_UNDER}"><i>{kind}</i> {_text(text)}</div>'


def _variables_html(variables: str) -> str:
    start = f'<div class="vl-variables" style="display:none;{_UNDER}">'
    return f"{start}<i>now</i> {_text(variables)}</div>" if variables else ""


def _text(text: str) -> str:
    return escape(printable(text))
