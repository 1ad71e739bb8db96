"""Predictions against gold labels: --gold, --scoring and --cluster."""

import numpy as np
import pytest
from helpers import csv, figures, means, table, write
from pytest import approx
from scipy import stats

from compare_runs import verdict
from compare_support.metrics import METRICS
from significance import compare

GOLD = "000000111122"
RUNS = {
    "A": ["000000110000", "000001101020", "000000011002"],
    "B": ["000010111122", "000000111021", "010000110122"],
}


def predictions():
    rows = [(x, i, j, GOLD[j], y) for x in RUNS for i in range(3) for j, y in enumerate(RUNS[x][i])]
    return table("model,seed,id,label,prediction", rows), "--gold", "label"


def every_way(gold, said, **flags):
    """The report on one model's predictions, from a mapping, a file, records and a DataFrame."""
    rows = [{"label": x, "base": y} for x, y in zip(gold, said, strict=True)]
    path = table("label,base", [["" if x is None else x for x in row.values()] for row in rows])
    yield lambda: verdict({"base": said}, gold=gold, **flags)
    for given in (path, rows, pytest.importorskip("pandas").DataFrame(rows)):
        yield lambda given=given: verdict(given, gold="label", **flags)


def test_the_metrics_are_scikit_learn_s():
    sk = pytest.importorskip("sklearn.metrics")
    for seed in range(12):
        rng = np.random.default_rng(seed)
        gold = np.append([0, 1], rng.integers(3, size=10))
        said = np.append([0, 0], rng.integers(1 + seed % 4, size=10))
        amounts, positive = rng.normal(size=12).round(seed % 2), (gold == 1).astype(int)
        over_gold = {"labels": np.unique(gold), "average": "macro"}
        for name, given, expected in [
            ("balanced_accuracy", (gold, said), sk.recall_score(gold, said, **over_gold)),
            ("f1", (positive, said % 2), sk.f1_score(positive, said % 2)),
            ("f1_macro", (gold, said), sk.f1_score(gold, said, **over_gold)),
            ("matthews_corrcoef", (gold, said), sk.matthews_corrcoef(gold, said)),
            ("roc_auc", (positive, amounts), sk.roc_auc_score(positive, amounts)),
            ("rmse", (gold, amounts), sk.mean_squared_error(gold, amounts) ** 0.5),
            ("mae", (gold, amounts), sk.mean_absolute_error(gold, amounts)),
        ]:
            assert METRICS[name](*given, np.arange(12)).whole == approx(expected), name


@pytest.mark.parametrize("name", METRICS)
@pytest.mark.parametrize("blocks", [7, 40])
def test_the_quick_jackknife_is_the_metric_computed_anew_without_each_block(name, blocks):
    rng = np.random.default_rng(blocks)
    block_of = rng.permutation(40) % blocks
    gold = np.append(rng.integers(3, size=39), 3)  # one class has a single example
    said = rng.integers(5, size=40).astype(float)  # with ties, and with a stray answer
    if name in ("f1", "roc_auc"):
        gold = gold % 2
    if name == "f1":
        said = said % 2

    def anew(kept):
        return METRICS[name](gold[kept], said[kept], np.zeros(kept.sum(), int)).whole

    expected = [anew(block_of != block) for block in range(blocks)]
    assert METRICS[name](gold, said, block_of).without == approx(expected)


def many_predictions(scoring):
    rng = np.random.default_rng(0)
    gold = rng.integers(2, size=1500)
    a, b = (gold + rng.normal(scale=noise, size=1500) for noise in (0.7, 0.66))
    if scoring not in ("roc_auc", "rmse", "mae"):
        a, b = a > 0.5, b > 0.5
    return np.c_[gold, a, b].round(4)


@pytest.mark.parametrize("scoring", METRICS)
def test_the_order_of_the_rows_does_not_change_p(judged, scoring):
    rows = many_predictions(scoring)
    flags = ["--gold", "label", "--scoring", scoring]
    first = judged(table("label,a,b", rows), *flags)
    shuffled = judged(table("label,a,b", np.random.default_rng(1).permutation(rows)), *flags)
    assert shuffled["p"] == approx(first["p"], rel=1e-6)


