"""The pictures as SVG, for a page or a slide. Import this only where matplotlib is installed."""

import io
import textwrap
import warnings
from collections.abc import Iterable
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lecture_support.narration import printable, width
from lecture_support.text_plots import Bars, Curves, Dots, Histogram, Intervals
from lecture_support.wording import tr

# Okabe and Ito's blue and orange. They differ in lightness too, and shapes repeat the difference.
BLUE, ORANGE, GREY, INK = "#0072B2", "#E69F00", "#C4C4C4", "#222222"
_LOOKS = [(BLUE, "o", "-"), (ORANGE, "s", "--")]
_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",  # text stays text, so the viewer's own fonts draw the Chinese
    "svg.hashsalt": "seeds",  # the same figure gives the same file
    "text.parse_math": False,  # a user's $x$ is no formula
    "font.size": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
}


def draw(picture: Any) -> str:
    kinds: dict[type, Any] = {Dots: _dots, Intervals: _intervals, Histogram: _histogram}
    kinds |= {Bars: _bars, Curves: _curves}
    figure, text = Figure(), io.StringIO()
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        if key := kinds[type(picture)](figure, picture):
            figure.legend(list(key.values()), list(key), loc="lower left", labelspacing=0.35)
        figure.savefig(text, format="svg", metadata=dict.fromkeys(["Date", "Creator"]))
    return text.getvalue()


def _canvas(figure: Figure, height: float, axis: str, keys: int, rows: Iterable[str] = ()) -> Axes:
    """The margins, in inches, are our own sums: matplotlib cannot measure a font that it lacks."""
    names = [textwrap.wrap(printable(row), 40 * len(row) // max(1, width(row)) + 1) for row in rows]
    left = 0.3 + 0.105 * max((width(line) for name in names for line in name), default=6)
    total = height + (below := 0.75 + 0.27 * keys) + 0.15
    figure.set_size_inches(8, total)
    figure.subplots_adjust(left / 8, below / total, 0.96, 1 - 0.15 / total)
    plot = figure.add_subplot(xlabel=printable(axis))
    if names:
        plot.set_yticks(range(len(names)), ["\n".join(name) for name in names])
        plot.set_ylim(len(names) - 0.5, -0.5)
        plot.tick_params(axis="y", length=0)
        plot.spines["left"].set_visible(False)
    return plot


def _dots(figure: Figure, dots: Dots) -> dict[str, Any]:
    plot = _canvas(figure, 0.8 * len(dots.groups), dots.axis, 2 + bool(dots.pairs), dots.groups)
    key, heights = dict[str, Any](), []
    for i, values in enumerate(dots.groups.values()):
        colour, shape, _ = _LOOKS[i % 2]
        rank = values.argsort().argsort()  # neighbours take turns in height, so none hides another
        y = i + 0.1 * ((rank + 1) % 3 - 1)
        (dot,) = plot.plot(values, y, shape, color=colour, ms=7 if len(y) <= 50 else 3, mec="white")
        (mean,) = plot.plot([values.mean()] * 2, [i - 0.36, i + 0.36], color=INK, zorder=1.5)
        key = key or {dots.gap_of or tr("one run"): dot, tr("the mean"): mean}
        heights.append({x: list(y[values == x]) for x in values})
    for a, b in dots.pairs:
        ends = [heights[0][a].pop(), heights[1][b].pop()]
        (key[tr("a pair")],) = plot.plot([a, b], ends, color=GREY, lw=0.9, zorder=1)
    if dots.gap_of:
        plot.axvline(0, color=INK, lw=1, ls=":")
    return key


def _intervals(figure: Figure, intervals: Intervals) -> dict[str, Any]:
    plot = _canvas(figure, 0.2 + 0.45 * len(intervals.rows), intervals.axis, 2, intervals.rows)
    for i, (low, estimate, high) in enumerate(intervals.rows.values()):
        (line,) = plot.plot([low, high], [i, i], color=BLUE, lw=9, alpha=0.6, solid_capstyle="butt")
        (dot,) = plot.plot(estimate, i, "o", color=INK)
    plot.axvline(0, color=INK, lw=1, ls=":")
    return {tr("the estimate"): dot, intervals.meaning: line}


def _histogram(figure: Figure, histogram: Histogram) -> dict[str, Any]:
    plot = _canvas(figure, 2.4, histogram.axis, 2)
    size, middles, counts, marked = histogram.bars(most=50)
    plot.bar(middles, counts, 0.92 * size, color=GREY)
    bars = plot.bar(middles, marked, 0.92 * size, color=BLUE)
    line = plot.axvline(histogram.observed, color=INK, ls="--")
    return {histogram.meaning: bars, tr("observed"): line}


def _bars(figure: Figure, bars: Bars) -> None:
    plot = _canvas(figure, 0.42 * len(bars.rows), bars.axis, 0, bars.rows)
    lengths, words = zip(*bars.rows.values(), strict=True)
    plot.barh(range(len(lengths)), lengths, 0.66, color=BLUE)
    for row, text in enumerate(words):
        plot.text(max(0, lengths[row]), row, f" {text}", va="center")
    plot.set_xlim(min(0, *lengths), max(bars.full, 1.5 * max(lengths), 0.01))


def _curves(figure: Figure, curves: Curves) -> dict[str, Any]:
    plot, key = _canvas(figure, 3.2, tr("epoch"), len(curves.groups)), {}
    for (name, runs), (colour, _, dashes) in zip(curves.groups.items(), _LOOKS, strict=False):
        epochs = np.arange(1, runs.shape[1] + 1)
        plot.plot(epochs, runs.T, dashes, color=colour, lw=0.8, alpha=0.55)
        label = tr("{name}: the mean, and a thin line for each run", name=name)
        (key[label],) = plot.plot(epochs, runs.mean(axis=0), dashes, color=colour, lw=3, zorder=3)
    plot.set(ylabel=curves.axis, xticks=list(curves.shown))
    return key
