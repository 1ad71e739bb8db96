"""The metrics of --scoring, each on the whole test set and without each of its blocks.

The jackknife needs the metric without each example, or without each cluster. Computing it anew n
times would take too long. But each metric here is a formula of a few sums, so we only subtract a
block's part from those sums. Then every example can be a block of its own, and the order of the
rows does not matter.

In all of these, `gold`, `said` and `block_of` have an item for each example. Classes are numbered
from 0, and a positive class is 1. Blocks are numbered from 0, without gaps.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from backstage.compare.names import HIGHER_IS_BETTER, LOWER_IS_BETTER

Array = NDArray[Any]


@dataclass(frozen=True)
class LeftOut:
    """A sum or a metric: on all the examples, and without each block."""

    whole: float
    without: Array  # (blocks,)


MetricFunction = Callable[[Array, Array, Array], LeftOut]  # of (gold, said, block_of)


@dataclass(frozen=True)
class Metric:
    """All that the program knows of a metric. To add one, put a record in METRICS, below."""

    function: MetricFunction
    takes: Literal["labels", "scores", "numbers"]  # as predictions; a probability is a score
    direction: int
    needs_a_positive: bool = False  # then the positive class is 1, and all the others are 0
    is_a_mean_of_marks: bool = False  # then the marks are tested, and need no jackknife


def _sum(values: Array, block_of: Array) -> LeftOut:
    whole = float(values.sum())
    return LeftOut(whole, whole - np.bincount(block_of, weights=values))


def _apply(formula: Callable[..., Array], *sums: LeftOut) -> LeftOut:
    """The formula of these sums. Where it would divide by zero, it gives NaN."""
    with np.errstate(divide="ignore", invalid="ignore"):
        whole = formula(*(np.array(each.whole) for each in sums))
        without = formula(*(each.without for each in sums))
    return LeftOut(float(whole), without)


# ---- Sums over examples ------------------------------------------------------------------------


def mean(gold: Array, scores: Array, block_of: Array) -> LeftOut:
    """The mean of scores that need no gold label, such as marks."""
    return _apply(np.divide, _sum(scores, block_of), _sum(np.ones(len(scores)), block_of))


def accuracy(gold: Array, said: Array, block_of: Array) -> LeftOut:
    return mean(gold, said == gold, block_of)


def mse(gold: Array, said: Array, block_of: Array) -> LeftOut:
    return mean(gold, (said - gold) ** 2, block_of)


def mae(gold: Array, said: Array, block_of: Array) -> LeftOut:
    return mean(gold, np.abs(said - gold), block_of)


def rmse(gold: Array, said: Array, block_of: Array) -> LeftOut:
    def root(mean_square: Array) -> Array:
        return np.asarray(np.sqrt(np.maximum(0, mean_square)))  # rounding can take it just below 0

    return _apply(root, mse(gold, said, block_of))


def precision(gold: Array, said: Array, block_of: Array) -> LeftOut:
    """The share of the predicted positives that are positive. It is 0 if there are none."""
    found = _sum((gold == 1) & (said == 1), block_of)
    return _apply(_share, found, _sum(said == 1, block_of))


def recall(gold: Array, said: Array, block_of: Array) -> LeftOut:
    """The share of the positives that were predicted."""
    found = _sum((gold == 1) & (said == 1), block_of)
    return _apply(_share, found, _sum(gold == 1, block_of))


def _share(part: Array, whole: Array) -> Array:
    return np.asarray(part / np.maximum(1, whole))


def f1(gold: Array, said: Array, block_of: Array) -> LeftOut:
    def formula(found: Array, there: Array, predicted: Array) -> Array:
        return np.asarray(2 * found / np.maximum(1, there + predicted))

    found = _sum((gold == 1) & (said == 1), block_of)
    return _apply(formula, found, _sum(gold == 1, block_of), _sum(said == 1, block_of))


# ---- Sums over classes -------------------------------------------------------------------------

ClassTerms = Callable[[Array, Array, Array], Sequence[Array]]


def _sums_over_classes(
    terms: ClassTerms, gold: Array, said: Array, block_of: Array
) -> list[LeftOut]:
    """Sum each of some terms over the classes.

    `terms` is given three counts for each class: how often it was found, how often it was there,
    and how often it was predicted. Leaving out a block changes only the classes that it touches.
    """
    gold = gold.astype(int)
    said = said.astype(int)
    classes = max(gold.max(), said.max()) + 1
    is_right = gold == said
    counts = _three_counts(gold, said, is_right, classes)

    # A *cell* is a block together with a class that it touches, as a gold label or a prediction.
    both = np.concatenate([block_of * classes + gold, block_of * classes + said])
    cells, cell_of = np.unique(both, return_inverse=True)
    block_of_cell, class_of_cell = np.divmod(cells, classes)
    counts_of_cell = _three_counts(cell_of[: len(gold)], cell_of[len(gold) :], is_right, len(cells))

    terms_of_class = terms(*counts)
    terms_without_cell = terms(*(counts[:, class_of_cell] - counts_of_cell))
    sums = []
    for of_class, without_cell in zip(terms_of_class, terms_without_cell, strict=True):
        whole = float(of_class.sum())
        changes = without_cell - of_class[class_of_cell]
        sums.append(LeftOut(whole, whole + np.bincount(block_of_cell, weights=changes)))
    return sums


def _three_counts(gold: Array, said: Array, is_right: Array, size: int) -> Array:
    found = np.bincount(gold, weights=is_right, minlength=size)
    there = np.bincount(gold, minlength=size)
    predicted = np.bincount(said, minlength=size)
    return np.array([found, there, predicted])  # (3, size)


def balanced_accuracy(gold: Array, said: Array, block_of: Array) -> LeftOut:
    """The mean recall of the gold's classes."""

    def terms(found: Array, there: Array, predicted: Array) -> Sequence[Array]:
        return _share(found, there), np.sign(there)  # the second sums to the number of classes

    return _apply(np.divide, *_sums_over_classes(terms, gold, said, block_of))


