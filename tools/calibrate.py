"""Measure how often each test is wrong, on simulated experiments whose truth is known.

python tools/calibrate.py                prints docs/calibration.md's tables
python tools/calibrate.py --only Folds   prints one of them
python tools/calibrate.py --write        replaces them all in that page
"""

import argparse
import math
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import significance as sig  # noqa: E402
from backstage.compare.metrics import (  # noqa: E402
    MetricFunction,
    balanced_accuracy,
    f1,
    f1_macro,
    mae,
    matthews_corrcoef,
    rmse,
    roc_auc,
)

SEEDS = (3, 5, 10, 20)
MARKER = "<!-- tools/calibrate.py writes everything below this line -->"

Floats = NDArray[np.float64]
Rng = np.random.Generator
World = Callable[[Rng, int, float], tuple[Any, ...]]  # (rng, size, true gain) -> A, B and any gold
Finding = tuple[bool, float | None, float | None]  # p < 0.05, and the interval if there is one


# ---- Worlds with a score per run. Scores are in SDs, and B's true mean is A's plus `gain`. ----


def normal(
    rng: Rng, k: int, gain: float, shared: float = 0, sd_b: float = 1
) -> tuple[Floats, Floats]:
    luck = math.sqrt(shared) * rng.normal(size=k)  # what two runs of one seed have in common
    a, b = luck + math.sqrt(1 - shared) * rng.normal(size=(2, k))
    return a, sd_b * b + gain


def skewed(rng: Rng, k: int, gain: float) -> tuple[Floats, Floats]:
    """B has a long tail of poor runs, and A is half as noisy."""
    return rng.normal(size=k) / 2, 1 - rng.exponential(size=k) + gain


def failing(rng: Rng, k: int, gain: float) -> tuple[Floats, Floats]:
    """A tenth of B's runs lose 20 SDs. The others are 2 SDs ahead, so the means are equal."""
    a, b = normal(rng, k, gain)
    return a, b + 2 - 20 * (rng.random(k) < 0.1)


def against_twenty(rng: Rng, k: int, gain: float, sd_a: float = 1) -> tuple[Floats, Floats]:
    return sd_a * rng.normal(size=k), rng.normal(size=20) + gain


def cross_validation(rng: Rng, repeats: int, gain: float) -> tuple[Floats, Floats]:
    """Two nearest-mean classifiers, each with five features of its own that are equally good."""
    sign = np.repeat([-1, 1], 100)
    features = 0.3 * sign[:, None] + rng.normal(size=(2, 200, 5))  # (setting, example, feature)
    scores = []
    for _ in range(repeats):
        for test in rng.permutation(200).reshape(5, 40):
            train = np.setdiff1d(np.arange(200), test)
            direction = sign[train] @ features[:, train]  # (setting, feature)
            side = np.einsum("sef,sf->se", features[:, test], direction)
            scores.append(np.mean(side * sign[test] > 0, axis=1))
    a, b = np.transpose(scores)
    return a, b + gain


# ---- Worlds with a mark per example. A's true accuracy is 80%. ----


def marks(
    rng: Rng,
    k: int,
    gain: float,
    n: int,
    strengths: float,
    seed_sd: float = 0.08,
    noise_sd: float = 0.5,
) -> tuple[Floats, Floats]:
    """A run is right where the example's ease, its seed's luck and noise together pass a bar."""
    ease = rng.normal(size=n)
    spread = math.hypot(1, strengths, seed_sd, noise_sd)
    a, b = (
        ease
        + strengths * rng.normal(size=n)
        + seed_sd * rng.normal(size=(k, 1))
        + noise_sd * rng.normal(size=(k, n))
        + spread * NormalDist().inv_cdf(accuracy)
        > 0
        for accuracy in (0.8, 0.8 + gain)
    )
    return a.astype(float), b.astype(float)


def two_models(rng: Rng, n: int, gain: float) -> tuple[Floats, Floats]:
    """Two fixed models that disagree on a tenth of all examples."""
    draw, only_a = rng.random(n), (0.1 - gain) / 2
    return ((draw < only_a) | (draw >= 0.1)).astype(float), (draw >= only_a).astype(float)


