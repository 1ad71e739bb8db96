"""Every demo's whole text, on made-up runs, in both languages.

The stored transcripts catch any change. So that a wrong one cannot just be stored, SciPy and plain
counting work out their figures afresh. After rewording a sentence, store them again with

    STORE_TRANSCRIPTS=1 python -m pytest tests/test_transcripts.py
"""

import os
import random
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from helpers import DROPOUT, PLAIN, finished, numbers_in, options, runs_of, with_curves
from pytest import approx
from scipy import optimize, stats

import more_demos
import seeds_and_significance as lecture
from backstage.common.words import tr

FOLDER = Path(__file__).parent / "transcripts"
K, N = 10, 500


def table_of_marks(number, skill, luck=0.25):
    """Examples differ in ease, settings in their strengths, and runs in their luck."""
    common, own = random.Random(0), random.Random(number)
    ease = [common.gauss(0, 1) + own.gauss(0, 0.15) for _ in range(N)]
    seeds = [common.gauss(0, luck / 2) + own.gauss(0, luck / 2) for _ in range(K)]
    return np.array([[skill + e + s + own.gauss(0, 0.3) > 0 for e in ease] for s in seeds])


A = table_of_marks(1, 1.0)
CLOSE, CLEAR = table_of_marks(2, 0.95), table_of_marks(3, 1.25)
SOURCES = {
    "initial weights": table_of_marks(4, 1, 0.3),
    "data order": table_of_marks(5, 1, 0.2),
    "dropout masks": table_of_marks(6, 1, 0.05),
    "training sample": table_of_marks(7, 1, 0.4),
    "the whole seed": CLOSE,
}
CURVES = [  # of A and of B: (seeds, epochs, examples)
    np.stack([table_of_marks(first + i, skill) for i, skill in enumerate(skills)], axis=1)
    for first, skills in ((8, [0, 0.3, 0.7, 1, 1]), (28, [0, 0.1, 0.5, 1, 1]))
]
RATES = [  # of A and of B
    {0.001: table_of_marks(40, 0.4), 0.003: A, 0.01: table_of_marks(41, 1.3)},
    {0.001: table_of_marks(42, 0.3), 0.003: CLOSE, 0.01: table_of_marks(43, 1.3)},
]
RATES[0][0.03], RATES[1][0.03] = table_of_marks(44, 0.8), table_of_marks(45, 0.9)


def demo_4():
    first, other, *_ = (replace(run, fingerprint=f"{run.marks.sum():016x}") for run in a.each)
    with (
        mock.patch.object(lecture, "train_and_mark", return_value=first),
        mock.patch.object(lecture.record, "show_record"),  # that differs from machine to machine
    ):
        runs = [replace(a, jobs=finished([run])) for run in (first, other)]
        lecture.demo_reproducibility(*runs, options())


def ending(b):
    lecture.verdict(a, b, {}, 0.05)
    lecture.closing(a)


def demo_10():
    tried = (
        {lr: runs_of(marks, cfg | {"lr": lr}) for lr, marks in rates.items()}
        for cfg, rates in zip((PLAIN, DROPOUT), RATES, strict=True)
    )
    more_demos.demo_tuning(*tried, replace(options(), a=PLAIN, b=DROPOUT))


