"""Pictures in plain ASCII, which lines up in every font. figures.py draws them for a page."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lecture_support.narration import WIDTH, Table, pad, width, wrap
from lecture_support.wording import tr

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Dots:
    """Every value of every group, on one axis."""

    groups: Mapping[str, Floats]
    axis: str  # what is measured, and in what unit
    pairs: Sequence[tuple[float, float]] = ()  # a figure joins these values of the two groups
    gap_of: str = ""  # if the values are gaps, so that zero matters: what each is the gap of

    def lines(self) -> list[str]:
        every = np.concatenate([*self.groups.values(), [0] * bool(self.gap_of)])
        axis, lines = axis_for(every, self.groups), []
        for label, values in self.groups.items():
            stacks = Counter(map(axis.column, values))
            dots = {at: "o" if n == 1 else str(n) if n <= 9 else "#" for at, n in stacks.items()}
            lines += axis.row(label, dots) + axis.row("", {axis.column(values.mean()): "^"})
        key = tr("o {one}, 2-9 that many, # more, ^ the mean", one=self.gap_of or tr("one run"))
        return lines + axis.ruler() + legend(self.axis, key)


@dataclass(frozen=True)
class Intervals:
    rows: Mapping[str, Sequence[float]]  # low, estimate, high
    axis: str
    meaning: str  # of the interval

    def lines(self) -> list[str]:
        axis = axis_for([0, *(value for row in self.rows.values() for value in row)], self.rows)
        zero, lines = axis.column(0), []
        for label, (low, estimate, high) in self.rows.items():
            at = np.array([axis.column(x) for x in (low, estimate, high)])
            # However coarse the columns, an interval touches zero only if it holds it.
            if low < 0 < high:
                at[0], at[2] = min(at[0], zero - 1), max(at[2], zero + 1)
            at = at.clip(zero + 1 if low > 0 else -1, zero - 1 if high < 0 else WIDTH)
            line = dict.fromkeys(range(at[0], at[2]), "-")
            lines += axis.row(label, {**line, zero: "|", at[0]: "[", at[2]: "]", at[1]: "o"})
        key = tr("[--] {meaning}, | zero", meaning=self.meaning)
        return lines + axis.ruler() + legend(self.axis, key)


@dataclass(frozen=True)
class Histogram:
    values: Floats
    marked: NDArray[np.bool_]
    observed: float
    axis: str
    meaning: str  # of being marked

    def bars(self, most: int) -> tuple[float, Floats, NDArray[np.intp], NDArray[np.intp]]:
        """The bars' width, their middles, their counts, and how many of each are marked."""
        grid = np.unique(np.append(self.values, [0, self.observed]).round(9))
        # Gaps come in steps of one example. Bars that held unequal numbers of steps would be
        # jagged for no reason, and only an odd number keeps them symmetric about zero.
        step = float(np.diff(grid).min()) if len(grid) > 1 else 1.0
        size = step * (math.ceil(np.ptp(grid) / (most - 2) / step) | 1)
        first, last = np.rint(grid[[0, -1]] / size).astype(int)
        bar, n = np.rint(self.values.round(9) / size).astype(int) - first, last - first + 1
        middles = size * np.arange(first, last + 1, dtype=np.float64)
        return size, middles, np.bincount(bar, None, n), np.bincount(bar[self.marked], None, n)

    def lines(self) -> list[str]:
        size, middles, counts, marked = self.bars(most=35)
        axis, lines = axis_for([middles[0] - size / 2, middles[-1] + size / 2], [""]), []
        bars = [(2 * at + 1) * len(counts) // (2 * axis.size) for at in range(axis.size)]
        for floor in np.arange(5, -1, -1) * counts.max() / 6:
            marks = ("#" if marked[i] > floor else ":" if counts[i] > floor else " " for i in bars)
            lines += axis.row("", dict(enumerate(marks)))
        at, word = axis.margin + axis.column(self.observed), tr("observed")
        pointer = pad(word + " ^", at + 1, right=True) if at > WIDTH / 2 else f"{' ' * at}^ {word}"
        return [*lines, *axis.ruler(), pointer, *legend(self.axis, f"# {self.meaning}")]


@dataclass(frozen=True)
class Bars:
    rows: Mapping[str, tuple[float, str]]  # a length, and the figure in words
    axis: str
    full: float = 100  # the length of a full bar

    def lines(self) -> list[str]:
        rows = []
        for label, (length, words) in self.rows.items():
            filled = min(25, round(25 * length / self.full)) if self.full > 0 else 0
            rows.append([label, ("#" * filled).ljust(25, "."), words])
        return wrap(self.axis) + Table(rows).lines()


@dataclass(frozen=True)
class Curves:
    """Runs, epoch by epoch. A figure has them all, and a terminal the first group's range."""

    groups: Mapping[str, Floats]  # (runs, epochs)
    axis: str
    shown: Mapping[int, str]  # the epochs, from 1, that get a row in a terminal, and their labels

    def lines(self) -> list[str]:
        name, runs = next(iter(self.groups.items()))
        axis, lines = axis_for(runs.ravel(), self.shown.values()), []
        for epoch, label in self.shown.items():
            x = runs[:, epoch - 1]
            low, mean, high = map(axis.column, (x.min(), x.mean(), x.max()))
            lines += axis.row(label, dict.fromkeys(range(low, high + 1), "-") | {mean: "o"})
        key = tr("--- from {name}'s lowest run to its highest, o the mean", name=name)
        return lines + axis.ruler() + legend(self.axis, key)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    margin: int  # columns to the left, for labels
    size: int

    def column(self, value: float) -> int:
        return round((value - self.low) / (self.high - self.low) * (self.size - 1))

    def row(self, label: str, marks: Mapping[int, str]) -> list[str]:
        if width(label) > self.margin - 4:  # cut short, two names could look alike
            return wrap(label, "  ") + self.row("", marks)
        cells = "".join(marks.get(i, " ") for i in range(-1, self.size + 1))
        return [pad("  " + label, self.margin - 1) + cells]

    def ruler(self) -> list[str]:
        step = round_number((self.high - self.low) / 3.2)
        digits = max(0, -math.floor(math.log10(step)))
        line, numbers = dict.fromkeys(range(self.size), "-"), ""
        for i in range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1):
            column, text = self.column(i * step), f"{i * step:.{digits}f}"
            start = self.margin + column - len(text) // 2
            if start > len(numbers) and start + len(text) <= WIDTH:
                line[column], numbers = "+", numbers.ljust(start) + text
        return [*self.row("", line), numbers]


def axis_for(values: Sequence[float] | Floats, labels: Iterable[str]) -> Axis:
    low, high, longest = float(min(values)), float(max(values)), max(map(width, labels))
    room = 0 if high - low > 1e-12 * max(abs(low), abs(high)) else 0.01 * abs(low) or 1.0
    margin = 4 + (longest if longest <= 26 else 0)
    return Axis(low - room, high + room, margin, WIDTH - margin - 4)


def legend(axis: str, key: str) -> list[str]:
    return wrap(tr("({axis}. {key})", axis=axis, key=key), "  ")


def round_number(at_most: float) -> float:
    """The largest of … 0.5, 1, 2, 5, 10 … that is not above `at_most`."""
    power = 10.0 ** math.floor(math.log10(at_most) + 1e-12)
    return power * max(m for m in (1, 2, 5) if m * power <= at_most * (1 + 1e-9))
