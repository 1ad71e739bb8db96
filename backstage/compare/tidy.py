"""The tidy table, which reading/ makes and scoring/ takes. It has a row for each score."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from backstage.common.words import listed, ranges, tr

Array = NDArray[Any]

MOST_FILES_NAMED = 4


@dataclass(frozen=True)
class Tidy:
    """Every table has these columns:

        setting          text
        value            the score or the prediction, as a number. A label is in `answer` instead.
        is_filled        whether there was anything in that cell
        run              a number, which the rows of one run share
        pair             runs with the same text here are paired. It is "" if they pair with none.
        folds            the k of k-fold cross-validation, or 0
        failed           whether the run's state says that it did not finish
        file, line       where the row stands

    It may also have the texts task, example, cluster and gold, and the number step. If the gold is
    a number, that is in `truth`. A paper's table has the numbers sd or se, and may have count.
    """

    rows: pd.DataFrame
    metric: str  # the name of the scores, or ""
    step_name: str  # such as "epoch"
    has_folds: bool  # whether a column says which fold each row is of
    in_percent: bool  # whether the scores were written with % signs
    objects: list[Any]  # if there are any, a gold label or an answer holds a place in this list
    what_was_read: str
    notes: list[str]


def each(column: pd.Series, function: Callable[[Any], Any]) -> Array:
    """`function` of each row's cell. It is called once for each different cell, which is quick."""
    codes, cells = pd.factorize(column, use_na_sentinel=False)
    results = np.array([function(cell) for cell in cells.tolist()])
    return np.asarray(results[codes])


def each_text(column: pd.Series, function: Callable[[Any], str]) -> pd.Categorical:
    """The same, for a function that gives text."""
    codes, cells = pd.factorize(column, use_na_sentinel=False)
    texts = np.array([function(cell) for cell in cells.tolist()], dtype=object)
    new_codes, different = pd.factorize(texts)
    return pd.Categorical.from_codes(new_codes[codes], pd.Index(different, dtype=object))


def items_in(cell: Any) -> list[Any] | None:
    """The items, if the cell holds a list. A list is held as its JSON text."""
    if not isinstance(cell, str) or not cell.startswith("["):
        return None
    try:
        items: list[Any] = json.loads(cell)
    except (ValueError, RecursionError):
        return None
    return items


def places(files: pd.Series, lines: pd.Series) -> str:
    """Where some rows stand, such as "runs.csv, line 4-6". The line 0 is one that is not known."""
    found = []
    for file, own_lines in lines.groupby(files, sort=False, observed=True):
        known = [int(line) for line in own_lines.unique() if line]
        found.append(tr("{file}, line {lines}", file=file, lines=ranges(known)) if known else file)
    return listed(found, MOST_FILES_NAMED)


def note_left_out(files: pd.Series, lines: pd.Series, why: str, notes: list[str]) -> None:
    if len(files) > 0:
        notes.append(tr("Left out {place}: {why}.", place=places(files, lines), why=why))
