"""A spreadsheet's row of means may have any name, in any language. Its numbers give it away."""

import numpy as np
import pandas as pd

from backstage.compare.reading.raw_table import (
    OF_A_ROW,
    VALUE,
    RawTable,
    is_numbered,
    key_of,
)

LAST_NAMES = 5  # the rows of the SD, the median and so on may come after that of the mean
FEWEST_ABOVE = 3  # rows, of which it is the mean
STEPS_IN_AN_SD = 5  # with coarser rounding, an ordinary score often equals the mean


def last_means(table: RawTable, column: str) -> list[str]:
    """The last names of this column whose every score is the mean of the scores above it."""
    names = [name for name in table.values(column)[-LAST_NAMES:] if not is_numbered(name)]
    if not names:
        return []

    others = [name for name in table.columns_of(*OF_A_ROW) if name != column]
    series = key_of(table.cells, others)  # such as one setting's column in the spreadsheet
    scores = _scores_of(table)
    rows_above = scores.groupby(series).cumcount()
    mean_above = (scores.groupby(series).cumsum() - scores) / rows_above
    sd = scores.groupby(series).transform("std")

    found = []
    for name in names:
        is_its_row = (table.cells[column] == name).to_numpy()
        step = min(_rounding_of(score) for score in scores[is_its_row].unique())
        is_the_mean = (scores - mean_above).abs() <= step
        is_telling = (rows_above >= FEWEST_ABOVE) & (sd > STEPS_IN_AN_SD * step)
        if (is_the_mean & is_telling)[is_its_row].all():
            found.append(name)
    return found


def means_of_settings(table: RawTable, column: str) -> list[str]:
    """Names such as "KNN, on average", with one score, which is the mean of another setting's."""
    group = table.key("setting", "task")
    is_alone = np.bincount(group)[group] == 1
    if not is_alone.any():
        return []

    task = table.key("task")
    scores = _scores_of(table)
    by_group = pd.DataFrame({"task": task, "score": scores}).groupby(group)
    has_a_spread = by_group["score"].std() > 0  # only these groups can have a row of means
    tasks = by_group["task"].first()[has_a_spread].to_numpy()
    means = by_group["score"].mean()[has_a_spread].to_numpy()
    sds = by_group["score"].std()[has_a_spread].to_numpy()

    found = []
    for row in np.flatnonzero(is_alone):
        step = _rounding_of(scores[row])
        is_its_mean = (tasks == task[row]) & (np.abs(means - scores[row]) <= step)
        if (is_its_mean & (sds > STEPS_IN_AN_SD * step)).any():
            found.append(table.cells[column].iloc[row])
    return found


def _scores_of(table: RawTable) -> pd.Series:
    return pd.Series(table.cells[VALUE].to_numpy())


def _rounding_of(score: float) -> float:
    """For example, 0.01 for 85.12. Beyond six decimals, sums of floats are not exact enough."""
    decimals = len(np.format_float_positional(score).partition(".")[2])
    return 10.0 ** -min(decimals, 6)
