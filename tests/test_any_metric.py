"""`compare_metric`, folds and Wilson's interval, against known values, SciPy and scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import significance as sig


def digits(text):
    return np.array([list(map(int, word)) for word in text.split()])


(GOLD,) = digits("000000111122")
A = digits("000000110000 000001101020 000000011002")
B = digits("000010111122 000000111021 010000110122")


def accuracy(gold, predicted):
    return np.mean([x == y for x, y in zip(gold, predicted, strict=True)])


def figures(result):
    return [result.difference, result.low, result.high, result.p]


def test_macro_f1_by_scikit_learn():
    metrics = pytest.importorskip("sklearn.metrics")

    def f1(gold, predicted):
        return metrics.f1_score(gold, predicted, average="macro")

    assert sig.pseudo_values(f1, GOLD, A).mean() == approx(0.61138, abs=1e-5)
    result = sig.compare_metric(f1, GOLD, A, B, paired=True)
    assert figures(result) == approx([0.24652, -0.21442, 0.70746, 0.14803], abs=1e-5)
    result = sig.compare_metric(f1, GOLD, A[:1], B[:1], paired=False)
    assert figures(result) == approx([0.46044, 0.04794, 0.87294, 0.03712], abs=1e-5)


@pytest.mark.parametrize("paired", [True, False])
@pytest.mark.parametrize("item", [int, str, lambda x: [x] * (x + 1), lambda x: ["O"] * x + ["B"]])
def test_for_accuracy_it_is_the_verdict_on_the_marks(item, paired):
    gold, *runs = ([item(int(x)) for x in row] for row in (GOLD, *A, *B))
    result = sig.compare_metric(accuracy, gold, runs[:3], runs[3:], paired=paired, alpha=0.1)
    assert figures(result) == approx(
        figures(sig.compare(A == GOLD, B == GOLD, paired=paired, alpha=0.1, jackknifed=True))
    )


def test_rows_of_probabilities():
    def top_class(gold, rows):
        return np.mean(rows.argmax(axis=1) == gold)

    result = sig.compare_metric(top_class, GOLD, np.eye(3)[A], np.eye(3)[B].tolist(), paired=True)
    assert result.p == approx(sig.compare_metric(accuracy, GOLD, A, B, paired=True).p)


def test_groups_stay_together_in_any_order():
    a, b = digits("000000000111110111 111111111111100110")
    for order in (np.arange(18), np.random.default_rng(0).permutation(18)):
        groups = [f"passage {i // 3}" for i in order]
        result = sig.compare_metric(
            accuracy, [1] * 18, [a[order]], [b[order]], paired=True, groups=groups
        )
        assert figures(result) == approx([0.38889, -0.35326, 1.13104, 0.2274], abs=5e-5)


def test_many_groups_are_dealt_into_blocks_whole():
    left = []
    groups = np.arange(300) // 3
    sig.pseudo_values(lambda g, _: left.append(g) or 0, groups, [groups], groups=groups, blocks=10)
    gone = [sorted(set(groups) - set(each)) for each in left[1:]]
    assert [len(each) for each in left] == [300] + [270] * 10
    assert sorted(np.concatenate(gone)) == list(range(100))


@pytest.mark.parametrize(
    "change, words",
    [
        ({"a": A[0]}, r"a\[0\] must hold an item for each example"),
        ({"b": B[:, 1:]}, r"b\[0\] has 11 items, and gold has 12"),
        ({"a": []}, "a is empty"),
        ({"a": A[:1], "paired": False}, "at least 2 runs"),
        ({"a": np.where(A == 2, np.nan, A)}, r"a\[1\]\[10\] must be a finite number"),
        ({"a": np.ma.masked_equal(A, 2)}, r"a\[1\] has masked"),
        ({"groups": [0] * 12}, "two groups"),
        ({"groups": [0, 1]}, "groups has 2 items"),
        ({"blocks": 1}, "blocks must be"),
        ({"metric": lambda gold, _: np.nan}, r"fails on a\[0\]: it gives nan"),
        (
            {"metric": lambda gold, _: 1 / int(sum(gold == 2)), "groups": GOLD},
            "without the block of example 10 .* all of something",
        ),
    ],
)
def test_what_is_wrong_is_named(change, words):
    given = {"metric": accuracy, "gold": GOLD, "a": A, "b": B, "paired": True}
    with pytest.raises(ValueError, match=words):
        sig.compare_metric(**given | change)


def test_folds_get_the_corrected_t():
    gaps = [1.0, 0.4, 1.6, 0.2, 0.9, 0.7]
    result = sig.compare([0] * 6, gaps, paired=True, folds=3)
    assert figures(result) == approx([0.8, 0.8 - 1.03677, 0.8 + 1.03677, 0.1041], abs=5e-5)
    with pytest.raises(ValueError, match="folds must be"):
        sig.compare([0] * 6, gaps, paired=True, folds=1)


@pytest.mark.parametrize("right, n, alpha", [(19, 20, 0.05), (0, 7, 0.05), (50, 50, 0.01)])
def test_wilson(right, n, alpha):
    expected = stats.binomtest(right, n).proportion_ci(1 - alpha, "wilson")
    assert sig.wilson_interval(np.arange(n) < right, alpha=alpha) == approx(expected, abs=1e-12)
    with pytest.raises(ValueError, match="0 or 1"):
        sig.wilson_interval([0.5])
