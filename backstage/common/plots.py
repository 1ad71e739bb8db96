"""Pictures in plain ASCII, which lines up in every font. as_svg.py draws them for a page."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from backstage.common.axis import Axis, axis_for
from backstage.common.blocks import Table
from backstage.common.layout import WIDTH, align_right, wrap
from backstage.common.words import clauses, tr

Floats = NDArray[np.float64]

HISTOGRAM_ROWS = 6
HISTOGRAM_BARS = 35
BAR_COLUMNS = 25


def _legend(axis: str, key: str) -> list[str]:
    return wrap(tr("({axis}. {key})", axis=axis, key=key), lead="  ")


@dataclass(frozen=True)
class Interval:
    low: float
    estimate: float
    high: float


def in_points(low: float | None, estimate: float, high: float | None) -> Interval:
    """An interval of accuracy, to be drawn in points. One without ends is drawn as a dot."""
    if low is None or high is None:
        low = high = estimate
    return Interval(100 * low, 100 * estimate, 100 * high)


@dataclass(frozen=True)
class Dots:
    """Every value of every group, on one axis."""

    groups: Mapping[str, Floats]
    axis: str  # what is measured, and in what unit
    pairs: Sequence[tuple[float, float]] = ()  # a figure joins these values of the two groups
    gap_of: str = ""  # if the values are gaps, so that zero matters: what each is the gap of
    interval: Interval | None = None  # of the mean gap, drawn in a row below the dots
    interval_name: str = ""

    def lines(self) -> list[str]:
        every_value = list(np.concatenate(list(self.groups.values())))
        if self.gap_of:
            every_value.append(0)
        if self.interval:
            every_value += [self.interval.low, self.interval.high]
        axis = axis_for(every_value, [*self.groups, self.interval_name])

        lines = []
        drawn: set[str] = set()
        for label, values in self.groups.items():
            dots = _stacked_dots(values, axis)
            drawn.update(dots.values())
            lines += axis.row(label, dots)
            lines += axis.row("", {axis.column(values.mean()): "^"})
        if self.interval:
            lines += axis.row(self.interval_name, _drawn_interval(self.interval, axis))
        return lines + axis.ruler() + _legend(self.axis, self._key(drawn))

    def _key(self, drawn: set[str]) -> str:
        """It explains only the symbols that were drawn."""
        parts = []
        if "o" in drawn:
            parts.append(tr("o {one}", one=self.gap_of or tr("one run")))
        digits = sorted(symbol for symbol in drawn if symbol.isdigit())
        if digits:
            parts.append(tr("{digits} that many in one place", digits="/".join(digits)))
        if "#" in drawn:
            parts.append(tr("# ten or more in one place"))
        parts.append(tr("^ the mean"))
        return clauses(parts)


def _stacked_dots(values: Floats, axis: Axis) -> dict[int, str]:
    """A symbol for each column that holds values, which tells how many it holds."""
    symbols = {}
    for column, count in Counter(map(axis.column, values)).items():
        if count == 1:
            symbols[column] = "o"
        elif count <= 9:
            symbols[column] = str(count)
        else:
            symbols[column] = "#"
    return symbols


@dataclass(frozen=True)
class Intervals:
    """Intervals on one axis, with zero marked."""

    rows: Mapping[str, Interval]
    axis: str
    meaning: str  # of an interval, such as "95% interval"
    truth: float | None = None  # in a simulation, the value that they all estimate. It is above 0.

    def lines(self) -> list[str]:
        every_value = [0.0, self.truth or 0.0]
        for interval in self.rows.values():
            every_value += [interval.low, interval.estimate, interval.high]
        axis = axis_for(every_value, self.rows)

        lines = []
        for label, interval in self.rows.items():
            lines += axis.row(label, _drawn_interval(interval, axis, self.truth))
        key = tr("[--] {meaning}, | zero", meaning=self.meaning)
        if self.truth is not None:
            key = clauses([key, tr(": the true gap")])
        return lines + axis.ruler() + _legend(self.axis, key)


def _drawn_interval(interval: Interval, axis: Axis, truth: float | None = None) -> dict[int, str]:
    marks = [(0.0, axis.column(0), "|")]
    if truth is not None:
        marks.append((truth, max(axis.column(truth), axis.column(0) + 1), ":"))
    left = axis.column(interval.low)
    dot = axis.column(interval.estimate)
    right = axis.column(interval.high)

    # Columns are coarse, but an interval must cross a line only if it contains that line's value.
    for value, line, _ in marks:
        if interval.low < value < interval.high:
            left = min(left, line - 1)
            right = max(right, line + 1)
        elif interval.low > value:
            left, dot, right = (max(column, line + 1) for column in (left, dot, right))
        elif interval.high < value:
            left, dot, right = (min(column, line - 1) for column in (left, dot, right))

    dashes = dict.fromkeys(range(left, right), "-")
    lines = {line: symbol for _, line, symbol in marks}
    return dashes | lines | {left: "[", right: "]", dot: "o"}


@dataclass(frozen=True)
class Binned:
    """The bars of a histogram. Each array has an item for each bar."""

    width: float
    middles: Floats
    counts: NDArray[np.intp]
    is_marked: NDArray[np.bool_]  # whether most of the bar's values are


@dataclass(frozen=True)
class Histogram:
    values: Floats
    marked: NDArray[np.bool_]  # for each value, whether it is extreme
    observed: float
    axis: str
    counted: str  # what the height of a bar means, such as "number of swaps"
    meaning: str  # of being marked

    def binned(self, most_bars: int) -> Binned:
        values = self.values.round(9)
        distinct = np.unique(np.append(values, [0, round(self.observed, 9)]))

        # Gaps come in steps of one example. Every bar must hold the same number of steps, or the
        # picture would be jagged. And that number must be odd, to be symmetric about zero.
        step = float(np.diff(distinct).min()) if len(distinct) > 1 else 1.0
        steps_per_bar = math.ceil(np.ptp(distinct) / (most_bars - 2) / step)
        if steps_per_bar % 2 == 0:
            steps_per_bar += 1
        width = step * steps_per_bar

        first = round(distinct[0] / width)  # the bar that holds zero has the number 0
        last = round(distinct[-1] / width)
        middles = width * np.arange(first, last + 1, dtype=np.float64)
        bar_of_value = np.rint(values / width).astype(int) - first
        counts = np.bincount(bar_of_value, minlength=len(middles))
        marked = np.bincount(bar_of_value[self.marked], minlength=len(middles))
        return Binned(width, middles, counts, is_marked=marked > counts / 2)

    def lines(self) -> list[str]:
        bars = self.binned(HISTOGRAM_BARS)
        ends = [bars.middles[0] - bars.width / 2, bars.middles[-1] + bars.width / 2]
        axis = axis_for(ends, [""])

        lines = []
        for row in reversed(range(HISTOGRAM_ROWS)):
            floor = row * bars.counts.max() / HISTOGRAM_ROWS
            symbols = {}
            for column in range(axis.length):
                bar = int((column + 0.5) * len(bars.counts) / axis.length)
                if bars.counts[bar] > floor:
                    symbols[column] = "#" if bars.is_marked[bar] else ":"
            lines += axis.row("", symbols)
        pointer = _pointer(tr("observed"), axis.margin + axis.column(self.observed))
        return [*lines, *axis.ruler(), pointer, *_legend(self.axis, f"# {self.meaning}")]


def _pointer(word: str, column: int) -> str:
    """A ^ in this column, with the word on the side that has more room."""
    if column > WIDTH / 2:
        return align_right(f"{word} ^", column + 1)
    return " " * column + f"^ {word}"


@dataclass(frozen=True)
class Bar:
    length: float
    figure: str  # the same, as it is written beside the bar


@dataclass(frozen=True)
class Bars:
    rows: Mapping[str, Bar]
    axis: str
    full: float = 100  # the length of a full bar

    def lines(self) -> list[str]:
        rows = []
        for label, bar in self.rows.items():
            share = min(1, bar.length / self.full) if self.full > 0 else 0
            filled = "#" * round(BAR_COLUMNS * share)
            rows.append([label, filled.ljust(BAR_COLUMNS, "."), bar.figure])
        return wrap(self.axis) + Table(rows).lines()


@dataclass(frozen=True)
class Curves:
    """Runs, epoch by epoch. A figure has them all, and a terminal the first group's range."""

    groups: Mapping[str, Floats]  # each is (runs, epochs)
    axis: str
    shown: Mapping[int, str]  # the epochs, from 1, that get a row in a terminal, and their labels

    def lines(self) -> list[str]:
        name = next(iter(self.groups))
        curves = self.groups[name]
        axis = axis_for(curves.ravel(), self.shown.values())

        lines = []
        for epoch, label in self.shown.items():
            scores = curves[:, epoch - 1]
            columns = range(axis.column(scores.min()), axis.column(scores.max()) + 1)
            symbols = dict.fromkeys(columns, "-")
            symbols[axis.column(scores.mean())] = "o"
            lines += axis.row(label, symbols)
        key = tr("--- from {name}'s lowest run to its highest, o the mean", name=name)
        return lines + axis.ruler() + _legend(self.axis, key)


Picture = Dots | Intervals | Histogram | Bars | Curves