def test_for_mae_p_is_the_paired_t_test_s_on_the_errors(judged):
    rows = many_predictions("mae")
    gold, a, b = rows.T
    result = judged(table("label,a,b", rows), "--gold", "label", "--scoring", "mae")
    assert result["p"] == approx(stats.ttest_rel(abs(a - gold), abs(b - gold)).pvalue, rel=0.05)


def test_an_auc_with_one_positive_example_is_refused(asked):
    path = csv("label,a,b/1,.9,.8/0,.1,.3/0,.2,.1")
    assert "two of each class" in asked(path, "--gold", "label", "--scoring", "roc_auc")


def test_macro_f1(judged):
    given = *predictions(), "--scoring", "f1_macro"
    result = judged(*given)
    assert [x["mean"] for x in result["settings"]] == approx([0.61138, 0.85790], abs=1e-5)
    assert figures(result) == approx([0.24652, -0.21442, 0.70746, 0.14803], abs=1e-5)
    first = judged(*given, "--where", "seed=0")
    assert figures(first) == approx([0.46044, 0.04794, 0.87294, 0.03712], abs=2e-5)
    assert "Of these two trained models, B is better" in first["notes"]
    header = ",".join(["label", *(f"{x}_seed{i}" for x in RUNS for i in range(3))])
    table(header, zip(GOLD, *RUNS["A"], *RUNS["B"], strict=True))
    assert figures(judged(*given)) == approx(figures(result))


def test_the_positive_class(judged, asked):
    given = *predictions(), "--scoring", "f1"
    assert "--positive LABEL" in asked(*given)
    assert means(judged(*given, "--positive", 2)) == [("A", 3, 4 / 9), ("B", 3, 8 / 9)]


@pytest.mark.parametrize(
    "gold, said", [((1, 2), (0, 1)), ((0, 1), (-1, 1)), (("neg", "pos"), ("LABEL_0", "LABEL_1"))]
)
def test_predictions_in_another_code(gold, said):
    for way in every_way([*gold] * 4, [*said] * 4):
        with pytest.raises(
            ValueError, match=rf"'{said[0]}', '{said[1]}'.*'{gold[0]}', '{gold[1]}'"
        ):
            way()


@pytest.mark.parametrize(
    "gold, said",
    [((29, 3), ("29.00", 3.0)), ((True, False), (1, 0)), (("Pos", "neg"), ("pos", "NEG"))],
)
def test_one_label_written_in_two_ways(gold, said):
    for way in every_way([*gold] * 3, [*said] * 2 + [*said][::-1]):
        assert way().settings[0]["mean"] == approx(2 / 3)


@pytest.mark.parametrize("stray", ["?", None])
def test_a_stray_answer_is_wrong_and_no_class(stray):
    for way in every_way([*"aaabbbccc"], [*"aaabbbcc", stray], scoring="f1_macro"):
        assert way().settings[0]["mean"] == approx(0.9333, abs=1e-4)


def test_examples_without_a_gold_label():
    for missing in ("", None, np.nan, pytest.importorskip("pandas").NA, -100):
        for way in every_way([0, 1, 0, 1, missing], [0, 1, 0, 0, 1]):
            result = way()
            assert result.settings[0]["mean"] == 0.75
            assert "without a gold label" in " ".join(result.notes)


def test_gold_labels_are_never_a_setting_or_a_score(judged, asked):
    rows = [(i, 1, 1, 1, 1) if i == 1 else (i, i % 2, i % 2, 0, 1) for i in range(1, 9)]
    path = table("id,label,gpt4,base_seed0,base_seed1", rows)
    assert "--gold label" in asked(path)
    assert means(judged(path, "--gold", "label")) == [("gpt4", 1, 1), ("base", 2, 4.5 / 8)]


