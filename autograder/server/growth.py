"""How one file grew, for a person to look at."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from autograder.server.saved_work import Version

WIDTH, HEIGHT = 360, 90
_A_BREAK = 30 * 60  # seconds without a change, which the chart leaves out


class Growth(NamedTuple):
    outline: str  # an SVG path
    breaks: list[float]  # where along it a new sitting begins
    minutes: int  # from the first change of each sitting to its last
    lines: int
    most_lines: int
    first: float  # these two are times
    last: float


def growth_of(versions: Sequence[Version], starter: str) -> Growth:
    sizes = [_lines(starter if each.text is None else each.text) for each in versions]
    gaps = [new.seconds - old.seconds for old, new in pairwise(versions)]
    gaps.insert(0, (versions[0].number - versions[0].began) / 10**6)
    widths = [60 if gap > _A_BREAK else max(gap, 5) for gap in gaps]
    most, along = max(*sizes, _lines(starter), 1), 0.0
    path, breaks = [f"M0 {HEIGHT} V{HEIGHT * (1 - _lines(starter) / most):.1f}"], []
    for size, gap, width in zip(sizes, gaps, widths, strict=True):
        along += width / sum(widths) * WIDTH * 0.95
        path.append(f"H{along:.1f} V{HEIGHT * (1 - size / most):.1f}")
        breaks += [round(along, 1)] * (gap > _A_BREAK)
    minutes = round(sum(gap for gap in gaps if gap <= _A_BREAK) / 60)
    outline = " ".join([*path, f"H{WIDTH} V{HEIGHT}"])
    return Growth(
        outline, breaks, minutes, sizes[-1], most, versions[0].seconds, versions[-1].seconds
    )


def _lines(text: str) -> int:
    return sum(bool(line.strip()) for line in text.split("\n"))
