"""The statistics against known values, against SciPy, and against counting by brute force."""

import itertools
import tracemalloc
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, stats

import significance
import significance as sig

TEN = np.arange(800, 810) / 1000
FOUR_A, FOUR_B = np.array([0.85, 0.83, 0.83, 0.82]), np.array([0.85, 0.85, 0.87, 0.86])


def two_models(n, only_a, only_b):
    a, b = np.ones(n, dtype=int), np.ones(n, dtype=int)
    b[:only_a] = 0
    a[only_a : only_a + only_b] = 0
    return a, b


def table(text):
    return [[int(mark) for mark in row] for row in text.split()]


@pytest.mark.parametrize(
    "df, t", [(1, 12.7062), (2, 4.3027), (4, 2.7764), (9, 2.2622), (29, 2.0452)]
)
def test_t_quantile(df, t):
    assert sig.t_quantile(0.975, df) == approx(t, abs=5e-5)
    assert sig.t_quantile(0.025, df) == approx(-t, abs=5e-5)


@pytest.mark.parametrize("df", [1, 1.3, 2, 7.7, 30, 1000, 1e9])
def test_t_tail_matches_scipy(df):
    t = np.array([0, 1e-6, 0.5, -2, 5, 30])
    assert sig.t_p_value(t, df) == approx(2 * stats.t.sf(abs(t), df), rel=1e-9, abs=0)


@pytest.mark.parametrize("k", [2, 3, 10, 200])
def test_intervals_of_one_setting_match_scipy(k):
    x = np.random.default_rng(k).normal(size=k)
    assert sig.mean_interval(x) == approx(stats.ttest_1samp(x, 0).confidence_interval())
    ratios = np.sqrt(stats.chi2.ppf([0.975, 0.025], k - 1) / (k - 1))
    assert sig.sd_interval(x) == approx(x.std(ddof=1) / ratios, rel=1e-3)


def test_permutation_counts_every_arrangement():
    assert sig.permutation_test(TEN, TEN + 0.05) == approx((0.05, 2 / 184756))
    assert sig.permutation_test(TEN, TEN + 0.05, paired=True)[1] == 2 / 1024
    a, b = [0.80, 0.81, 0.82], [0.83, 0.84, 0.85]
    assert sig.permutation_test(a, b)[1] == sig.smallest_p(3, 3, paired=False) == 0.1
    assert sig.permutation_test(a, b, paired=True)[1] == sig.smallest_p(3, 3, paired=True) == 0.25


@pytest.mark.parametrize("scale", [1e-30, 1e-12, 1, 100, 1e12])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_ties_count_at_any_scale_and_width(scale, dtype):
    a, b = (FOUR_A * scale).astype(dtype), (FOUR_B * scale).astype(dtype)
    assert sig.permutation_test(a, b)[1] == 6 / 70
    assert sig.permutation_test(a.tolist(), b.tolist())[1] == 6 / 70
    assert sig.compare(a, b, paired=False).p == approx(0.02142, abs=1e-5)


def test_ties_count_in_half_precision_and_far_from_zero():
    assert sig.permutation_test(FOUR_A.astype(np.float16), FOUR_B.astype(np.float16))[1] == 6 / 70
    assert sig.permutation_test(FOUR_A + 1e6, FOUR_B + 1e6)[1] == 6 / 70
    assert (
        sig.permutation_test(np.round(100 * FOUR_A) + 1e7, np.round(100 * FOUR_B) + 1e7)[1]
        == 6 / 70
    )


@pytest.mark.parametrize("seed", range(25))
def test_permutation_matches_exact_fractions(seed):
    rng = np.random.default_rng(seed)
    a, b = (rng.integers(80, 86, size=rng.integers(1, 7)).tolist() for _ in "ab")

    def gap(x, y):
        return abs(Fraction(sum(y), len(y)) - Fraction(sum(x), len(x)))

    pool, places = a + b, range(len(a + b))
    gaps = [
        gap([pool[i] for i in chosen], [pool[i] for i in places if i not in chosen])
        for chosen in itertools.combinations(places, len(a))
    ]
    p = sig.permutation_test(np.divide(a, 100), np.divide(b, 100))[1]
    assert p == approx(np.mean([g >= gap(a, b) for g in gaps]))
    assert p >= sig.smallest_p(len(a), len(b), paired=False)

    a, b = a[: len(b)], b[: len(a)]
    d = np.subtract(b, a)
    flipped = [
        abs(d @ signs) >= abs(d.sum()) for signs in itertools.product((1, -1), repeat=len(d))
    ]
    assert sig.permutation_test(np.divide(a, 100), np.divide(b, 100), paired=True)[1] == np.mean(
        flipped
    )


