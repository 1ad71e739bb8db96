"""The pictures as SVG, for a page or a slide. Import this only where matplotlib is installed."""

import io
import textwrap
import warnings
from collections.abc import Iterable
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from backstage.common.layout import printable, width
from backstage.common.plots import (
    Bars,
    Curves,
    Dots,
    Floats,
    Histogram,
    Interval,
    Intervals,
    Picture,
)
from backstage.common.words import tr

# Okabe and Ito's blue and orange. They differ in lightness too, and shapes repeat the difference.
BLUE = "#0072B2"
ORANGE = "#E69F00"
GREY = "#C4C4C4"
INK = "#222222"

# The looks of the first and the second group.
COLOURS = (BLUE, ORANGE)
MARKERS = ("o", "s")
DASHES = ("-", "--")

PAGE_INCHES = 8
LABEL_COLUMNS = 40  # a longer label is wrapped

_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",  # text stays text, so the viewer's own fonts draw the Chinese
    "svg.hashsalt": "seeds",  # the same figure gives the same file
    "text.parse_math": False,  # a user's $x$ is not a formula
    "font.size": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "legend.frameon": False,
}

Legend = dict[str, Artist]  # what each kind of symbol means, and one symbol of that kind


def as_svg(picture: Picture) -> str:
    svg = io.StringIO()
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        draw(picture).savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def draw(picture: Picture) -> Figure:
    figure = Figure()
    match picture:
        case Dots():
            legend = _draw_dots(figure, picture)
        case Intervals():
            legend = _draw_intervals(figure, picture)
        case Histogram():
            legend = _draw_histogram(figure, picture)
        case Bars():
            legend = _draw_bars(figure, picture)
        case Curves():
            legend = _draw_curves(figure, picture)
    if legend:
        figure.legend(list(legend.values()), list(legend), loc="lower left", labelspacing=0.35)
    return figure


def _new_plot(
    figure: Figure, height: float, axis: str, legend_rows: int, labels: Iterable[str] = ()
) -> Axes:
    """An empty plot, `height` inches high, with a row for each label.

    We work out the margins ourselves, since matplotlib cannot measure a font that it lacks.
    """
    wrapped = [_wrapped(label) for label in labels]
    longest = max((width(line) for label in wrapped for line in label), default=6)
    left = 0.3 + 0.105 * longest
    below = 0.75 + 0.27 * legend_rows
    above = 0.15
    total = below + height + above
    figure.set_size_inches(PAGE_INCHES, total)
    figure.subplots_adjust(left / PAGE_INCHES, below / total, right=0.96, top=1 - above / total)

    plot = figure.add_subplot(xlabel=printable(axis))
    if wrapped:
        plot.set_yticks(range(len(wrapped)), ["\n".join(label) for label in wrapped])
        plot.set_ylim(len(wrapped) - 0.5, -0.5)  # the first row is at the top
        plot.tick_params(axis="y", length=0)
        plot.spines["left"].set_visible(False)
    return plot


def _wrapped(label: str) -> list[str]:
    characters = LABEL_COLUMNS * len(label) // max(1, width(label))  # fewer, if they are Chinese
    return textwrap.wrap(printable(label), characters + 1)


def _mark_zero(plot: Axes) -> Artist:
    return plot.axvline(0, color=INK, linewidth=1, linestyle=":")


def _draw_dots(figure: Figure, dots: Dots) -> Legend:
    legend_rows = 3 if dots.pairs or dots.gap_of else 2
    labels = list(dots.groups)
    if dots.interval:
        labels.append(dots.interval_name)
    plot = _new_plot(figure, 0.8 * len(labels), dots.axis, legend_rows, labels)
    legend: Legend = {}
    heights_by_value = []  # for each group, the heights at which each value was drawn

    for row, values in enumerate(dots.groups.values()):
        heights = row + _offsets(values)
        size = 7 if len(values) <= 50 else 3
        (dot,) = plot.plot(
            values, heights, MARKERS[row % 2], color=COLOURS[row % 2], ms=size, mec="white"
        )
        mean = values.mean()
        (line,) = plot.plot([mean, mean], [row - 0.36, row + 0.36], color=INK, zorder=1.5)
        legend.setdefault(dots.gap_of or tr("one run"), dot)
        legend.setdefault(tr("the mean"), line)
        heights_by_value.append({value: list(heights[values == value]) for value in values})

    for a, b in dots.pairs:
        ends = [heights_by_value[0][a].pop(), heights_by_value[1][b].pop()]
        (line,) = plot.plot([a, b], ends, color=GREY, linewidth=0.9, zorder=1)
        legend[tr("a pair")] = line
    if dots.interval:
        _draw_interval(plot, len(dots.groups), dots.interval)
    if dots.gap_of:
        legend[tr("zero")] = _mark_zero(plot)
    return legend


