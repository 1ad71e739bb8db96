"""A spreadsheet's row of means may have any name, in any language. Its numbers give it away."""

import numpy as np
import pandas as pd

from common_support.cells import readings
from compare_support.reading.table import OF_A_ROW, SCORE, Table, is_numbered, key_of
from compare_support.tidy import each

LAST_NAMES = 5  # the rows of the SD, the median and so on may come after that of the mean
FEWEST_ABOVE = 3  # rows, of which it is the mean
STEPS_IN_AN_SD = 5  # with coarser rounding, an ordinary score often equals the mean


def named_means(table: Table, column: str) -> list[str]:
    """The last names of this column whose every score is the mean of the scores above it."""
    names = [name for name in table.values(column)[-LAST_NAMES:] if not is_numbered(name)]
    if not names or not table.has_scores or table.has("gold"):
        return []

    others = [name for name in table.columns_of(*OF_A_ROW) if name != column]
    series = key_of(table.cells, others)  # such as one setting's column in the spreadsheet
    scores = pd.Series(each(table.cells[SCORE], _number_in), dtype=float)
    rows_above = scores.groupby(series).cumcount()
    mean_above = (scores.groupby(series).cumsum() - scores) / rows_above
    sd = scores.groupby(series).transform("std")

    found = []
    for name in names:
        is_its_row = (table.cells[column] == name).to_numpy()
        step = min(_rounding_of(score) for score in scores[is_its_row])
        is_the_mean = (scores - mean_above).abs() <= step
        is_telling = (rows_above >= FEWEST_ABOVE) & (sd > STEPS_IN_AN_SD * step)
        if (is_the_mean & is_telling)[is_its_row].all():
            found.append(name)
    return found


def _number_in(cell: str) -> float:
    with_a_point, with_a_comma = readings(cell)
    return float(with_a_point or with_a_comma or "nan")


def _rounding_of(score: float) -> float:
    """For example, 0.01 for 85.12. Beyond six decimals, sums of floats are not exact enough."""
    decimals = len(np.format_float_positional(score).partition(".")[2])
    return 10.0 ** -min(decimals, 6)
