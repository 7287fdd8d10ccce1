"""What was expected beside what was printed, with the difference marked."""

from collections.abc import Sequence
from itertools import zip_longest

from labs.checking.mistakes import Cell, Row
from labs.checking.output.comparison import Mismatch
from labs.text import common_start

SPACE, TAB, NEW_LINE = "\u00b7", "\u2192", "\u00b6"
_SIGNS = {SPACE: "is a space", TAB: "is a tab", NEW_LINE: "ends a line"}
_BEFORE, _AFTER = 7, 3  # rows that are shown around the marked one
_WIDEST = 66
_GAP = (Row(Cell("..."), Cell("...")),)

Lines = Sequence[tuple[int, str]]  # each with its row in the transcript


def side_by_side(wanted: Lines, got: Lines, mismatch: Mismatch | None) -> tuple[Row, ...]:
    """The rows where they part stand level, whatever came before on each side."""
    if mismatch is None:
        rows = _level(wanted, got)
        return rows if len(rows) <= _BEFORE + _AFTER else rows[: _BEFORE + _AFTER - 1] + _GAP
    (above, line, below), (got_above, got_line, got_below) = (
        _cut(wanted, mismatch.wanted_row),
        _cut(got, mismatch.got_row),
    )
    if mismatch.wanted_row is None:  # what follows the extra line stands beside the model's rest
        keep = max(len(wanted) - len(got_below), 0)
        above, below = wanted[:keep], wanted[keep:]
    elif mismatch.got_row is None and len(got) >= len(wanted):  # something stands in its place
        got_above, got_line, got_below = _cut(got, got[len(above)][0])
        mismatch = mismatch._replace(what="words", wanted="")
    elif mismatch.got_row is None:
        keep = max(len(got) - len(below), min(len(above), len(got)))
        got_above, got_below = got[:keep], got[keep:]
    before, after = _level(above, got_above), _level(below, got_below)
    return (
        *(before if len(before) <= _BEFORE else _GAP + before[1 - _BEFORE :]),
        _marked(line, got_line, mismatch),
        *(after if len(after) <= _AFTER else after[: _AFTER - 1] + _GAP),
    )


def legend(rows: Sequence[Row], mismatch: Mismatch | None) -> str:
    """A sentence on the signs that stand for what cannot be seen, if any are used."""
    marked = "".join(cell.text for row in rows for cell in row if cell.end)
    signs = [f"{sign} {meaning}" for sign, meaning in _SIGNS.items() if sign in marked]
    is_used = signs and mismatch and _differs_unseen(mismatch)
    return f" Above, {' and '.join(signs)}." if is_used else ""


def _differs_unseen(mismatch: Mismatch) -> bool:
    """Whether the two first differ in a space, a tab or the end of a line."""
    at = len(common_start(mismatch.got, mismatch.wanted))
    parting = mismatch.got[at : at + 1] + mismatch.wanted[at : at + 1]
    is_spacing = "".join(mismatch.got.split()) == "".join(mismatch.wanted.split())
    return bool(mismatch.got and mismatch.wanted) and (is_spacing or parting.isspace())


def _cut(lines: Lines, row: int | None) -> tuple[Lines, str | None, Lines]:
    if row is None:
        return lines, None, []
    above, below = [e for e in lines if e[0] < row], [e for e in lines if e[0] > row]
    return above, dict(lines).get(row, ""), below


def _level(wanted: Lines, got: Lines) -> tuple[Row, ...]:
    pairs = zip_longest(wanted, got, fillvalue=(0, ""))
    return tuple(Row(_cell(one.rstrip()), _cell(other.rstrip())) for (_, one), (_, other) in pairs)


def _marked(wanted: str | None, got: str | None, mismatch: Mismatch) -> Row:
    if wanted is None or got is None:
        return Row(
            *(
                _cell(each.rstrip(), 0, len(each.rstrip())) if each else Cell("")
                for each in (wanted or "", got or "")
            )
        )
    if mismatch.what in ("blank", "order"):
        return Row(_cell(wanted, 0, len(wanted)), _cell(got, 0, len(got)))
    parts = [mismatch.wanted, mismatch.got]
    if mismatch.what == "letter":
        ends = [each.endswith("\n") for each in parts]
        wanted, got = parts = [
            each.replace("\n", NEW_LINE * (ends[0] != ends[1])) for each in parts
        ]
    same = len(common_start(*parts))
    tail = len(common_start(*[each[same:][::-1] for each in parts]))
    if not _differs_unseen(mismatch):  # a number or a word is marked whole
        while same and parts[0][same - 1] not in " \t$:,(":
            same -= 1
        while tail and parts[0][-tail] not in " \t,)":
            tail -= 1
    cells = []
    for line, part in zip((wanted, got), parts, strict=True):
        at = max(line.rfind(part), 0) if part else 0
        if _differs_unseen(mismatch):
            line = line.replace(" ", SPACE).replace("\t", TAB)
        start, end = (at + same, at + len(part) - tail) if part else (0, len(line))
        cells.append(_cell(line, start, max(end, start + 1)))
    return Row(*cells)


def _cell(text: str, start: int = 0, end: int = 0) -> Cell:
    """Cut down to what stands around its mark."""
    start, end = (len(text[:at].expandtabs()) + max(at - len(text), 0) for at in (start, end))
    text = text.expandtabs()
    if len(text) > _WIDEST and start > _WIDEST // 2:
        dropped = min(start - _WIDEST // 2, len(text) - _WIDEST) + 3
        text, start, end = f"...{text[dropped:]}", start - dropped + 3, end - dropped + 3
    if len(text) > _WIDEST:
        text = f"{text[: _WIDEST - 3]}..."
    return Cell(text, start, min(end, _WIDEST + 1))