def _offsets(values: Floats) -> Floats:
    """Neighbouring dots take three heights in turn, so that none hides another."""
    ranks = values.argsort().argsort()
    return np.array([0, 0.1, -0.1])[ranks % 3]


def _draw_intervals(figure: Figure, intervals: Intervals) -> Legend:
    truth = intervals.truth
    height = 0.2 + (0.45 if truth is None else 0.24) * len(intervals.rows)
    legend_rows = 3 if truth is None else 6
    plot = _new_plot(figure, height, intervals.axis, legend_rows, labels=intervals.rows)
    legend: Legend = {}
    for row, interval in enumerate(intervals.rows.values()):
        misses = truth is not None and not interval.low <= truth <= interval.high
        line, dot = _draw_interval(plot, row, interval, ORANGE if misses else BLUE)
        legend[tr("an interval that misses the true gap") if misses else intervals.meaning] = line
        if truth is not None and not interval.low <= 0 <= interval.high:
            dot.set(marker="*", markersize=15)
            legend[tr("a significant estimate: its interval does not contain zero")] = dot
        else:
            legend[tr("the estimate")] = dot
    legend[tr("zero")] = _mark_zero(plot)
    if truth is not None:
        legend[tr("the true gap")] = plot.axvline(truth, color=INK, linewidth=1.5)
    return legend


def _draw_interval(
    plot: Axes, row: int, interval: Interval, colour: str = BLUE
) -> tuple[Artist, Artist]:
    ends = [interval.low, interval.high]
    (line,) = plot.plot(ends, [row, row], color=colour, lw=9, alpha=0.6, solid_capstyle="butt")
    (dot,) = plot.plot(interval.estimate, row, "o", color=INK)
    return line, dot


def _draw_histogram(figure: Figure, histogram: Histogram) -> Legend:
    plot = _new_plot(figure, 2.4, histogram.axis, legend_rows=3)
    plot.set_ylabel(histogram.counted)
    bars = histogram.binned(most_bars=50)
    colours = [BLUE if is_marked else GREY for is_marked in bars.is_marked]
    plot.bar(bars.middles, bars.counts, 0.92 * bars.width, color=colours)
    observed = plot.axvline(histogram.observed, color=INK, linestyle="--")
    zero = _mark_zero(plot)
    return {histogram.meaning: Patch(color=BLUE), tr("observed"): observed, tr("no gap"): zero}


def _draw_bars(figure: Figure, bars: Bars) -> Legend:
    plot = _new_plot(figure, 0.42 * len(bars.rows), bars.axis, legend_rows=0, labels=bars.rows)
    lengths = [bar.length for bar in bars.rows.values()]
    plot.barh(range(len(lengths)), lengths, height=0.66, color=BLUE)
    for row, bar in enumerate(bars.rows.values()):
        plot.text(max(0, bar.length), row, f" {bar.figure}", verticalalignment="center")
    right_edge = max(bars.full, 1.5 * max(lengths), 0.01)  # with room for the figures
    plot.set_xlim(min(0, *lengths), right_edge)
    return {}


def _draw_curves(figure: Figure, curves: Curves) -> Legend:
    plot = _new_plot(figure, 3.2, tr("epoch"), legend_rows=len(curves.groups))
    legend: Legend = {}
    for i, (name, runs) in enumerate(curves.groups.items()):
        epochs = np.arange(1, runs.shape[1] + 1)
        plot.plot(epochs, runs.T, DASHES[i], color=COLOURS[i], linewidth=0.8, alpha=0.55)
        (mean,) = plot.plot(epochs, runs.mean(axis=0), DASHES[i], color=COLOURS[i], lw=3, zorder=3)
        legend[tr("{name}: the mean, and a thin line for each run", name=name)] = mean
    plot.set(ylabel=curves.axis, xticks=list(curves.shown))
    return legend
