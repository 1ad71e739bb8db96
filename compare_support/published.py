"""Step 4, for a paper's table: from each setting's mean and SD to runs that have those.

A t test needs only the mean, the SD and the number of runs. So any runs with those will do.
"""

import re
from dataclasses import replace

import numpy as np

from common_support.command_line import number_or_nan
from common_support.wording import BadInput, tr
from compare_support.flags import Request
from compare_support.questions import Hint, Question
from compare_support.score_cells import (
    column_of_numbers,
    has_percent_signs,
    holds_only_numbers,
    numbers_of,
)
from compare_support.table import ROW, Array, Column, Table
from compare_support.words import (
    INTERVAL,
    SPREAD,
    STANDARD_ERROR,
    SUMMARY,
    mentions,
    numbers_in,
    role_of,
    without,
)

MOST_RUNS_IN_A_COLUMN = 100  # a larger `n` is probably the size of the test set

# In 85.1(6) the SD may be 6 or 0.6, so an SD in brackets needs a decimal mark. Stars are bold type.
_MEAN_AND_SPREAD = re.compile(
    r"\**(?P<mean>[-−+\d.,%]+)[*\s]*(?:±|\+/?-|\((?=\d*[.,]))\s*(?P<spread>[\d.,]+)[%)*\s]*"
)


def is_published(table: Table) -> bool:
    """Whether it has one row for each setting and task, with a mean and a spread."""
    if table.has("seed", "gold") or table.count_by("setting", "task") < len(table):
        return False
    return _has_spreads_in_cells(table) or len(_columns_of_spreads(table)) > 0


def _has_spreads_in_cells(table: Table) -> bool:
    return any(_MEAN_AND_SPREAD.fullmatch(str(value)) for value in table.scores.values)


def _columns_of_spreads(table: Table) -> list[str]:
    """Those such as `sd`, or `acc_std` beside `acc_mean`."""
    stem = without(table.metric, SUMMARY)
    spreads = [name for name in table.columns if mentions(name, SPREAD)]
    return [name for name in spreads if without(name, SPREAD) in ("", stem)]


def _columns_of_counts(table: Table, request: Request) -> list[str]:
    """Those such as `n`. --runs wins over them."""
    if request.runs:
        return []
    names = [name for name in table.columns if role_of(name) == "count"]
    return [name for name in names if holds_only_numbers(table[name])]


def fields_beside_the_means(table: Table, request: Request) -> list[str]:
    """The fields from which a paper's spreads and numbers of runs are taken."""
    if not is_published(table):
        return []
    spreads = [] if _has_spreads_in_cells(table) else _columns_of_spreads(table)
    return spreads[:1] + _columns_of_counts(table, request)[:1]


def with_made_up_runs(table: Table, request: Request) -> Table:
    numbered = [name for name in table.columns if numbers_in(name)]
    if numbered:
        raise _use_the_single_runs(table, numbered)

    counts = _numbers_of_runs(table, request)
    means, spreads, name_of_spreads = _means_and_spreads(table)
    sds = numbers_of(spreads, table)
    if mentions(name_of_spreads, INTERVAL) or not (sds >= 0).all():
        raise BadInput("{name!r} needs a standard deviation for each mean.", name=name_of_spreads)
    if mentions(name_of_spreads, STANDARD_ERROR):
        sds = sds * np.sqrt(counts)

    rows = list(zip(numbers_of(means, table), sds, counts, strict=True))
    lists_of_runs = [name for name in table.columns if _holds_the_runs(table[name], rows)]
    if lists_of_runs:
        raise _use_the_single_runs(table, lists_of_runs)

    scores = []
    for mean, sd, count in rows:
        evenly_spaced = np.arange(count) - (count - 1) / 2
        scores.append(mean + sd * evenly_spaced / evenly_spaced.std(ddof=1))
    runs = table.take(np.repeat(np.arange(len(table)), counts))
    runs = replace(runs, scores=column_of_numbers(np.concatenate(scores), has_percent_signs(means)))
    numbers = np.arange(len(runs))
    return runs.with_new_field(ROW, Column(list(map(str, numbers)), numbers), "run")


def _holds_the_runs(column: Column, rows: list[tuple[float, float, int]]) -> bool:
    """Whether every row has a list of as many numbers as it has runs, and with about its mean."""
    for row, (mean, sd, count) in enumerate(rows):
        cell = column[row]
        if not isinstance(cell, list) or len(cell) != count:
            return False
        mean_of_the_list = np.mean([number_or_nan(item) for item in cell])
        if not abs(mean_of_the_list - mean) <= sd:
            return False
    return True


def _use_the_single_runs(table: Table, names: list[str]) -> Question:
    """Single runs may pair, or be folds. A mean and an SD cannot show that."""
    if table.is_from_json:
        pattern = "{setting}.runs.{seed}"
        hint = Hint(["--metric", pattern], tr("for cnn.runs.1, or a list cnn.runs; or {fold}"))
    else:
        hint = Hint(["--metric", "fold{fold}"], tr("for columns such as fold1; or {seed}"))
    return Question(tr("the single runs are here too. Use those."), [hint], table, names)


def _means_and_spreads(table: Table) -> tuple[Column, Column, str]:
    """The two columns, and the name that says what kind of spread it is."""
    if not _has_spreads_in_cells(table):
        name = _columns_of_spreads(table)[0]
        return table.scores, table[name], name
    means = []
    spreads = []
    for level in table.scores.levels:
        found = _MEAN_AND_SPREAD.fullmatch(str(level))
        means.append(found["mean"] if found else level)
        spreads.append(found["spread"] if found else "")
    codes = table.scores.codes
    return Column(means, codes), Column(spreads, codes), table.metric or tr("score")


def _numbers_of_runs(table: Table, request: Request) -> Array:
    names = _columns_of_counts(table, request)
    if names:
        counts = numbers_of(table[names[0]], table)
        most = MOST_RUNS_IN_A_COLUMN
    else:
        most = request.runs or request.folds or 0
        counts = np.full(len(table), most)
    if not ((counts >= 2) & (counts <= most) & (counts % 1 == 0)).all():
        hints = [
            Hint(["--runs", "N"], tr("each is over N runs, 2 or more")),
            Hint(["--folds", "K"], tr("each is over the folds of a K-fold cross-validation")),
        ]
        raise Question(tr("how many runs are behind each mean ± SD?"), hints)
    return counts.astype(int)
