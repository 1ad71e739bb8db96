"""Which test a pair of settings gets, and the figures that come of it."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lecture_support.files.paired import listed, tr
from lecture_support.results.groups import Group
from significance import (
    ALPHA,
    compare,
    disagreements,
    holm,
    paired_bootstrap,
    permutation_test,
    sign_test,
)


@dataclass(frozen=True)
class Verdict:
    a: Group  # only the runs that were compared
    b: Group
    paired: bool
    why: str  # paired or not, and why
    difference: float
    low: float | None = None
    high: float | None = None
    p: float | None = None
    permutation_p: float | None = None
    p_adjusted: float | None = None

    @property
    def two_models(self) -> bool:
        return len(self.a.table) == len(self.b.table) == 1 and self.a.table.shape[1] > 1

    @property
    def decided(self) -> bool:
        spans_zero = self.low is not None and self.high is not None and self.low <= 0 <= self.high
        return self.p_adjusted is not None and self.p_adjusted < ALPHA and not spans_zero


def judge(groups: list[Group], unpaired: bool) -> list[Verdict]:
    """Compare each setting with the first."""
    verdicts = [_judge(groups[0], other, unpaired) for other in groups[1:]]
    tested = [verdict.p for verdict in verdicts if verdict.p is not None]
    adjusted = iter(holm(tested) if tested else [])
    return [v if v.p is None else replace(v, p_adjusted=next(adjusted)) for v in verdicts]


def _judge(a: Group, b: Group, unpaired: bool) -> Verdict:
    if len(a.table) == len(b.table) == 1 and a.table.shape[1] > 1:
        return _two_models(a, b)
    a, b, paired, why = _match_seeds(a, b, unpaired)
    difference, permutation_p = permutation_test(a.scores, b.scores, paired=paired)
    if min(len(a.table), len(b.table)) < 2:
        return Verdict(a, b, paired, why, difference)
    result = compare(a.table, b.table, paired=paired)
    return Verdict(
        a, b, paired, why, result.difference, result.low, result.high, result.p, permutation_p
    )


def _match_seeds(a: Group, b: Group, unpaired: bool) -> tuple[Group, Group, bool, str]:
    """Pair by seed, never by row. With under half the seeds shared, pairing would waste runs."""
    rows_a, rows_b = (
        {seed: i for i, seed in enumerate(g.seeds) if seed is not None} for g in (a, b)
    )
    shared = [seed for seed in rows_a if seed in rows_b]
    n = len(shared)
    if unpaired:
        return a, b, False, tr("unpaired, as --unpaired asks", "按 --unpaired 的要求，不配对")
    if not (rows_a and rows_b):
        bare = listed(g.label for g, rows in ((a, rows_a), (b, rows_b)) if not rows)
        why = tr(f"unpaired, as no seeds are given for {bare}", f"{bare} 没有给出种子，不配对")
        return a, b, False, why
    if n < max(2, min(len(a.seeds), len(b.seeds)) / 2):
        why = tr(
            f"unpaired, as too few seeds are shared ({n})", f"共有的种子太少（{n} 个），不配对"
        )
        return a, b, False, why
    why = tr(f"paired by seed, {n} pairs", f"按种子配对，共 {n} 对")
    for group, other in ((a, rows_b), (b, rows_a)):
        if alone := [seed or "?" for seed in group.seeds if seed not in other]:
            seeds = listed(alone, 200)
            why += tr(
                f"; in {group.label}, seed {seeds} has no partner and is left out "
                "of this comparison, though not of the table",
                f"；{group.label} 的种子 {seeds} 没有配对，不参与这项比较（表格里仍然计入）",
            )
    return a.runs([rows_a[s] for s in shared]), b.runs([rows_b[s] for s in shared]), True, why


def _two_models(a: Group, b: Group) -> Verdict:
    x, y = a.table[0], b.table[0]
    if np.isin([x, y], (0, 1)).all():
        difference, _, (low, high) = paired_bootstrap(x, y)
        p = sign_test(*disagreements(x, y)[:2])  # the same as flipping every sign, exactly
    else:  # scores have more than three kinds of difference, so draw the examples themselves
        draws = max(1000, min(10_000, 50_000_000 // len(x)))
        difference, p = permutation_test(x, y, draws, paired=True)
        rng, gaps = np.random.default_rng(0), y - x
        means = [gaps[rng.integers(len(x), size=len(x))].mean() for _ in range(draws)]
        low, high = map(float, np.quantile(means, [0.025, 0.975], method="inverted_cdf"))
    why = tr("one run each, paired by example", "各只有一次运行，按样本配对")
    return Verdict(a, b, True, why, difference, low, high, p, p)


def outliers(values: NDArray[np.float64], typical: float) -> NDArray[np.float64]:
    """Values far from the rest, by a measure of spread that they cannot inflate themselves."""
    if len(values) < 3:
        return values[:0]
    distance = np.abs(values - np.median(values))
    spread = 1.4826 * float(np.median(distance))  # estimates the SD of a bell curve
    if spread <= 1e-6 * abs(typical):  # most values are equal, so go by the size of the scores
        spread = 0.01 * abs(typical) or np.inf
    # With few runs this estimate is often far too small, so ask for more.
    return values[distance > max(5, 50 / len(values)) * spread]
