"""Is B better than A, or was it luck? The statistics, in NumPy alone. Copy this file freely.

Throughout, a difference is B − A and a p-value is two-sided. `alpha` is the significance level, and
an interval matches it: 95% at 0.05, and 99% at 0.01. The verdict is `compare`, and
docs/methods.md says which of the others answers which question.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, combinations
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

ALPHA = 0.05  # the customary level, for callers that give none. The lecture gives its own.
EXACT_LIMIT = 200_000  # count every arrangement up to this many (10 against 10 has 184,756)
_MOST_SEEDS = 2**51  # `seeds_needed` gives up here

_Floats = NDArray[np.float64]
_Metric = Callable[[Any, Any], Any]  # (gold, predicted) gives a number
_Items = Iterable[Any]  # one for each example: a label, a string, a row of probabilities, tags


# ---- One setting -------------------------------------------------------------------------------


def mean_interval(
    scores: ArrayLike, *, alpha: float = ALPHA, folds: int | None = None
) -> tuple[float, float]:
    """The confidence interval of the mean: mean ± t × SD/√n.

    The SD is itself estimated from few runs, and Student's t widens the interval to allow for that.
    `folds` is as in `compare`.
    """
    x = _numbers(scores, "scores", at_least=2)
    margin = _critical_t(alpha, len(x) - 1) * x.std(ddof=1) / math.sqrt(len(x))
    margin *= _for_folds(len(x), folds)
    return float(x.mean() - margin), float(x.mean() + margin)


def sd_interval(scores: ArrayLike, *, alpha: float = ALPHA) -> tuple[float, float]:
    """The confidence interval of the SD, if the scores follow a bell curve."""
    x = _numbers(scores, "scores", at_least=2)
    ratios, chances = _sd_ratios(len(x) - 1)
    chance_of_less = chances.cumsum() - chances / 2
    small_ratio, large_ratio = np.interp(_tails(alpha), chance_of_less, ratios)
    sd = x.std(ddof=1)
    return float(sd / large_ratio), float(sd / small_ratio)


def wilson_interval(marks: ArrayLike, *, alpha: float = ALPHA) -> tuple[float, float]:
    """The confidence interval of one model's accuracy, from its right-or-wrong marks.

    The trap: accuracy ± z standard errors passes 100% at 19 of 20, and has no width at 20 of 20.
    Wilson's interval holds each true accuracy whose own z standard errors reach the one observed.
    """
    x = _numbers(marks, "marks")
    _check_each((x == 0) | (x == 1), x, "marks", "0 or 1")
    _, upper_tail = _tails(alpha)
    z = NormalDist().inv_cdf(upper_tail)
    n = len(x)
    right = float(x.sum())
    middle = (right + z**2 / 2) / (n + z**2)
    margin = z * math.sqrt(right * (n - right) / n + z**2 / 4) / (n + z**2)
    return max(0.0, middle - margin), min(1.0, middle + margin)


# ---- Two settings: the permutation test --------------------------------------------------------


def permutation_test(
    a: ArrayLike, b: ArrayLike, n_perm: int = 10_000, seed: int = 0, *, paired: bool = False
) -> tuple[float, float]:
    """Return (difference of the means, p).

    If the setting made no difference, the labels A and B would be arbitrary. So rearrange them:
    p is the share of arrangements whose gap is at least as large as the one observed.
    """
    x, y = checked_samples(a, b, paired)
    rounding = tie_tolerance(a, b)
    observed = _difference(x, y, rounding)
    # A tie counts as extreme. The trap: in floats, two equal gaps can differ in the last bit.
    x, y = as_written(a), as_written(b)
    null = permutation_null(x, y, n_perm, seed, paired=paired)
    extreme = int(np.sum(np.abs(null) >= abs(y.mean() - x.mean()) - rounding))
    if _arrangements(len(x), len(y), paired) <= EXACT_LIMIT:
        return observed, extreme / len(null)
    # Random draws can miss the observed arrangement. It is one of them too, so p is never 0.
    return observed, (extreme + 1) / (n_perm + 1)


def permutation_null(
    a: ArrayLike, b: ArrayLike, n_perm: int = 10_000, seed: int = 0, *, paired: bool = False
) -> _Floats:
    """The gap under every arrangement, or under `n_perm` random ones if there are too many."""
    x, y = checked_samples(a, b, paired)
    check_count(n_perm, "n_perm")
    draws = None if _arrangements(len(x), len(y), paired) <= EXACT_LIMIT else n_perm
    rng = np.random.default_rng(seed)
    if paired:
        return _gaps_from_swaps(y - x, draws, rng)
    return _gaps_from_new_groups(x, y, draws, rng)


def _gaps_from_swaps(gaps: _Floats, draws: int | None, rng: np.random.Generator) -> _Floats:
    """Swapping the two runs of a seed flips the sign of their gap. `draws` is None for all ways."""
    n = len(gaps)
    if draws is None:
        # The binary digits of 0, 1, 2 … list every choice of pairs to swap.
        numbers = np.arange(2**n).reshape(-1, 1)
        is_swapped = (numbers >> np.arange(n)) & 1  # (2**n, n)
        return np.asarray(np.where(is_swapped, -gaps, gaps).mean(axis=1))
    means = []
    for rows in _batches(draws, n):
        signs = 1 - 2 * rng.integers(2, size=(rows, n))  # each is +1 or -1
        means.append((signs * gaps).mean(axis=1))
    return np.concatenate(means)


def _gaps_from_new_groups(
    x: _Floats, y: _Floats, draws: int | None, rng: np.random.Generator
) -> _Floats:
    """Put all the runs together, and choose the smaller group anew. The rest are the other."""
    pool = np.concatenate([x, y]) - x.mean()  # shifted near 0, where sums are rounded least
    n = len(pool)
    size = min(len(x), len(y))
    if draws is None:
        sums = pool[_every_choice(n, size)].sum(axis=1)
    else:
        batches = []
        for rows in _batches(draws, n):
            shuffled = rng.permuted(np.tile(pool, (rows, 1)), axis=1)
            batches.append(shuffled[:, :size].sum(axis=1))
        sums = np.concatenate(batches)
    chosen_minus_rest = sums / size - (pool.sum() - sums) / (n - size)
    chosen_is_b = size == len(y)
    return np.asarray(chosen_minus_rest if chosen_is_b else -chosen_minus_rest)


def smallest_p(runs_a: int, runs_b: int, *, paired: bool) -> float:
    """The p below which an exact permutation test on so many runs cannot go.

    The observed arrangement always counts, and with equal groups so does its mirror image.
    """
    always_counted = 2 if runs_a == runs_b else 1
    return always_counted / _arrangements(runs_a, runs_b, paired)


def _arrangements(runs_a: int, runs_b: int, paired: bool) -> int:
    return int(2**runs_a) if paired else math.comb(runs_a + runs_b, runs_b)


@lru_cache(maxsize=2)
def _every_choice(n: int, size: int) -> NDArray[np.intp]:
    """Every way to choose `size` of n places, one to a row."""
    places = chain.from_iterable(combinations(range(n), size))
    return np.fromiter(places, dtype=np.intp).reshape(-1, size)


def _batches(rows: int, width: int) -> list[int]:
    """Split `rows` random draws into batches of a few megabytes each."""
    step = max(1, 500_000 // width)
    return [min(step, rows - start) for start in range(0, rows, step)]


# ---- Two trained models: the paired bootstrap --------------------------------------------------


def paired_bootstrap(
    right_a: ArrayLike,
    right_b: ArrayLike,
    n_boot: int = 10_000,
    seed: int = 0,
    *,
    alpha: float = ALPHA,
) -> tuple[float, float, tuple[float, float]]:
    """Return (difference, share of resamples with B not better, confidence interval).

    We draw new test sets from the one that we have, with replacement, and score both models on
    each (Koehn 2004; Berg-Kirkpatrick, Burkett and Klein 2012).

    It compares two trained models, never two settings. Conclude from the interval: the share is
    one-sided, and is 1.0 for identical models as well as for a large loss.
    """
    only_a, only_b, same = disagreements(right_a, right_b)
    check_count(n_boot, "n_boot")
    n = only_a + only_b + same
    # There are just three kinds of example, so drawing n examples is drawing three counts.
    chances = np.array([only_a, only_b, same]) / n
    counts = np.random.default_rng(seed).multinomial(n, chances, size=n_boot)  # (n_boot, 3)
    drawn_only_a, drawn_only_b, _ = counts.T
    gaps = (drawn_only_b - drawn_only_a) / n
    low, high = np.quantile(gaps, _tails(alpha), method="inverted_cdf")
    return (only_b - only_a) / n, float(np.mean(gaps <= 0)), (float(low), float(high))


def disagreements(right_a: ArrayLike, right_b: ArrayLike) -> tuple[int, int, int]:
    """Count the examples where (only A is right, only B is right, they fare the same)."""
    x, y = checked_samples(right_a, right_b, paired=True, names=("right_a", "right_b"))
    for name, marks in (("right_a", x), ("right_b", y)):
        _check_each((marks == 0) | (marks == 1), marks, name, "0 or 1")
    return int(np.sum(x > y)), int(np.sum(x < y)), int(np.sum(x == y))


def sign_test(only_a: int, only_b: int) -> float:
    """The chance that fair coins would split the disagreements at least this unevenly."""
    if min(only_a, only_b) < 0:
        raise ValueError(f"counts must be 0 or more, not {only_a} and {only_b}")
    n = only_a + only_b
    heads = np.arange(1, min(only_a, only_b) + 1)
    # The chance of k heads is C(n, k) / 2^n. In logarithms, since both are soon too large.
    log_ways = np.append(0.0, np.log((n - heads + 1) / heads).cumsum())
    return _probability(2 * np.exp(log_ways - n * math.log(2)).sum())


def better_model(right_a: ArrayLike, right_b: ArrayLike, *, alpha: float = ALPHA) -> str | None:
    """Name the better trained model, "A" or "B", or None if the test set cannot tell.

    On very few disagreements the bootstrap's interval is too narrow, so the sign test must agree.
    """
    difference, _, (low, high) = paired_bootstrap(right_a, right_b, alpha=alpha)
    only_a, only_b, _ = disagreements(right_a, right_b)
    if low <= 0 <= high or sign_test(only_a, only_b) >= alpha:
        return None
    return "B" if difference > 0 else "A"


# ---- The verdict -------------------------------------------------------------------------------


@dataclass(frozen=True)
class Comparison:
    """B − A, its confidence interval and p. The interval leaves out 0 exactly when p < alpha.

    Runs without any spread give no t interval. Then `low` and `high` are None, and p is the
    permutation test's.
    """

    difference: float
    low: float | None
    high: float | None
    p: float


@dataclass(frozen=True)
class Noise:
    """The squared standard error of a difference is `seeds` + `test_set`."""

    seeds: float  # more seeds shrink this
    test_set: float  # only more test data shrinks this
    overlap: float  # the part of `seeds` that is luck on single examples: more data shrinks it too
    df: float  # the degrees of freedom of `seeds`


def compare(
    a: ArrayLike,
    b: ArrayLike,
    *,
    paired: bool,
    alpha: float = ALPHA,
    folds: int | None = None,
    jackknifed: bool = False,
) -> Comparison:
    """Compare two settings, each given as a score per run or as a (runs, examples) table.

    Scores get the paired t test or Welch's, which count seed noise only. Tables count the noise
    of the test set too. Pass `paired=True` if row i of both comes from the same seed.

    Each noise is itself estimated, the seeds' from a few runs and the test set's from many
    examples. So each brings the t of its own degrees of freedom:

        margin² = (t of the runs × seed error)² + (t of the examples × test error)²

    Pass `folds=k` if the runs come from k-fold cross-validation, repeated or not, and
    `jackknifed=True` if the numbers are `pseudo_values`.
    """
    x, y = checked_samples(a, b, paired, at_least=2, tables=True)
    _tails(alpha)  # refuses a bad one, even where there is no interval
    rounding = tie_tolerance(a, b)
    difference = _difference(x, y, rounding)
    noise = noise_terms(x, y, paired=paired)

    typical_spread = math.sqrt((noise.seeds + noise.test_set) * min(len(x), len(y)))
    if typical_spread <= rounding:  # t would divide by zero
        if x.ndim == 1:
            _, p = permutation_test(a, b, paired=paired)
        else:
            _, p = permutation_test(_run_scores(x), _run_scores(y), paired=paired)
        return Comparison(difference, None, None, p)

    errors = _errors_of_seeds(x, y, noise, paired, folds, jackknifed)
    errors.append(_error_of_test_set(x, y, noise, jackknifed))
    errors = [error for error in errors if error.size > 0]
    margin = math.hypot(*(_critical_t(alpha, error.df) * error.size for error in errors))
    p = _probability(_level_of(difference, errors))
    return Comparison(difference, difference - margin, difference + margin, p)


@dataclass(frozen=True)
class _Error:
    """A standard error, with the degrees of freedom on which its estimate rests."""

    size: float
    df: float


def _run_scores(table: _Floats) -> _Floats:
    return table if table.ndim == 1 else np.asarray(table.mean(axis=1))


def _errors_of_seeds(
    x: _Floats, y: _Floats, noise: Noise, paired: bool, folds: int | None, jackknifed: bool
) -> list[_Error]:
    """Usually there is one. If one side has very few runs, each side brings its own."""
    widening = _for_folds(max(len(x), len(y)), folds)
    if few_against_more(len(x), len(y)):
        errors = []
        for scores in (_run_scores(x), _run_scores(y)):
            size = math.sqrt(scores.var(ddof=1) / len(scores))
            errors.append(_Error(widening * size, df=len(scores) - 1))
        return errors

    are_blocks_of_two_models = jackknifed and paired and x.ndim == 1
    df = _df_of_blocks(y - x) if are_blocks_of_two_models else noise.df
    return [_Error(widening * math.sqrt(noise.seeds), df)]


def _error_of_test_set(x: _Floats, y: _Floats, noise: Noise, jackknifed: bool) -> _Error:
    if x.ndim == 1:  # one score for each run says nothing about the test set
        return _Error(0.0, df=0)
    gaps_by_example = y.mean(axis=0) - x.mean(axis=0)
    df = _df_of_blocks(gaps_by_example) if jackknifed else len(gaps_by_example) - 1
    return _Error(math.sqrt(noise.test_set), df)


def few_against_more(runs_a: int, runs_b: int) -> bool:
    """Whether one side has fewer than five runs, and the other has more than it.

    Then Welch's test gives too many false alarms, so in `compare` each side brings its own t.
    """
    return runs_a != runs_b and min(runs_a, runs_b) < 5


def _for_folds(runs: int, folds: int | None) -> float:
    """Folds share training data, so they agree better than new experiments would. The corrected t
    (Nadeau and Bengio 2003) multiplies the variance of J scores by 1/J + 1/(k − 1), not by 1/J."""
    if folds is None:
        return 1.0
    check_count(folds, "folds", at_least=2)
    return math.sqrt(1 + runs / (folds - 1))


def _df_of_blocks(gaps: _Floats) -> float:
    """The degrees of freedom of the blocks' gaps, counting only the blocks that carry the spread.

    A tiny class or a huge group lets a few blocks decide a metric. If m blocks are equally far from
    the mean, and the others are at the mean, this gives m − 1.
    """
    if np.ptp(gaps) == 0:
        return 1.0
    deviations = (gaps - gaps.mean()) / np.ptp(gaps)  # scaled, so that no power of them overflows
    blocks_that_count = np.sum(deviations**2) ** 2 / np.sum(deviations**4)
    return max(1.0, float(blocks_that_count) - 1)


def _level_of(gap: float, errors: list[_Error]) -> float:
    """The alpha at which the margin of these errors would just equal the gap. That is p.

    With one error, this is the ordinary t test. With more, gap² = margin² is a sum of two squares:
    the first error's part, and that of the others. So we split the gap into gap × cos(angle) and
    gap × sin(angle), and search for the angle at which both parts give the same p.
    """
    first, *others = errors
    if not others:
        return float(t_p_value(gap / first.size, first.df))
    low = 0.0
    high = math.pi / 2
    for _ in range(40):  # each round halves the range of angles
        angle = (low + high) / 2
        p_of_first = _level_of(gap * math.cos(angle), [first])
        p_of_others = _level_of(gap * math.sin(angle), others)
        if p_of_first < p_of_others:
            low = angle
        else:
            high = angle
    # The trap: if one part is tiny, the last bit of the angle can change its p from 0 to 1.
    first_part_is_larger = angle < math.pi / 4
    return p_of_first if first_part_is_larger else p_of_others


def noise_terms(a: ArrayLike, b: ArrayLike, *, paired: bool) -> Noise:
    """Split the uncertainty of B − A by its source. For a paired table D = B − A it is

        var(row means) / k  +  max(0, var(column means) − R / k) / n

    with k seeds and n examples. R is the variance left once row and column means are removed:
    the luck of one seed on one example. Both variances hold it, so it is taken out of the second.
    Unpaired, each setting brings its own first term and its own R.
    """
    x, y = checked_samples(a, b, paired, at_least=2, tables=True)
    x = x.reshape(len(x), -1)  # one score for each run becomes a table with one column
    y = y.reshape(len(y), -1)
    n = x.shape[1]
    tables = [y - x] if paired else [x, y]

    terms = np.array([table.mean(axis=1).var(ddof=1) / len(table) for table in tables])
    seeds = float(terms.sum())
    freedom = np.array([len(table) - 1 for table in tables])
    # Welch's degrees of freedom. For the one table of paired runs they come to k − 1.
    df = float(freedom.min())
    if seeds > 0:
        df = float(1 / np.sum((terms / seeds) ** 2 / freedom))
    if n == 1:
        return Noise(seeds, 0.0, 0.0, df)

    luck = sum(_residual_variance(table) / len(table) for table in tables)  # R / k
    by_example = float((y.mean(axis=0) - x.mean(axis=0)).var(ddof=1))
    test_set = max(0.0, by_example - luck) / n
    return Noise(seeds, test_set, overlap=min(seeds, luck / n), df=df)


def _residual_variance(table: _Floats) -> float:
    k, n = table.shape
    residual = table - table.mean(axis=1, keepdims=True)
    residual -= residual.mean(axis=0)
    return float(np.vdot(residual, residual) / ((k - 1) * (n - 1)))


# ---- The verdict, for any metric ---------------------------------------------------------------


def compare_metric(
    metric: _Metric,
    gold: _Items,
    a: Iterable[_Items],
    b: Iterable[_Items],
    *,
    paired: bool,
    groups: _Items | None = None,
    blocks: int = 100,
    alpha: float = ALPHA,
) -> Comparison:
    """Compare two settings by `metric(gold, predicted)`. `a` and `b` list each run's predictions.

    The idea: `compare` sees the test set's luck in the marks of single examples. F1, AUC and BLEU
    are no mean over examples, so they have no marks. `pseudo_values` makes some, and then the
    verdict is the same one. With one run a side, it judges two trained models, not two settings.

    The limit: it still gives too many false alarms if a class has only one or two examples.
    """
    a = list(a)
    b = list(b)
    _check_one_order([gold, groups, *a, *b])
    gold = as_items(gold, "gold")  # it may be an iterator, and we need it twice
    if groups is not None:
        groups = as_items(groups, "groups")
    x = pseudo_values(metric, gold, a, groups=groups, blocks=blocks, name="a")  # (runs, blocks)
    y = pseudo_values(metric, gold, b, groups=groups, blocks=blocks, name="b")
    if len(x) == len(y) == 1:  # only the test set was drawn more than once: a block is a pair
        return compare(x[0], y[0], paired=True, alpha=alpha, jackknifed=True)
    return compare(x, y, paired=paired, alpha=alpha, jackknifed=True)


def pseudo_values(
    metric: _Metric,
    gold: _Items,
    runs: Iterable[_Items],
    *,
    groups: _Items | None = None,
    blocks: int = 100,
    name: str = "runs",
) -> _Floats:
    """Each block's part in each run's metric, by the jackknife (刀切法): a (runs, blocks) table.

    Split the test set into G blocks, and leave out each in turn. If the metric falls without a
    block, that block did well. With θ the metric, and θ₋g the metric without block g:

        pseudo-value = θ − (G − 1) × (θ₋g − the mean of all θ₋g)

    Their mean is θ. For accuracy, with an example to a block, they are the marks themselves.
    Examples that share a value in `groups`, such as questions on one passage, share their luck
    too, so they stay in one block.
    """
    runs = list(runs)
    _check_one_order([gold, groups, *runs])
    truth = as_items(gold, "gold")
    block_of = _blocks_of_examples(len(truth), groups, blocks)  # (examples,)
    table = []
    for i, run in enumerate(runs):
        place = f"{name}[{i}]"
        predicted = as_items(run, place, len(truth))
        whole = _measure(metric, truth, predicted, np.zeros(len(truth), bool), place)
        without = np.zeros(block_of.max() + 1)
        for block in range(len(without)):
            without[block] = _measure(metric, truth, predicted, block_of == block, place)
        table.append(as_pseudo_values(whole, without))
    if not table:
        raise ValueError(f"{name} is empty")
    return np.array(table)


def as_pseudo_values(whole: float, without: _Floats) -> _Floats:
    """One run's pseudo-values, from its metric on the whole test set and without each block."""
    blocks = len(without)
    return np.asarray(whole - (blocks - 1) * (without - without.mean()))