@pytest.mark.parametrize("paired", [False, True])
def test_random_arrangements_match_scipy_and_never_give_zero(paired):
    a, b = np.random.default_rng(1).normal(size=(2, 25))
    expected = stats.permutation_test(
        (a, b + 0.3),
        lambda x, y, axis: y.mean(axis) - x.mean(axis),
        vectorized=True,
        permutation_type="samples" if paired else "independent",
        random_state=0,
    )
    assert sig.permutation_test(a, b + 0.3, paired=paired)[1] == approx(expected.pvalue, abs=0.03)
    assert sig.permutation_test(a, b + 50, 999, paired=paired)[1] == 1 / 1000


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize("scores", [[0.85] * 4, [0.0] * 3, TEN, [0.1] * 30])
def test_identical_settings(scores, paired):
    assert sig.permutation_test(scores, scores, paired=paired) == (0, 1)
    result = sig.compare(scores, scores, paired=paired)
    assert (result.difference, result.p) == (0, 1)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_equal_gaps_give_no_interval(dtype):
    result = sig.compare(TEN.astype(dtype), (TEN + 0.05).astype(dtype), paired=True)
    assert (result.low, result.high, result.p) == (None, None, 2 / 1024)


@pytest.mark.parametrize("seed", range(10))
def test_compare_matches_scipy(seed):
    rng = np.random.default_rng(seed)
    a, b, c = *rng.normal([[0], [1]], [[1], [2]], (2, k := seed + 2)), rng.normal(1, 3, min(k, 5))
    for ours, theirs in [
        (sig.compare(a, b, paired=True), stats.ttest_rel(b, a)),
        (sig.compare(a, c, paired=False), stats.ttest_ind(c, a, equal_var=False)),
    ]:
        assert (ours.low, ours.high, ours.p) == approx(
            (*theirs.confidence_interval(), theirs.pvalue)
        )


def test_a_few_runs_against_more_each_bring_their_own_t():
    a, b = [0.77, 0.78, 0.79, 0.80, 0.80, 0.81, 0.82, 0.83], [0.821, 0.825]
    result = sig.compare(a, b, paired=False)
    assert (result.high - result.difference, result.p) == approx((0.03042, 0.07249), abs=1e-5)
    assert sig.compare(a, b, paired=False, alpha=result.p).low == approx(0, abs=1e-9)


@pytest.mark.parametrize(
    "a, b, expected",
    [
        ("110010 100110 110000", "111010 111110 110011", (0.27778, 0.03874, 0.51681, 0.03775)),
        ("110010 100010 110000", "111010 111110 111011", (0.38889, -0.12615, 0.90393, 0.08567)),
    ],
)
@pytest.mark.parametrize("dtype", [bool, np.uint8, float])
def test_compare_counts_both_noises(a, b, expected, dtype):
    result = sig.compare(np.array(table(a), dtype), np.array(table(b), dtype), paired=True)
    assert tuple(vars(result).values()) == approx(expected, abs=1e-5)


def test_unpaired_tables_add_test_noise_to_welch():
    rng = np.random.default_rng(0)
    a, b = (rng.normal(size=50) + rng.normal(size=(k, 50)) for k in (4, 7))
    welch = stats.ttest_ind(b.mean(1), a.mean(1), equal_var=False)
    noise = sig.noise_terms(a, b, paired=False)
    assert noise.df == approx(welch.df)
    assert np.sqrt(noise.seeds) == approx((b.mean() - a.mean()) / welch.statistic)
    assert noise.test_set == approx(2 / 50, rel=0.5)  # each setting's own strengths, of variance 1