a, close, clear = runs_of(A), runs_of(CLOSE, DROPOUT), runs_of(CLEAR, DROPOUT)
FURTHER = {
    "C": runs_of(CLEAR, PLAIN | {"dropout": 0.5}),
    "D": runs_of(table_of_marks(50, 0.7), PLAIN | {"lr": 0.01}),
}
SCENES = {
    "opening1": lambda: lecture.opening(options(), lecture.make_data(options())),
    "demo1": lambda: lecture.demo_seed_variance(a, 0.05),
    "demo2-close": lambda: lecture.demo_permutation_test(a, close, 0.05),
    "demo2-clear": lambda: lecture.demo_permutation_test(a, clear, 0.05),
    "demo3": lambda: lecture.demo_paired_bootstrap(a, close, 0.05),
    "demo4": demo_4,
    "verdict-close": lambda: ending(close),
    "verdict-clear": lambda: ending(clear),
    "sweep": lambda: lecture.verdict(a, close, FURTHER, 0.05),
    "opening2": lambda: more_demos.opening(options()),
    "demo5": lambda: more_demos.demo_against_itself(a, 0.05),
    "demo6": lambda: more_demos.demo_noise_sources(
        {tr(name): runs_of(marks, DROPOUT) for name, marks in SOURCES.items()}, options()
    ),
    "demo7": lambda: more_demos.demo_seeds_needed(a, close, 0.05),
    "demo8": lambda: more_demos.demo_false_findings(a, 0.05),
    "demo9": lambda: more_demos.demo_when_to_stop(
        *map(with_curves, CURVES, (PLAIN, DROPOUT)), options("--a", "epochs=3", "--b", "epochs=3")
    ),
    "demo10": demo_10,
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_transcript_is_as_stored(scene, lang, capsys):
    SCENES[scene]()
    printed, path = capsys.readouterr().out, FOLDER / f"{scene}.{lang}.txt"
    if os.environ.get("STORE_TRANSCRIPTS"):
        path.write_text(printed, encoding="utf-8", newline="\n")
    assert printed == path.read_text(encoding="utf-8")


def stored(scene, lang="en"):
    return " ".join((FOLDER / f"{scene}.{lang}.txt").read_text(encoding="utf-8").split())


def figures(scene, phrase):
    return numbers_in(stored(scene), phrase)


def rounded(*values):
    return approx(values, abs=0.00501)


def percent(marks):
    return 100 * marks.mean(axis=1)


def permutation_p(b, kind):
    def gap(x, y, axis):
        return y.mean(axis) - x.mean(axis)

    counts = A.sum(axis=1), b.sum(axis=1)
    return stats.permutation_test(counts, gap, permutation_type=kind, n_resamples=np.inf).pvalue


def noises(b, a=A):
    """The squared errors due to the seeds and to the test set, from a two-way ANOVA."""
    d, n = 100 * (b.astype(int) - a), a.shape[1]
    total = np.sum((d - d.mean()) ** 2)
    by_seed, by_example = n * np.var(d.mean(1)) * K, K * np.var(d.mean(0)) * n
    rest = (total - by_seed - by_example) / (K - 1) / (n - 1)
    return by_seed / (K - 1) / K / n, max(0, by_example / (n - 1) - rest) / K / n


def margin(seeds, test_set, k=K, alpha=0.05, n=N):
    return np.sqrt(stats.t.isf(alpha / 2, [k - 1, n - 1]) ** 2 @ [seeds, test_set])


@pytest.mark.parametrize("scene", SCENES)
def test_both_languages_give_the_same_figures(scene):
    english, chinese = (
        sorted(re.findall(r"[-+]?\d+(?:\.\d+|%)", stored(scene, lang))) for lang in ("en", "zh")
    )
    assert english == chinese != []


def test_figures_of_demo_1():
    x = percent(A)
    low, high = stats.ttest_1samp(x, 0).confidence_interval()
    assert figures("demo1", "A %" + " #" * K) == rounded(*x)
    assert figures("demo1", "from #% to #%, with a standard deviation (SD) of #") == (
        rounded(x.min(), x.max(), x.std(ddof=1))
    )
    assert figures("demo1", "#% ± # × #%/sqrt(#) = [#%, #%]") == (
        rounded(x.mean(), stats.t.ppf(0.975, K - 1), x.std(ddof=1), K, low, high)
    )
    assert figures("demo1", "Report #% ± #% (mean ± SD, # seeds)") == (
        rounded(x.mean(), x.std(ddof=1), K)
    )
    test_error = 100 * A.std() / np.sqrt(N)
    assert figures("demo1", "/ #) = # points") == rounded(N, test_error)
    assert figures("demo1", "by about # points, and the test set by about #") == (
        rounded(x.std(ddof=1), test_error)
    )


@pytest.mark.parametrize("scene, b", [("demo2-close", CLOSE), ("demo2-clear", CLEAR)])
def test_figures_of_demo_2(scene, b):
    gaps = percent(b) - percent(A)
    assert figures(scene, "B %" + " #" * K + " B - A" + " #" * K) == rounded(*percent(b), *gaps)
    assert figures(scene, "A wins # and B wins #, with # ties. The mean of B - A is # points") == (
        rounded(sum(gaps < 0), sum(gaps > 0), sum(gaps == 0), gaps.mean())
    )
    assert figures(scene, "We tried # ways to swap, and #") == [
        2**K,
        2**K * permutation_p(b, "samples"),
    ]
    assert figures(scene, "p-value: p = #") == approx([permutation_p(b, "samples")], rel=0.005)
    assert figures(scene, "would give p = #") == approx(
        [permutation_p(b, "independent")], rel=0.005
    )
    assert ("B's lead" in stored(scene)) == (permutation_p(b, "samples") < 0.05) == (b is CLEAR)
    assert figures(scene, "finding is up to #%") == [round(100 * stats.binom.sf(0, 20, 0.05))]


def test_figures_of_demo_3():
    gaps = percent(CLOSE) - percent(A)
    for seed in (0, gaps.argmax(), gaps.argmin()):
        d = 100 * (CLOSE[seed].astype(int) - A[seed])
        why = {0: "the first", gaps.argmax(): "best for B", gaps.argmin(): "best for A"}[seed]
        assert f"seed {seed}, {why}" in stored("demo3")
        gap, *interval, share = figures("demo3", f"{seed} {sum(d < 0)} {sum(d > 0)} # [#, #] #%")
        expected = stats.bootstrap((d,), np.mean, method="percentile", random_state=0)
        assert [gap] == rounded(gaps[seed])
        assert interval == approx(expected.confidence_interval, abs=0.21)  # an example is 0.2
        # A redrawn test set holds m disagreements, each of which goes B's way or A's.
        m = np.arange(N + 1)
        at_most_half = stats.binom.cdf(m // 2, m, sum(d > 0) / sum(d != 0))
        exact = stats.binom.pmf(m, N, np.mean(d != 0)) @ at_most_half
        assert share == approx(100 * exact, abs=0.05 + 300 * np.sqrt(exact * (1 - exact) / 5000))
    x, y = 100.0 * A[0], 100.0 * CLOSE[0]
    assert figures("demo3", "right on #, and only B on #") == [sum(x > y), sum(x < y)]
    t = stats.t.ppf(0.975, N - 1)
    apart = t * (stats.sem(x, ddof=0) + stats.sem(y, ddof=0))
    assert figures("demo3", "add up to #") == rounded(apart)
    assert figures("demo3", "a margin of just #") == approx([t * stats.sem(y - x)], abs=0.2)


def test_figures_of_demo_4():
    assert figures("demo4", "changed the accuracy by # points") == rounded(np.diff(percent(A))[0])


@pytest.mark.parametrize("scene, b", [("verdict-close", CLOSE), ("verdict-clear", CLEAR)])
def test_figures_of_the_verdict(scene, b):
    x, y = percent(A), percent(b)
    assert figures(scene, "A scored #% ± #% and B (dropout 0.0 -> 0.3) #% ± #%") == rounded(
        x.mean(), x.std(ddof=1), y.mean(), y.std(ddof=1)
    )
    gap = y.mean() - x.mean()
    assert figures(scene, "B - A is # points (95% confidence interval [#, #]") == rounded(
        gap, gap - margin(*noises(b)), gap + margin(*noises(b))
    )
    p = optimize.brentq(lambda alpha: margin(*noises(b), alpha=alpha) - abs(gap), 1e-9, 1)
    assert figures(scene, "noise, p = #)") == approx([p], rel=0.005)
    assert ("B is better" in stored(scene)) == (b is CLEAR)
    seeds_margin = stats.ttest_rel(y, x).confidence_interval().high - gap
    assert figures(scene, "± # × #/sqrt(10) = # ± # points") == (
        rounded(stats.t.ppf(0.975, K - 1), np.std(y - x, ddof=1), gap, seeds_margin)
    )
    assert figures(scene, "test set adds # points") == rounded(margin(*noises(b)) - seeds_margin)
    assert figures(scene, "interval, [#, #]") == figures(scene, "confidence interval [#, #]")
    low, high = gap - margin(*noises(b)), gap + margin(*noises(b))
    low_word, high_word = ("better" if end > 0 else "worse" for end in (low, high))
    in_words = f"from # points {low_word} than A to # points {high_word} than A"
    assert figures(scene, in_words) == rounded(abs(low), abs(high))
    assert figures(scene, "paired t test, and it gives p = #") == approx([p], rel=0.005)
    assert figures(scene, "test (p = #)") == approx([permutation_p(b, "samples")], rel=0.005)
    apart = sum(abs(one - other) >= 0.008 * N for one, other in combinations(A.sum(axis=1), 2))
    assert figures(scene, "In # of # pairs") == [apart, 45]


def test_figures_of_the_sweep():
    rivals = {"B": CLOSE, "C": CLEAR, "D": FURTHER["D"].marks}
    gaps = {name: percent(b).mean() - percent(A).mean() for name, b in rivals.items()}

    def p_of(name):
        def excess(alpha):
            return margin(*noises(rivals[name]), alpha=alpha) - abs(gaps[name])

        return optimize.brentq(excess, 1e-9, 1)

    holm_p = 0
    for factor, name in zip((3, 2, 1), sorted(rivals, key=p_of), strict=True):
        holm_p = max(holm_p, factor * p_of(name))
        x, gap, size = percent(rivals[name]), gaps[name], margin(*noises(rivals[name]))
        *row, p, adjusted = figures("sweep", f"{name} #% ± #% # [#, #] # #")
        assert row == rounded(x.mean(), x.std(ddof=1), gap, gap - size, gap + size)
        assert [p, adjusted] == approx([p_of(name), holm_p], rel=0.005)
        claim = f"is {abs(gap):.2f} points {'better' if gap > 0 else 'worse'} than A (Holm"
        assert (claim in stored("sweep")) == (holm_p < 0.05) == (name != "B")
    assert "For B there is not enough evidence" in stored("sweep")


def test_figures_of_demo_5():
    winners = sum(
        stats.binomtest(sum(x > y), sum(x != y)).pvalue < 0.05 for x, y in combinations(A, 2)
    )
    assert figures("demo5", "#% (#/45)") == [round(100 * winners / 45), winners]
    x = percent(A)
    alarms = sum(
        stats.ttest_ind(x[list(half)], np.delete(x, half), equal_var=False).pvalue < 0.05
        for half in combinations(range(K), K // 2)
    )
    assert figures("demo5", "#% (#/126)") == [round(100 * alarms / 252), alarms / 2]


def test_figures_of_demo_6():
    sds = [percent(marks).std(ddof=1) for marks in SOURCES.values()]
    labels = list(SOURCES)
    for label, sd in zip([*labels, "test set"], [*sds, 100 * CLOSE.std() / N**0.5], strict=True):
        assert figures("demo6", f"# {label}") == rounded(sd)
    assert figures("demo6", "may be # to # times") == rounded(
        *np.sqrt((K - 1) / stats.chi2.ppf([0.975, 0.025], K - 1))
    )
    assert figures("demo6", "would be # points. We measured #") == rounded(
        np.linalg.norm(sds[:3]), sds[4]
    )
    assert f"source here is the {labels[np.argmax(sds[:4])]}" in stored("demo6")


def test_the_errors_of_demo_7():
    x, y = 100.0 * A[0], 100.0 * CLOSE[0]
    from_seeds, from_test = np.sqrt(noises(CLOSE))
    without_pairing = np.hypot(stats.sem(x, ddof=0), stats.sem(y, ddof=0))
    assert figures("demo7", "(demo 1) #") == rounded(100 * A.std() / N**0.5)
    assert figures("demo7", "separate test sets #") == rounded(without_pairing)
    assert figures("demo7", "(demo 3) #") == rounded(stats.sem(y - x, ddof=0))
    assert figures("demo7", "over many seeds #") == rounded(from_test)

    t_seeds, t_test = stats.t.ppf(0.975, [K - 1, N - 1])
    *terms, total = figures("demo7", "sqrt((# × #)^2 + (# × #)^2) = # points")
    assert terms == approx([t_seeds, from_seeds, t_test, from_test], abs=0.000501)
    assert [total] == rounded(margin(*noises(CLOSE)))
    assert figures("demo7", "is # points from the seeds, and #") == rounded(from_seeds, from_test)


def test_figures_of_demo_7():
    seeds, test_set = noises(CLOSE)
    sd = np.sqrt(seeds * K)
    assert figures("demo7", "an SD of # points") == rounded(sd)
    assert figures("demo7", "its error of # points") == rounded(np.sqrt(test_set))

    now, doubled = margin(seeds, test_set), margin(seeds / 2, test_set, 2 * K)
    assert [float(x) for x in re.findall(r"± (\S+)", stored("demo7"))[:2]] == rounded(now, doubled)
    (alone,) = figures("demo7", "alone # ")
    t = stats.t.isf(0.025, alone - 1)
    assert stats.nct.sf(t, alone - 1, 0.5 / sd * alone**0.5) == approx(0.8, abs=0.003)
    assert stats.norm.sf(1.96 - 1 / test_set**0.5) < 0.8
    assert "No number of seeds is enough for one point" in stored("demo7")
    row = re.findall(r"points \S+ \S+ (\d+)%", stored("demo7"))  # the column for ten seeds
    rng = np.random.default_rng(0)
    for gap, shown in zip((0.5, 1, 2), row, strict=True):
        gaps = rng.normal(gap, sd, (40_000, K)) + rng.normal(0, np.sqrt(test_set), (40_000, 1))
        found = abs(gaps.mean(1)) > np.hypot(margin(1, 0) * stats.sem(gaps, 1), margin(0, test_set))
        assert int(shown) == approx(100 * found.mean(), abs=1.2)


def test_figures_of_demo_8():
    sd = percent(A).std(ddof=1)
    assert figures("demo8", "an SD of # points") == rounded(sd)
    # 1.539 is the expected top of ten draws from a bell curve.
    assert figures("demo8", "best seed gains # points") == approx([1.539 * sd], rel=0.03)
    rates = [int(rate) for rate in re.findall(r"\.{5} (\d+)%", stored("demo8"))]
    assert rates == approx([27, 5, 45, 4], abs=2.2)
    assert figures("demo8", "gives #% for # tries, and we found #%") == [64, 20, rates[2]]
    assert figures("demo8", "reach #%. With the remedies they are at most #%") == [
        max(rates[::2]),
        max(rates[1::2]),
    ]


def test_figures_of_demo_9():
    x, y = (100 * marks.mean(axis=2) for marks in CURVES)
    sd = x.std(axis=0, ddof=1)
    assert [figures("demo9", f"epoch {i}, SD #")[0] for i in range(1, 6)] == rounded(*sd)
    for name, expected in {"A %": x.mean(0), "B %": y.mean(0), "B - A": (y - x).mean(0)}.items():
        assert figures("demo9", name + " #" * 5) == rounded(*expected)
    assert figures(
        "demo9", "after epoch #, with an SD of # points. After the last epoch, the SD is #"
    ) == (rounded(sd.argmax() + 1, sd.max(), sd[-1]))
    least, second, *_ = np.sort(p := stats.ttest_rel(x, y).pvalue)
    assert 5 * least < 0.05 <= 4 * second  # so Holm's adjustment leaves one winner
    assert "winner " + " ".join("-A"[x] for x in map(int, p == least)) in stored("demo9")
    assert f"A wins at 1 of the 5 epochs ({p.argmin() + 1})" in stored("demo9")
    assert figures("demo9", "3 to epoch 5, A's mean goes from #% to #%, and B's from #% to #%") == (
        rounded(*x.mean(0)[[2, 4]], *y.mean(0)[[2, 4]])
    )
    gains = []
    for run in np.concatenate(CURVES):
        for small in np.split(np.arange(N), 5):
            best = max(run, key=lambda marks, small=small: marks[small].sum())
            gains.append(100 * (best[small].mean() - np.delete(best, small).mean()))
    assert figures("demo9", "epoch on # examples, luck changes its score by #") == (
        rounded(100, np.mean(gains))
    )


def test_figures_of_demo_10():
    best_a, best_b = (max(x, key=lambda lr, x=x: x[lr][:, :250].mean()) for x in RATES)
    assert figures("demo10", "validation set at #.") == [best_b]
    gaps, y = {}, RATES[1][best_b][:, 250:]
    for lr, marks in RATES[0].items():
        gaps[lr] = gap = 100 * (y.mean() - marks[:, 250:].mean())
        size = margin(*noises(y, marks[:, 250:]), n=250)
        name = str(lr) + ", its own" * (lr == 0.003) + ", chosen" * (lr == best_a)
        assert figures("demo10", f"{name} # [#, #]") == rounded(gap, gap - size, gap + size)
    untuned = 100 * (CLOSE[:, 250:].mean() - A[:, 250:].mean())
    assert figures("demo10", "untuned B - A is #") == rounded(untuned)
    assert figures("demo10", "first hour found #") == rounded(100 * (CLOSE.mean() - A.mean()))
    assert figures("demo10", "set chose, where B - A is # points") == rounded(gaps[best_a])