def _blocks_of_examples(n: int, groups: _Items | None, blocks: int) -> NDArray[np.intp]:
    """Each example's block. If there are more groups than blocks, a fixed shuffle assigns them."""
    check_count(blocks, "blocks", at_least=2)
    names = np.arange(n) if groups is None else np.asarray(as_items(groups, "groups", n), dtype=str)
    distinct, group_of = np.unique(names, return_inverse=True)
    if len(distinct) < 2 or names.ndim != 1:
        raise ValueError("the test set needs two examples or more, in two groups or more")
    block_of_group = np.random.default_rng(0).permutation(len(distinct)) % blocks
    return np.asarray(block_of_group[group_of])


def _measure(metric: _Metric, gold: Any, predicted: Any, out: NDArray[np.bool_], run: str) -> float:
    """The metric without the examples that are `out`. `run` names the run in an error."""
    kept = np.flatnonzero(~out)

    def kept_of(items: Any) -> Any:
        return [items[i] for i in kept] if isinstance(items, list) else items[kept]

    try:
        value = float(metric(kept_of(gold), kept_of(predicted)))
        if not math.isfinite(value):
            raise ValueError(f"it gives {value}")
        return value
    except Exception as error:
        if not out.any():
            raise ValueError(f"the metric fails on {run}: {error}") from error
        raise ValueError(
            f"the metric fails on {run} without the block of example {out.argmax()} ({error}). "
            "That happens when one block holds all of something that it needs, such as a class"
        ) from error