def f1_macro(gold: Array, said: Array, block_of: Array) -> LeftOut:
    """The mean F1 of the gold's classes. A stray answer is wrong, and is not a class."""

    def terms(found: Array, there: Array, predicted: Array) -> Sequence[Array]:
        f1_of_class = 2 * found / np.maximum(1, there + predicted)
        return f1_of_class, np.sign(there)

    return _apply(np.divide, *_sums_over_classes(terms, gold, said, block_of))


def matthews_corrcoef(gold: Array, said: Array, block_of: Array) -> LeftOut:
    """The correlation of labels and predictions. It is 0 if either has only one class."""

    def terms(found: Array, there: Array, predicted: Array) -> Sequence[Array]:
        return there, found, there * predicted, there**2, predicted**2

    def formula(n: Array, right: Array, products: Array, golds: Array, saids: Array) -> Array:
        covariance = n * right - products
        spread = np.sqrt((n**2 - golds) * (n**2 - saids))
        return np.where(spread > 0, covariance / spread, 0.0)

    return _apply(formula, *_sums_over_classes(terms, gold, said, block_of))


# ---- A sum over pairs of examples --------------------------------------------------------------


def roc_auc(gold: Array, said: Array, block_of: Array) -> LeftOut:
    """The share of (positive, negative) pairs that the positive example wins. A tie counts half."""
    is_positive = gold == 1
    is_negative = ~is_positive
    _, ranks = np.unique(said, return_inverse=True)

    # The won pairs in which each example takes part. Every pair is here twice, once for each end.
    wins = np.zeros(len(gold))
    wins[is_positive] = _count_below(ranks[is_positive], among=ranks[is_negative])
    wins[is_negative] = _count_below(-ranks[is_negative], among=-ranks[is_positive])
    whole = float(wins[is_positive].sum())

    # A pair with both ends in one block must be taken away only once. To count those, move each
    # block's ranks above those of the blocks before it.
    block_start = block_of * (ranks.max() + 1)
    negatives = (block_start + ranks)[is_negative]
    in_this_or_earlier = _count_below((block_start + ranks)[is_positive], among=negatives)
    in_earlier = _count_below(block_start[is_positive] - 0.5, among=negatives)
    wins[is_positive] -= in_this_or_earlier - in_earlier

    def formula(won: Array, positives: Array, negatives: Array) -> Array:
        return np.asarray(won / (positives * negatives))

    won = LeftOut(whole, whole - np.bincount(block_of, weights=wins))
    return _apply(formula, won, _sum(is_positive, block_of), _sum(is_negative, block_of))


def _count_below(values: Array, among: Array) -> Array:
    """For each value, how many of the others are lower. An equal one counts half."""
    in_order = np.sort(among)
    lower = in_order.searchsorted(values, side="left")
    lower_or_equal = in_order.searchsorted(values, side="right")
    return np.asarray((lower + lower_or_equal) / 2)


METRICS = {
    "accuracy": Metric(accuracy, "labels", HIGHER_IS_BETTER, is_a_mean_of_marks=True),
    "balanced_accuracy": Metric(balanced_accuracy, "labels", HIGHER_IS_BETTER),
    "f1_macro": Metric(f1_macro, "labels", HIGHER_IS_BETTER),
    "matthews_corrcoef": Metric(matthews_corrcoef, "labels", HIGHER_IS_BETTER),
    "f1": Metric(f1, "labels", HIGHER_IS_BETTER, needs_a_positive=True),
    "precision": Metric(precision, "labels", HIGHER_IS_BETTER, needs_a_positive=True),
    "recall": Metric(recall, "labels", HIGHER_IS_BETTER, needs_a_positive=True),
    "roc_auc": Metric(roc_auc, "scores", HIGHER_IS_BETTER, needs_a_positive=True),
    "mae": Metric(mae, "numbers", LOWER_IS_BETTER),
    "mse": Metric(mse, "numbers", LOWER_IS_BETTER),
    "rmse": Metric(rmse, "numbers", LOWER_IS_BETTER),
}