def one_model(rng: Rng, n: int, gain: float) -> tuple[Floats, float]:
    return (rng.random(n) < 0.95).astype(float), 0.95


# ---- Worlds with predictions, and no true gain. The test set is the larger noise. ----


def labels(rng: Rng, k: int, gain: float, sizes: tuple[int, ...]) -> tuple[Any, ...]:
    """Classes of these sizes. A run that is wrong names one of the two common classes."""
    gold = np.repeat(np.arange(len(sizes)), sizes)
    wrong = np.where(gold == 0, 1, 0)
    right = marks(rng, k, 0, len(gold), strengths=0.5, seed_sd=0.05 * (k > 1), noise_sd=0.2)
    # The last and rarest class is hard: each setting knows about half of it, and not the same half.
    known = rng.normal(size=(2, 1, len(gold))) + 0.2 * rng.normal(size=(2, k, len(gold))) > 0
    a, b = np.where(np.where(gold == gold[-1], known, right), gold, wrong)
    return a, b, gold


def labels_of_two_models(rng: Rng, n: int, gain: float) -> tuple[Any, ...]:
    return labels(rng, 1, gain, (n // 2, 3 * n // 10, n // 5))


def numbers(rng: Rng, k: int, gain: float, n: int = 100) -> tuple[Any, ...]:
    """The gold, 0 or 1, plus errors: the example's, the setting's on it, and the run's."""
    gold = np.repeat([0, 1], [7 * n // 10, 3 * n // 10])
    shared = rng.normal(size=n)
    errors = shared + 0.5 * rng.normal(size=(2, 1, n)) + 0.2 * rng.normal(size=(2, k, n))
    a, b = gold + errors * rng.lognormal(0, 0.02, size=(2, k, 1))
    return a, b, gold


def grouped(rng: Rng, k: int, gain: float, sizes: list[int]) -> tuple[Any, ...]:
    """Marks in groups of these sizes. Each setting finds some whole groups easier."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    ease = 1 + rng.normal(size=len(groups)) + 0.5 * rng.normal(size=(2, 1, len(sizes)))[..., groups]
    luck = 0.05 * rng.normal(size=(2, k, 1)) + 0.2 * rng.normal(size=(2, k, len(groups)))
    a, b = (ease + luck > 0).astype(float)
    return a, b, groups


# ---- The tests ----


def verdict(a: Floats, b: Floats, paired: bool = True, folds: int | None = None) -> Finding:
    result = sig.compare(a, b, paired=paired, folds=folds)
    return result.p < sig.ALPHA, result.low, result.high


def seeds_only(a: Floats, b: Floats) -> Finding:
    return verdict(a.mean(axis=1), b.mean(axis=1))


def permutation(a: Floats, b: Floats, paired: bool = True) -> Finding:
    return sig.permutation_test(a, b, 2000, paired=paired)[1] < sig.ALPHA, None, None


def mean_of_b(a: Floats, b: Floats) -> Finding:
    low, high = sig.mean_interval(b)
    return not low <= 0 <= high, low, high


def mean_of_a(a: Floats, b: Floats, folds: int | None) -> Finding:
    low, high = sig.mean_interval(a, folds=folds)
    return not low <= _true_accuracy() <= high, None, None


@cache
def _true_accuracy() -> float:
    """Of the classifiers in `cross_validation`, over many data sets."""
    rng = np.random.default_rng(99)
    return float(np.mean([cross_validation(rng, 1, 0) for _ in range(20_000)]))


def bootstrap(a: Floats, b: Floats) -> Finding:
    low, high = sig.paired_bootstrap(a, b, 2000)[2]
    return not low <= 0 <= high, low, high


def better_model(a: Floats, b: Floats) -> Finding:
    return sig.better_model(a, b) is not None, None, None


def first_runs(a: Floats, b: Floats) -> Finding:
    return better_model(a[0], b[0])


def wilson(right: Floats, truth: float) -> Finding:
    low, high = sig.wilson_interval(right)
    return not low <= truth <= high, None, None


def two_standard_errors(right: Floats, truth: float) -> Finding:
    return abs(right.mean() - truth) > 1.96 * right.std() / math.sqrt(len(right)), None, None


def jackknife(metric: MetricFunction, a: Any, b: Any, gold: Any) -> Finding:
    """As --scoring does it, and as `compare_metric` does on 100 examples: each is its own block."""
    block_of = np.arange(len(gold))
    tables = []
    for runs in (a, b):
        left_out = [metric(gold, said, block_of) for said in runs]
        table = np.array([sig.as_pseudo_values(each.whole, each.without) for each in left_out])
        tables.append(table if len(runs) > 1 else table[0])  # of two models, the blocks are pairs
    result = sig.compare(tables[0], tables[1], paired=True, jackknifed=True)
    return result.p < sig.ALPHA, None, None


def score_per_run(metric: MetricFunction, a: Any, b: Any, gold: Any) -> Finding:
    one_block = np.zeros(len(gold), int)
    scores_a = np.array([metric(gold, said, one_block).whole for said in a])
    scores_b = np.array([metric(gold, said, one_block).whole for said in b])
    return verdict(scores_a, scores_b)


def groups_kept(a: Floats, b: Floats, groups: Any) -> Finding:
    result = sig.compare_metric(lambda _, x: x.mean(), groups, a, b, paired=True, groups=groups)
    return result.p < sig.ALPHA, None, None


def groups_ignored(a: Floats, b: Floats, groups: Any) -> Finding:
    return verdict(a, b)


def any_of_five(runs: Floats, adjusted: bool) -> Finding:
    p = [sig.compare(runs[0], variant, paired=True).p for variant in runs[1:]]
    return min(sig.holm(p) if adjusted else p) < sig.ALPHA, None, None


def six_settings(rng: Rng, k: int, gain: float) -> tuple[Floats]:
    return (rng.normal(size=(6, k)),)


# ---- The tables ----

Tests = dict[str, Callable[..., Finding]]
Worlds = list[tuple[str, World, Tests]]


@dataclass(frozen=True)
class Table:
    legend: str
    worlds: Worlds
    sizes: tuple[int, ...]
    gain: float = 0  # without one, the table has false alarms alone
    share: float = 1  # of the trials, where each is slow


def on_metric(metric: MetricFunction) -> Tests:
    return {
        "the jackknife": partial(jackknife, metric),
        "`compare`, a score per run": partial(score_per_run, metric),
    }


PAIRED: Tests = {"`compare`, paired": verdict, "`permutation_test`, paired": permutation}
UNPAIRED: Tests = {
    "`compare`, unpaired": partial(verdict, paired=False),
    "`permutation_test`, unpaired": partial(permutation, paired=False),
}
ON_MARKS: Tests = {
    "`compare`, paired table": verdict,
    "`compare`, unpaired table": partial(verdict, paired=False),
    "`compare`, accuracies only": seeds_only,
}
SCORE_WORLDS: Worlds = [
    ("Normal, seeds share half the variance", partial(normal, shared=0.5), {**PAIRED, **UNPAIRED}),
    ("Normal, independent runs", normal, {**PAIRED, **UNPAIRED, "`mean_interval`": mean_of_b}),
    ("Normal, B three times as noisy", partial(normal, sd_b=3), UNPAIRED),
    ("Skewed", skewed, {**PAIRED, **UNPAIRED, "`mean_interval`": mean_of_b}),
    ("A tenth of B's runs fail", failing, {**PAIRED, **UNPAIRED, "`mean_interval`": mean_of_b}),
]
MARK_WORLDS: Worlds = [
    (
        "2,000 examples",
        partial(marks, n=2000, strengths=0),
        {**ON_MARKS, "`better_model`, one seed": first_runs},
    ),
    ("300 examples", partial(marks, n=300, strengths=0), ON_MARKS),
    ("300 examples, own strengths", partial(marks, n=300, strengths=0.3), ON_MARKS),
    (
        "300 examples, steady training",
        partial(marks, n=300, strengths=0.3, seed_sd=0.02, noise_sd=0.1),
        ON_MARKS,
    ),
]
MODEL_WORLDS: Worlds = [
    (
        "Two models",
        two_models,
        {"`paired_bootstrap` interval": bootstrap, "`better_model`": better_model},
    ),
]
UNEQUAL_WORLDS: Worlds = [
    ("Normal, equal spreads", against_twenty, UNPAIRED),
    ("Normal, the few three times as noisy", partial(against_twenty, sd_a=3), UNPAIRED),
    ("Normal, the few a third as noisy", partial(against_twenty, sd_a=1 / 3), UNPAIRED),
]
ON_FOLDS: Tests = {"`compare`, `folds=5`": partial(verdict, folds=5), "`compare`, plain": verdict}
OF_FOLDS: Tests = {
    "`mean_interval`, `folds=5`": partial(mean_of_a, folds=5),
    "`mean_interval`, plain": partial(mean_of_a, folds=None),
}
ON_GROUPS: Tests = {
    "the jackknife, with `groups`": groups_kept,
    "`compare`, no groups": groups_ignored,
}
METRIC_WORLDS: Worlds = [
    ("Macro-F1, classes of 50, 30, 20", partial(labels, sizes=(50, 30, 20)), on_metric(f1_macro)),
    ("Macro-F1, classes of 50, 40, 10", partial(labels, sizes=(50, 40, 10)), on_metric(f1_macro)),
    ("Macro-F1, classes of 57, 40, 3", partial(labels, sizes=(57, 40, 3)), on_metric(f1_macro)),
    ("Macro-F1, classes of 58, 40, 2", partial(labels, sizes=(58, 40, 2)), on_metric(f1_macro)),
    ("AUC", numbers, on_metric(roc_auc)),
    ("RMSE", numbers, on_metric(rmse)),
    ("Accuracy, 20 groups of 5", partial(grouped, sizes=[5] * 20), ON_GROUPS),
    ("Accuracy, 5 groups of 20", partial(grouped, sizes=[20] * 5), ON_GROUPS),
    ("Accuracy, 4 groups of 10 and one of 60", partial(grouped, sizes=[10] * 4 + [60]), ON_GROUPS),
    ("Accuracy, 19 groups of 3 and one of 43", partial(grouped, sizes=[3] * 19 + [43]), ON_GROUPS),
]
LARGER_METRIC_WORLDS: Worlds = [
    (
        "Macro-F1, classes of 750, 450, 300",
        partial(labels, sizes=(750, 450, 300)),
        on_metric(f1_macro),
    ),
    ("Macro-F1, classes of 1,494, 3, 3", partial(labels, sizes=(1494, 3, 3)), on_metric(f1_macro)),
    (
        "Balanced accuracy, classes of 750, 700, 50",
        partial(labels, sizes=(750, 700, 50)),
        on_metric(balanced_accuracy),
    ),
    ("F1, classes of 1,200, 300", partial(labels, sizes=(1200, 300)), on_metric(f1)),
    (
        "Matthews, classes of 1,200, 300",
        partial(labels, sizes=(1200, 300)),
        on_metric(matthews_corrcoef),
    ),
    ("AUC", partial(numbers, n=1500), on_metric(roc_auc)),
    ("RMSE", partial(numbers, n=1500), on_metric(rmse)),
    ("MAE", partial(numbers, n=1500), on_metric(mae)),
]
ONE_RUN_WORLDS: Worlds = [
    (
        "Macro-F1, two models",
        labels_of_two_models,
        {"the jackknife": partial(jackknife, f1_macro)},
    ),
    (
        "One model, 95% accurate",
        one_model,
        {"`wilson_interval`": wilson, "± 1.96 standard errors": two_standard_errors},
    ),
]
OF_FIVE: Tests = {
    "`compare`, paired": partial(any_of_five, adjusted=False),
    "and then `holm`": partial(any_of_five, adjusted=True),
}
TABLES = {
    "A score per run": Table("seeds. The true gain is one SD.", SCORE_WORLDS, SEEDS, 1.0),
    "Unequal numbers of runs": Table(
        "runs against 20. The true gain is one SD of the 20.", UNEQUAL_WORLDS, (2, 3, 5, 10), 1.0
    ),
    "A mark per example": Table("seeds. The true gain is 2 points.", MARK_WORLDS, SEEDS, 0.02),
    "Two trained models": Table(
        "examples. The true gain is 2 points.", MODEL_WORLDS, (30, 100, 300, 2000), 0.02
    ),
    "Any metric": Table("seeds, on 100 examples.", METRIC_WORLDS, (3, 10), share=0.5),
    "The metrics of `--scoring`": Table(
        "seeds, on 1,500 examples.", LARGER_METRIC_WORLDS, (3, 10), share=0.5
    ),
    "One run": Table(
        "examples. An interval that misses the truth is a false alarm.",
        ONE_RUN_WORLDS,
        (30, 100, 300),
    ),
    "Folds": Table(
        "repeats of 5-fold cross-validation. The true gain is 10 points.",
        [("200 examples", cross_validation, ON_FOLDS)],
        (1, 2, 10),
        0.1,
    ),
    "One setting's folds": Table(
        "repeats. An interval that misses the truth is a false alarm.",
        [("200 examples", cross_validation, OF_FOLDS)],
        (1, 2, 10),
    ),
    "Five variants against one baseline": Table(
        "seeds. Any of the five counts.", [("Normal", six_settings, OF_FIVE)], SEEDS
    ),
}


@dataclass
class Tally:
    alarms: int = 0
    found: int = 0
    intervals: int = 0
    covered: int = 0


def measure(
    world: World, tests: Tests, gain: float, trials: int, size: int
) -> dict[str, list[str]]:
    """For each test: false alarms without a gain, and power and coverage with one, in percent."""
    rng = np.random.default_rng(size)
    tallies = {name: Tally() for name in tests}
    for _ in range(trials):
        without_gain = world(rng, size, 0.0)
        with_gain = world(rng, size, gain) if gain else None
        for name, test in tests.items():
            tally = tallies[name]
            is_alarm, _, _ = test(*without_gain)
            tally.alarms += is_alarm
            if with_gain is not None:
                is_found, low, high = test(*with_gain)
                tally.found += is_found
                if low is not None and high is not None:
                    tally.intervals += 1
                    tally.covered += low <= gain <= high

    figures = {}
    for name, tally in tallies.items():
        figures[name] = [f"{100 * tally.alarms / trials:.1f}"]
        if gain:
            coverage = f"{100 * tally.covered / trials:.1f}" if tally.intervals else "-"
            figures[name] += [f"{100 * tally.found / trials:.0f}", coverage]
    return figures


def markdown(title: str, trials: int) -> str:
    table = TABLES[title]
    trials = math.ceil(trials * table.share)
    heads = ["World", "Test", "False alarms"]
    if table.gain:
        heads += ["Power", "Coverage"]
    sizes = " / ".join(f"{size:,}" for size in table.sizes)
    lines = [f"## {title}", "", f"Percent of {trials:,} experiments, at {sizes} {table.legend}", ""]
    lines += [f"| {' | '.join(heads)} |", "|---" * len(heads) + "|"]

    with ProcessPoolExecutor() as pool:
        jobs = []
        for _, world, tests in table.worlds:
            jobs.append(pool.map(partial(measure, world, tests, table.gain, trials), table.sizes))
        for (label, _, tests), job in zip(table.worlds, jobs, strict=True):
            by_size = list(job)
            for i, name in enumerate(tests):
                figures = [of_one_size[name] for of_one_size in by_size]
                cells = [" / ".join(column) for column in zip(*figures, strict=True)]
                lines.append(f"| {label if i == 0 else ''} | {name} | {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how often each test is wrong.")
    parser.add_argument("--trials", type=int, default=4000)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--only", nargs="+", choices=TABLES, metavar="TITLE")
    either.add_argument("--write", action="store_true", help="update docs/calibration.md")
    args = parser.parse_args()
    if args.trials < 1:
        parser.error("--trials must be 1 or more")
    titles = args.only or list(TABLES)
    text = "\n".join(markdown(title, args.trials) for title in titles)
    print(text, end="")
    if args.write:
        page = ROOT / "docs" / "calibration.md"
        introduction = page.read_text(encoding="utf-8").partition(MARKER)[0]
        page.write_text(f"{introduction}{MARKER}\n\n{text}", encoding="utf-8")


if __name__ == "__main__":
    main()