# ---- Many comparisons, and planning ------------------------------------------------------------


def holm(p_values: ArrayLike) -> list[float]:
    """Adjust p-values, in the order given, so that all the tests together have one test's risk.

    Of m p-values, the smallest is multiplied by m, the next by m − 1, and so on. None may end up
    below one that was smaller to begin with.
    """
    p = _numbers(p_values, "p_values")
    _check_each((p >= 0) & (p <= 1), p, "p_values", "between 0 and 1")
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    factors = np.arange(len(p), 0, -1)  # m, m - 1, … 1
    adjusted[order] = np.maximum.accumulate(factors * p[order])
    return [min(1.0, float(value)) for value in adjusted]


def detection_chance(
    difference: float,
    sd: float,
    seeds: int,
    *,
    paired: bool,
    test_error: float = 0.0,
    examples: int = 10**9,
    alpha: float = ALPHA,
) -> float:
    """The power: the chance of p < alpha if the settings truly differ by `difference`.

    `seeds` counts the runs of each setting. `sd` is that of the per-seed differences if paired,
    else that of one setting's runs. `test_error` is the standard error that no number of seeds
    removes, the square root of `Noise.test_set`. `examples` is the size of that test set, which
    matters only if it is small.
    """
    if not (math.isfinite(difference) and 0 < sd < math.inf and 0 <= test_error < math.inf):
        raise ValueError(
            "difference must be finite, sd above 0 and test_error 0 or more, "
            f"not {difference}, {sd} and {test_error}"
        )
    check_count(seeds, "seeds", at_least=2)
    check_count(examples, "examples", at_least=2)
    groups = 1 if paired else 2
    df = groups * (seeds - 1)
    seed_error = sd * math.sqrt(groups / seeds)
    true_error = math.hypot(seed_error, test_error)
    # The experiment will measure its own SD, which may be too high or too low, and that sets the
    # margin that its gap must exceed. So we average the chance of that over the possible SDs.
    ratios, chances = _sd_ratios(df)
    margins_of_seeds = _critical_t(alpha, df) * seed_error * ratios
    margin_of_test_set = _critical_t(alpha, examples - 1) * test_error
    margins = np.hypot(margins_of_seeds, margin_of_test_set)
    chances_of_exceeding = [_beyond(margin, difference, true_error) for margin in margins]
    return float(chances @ chances_of_exceeding)