def test_probabilities_are_no_scores(judged, asked):
    rows = "1,1,.8,.9/2,0,.1,.9/3,1,.7,.8/4,0,.2,.95/5,0,.1,.85/6,1,.6,.7/7,0,5e-152,.9"
    path = csv(f"id,label,prob_a,prob_b/{rows}")
    for flags in ([], ["--gold", "label"], ["--unpaired"]):
        assert "--scoring roc_auc" in asked(path, *flags)
    result = judged(path, "--gold", "label", "--scoring", "roc_auc")
    assert [x["mean"] for x in result["settings"]] == approx([1, 1 / 6])
    path = csv("id,label,a,b/0,0,.8,.7/1,1,.3,.4/2,0,.6,.3/3,1,.1,.2")
    assert "--positive LABEL" in asked(path, "--gold", "label", "--scoring", "roc_auc")
    path = csv("id,label,p0,p1/0,0,.8,.2/1,1,.3,.7/2,0,.6,.4/3,1,.1,.9")
    assert "--metric COLUMN" in asked(path, "--gold", "label", "--scoring", "roc_auc")


def test_errors_know_that_lower_is_better(judged):
    truth, noise = np.random.default_rng(0).normal(size=(2, 60)).round(3)
    path = table("y_true,pred_a,pred_b", np.c_[truth, truth + 3 * noise, truth + noise].round(3))
    result = judged(path, "--gold", "y_true", "--scoring", "mae")
    assert (result["difference"], result["winner"]) == (approx(-2 * abs(noise).mean()), "pred_b")


def test_out_of_fold_predictions(judged):
    gold, a, b = np.random.default_rng(0).integers(2, size=(3, 50))
    path = table("id,fold,label,base,ours", np.c_[range(50), np.arange(50) % 5, gold, a, b])
    by_fold = ((x == gold).reshape(10, 5).mean(axis=0) for x in (a, b))
    assert judged(path, "--gold", "label")["p"] == approx(compare(*by_fold, paired=True, folds=5).p)


def test_predictions_in_a_file_each(judged, asked):
    csv("text,gold,prediction/x,pos,Pos/y,neg,pos/z,neg,", "a.csv")
    csv("text,gold,prediction/y,neg,neg/x,pos,pos/z,neg,neg", "b.csv")
    assert "--example-column text" in asked("a.csv", "b.csv", "--gold", "gold")
    result = judged("a.csv", "b.csv", "--gold", "gold", "--example-column", "text")
    assert means(result) == [("a", 1, 1 / 3), ("b", 1, 1)]


def test_free_text(judged):
    path = write("answer\ta\tb\nthe moon\tthe moon\ta moon\n1,000\tfar\t1,000\nMay\tmay.\tJune\n")
    assert means(judged(path, "--gold", "answer")) == [("a", 1, 2 / 3), ("b", 1, 1 / 3)]


def test_clusters(judged):
    marks = {"A": [*map(int, "000000000111110111")], "B": [*map(int, "111111111111100110")]}
    groups = [f"p{i // 3}" for i in range(18)]
    path = table("passage,A,B", zip(groups, *marks.values(), strict=True))
    result = judged(path, "--cluster", "passage", "--metric", "correct")
    assert figures(result) == approx([0.38889, -0.35326, 1.13104, 0.2274], abs=5e-5)
    assert verdict(marks, cluster=groups).comparisons[0]["p"] == approx(result["p"])


def test_one_run_of_marks_gets_wilson_s_interval(report):
    path = table("example,correct", [(i, int(i > 0)) for i in range(20)])
    assert report(path).says("[76.39%, 99.11%]")


def test_two_models_on_scores_get_the_paired_t(judged):
    a, b = np.random.default_rng(0).normal(size=(2, 3000))
    result = judged(table("example,a,b", zip(range(3000), a, b, strict=True)))
    assert result["p"] == approx(stats.ttest_rel(a, b).pvalue, rel=0.01)


@pytest.mark.parametrize(
    "flags, words",
    [
        ("--scoring f1", "needs the true labels"),
        ("--gold label --positive 1", "is for f1"),
        ("--gold label --scoring f1_macro --lower-is-better", "direction of its own"),
    ],
)
def test_flags_that_do_not_fit(asked, flags, words):
    assert words in asked(predictions()[0], *flags.split())
