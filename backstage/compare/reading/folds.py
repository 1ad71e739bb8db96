"""Cross-validation: what its runs pair by, and into how many parts the data was split."""

import re

import numpy as np
import pandas as pd

from backstage.common.words import listed, tr
from backstage.compare.flags import Request
from backstage.compare.reading.raw_table import OF_A_RUN, RawTable, count_of
from backstage.compare.tidy import Array

MOST_FOLDS_OF_ONE_ROUND = 10  # more than this may be several rounds, so we ask


def roles_that_pair(table: RawTable) -> list[str]:
    """Runs pair by their seed, or by their fold. If a fold comes again, its round counts too."""
    if not table.has("fold"):
        return ["seed"] if table.has("seed") else []
    has_one_round = count_of(table.key("setting", "task", "fold")) == count_of(table.key(*OF_A_RUN))
    if has_one_round:
        return ["fold"]
    return ["seed" if table.has("seed") else "run", "fold"]


def numbers_of_folds(table: RawTable, request: Request) -> Array:
    """For each row, the k of its k-fold cross-validation, or 0 if there was none."""
    if request.folds or not table.has("fold"):
        _check_the_pattern_has_no_folds(table, request)
        return np.full(len(table.cells), request.folds or 0)

    rounds = [role for role in roles_that_pair(table) if role != "fold"]
    one_round = table.key("setting", "task", *rounds)
    folds = pd.Series(table.key("fold")).groupby(one_round).transform("nunique")

    are_unequal = folds.groupby(table.key("task")).nunique().max() > 1
    may_be_several_rounds = folds.max() > MOST_FOLDS_OF_ONE_ROUND and not rounds
    has_no_whole_round = folds.max() == 1 and count_of(table.key("fold")) > 1
    if are_unequal or may_be_several_rounds or has_no_whole_round:
        sentence = tr(
            "There are {n} folds. Say into how many parts the data was split.",
            n=listed(sorted(folds.unique())),
        )
        if has_no_whole_round:
            sentence = tr("Each seed has one fold. Say into how many parts the data was split.")
        table.ask(sentence, ["--folds K", "--ignore COLUMN"], table.columns_of("fold"))
    return np.where(folds > 1, folds, 0)


def _check_the_pattern_has_no_folds(table: RawTable, request: Request) -> None:
    """The plain t test would be too sure of "{setting}.folds.{seed}"."""
    pattern = request.metric or ""
    speaks_of_folds = "{" in pattern and re.search(r"(?<![a-z])fold", pattern.lower())
    if speaks_of_folds and not request.folds and not request.unpaired:
        table.ask(tr("Say whether these runs are folds."), ["--unpaired, --folds K"])
