"""The walkthroughs' charts, large enough for the back of a classroom."""

import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from statistics import fmean
from typing import Any

from labs.extras import require
from labs.notebook.svg import Picture

require("notebooks", "matplotlib")

from matplotlib.axes import Axes  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.ticker import MaxNLocator, PercentFormatter  # noqa: E402

_BLUE, _ORANGE, _GREY = "#1f6fb2", "#d9620f", "#555555"
_COLOURS = (_BLUE, _ORANGE, "#14805a", "#8a4fbf")
_MOST_LABELLED_BARS = 16


def tally(results: Iterable[int] | Mapping[str, Iterable[int]], xlabel: str) -> Picture:
    """How often each number came up. Several named lists are drawn side by side."""
    named = results if isinstance(results, Mapping) else {"": results}
    shares = {}
    for name, values in named.items():
        counts = Counter(values)
        shares[name] = {value: count / counts.total() for value, count in counts.items()}
    axes = _axes(xlabel, "how often")
    width = 0.8 / len(shares)
    for place, (name, share) in enumerate(shares.items()):
        shift = (place - (len(shares) - 1) / 2) * width
        places = [value + shift for value in share]
        axes.bar(places, list(share.values()), width, label=name, color=_colour(place))
    axes.xaxis.set_major_locator(MaxNLocator(20, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    return _picture(axes)


def bars(heights: Mapping[Any, float], xlabel: str, ylabel: str, form: str = "{:.0%}") -> Picture:
    """A bar for each entry, with its height written on it in the format `form`."""
    axes = _axes(xlabel, ylabel)
    values = [float(height) for height in heights.values()]
    colours = [_ORANGE if value < 0 else _BLUE for value in values]
    drawn = axes.bar([_plain(label) for label in heights], values, color=colours)
    axes.axhline(0, color=_GREY, linewidth=1)
    axes.margins(y=0.12)
    if len(values) <= _MOST_LABELLED_BARS:
        axes.bar_label(drawn, [_plain(form.format(value)) for value in values], padding=2, size=12)
        axes.set_yticks([])
    else:
        axes.yaxis.set_major_formatter(lambda value, _: _plain(form.format(value)))
    return _picture(axes)


def closing_in(happened: Sequence[bool], exact: Fraction, ylabel: str = "games won") -> Picture:
    """The share of tries that succeeded so far, settling on its exact chance."""
    so_far = list(accumulate(happened))
    tries = sorted({round(len(so_far) ** (step / 400)) for step in range(401)})
    axes = _axes("tries so far", ylabel)
    shares = [so_far[count - 1] / count for count in tries]
    axes.plot(tries, shares, color=_BLUE, label=f"simulated: {shares[-1]:.2%}")
    label = f"exact: {exact} = {float(exact):.2%}"
    axes.axhline(float(exact), color=_ORANGE, linestyle="--", label=label)
    axes.set_xscale("log")
    top = min(1, 4 * float(exact)) or 1
    axes.set_ylim(-0.02 * top, 1.02 * top)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return _picture(axes)


def lines(series: Mapping[str, Sequence[float]], xlabel: str, ylabel: str) -> Picture:
    """A line for each named list, against its positions 0, 1, 2 ..."""
    axes = _axes(xlabel, ylabel)
    axes.axhline(0, color=_GREY, linewidth=1)
    for place, (name, values) in enumerate(series.items()):
        axes.plot([float(value) for value in values], color=_colour(place), label=_plain(name))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    return _picture(axes)


def bankrolls(players: Sequence[Sequence[float]]) -> Picture:
    """Each player's winnings after every game, and the class's average."""
    axes = _axes("games played", "dollars won")
    for path in players:
        axes.plot(path, color=_BLUE if path[-1] > 0 else _ORANGE, alpha=0.45, linewidth=1)
    average = [fmean(moment) for moment in zip(*players, strict=True)]
    axes.plot(average, color="black", linewidth=3, label=f"average: {average[-1]:+z.0f} dollars")
    axes.axhline(0, color=_GREY, linewidth=1)
    ahead = sum(path[-1] > 0 for path in players)
    axes.set_title(f"{ahead} of {len(players)} players end ahead", size=14)
    return _picture(axes)


def grid(
    cells: Mapping[tuple[Any, Any], float], ylabel: str, xlabel: str, form: str = "{:.1%}"
) -> Picture:
    """A shaded table of `{(row, column): number}`, in the order given."""
    rows = list(dict.fromkeys(row for row, _ in cells))
    columns = list(dict.fromkeys(column for _, column in cells))
    table = [[float(cells.get((row, column), 0)) for column in columns] for row in rows]
    darkest = max(map(max, table)) or 1
    axes = _axes(xlabel, ylabel)
    axes.imshow(table, cmap="Blues", vmin=0, vmax=darkest, aspect="auto", interpolation="none")
    axes.set_xticks(range(len(columns)), [_plain(column) for column in columns])
    axes.set_yticks(range(len(rows)), [_plain(row) for row in rows])
    for y, values in enumerate(table):
        for x, value in enumerate(values):
            colour = "white" if value > 0.6 * darkest else "black"
            axes.text(x, y, form.format(value), ha="center", va="center", color=colour, size=12)
    return _picture(axes)


def _axes(xlabel: str, ylabel: str) -> Axes:
    # No pyplot: a chart is an ordinary value, with no window or "current figure" behind it.
    figure = Figure(figsize=(8, 3.6))
    figure.subplots_adjust(left=0.12, right=0.97, bottom=0.16, top=0.89)
    axes = figure.add_subplot()
    axes.set_xlabel(_plain(xlabel), size=13)
    axes.set_ylabel(_plain(ylabel), size=13)
    axes.tick_params(labelsize=12)
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _picture(axes: Axes) -> Picture:
    if named := len(axes.get_legend_handles_labels()[1]):
        if axes.get_title():
            axes.legend(loc="lower left", fontsize=12)
        else:
            axes.legend(loc=(0, 1.01), ncols=named, fontsize=12, frameon=False)
    drawing = io.StringIO()
    figure = axes.figure
    assert isinstance(figure, Figure)
    figure.savefig(drawing, format="svg", metadata={"Date": None})
    svg = drawing.getvalue()
    return Picture(
        svg[svg.index("<svg") :], f"a chart of {axes.get_ylabel()} by {axes.get_xlabel()}"
    )


def _colour(place: int) -> str:
    return _COLOURS[place % len(_COLOURS)]


def _plain(label: object) -> str:
    """matplotlib reads what stands between two dollar signs as a formula."""
    return str(label).replace("$", r"\$")