@pytest.mark.parametrize(
    "form",
    [
        lambda x: x.astype(bool),
        lambda x: x.astype(np.uint8),
        list,
        lambda x: x[:, None],
    ],
)
def test_bootstrap_takes_marks_in_any_form(form):
    a, b = two_models(20, 1, 5)
    for first in (a, form(a)):
        difference, _, (low, high) = sig.paired_bootstrap(first, form(b))
        assert (difference, low) == (0.2, 0)
        assert high in (0.40, 0.45)


def test_bootstrap_matches_drawing_examples():
    a, b = two_models(2000, 80, 110)
    difference, share, interval = sig.paired_bootstrap(a, b)
    drawn = np.random.default_rng(0).choice(b - a, size=(3000, 2000)).mean(axis=1)
    assert (difference, share) == approx((0.015, 0.016), abs=0.004)
    assert interval == approx((0.0015, 0.0285), abs=0.0006)
    assert interval == approx(np.quantile(drawn, [0.025, 0.975]), abs=0.0011)
    assert (sig.better_model(a, b), sig.better_model(b, a), sig.better_model(a, a)) == (
        "B",
        "A",
        None,
    )


def test_bootstrap_of_many_examples_builds_no_index_matrix():
    a, b = two_models(100_000, 4000, 4200)
    tracemalloc.start()
    difference, _, interval = sig.paired_bootstrap(a, b)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (difference, *interval) == approx((0.002, 0.00023, 0.00377), abs=1e-4)
    assert peak < 20 * a.nbytes


def test_few_disagreements_name_no_winner():
    a, b = two_models(200, 0, 4)
    assert sig.paired_bootstrap(a, b)[1] == approx(0.017, abs=0.005)
    assert sig.sign_test(0, 4) == approx(0.125)
    assert sig.better_model(a, b) is None


@pytest.mark.parametrize("counts", [(0, 1), (5, 5), (3, 12), (110, 80), (4000, 4200)])
def test_sign_test_matches_scipy(counts):
    assert sig.sign_test(*counts) == approx(stats.binomtest(counts[0], sum(counts)).pvalue)


def test_holm():
    assert sig.holm([0.04, 0.001, 0.02]) == approx([0.04, 0.003, 0.04])
    assert sig.holm([0.6, 0.7]) == [1, 1]


def test_seeds_needed():
    assert [sig.seeds_needed(d, 1, paired=False) for d in (0.5, 1, 2)] == [64, 17, 6]
    assert [sig.seeds_needed(d, 1, paired=True) for d in (0.5, -1, 2)] == [34, 10, 5]
    assert sig.seeds_needed(1, 1, paired=True, test_error=0.3) > 10
    assert sig.seeds_needed(1, 1, paired=True, test_error=0.36) is None  # 1 / 0.36 < 1.96 + 0.84


@pytest.mark.parametrize("k", [2, 3, 10, 500])
def test_detection_chance_matches_the_noncentral_t(k):
    shift, bar = 1.5 / k**0.25 * np.sqrt(k), stats.t.ppf(0.975, k - 1)
    with np.errstate(divide="ignore"):  # SciPy 1.11 warns at one degree of freedom
        expected = stats.nct.sf(bar, k - 1, shift) + stats.nct.sf(bar, k - 1, -shift)
    assert sig.detection_chance(1.5 / k**0.25, 1, k, paired=True) == approx(expected, abs=1e-5)


