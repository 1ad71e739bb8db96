"""A horizontal axis of text: which column a value falls in, and the ruler below it."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from backstage.common.layout import WIDTH, align_left, width, wrap

LONGEST_LABEL = 26  # a longer label gets a line of its own
PADDING = 4  # the columns left free around a label, and at the right edge


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    margin: int  # the columns to the left of the axis, for labels
    length: int  # the columns of the axis itself

    def column(self, value: float) -> int:
        share = (value - self.low) / (self.high - self.low)
        return round(share * (self.length - 1))

    def row(self, label: str, symbols: Mapping[int, str]) -> list[str]:
        """A label, and a symbol in each of these columns, which may lie one beyond either end."""
        if width(label) > self.margin - PADDING:  # if we cut it short, two names could look alike
            return wrap(label, lead="  ") + self.row("", symbols)
        drawn = "".join(symbols.get(column, " ") for column in range(-1, self.length + 1))
        return [align_left("  " + label, self.margin - 1) + drawn]

    def ruler(self) -> list[str]:
        """A line with a tick at each round number, and those numbers below it."""
        step = round_number((self.high - self.low) / 3.2)  # which gives three ticks or more
        digits = max(0, -math.floor(math.log10(step)))
        first = math.ceil(self.low / step - 1e-9)
        last = math.floor(self.high / step + 1e-9)

        line = dict.fromkeys(range(self.length), "-")
        numbers = ""
        for tick in range(first, last + 1):
            column = self.column(tick * step)
            text = f"{tick * step:.{digits}f}"
            start = self.margin + column - len(text) // 2
            has_room = start > len(numbers) and start + len(text) <= WIDTH
            if has_room:
                line[column] = "+"
                numbers = numbers.ljust(start) + text
        return [*self.row("", line), numbers]


def axis_for(values: Iterable[float], labels: Iterable[str]) -> Axis:
    """An axis that holds all these values, with room for these labels."""
    numbers = [float(value) for value in values]
    low = min(numbers)
    high = max(numbers)
    all_equal = high - low <= 1e-12 * max(abs(low), abs(high))
    if all_equal:
        room = 0.01 * abs(low) if low != 0 else 1.0
        low -= room
        high += room

    longest = max(map(width, labels))
    margin = PADDING + longest if longest <= LONGEST_LABEL else PADDING
    return Axis(low, high, margin, length=WIDTH - margin - PADDING)


def round_number(at_most: float) -> float:
    """The largest of … 0.5, 1, 2, 5, 10 … that is not above `at_most`."""
    power_of_ten = 10.0 ** math.floor(math.log10(at_most) + 1e-12)
    candidates = [factor * power_of_ten for factor in (1, 2, 5)]
    return max(number for number in candidates if number <= at_most * (1 + 1e-9))
