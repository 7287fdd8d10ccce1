"""A failing report on one screen: the score, the one thing to fix, and what to type next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from labs.checking.results import Cell, Line, Report, Row
from labs.reporting import summary
from labs.reporting.page import ROWS, Page
from labs.reporting.screen import Screen
from labs.reporting.terminal import add_check, add_finding, add_score, commands_for

_MARGIN = 2
_Item = TypeVar("_Item", bound=Line | Row)


class _Room(NamedTuple):
    """How much is shown of each part."""

    checks: int = 99  # of those that did not pass
    context: int = 99  # lines of output that have no mark
    departures: int = 99
    notes: int = 99
    commands: int = 2
    marks: int = 99  # lines of output that have one
    has_gaps: bool = True


# What gives way, in turn, until the report fits.
_CUTS = [
    *({"context": lines} for lines in (8, 6)),
    {"checks": 1},
    {"commands": 1},
    {"notes": 1},
    {"context": 4, "marks": 4},
    {"departures": 2},
    {"has_gaps": False},
    {"context": 2, "marks": 2},
    {"notes": 0},
    {"departures": 0},
    {"context": 0},
]


def screen_text(report: Report) -> str:
    return one_screen(report, Screen(), ROWS).text()


def one_screen(report: Report, screen: Screen, rows: int, file: str = "") -> Page:
    """`file` is for the commands that it offers, if they must name the program."""
    for room in _rooms():
        page = Page(screen, has_gaps=room.has_gaps)
        _add(page, report, room, file)
        if page.rows <= rows:
            break
    return page


def _rooms() -> Iterator[_Room]:
    room = _Room()
    for cut in [{}, *_CUTS]:
        yield (room := room._replace(**cut))  # type: ignore[arg-type]


def _add(page: Page, report: Report, room: _Room, file: str) -> None:
    add_score(page, report)
    first, unpassed = report.problems[0], [e for e in report.checks if e.status != "passed"]
    shown = unpassed if room.checks > 1 else [first]
    for check in shown:
        add_check(page, check, name_mistake=False)
    left_out = Counter(each.status for each in report.checks if each not in shown)
    folded = [f"{count} {_FOLDED[status]}" for status, count in sorted(left_out.items())]
    if folded:
        page.say(f"Other checks: {', '.join(folded)}.", "dim", indent=_MARGIN)
    page.notes(report.notes[: room.notes])

    assert first.finding
    finding = first.finding._replace(
        excerpt=_near_marks(first.finding.excerpt, room, Line("...")),
        comparison=_near_marks(first.finding.comparison, room, Row(Cell("..."), Cell("..."))),
        replay="",
    )
    page.gap()
    add_finding(page, finding, "Fix this first: ", _MARGIN)
    if report.departures[: room.departures]:
        page.gap()
        page.say(summary.ALSO, "bold", indent=_MARGIN)
        for departure in report.departures[: room.departures]:
            page.say(departure, indent=_MARGIN, label="- ")
    page.gap()
    for label, command in commands_for(report, first.finding, file)[-room.commands :]:
        page.command(label, command, indent=_MARGIN)
    page.command("Stuck?    ", f"labs hint {report.step}", indent=_MARGIN)
    more = len(report.problems[1:]) + len(report.departures[room.departures :])
    notes = len(report.notes[room.notes :])
    if more or notes or finding != first.finding._replace(replay=""):
        hidden = [f"{more} more to fix"] * bool(more) + [_notes(notes)] * bool(notes)
        label = f"See {' and '.join(hidden)}:" if hidden else "See it all:"
        page.command(
            label, " ".join(filter(None, ["labs", report.step, file, "--all"])), indent=_MARGIN
        )


_FOLDED = {"passed": "passed", "failed": "did not pass", "skipped": "skipped", "error": "broke"}


def _notes(count: int) -> str:
    return f"{count} notes" if count > 1 else "a note"


def _near_marks(items: Sequence[_Item], room: _Room, gap: _Item) -> tuple[_Item, ...]:
    """The marked ones, and as many as there is room for of those that lead up to them."""
    marked = [at for at, each in enumerate(items) if _is_marked(each)][: room.marks]
    last = max(marked, default=len(items))
    others = [at for at, each in enumerate(items) if not _is_marked(each) and each != gap]
    if len(others) <= room.context + 1 and len(marked) < room.marks:
        return (*items,)
    others.sort(key=lambda at: (at > last, at > 0, last - at))
    kept = {*marked, *others[: room.context]}
    shown: list[_Item] = []
    for at in range(max(kept, default=-1) + 1):
        shown += [items[at]] if at in kept else [gap] * (shown[-1:] != [gap])
    return (*shown,)


def _is_marked(item: Line | Row) -> bool:
    return bool(item.note) if isinstance(item, Line) else any(cell.end for cell in item)