def test_detection_chance_predicts_compare_on_tables():
    rng, (k, n) = np.random.default_rng(0), (6, 200)
    found = [
        sig.compare(
            np.zeros((k, n)), 0.4 + rng.normal(0, 0.2, (k, 1)) + rng.normal(0, 1.5, n), paired=True
        ).p
        < 0.05
        for _ in range(1000)
    ]
    expected = sig.detection_chance(
        0.4, 0.2, k, paired=True, test_error=1.5 / np.sqrt(n), examples=n
    )
    assert np.mean(found) == approx(expected, abs=0.04)


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: sig.permutation_test([1, np.nan], [1, 2]), r"a\[1\]"),
        (lambda: sig.compare([1, 2], [np.inf, 2], paired=False), r"b\[0\]"),
        (lambda: sig.compare([[1, 0], [1, np.nan]], [[1, 0], [1, 1]], paired=True), r"a\[1, 1\]"),
        (lambda: sig.mean_interval(np.ma.array([1, 2, 9], mask=[0, 0, 1])), r"\[2\] is masked"),
        (
            lambda: sig.compare([np.ma.array([1, 0], mask=[0, 1])] * 2, np.eye(2), paired=True),
            "0, 1",
        ),
        (lambda: sig.compare([1, 2], [1, 2], paired=True, alpha=5), "alpha"),
        (lambda: sig.permutation_test([], [1]), "a is empty"),
        (lambda: sig.permutation_test([1, 2], [1], paired=True), "2 and 1"),
        (lambda: sig.permutation_test([1], [2], 0), "n_perm"),
        (lambda: sig.permutation_test(["x"], [2]), "a must hold numbers"),
        (lambda: sig.compare([1], [2], paired=True), "at least 2"),
        (lambda: sig.compare(np.ones((2, 3)), np.ones((2, 4)), paired=True), "same examples"),
        (lambda: sig.paired_bootstrap([1, 0], [1, 0.5]), r"right_b\[1\]"),
        (lambda: sig.paired_bootstrap([1, 0], [1]), "same length"),
        (lambda: sig.holm([0.5, 1.5]), r"p_values\[1\]"),
        (lambda: sig.seeds_needed(0, 1, paired=True), "difference"),
        (lambda: sig.seeds_needed(1, -1, paired=True), "sd"),
        (lambda: sig.seeds_needed(1, 1, paired=True, power=1), "power"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("sizes", [(2, 5), (5, 2), (4, 4)])
def test_the_null_holds_b_minus_a_under_every_deal(sizes):
    a, b = (np.random.default_rng(n + i).exponential(size=n) for i, n in enumerate(sizes))
    pool = np.concatenate([a, b])
    deals = map(list, itertools.combinations(range(len(pool)), len(a)))
    expected = [np.delete(pool, deal).mean() - pool[deal].mean() for deal in deals]
    assert sorted(sig.permutation_null(a, b)) == approx(sorted(expected))


@pytest.mark.parametrize("k", [8, 30])
def test_the_null_of_pairs_has_the_spread_of_flipped_signs(k):
    a, b = np.random.default_rng(k).normal(size=(2, k))
    null = sig.permutation_null(a, b, paired=True)
    assert null.std() == approx(np.linalg.norm(b - a) / k, rel=0.02)


def test_overlap_is_the_luck_of_one_run_on_one_example():
    rng, (k, n) = np.random.default_rng(0), (20, 400)
    b = rng.normal(0, 1, (k, 1)) + rng.normal(0, 2, n) + rng.normal(0, 3, (k, n))
    noise = sig.noise_terms(np.zeros((k, n)), b, paired=True)
    assert noise.overlap == approx(3**2 / k / n, rel=0.05)
    assert noise.test_set == approx(2**2 / n, rel=0.2)


def test_unpaired_marks_give_each_noise_its_own_t():
    result = sig.compare(table("110010 100010 110000"), table("111010 111110 111011"), paired=False)
    assert (result.low, result.high, result.p) == approx((0.11296, 0.66482, 0.01659), abs=1e-5)


@pytest.mark.parametrize("seed_sd", [0, 1e-9, 0.01, 0.3, 30])
@pytest.mark.parametrize("gain", [0.01, 0.5, 3])
def test_p_is_the_level_at_which_the_interval_reaches_zero(seed_sd, gain):
    rng, (k, n) = np.random.default_rng(0), (4, 40)
    a, b = np.zeros((k, n)), gain + seed_sd * rng.normal(size=(k, 1)) + rng.normal(size=n)
    noise, result = sig.noise_terms(a, b, paired=True), sig.compare(a, b, paired=True)

    def excess(log_p):
        t = stats.t.isf(np.exp(log_p) / 2, [k - 1, n - 1])
        return np.sqrt(t**2 @ [noise.seeds, noise.test_set]) - abs(b.mean())

    assert result.p == approx(np.exp(optimize.brentq(excess, -80, 0)), rel=1e-4)


@pytest.mark.parametrize("alpha", [0.001, 0.01, 0.2])
def test_everything_follows_alpha(alpha):
    a, b = np.random.default_rng(0).normal(size=(2, 8))
    result = sig.compare(a, b, paired=True, alpha=alpha)
    assert (result.low, result.high) == approx(stats.ttest_rel(b, a).confidence_interval(1 - alpha))
    assert sig.mean_interval(b - a, alpha=alpha) == approx((result.low, result.high))
    ratios = np.sqrt(stats.chi2.ppf([1 - alpha / 2, alpha / 2], 7) / 7)
    assert sig.sd_interval(a, alpha=alpha) == approx(a.std(ddof=1) / ratios, rel=1e-3)

    x, y = two_models(2000, 80, 110)  # the sign test gives 0.035
    expected = stats.norm.interval(1 - alpha, 0.015, stats.sem(y - x))
    assert sig.paired_bootstrap(x, y, alpha=alpha)[2] == approx(expected, abs=0.002)
    assert sig.better_model(x, y, alpha=alpha) == ("B" if alpha > 0.035 else None)

    k = sig.seeds_needed(1, 1, paired=True, alpha=alpha)
    power = [stats.nct.sf(stats.t.isf(alpha / 2, n - 1), n - 1, np.sqrt(n)) for n in (k - 1, k)]
    assert power[0] < 0.8 <= power[1]


def test_the_test_set_s_t_counts_only_the_blocks_that_carry_the_spread():
    by_block = np.array([3.0, -3, 3, -3, *[0] * 46])  # four blocks carry it, so there are 3 df
    by_seed = np.array([[0.1], [0.3], [0.2], [0.6]])
    a, b = np.zeros((4, 50)), by_block + by_seed
    of_seeds = stats.t.ppf(0.975, 3) * stats.sem(by_seed.ravel())
    for jackknifed, df in ((True, 3), (False, 49)):
        t_times_error = stats.t.ppf(0.975, df) * stats.sem(by_block)
        settings = sig.compare(a, b, paired=True, jackknifed=jackknifed)
        assert settings.high - settings.difference == approx(np.hypot(of_seeds, t_times_error))
        models = sig.compare(a[0], b[0], paired=True, jackknifed=jackknifed)
        assert models.high - models.difference == approx(t_times_error)


def test_the_correction_for_folds_goes_by_the_larger_count():
    a, b = np.random.default_rng(0).normal(size=5), np.random.default_rng(1).normal(size=15)
    welch = stats.ttest_ind(b, a, equal_var=False)
    expected = 2 * stats.t.sf(abs(welch.statistic) / np.sqrt(1 + 15 / 4), welch.df)
    for x, y in ((a, b), (b, a)):
        assert significance.compare(x, y, paired=False, folds=5).p == approx(expected)


def test_series_with_one_index_in_two_orders_are_never_paired_by_place():
    a = pd.Series([0, 1, 1, 0], index=list("wxyz"))
    b = pd.Series([1, 1, 0, 1], index=list("zyxw"))
    calls = [
        lambda b: significance.compare(a, b, paired=True),
        lambda b: significance.permutation_test(a, b, paired=True),
        lambda b: significance.paired_bootstrap(a, b),
        lambda b: significance.compare([a, a], [b, a], paired=False),
        lambda b: significance.compare(pd.DataFrame([a, a]), pd.DataFrame([b, b]), paired=False),
        lambda b: significance.compare_metric(np.dot, a, [a], [b], paired=True),
        lambda b: significance.pseudo_values(np.dot, a, [b]),
    ]
    for call in calls:
        with pytest.raises(ValueError, match="two orders"):
            call(b)
        call(b.sort_index())
    assert significance.compare(a, b, paired=False).difference == 0.25


@pytest.mark.parametrize("tiny", [0, 1e-16, 1e-14, 1e-13, 1e-12, 1e-10, 1e-6])
@pytest.mark.parametrize("larger_noise", ["of seeds", "of examples"])
def test_a_noise_that_is_only_rounding_leaves_p_as_it_is(tiny, larger_noise):
    gaps = np.array([3.0, -1.0, 3.0])
    a = np.array([80.0, 82.0, 84.0])[:, None] + 0.1 * np.arange(4)
    b = a + gaps[:, None] + tiny * np.arange(4)
    if larger_noise == "of examples":
        a, b = a.T, b.T
    assert sig.compare(a, b, paired=True).p == approx(stats.ttest_1samp(gaps, 0).pvalue, rel=1e-4)
