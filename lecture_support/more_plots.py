"""The two kinds of picture that only the second hour draws."""

from collections.abc import Mapping
from dataclasses import dataclass

from lecture_support.narration import Table, wrap
from lecture_support.text_plots import Floats, axis_for, legend
from lecture_support.wording import tr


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