def seeds_needed(
    difference: float,
    sd: float,
    *,
    paired: bool,
    power: float = 0.8,
    test_error: float = 0.0,
    examples: int = 10**9,
    alpha: float = ALPHA,
) -> int | None:
    """The fewest runs per setting whose `detection_chance` reaches `power`.

    Plan for a difference that you care about, never for the one you happened to observe. The
    answer is None only if `test_error` is so large that no number of seeds is enough.
    """
    if not 0 < power < 1:
        raise ValueError(f"power must lie between 0 and 1, not {power}")
    if difference == 0:
        raise ValueError("difference must not be 0: no number of seeds detects that")

    chance = partial(detection_chance, test_error=test_error, examples=examples, alpha=alpha)

    def enough(seeds: int) -> bool:
        return chance(difference, sd, seeds, paired=paired) >= power

    plenty = 2
    while plenty < _MOST_SEEDS and not enough(plenty):
        plenty *= 2
    if enough(plenty):  # and half as many were not, so we search between the two
        # This finds the first count for which `enough` is True, or else it gives `plenty`.
        return bisect_left(range(plenty), True, lo=plenty // 2 + 1, key=enough)
    if test_error == 0:
        raise ValueError(f"difference {difference} is too small beside sd {sd} to plan for")
    return None


# ---- The distributions, so that SciPy is not needed --------------------------------------------
# These stand in for the tables at the back of a textbook. Each cuts the area under a curve into
# thin strips and adds them up. You can skip them; the tests hold them to SciPy's values.

_STEPS = np.exp(np.arange(-36, 36, 0.15))  # tiny to huge, to follow both a peak and a long tail


def t_p_value(t: ArrayLike, df: float) -> _Floats:
    """The share of the area under Student's t curve that lies further from 0 than each t."""
    if not 1 <= df < math.inf:
        raise ValueError(f"df must be 1 or more, not {df}")

    def area_beyond(start: _Floats) -> _Floats:  # up to a factor that cancels
        distance = (1 + start[..., None]) * _STEPS  # strips widen in step with their distance
        height = np.exp(-(df + 1) / 2 * np.log1p((start[..., None] + distance) ** 2 / df))
        return np.asarray(np.sum(height * distance, axis=-1))

    return area_beyond(np.abs(np.asarray(t, dtype=float))) / area_beyond(np.zeros(()))


@lru_cache(maxsize=1024)
def t_quantile(share: float, df: float) -> float:
    """The t that has `share` of the curve to its left, found by halving the range of angles."""
    if not 0 < share < 1:
        raise ValueError(f"share must lie between 0 and 1, not {share}")
    low, high = 0.0, math.pi / 2  # tan maps these to every t from 0 to infinity
    for _ in range(48):
        middle = (low + high) / 2
        too_near = t_p_value(math.tan(middle), df) > 2 * min(share, 1 - share)
        if too_near:
            low = middle
        else:
            high = middle
    return math.copysign(math.tan(low), share - 0.5)


def _critical_t(alpha: float, df: float) -> float:
    _, upper_tail = _tails(alpha)
    return t_quantile(upper_tail, df)


def _tails(alpha: float) -> tuple[float, float]:
    """Where an interval is cut: it leaves half of alpha outside each end."""
    if not 0 < alpha < 1:
        raise ValueError(f"alpha must lie between 0 and 1, not {alpha}")
    return alpha / 2, 1 - alpha / 2


def _sd_ratios(df: float) -> tuple[_Floats, _Floats]:
    """The values that measured SD / true SD can take, and the chance of each (chi-squared)."""
    spread = math.sqrt(2 / df)
    log_square = np.linspace(-30 / df - 8 * spread, 8 * spread, 2000)
    # The density of log(ratio²), divided by its peak so that nothing overflows.
    chances = np.exp(df / 2 * (log_square - np.expm1(log_square)))
    return np.exp(log_square / 2), chances / chances.sum()


def _beyond(bar: float, mean: float, sd: float) -> float:
    """The chance that a draw from a bell curve lands outside ±bar."""
    scale = sd * math.sqrt(2)
    return (math.erfc((bar - mean) / scale) + math.erfc((bar + mean) / scale)) / 2


# ---- Arguments and rounding --------------------------------------------------------------------


def checked_samples(
    a: ArrayLike,
    b: ArrayLike,
    paired: bool,
    *,
    names: tuple[str, str] = ("a", "b"),
    at_least: int = 1,
    tables: bool = False,
) -> tuple[_Floats, _Floats]:
    """Both as arrays of floats, or a ValueError that names what is wrong with them."""
    name_a, name_b = names
    x = _numbers(a, name_a, at_least, tables)
    y = _numbers(b, name_b, at_least, tables)
    if paired and len(x) != len(y):
        raise ValueError(
            f"paired {name_a} and {name_b} must have the same length, not {len(x)} and {len(y)}"
        )
    by_place = [a, b] if paired else []
    if x.ndim == 2:  # the examples are matched by place too, whether or not the runs are
        by_place += [*_rows_of(a), *_rows_of(b)]
    _check_one_order(by_place)
    if x.shape[1:] != y.shape[1:]:
        raise ValueError(
            f"a and b must cover the same examples, not shapes {x.shape} and {y.shape}"
        )
    return x, y


def have_one_order(arrays: Iterable[Any]) -> bool:
    """The trap: pandas lines Series up by their index, and we go by place."""
    orders = {tuple(array.index) for array in arrays if hasattr(array, "iloc")}
    return len({frozenset(order) for order in orders}) == len(orders)


def _check_one_order(arrays: Iterable[Any]) -> None:
    if not have_one_order(arrays):
        raise ValueError("some Series have one index in two orders: line them up with sort_index()")


def _rows_of(table: Any) -> list[Any]:
    """Those rows of a table that may be Series. One row of a DataFrame stands for all."""
    if hasattr(table, "iloc"):
        return [table.iloc[0]]
    return list(table) if isinstance(table, list | tuple) else []


def _numbers(values: ArrayLike, name: str, at_least: int = 1, tables: bool = False) -> _Floats:
    try:
        given = np.ma.asarray(values, dtype=np.float64)  # the trap: in uint8, 0 − 1 is 255
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers, in rows of one length: {error}") from None
    if np.ma.is_masked(given):  # the trap: np.asarray would use the values under a mask
        raise ValueError(f"{name}{np.argwhere(given.mask)[0].tolist()} is masked: leave it out")
    x = np.asarray(given)
    if x.ndim == 2 and x.shape[1] == 1:  # the trap: (n, 1) minus (n,) broadcasts to (n, n)
        x = x[:, 0]
    if x.size == 0:
        raise ValueError(f"{name} is empty")
    if x.ndim != 1 and not (tables and x.ndim == 2):
        raise ValueError(f"{name} must be a list of numbers, not of shape {x.shape}")
    _check_each(np.isfinite(x), x, name, "a finite number")
    if len(x) < at_least:
        raise ValueError(f"{name} needs at least {at_least} runs to show a spread, not {len(x)}")
    return x


def as_items(values: _Items, name: str, length: int | None = None) -> Any:
    """Numbers as an array, and anything else as a list: those are what metrics expect."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked items: leave them out")
    try:
        items: Any = values if hasattr(values, "__array__") else list(values)
        size = len(items)
    except TypeError:
        raise ValueError(f"{name} must hold an item for each example, not {values!r}") from None
    if length not in (None, size):
        raise ValueError(f"{name} has {size} items, and gold has {length}")
    try:
        array = np.asarray(items)
    except ValueError:  # rows of different lengths, as the tags of sentences are
        return list(items)
    if array.dtype.kind not in "biuf":
        return items if isinstance(items, list) else array.tolist()
    _check_each(np.isfinite(array), array, name, "a finite number")
    return array


def _check_each(fine: NDArray[np.bool_], values: _Floats, name: str, wanted: str) -> None:
    if not fine.all():
        place = np.argwhere(~fine)[0]
        raise ValueError(f"{name}{place.tolist()} must be {wanted}, not {values[tuple(place)]}")


def check_count(value: int, name: str, at_least: int = 1) -> None:
    if not isinstance(value, int | np.integer) or value < at_least:
        raise ValueError(f"{name} must be a whole number, {at_least} or more, not {value!r}")


def as_written(scores: ArrayLike) -> _Floats:
    """A list of scores as float64, in which a float16 is the decimal that it prints as.

    The steps of a float16 are as large as real gaps, so no tolerance could find the ties among
    them. But 0.85 - 0.83 and 0.87 - 0.85 are a tie again, once the scores are those decimals.
    """
    array = np.ravel(scores)
    if array.dtype == np.float16:
        array = array.astype(str)
    return array.astype(np.float64)


def tie_tolerance(a: ArrayLike, b: ArrayLike) -> float:
    """How far apart rounding alone can put two equal gaps. It follows scale and precision."""
    tolerances = []
    for scores in (np.asarray(a), np.asarray(b)):
        largest = max(abs(float(scores.min())), abs(float(scores.max())))
        tolerances.append(2 * _precision(scores) * largest)
    return max(tolerances)


def _precision(scores: NDArray[Any]) -> float:
    """The relative rounding error that these scores, and our sums of them, may carry."""
    of_our_sums = 32 * float(np.finfo(float).eps)
    if scores.dtype.kind != "f" or not np.any(scores % 1):  # whole numbers are exact at any width
        return of_our_sums
    with np.errstate(over="ignore"):  # trackers save float32 scores as float64
        fit_in_float32 = np.all(scores == scores.astype(np.float32))
    return float(np.finfo(np.float32).eps) if fit_in_float32 else of_our_sums


def _difference(x: _Floats, y: _Floats, rounding: float) -> float:
    difference = float(y.mean() - x.mean())
    return 0.0 if abs(difference) <= rounding else difference


def _probability(p: ArrayLike) -> float:
    """Keep a computed p within what is possible: above 0, and at most 1."""
    return float(np.clip(p, np.finfo(float).tiny, 1.0))
