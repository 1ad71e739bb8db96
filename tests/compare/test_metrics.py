"""Predictions against gold labels: --gold, --scoring and --cluster."""

import numpy as np
import pandas as pd
import pytest
from helpers import csv, figures, means, table, write
from pytest import approx
from scipy import stats

from backstage.compare.metrics import METRICS
from compare_runs import verdict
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
    for given in (path, rows, pd.DataFrame(rows)):
        yield lambda given=given: verdict(given, gold="label", **flags)


@pytest.mark.parametrize("name", METRICS)
def test_every_record_is_scikit_learn_s_metric_in_its_direction(name):
    sk = pytest.importorskip("sklearn.metrics")
    scorers = {"mae": "neg_mean_absolute_error", "mse": "neg_mean_squared_error"}
    scorer = sk.get_scorer((scorers | {"rmse": "neg_root_mean_squared_error"}).get(name, name))
    with_probabilities = name == "roc_auc"
    for seed in range(6):
        rng = np.random.default_rng(seed)
        is_regression = scorer._sign < 0
        if is_regression:
            gold = rng.normal(size=80).round(2)
            poor, good = (gold + rng.normal(scale=noise, size=80) for noise in (2, 0.1))
        else:
            of_one_class = name in ("f1", "precision", "recall", "roc_auc")
            classes = 2 if of_one_class else 3
            gold, other = rng.integers(classes, size=(2, 80))
            poor, good = (np.where(rng.random(80) < right, gold, other) for right in (0.1, 0.97))
            if with_probabilities:
                poor, good = (x + rng.random(80).round(1) for x in (poor, good))

        result = verdict({"poor": poor, "good": good}, gold=gold, scoring=name)
        expected = [scorer._score_func(gold, x, **scorer._kwargs) for x in (poor, good)]
        assert [each["mean"] for each in result.settings] == approx(expected)
        assert result.comparisons[0]["winner"] == "good"


@pytest.mark.parametrize("name, expected", [("precision", 2 / 5), ("recall", 2 / 3), ("f1", 1 / 2)])
def test_a_metric_of_one_class_takes_any_label_as_positive(name, expected):
    result = verdict({"a": [*"ppqpppqx"]}, gold=[*"pppqqxqx"], scoring=name, positive="p")
    assert result.settings[0]["mean"] == approx(expected)


@pytest.mark.parametrize("name", METRICS)
@pytest.mark.parametrize("blocks", [7, 40])
def test_the_quick_jackknife_is_the_metric_computed_anew_without_each_block(name, blocks):
    rng = np.random.default_rng(blocks)
    block_of = rng.permutation(40) % blocks
    gold = np.append(rng.integers(3, size=39), 3)  # one class has a single example
    said = rng.integers(5, size=40).astype(float)  # with ties, and with a stray answer
    if METRICS[name].needs_a_positive:
        gold = gold % 2
    if METRICS[name].needs_a_positive and METRICS[name].takes == "labels":
        said = said % 2

    def anew(kept):
        return METRICS[name].function(gold[kept], said[kept], np.zeros(kept.sum(), int)).whole

    expected = [anew(block_of != block) for block in range(blocks)]
    assert METRICS[name].function(gold, said, block_of).without == approx(expected)


def many_predictions(scoring):
    rng = np.random.default_rng(0)
    gold = rng.integers(2, size=1500)
    a, b = (gold + rng.normal(scale=noise, size=1500) for noise in (0.7, 0.66))
    if METRICS[scoring].takes == "labels":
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


@pytest.mark.parametrize(
    "p, q, asks", [("NA", "EU", False), (".", ",", False), ("0117", "117", True), ("c", "C", True)]
)
def test_the_classes_are_the_gold_s_labels_as_written(p, q, asks):
    def labels(text):
        return [{"p": p, "q": q}.get(letter, letter) for letter in text]

    gold, base, ours = map(labels, ["ppppppqqxx", "ppppppqxxq", "qqqqqqqqxx"])
    frame = pd.DataFrame({"label": gold, "base": base, "ours": ours})
    frame.to_csv("runs.csv", index=False)
    ways = [({"base": base, "ours": ours}, gold), (frame, "label"), ("runs.csv", "label")]
    for given, truth in ways:
        if asks:
            with pytest.raises(ValueError, match="exact_labels=True"):
                verdict(given, gold=truth)
        result = verdict(given, gold=truth, exact_labels=asks)
        assert [each["mean"] for each in result.settings] == approx([0.8, 0.4])


def test_the_report_gives_the_classes_and_counts_the_strays(judged):
    rows = [("negative", "negative", "negative")] * 5 + [("positive", "positive", "unsure")] * 2
    rows += [("negtive", "negative", "negative"), ("positive", "positive", "positive")]
    notes = judged(table("label,base,ours", rows), "--gold", "label")["notes"]
    assert "examples: 'negative' 5, 'positive' 3, 'negtive' 1." in notes
    assert "so are wrong: base 0, ours 2." in notes


@pytest.mark.parametrize("scoring", ["rmse", "f1"])
def test_leave_one_out_predictions(judged, asked, scoring):
    gold, a, b = np.random.default_rng(0).integers(2, size=(3, 9))
    rows = np.c_[range(9), range(9), gold, a, b]
    flags = "--gold", "label", "--scoring", scoring
    assert "--ignore COLUMN" in asked(table("id,fold,label,a,b", rows), *flags)
    together = judged("runs.csv", *flags, "--ignore", "fold")
    assert figures(together) == figures(judged(table("label,a,b", rows[:, 2:]), *flags))


def test_examples_without_a_gold_label():
    for missing in ("", None, np.nan, pd.NA, -100):
        for way in every_way([0, 1, 0, 1, missing], [0, 1, 0, 0, 1]):
            result = way()
            assert result.settings[0]["mean"] == 0.75
            assert "without a gold label" in " ".join(result.notes)


def test_gold_labels_are_never_a_setting_or_a_score(judged, asked):
    rows = [(i, 1, 1, 1, 1) if i == 1 else (i, i % 2, i % 2, 0, 1) for i in range(1, 9)]
    path = table("id,label,gpt4,base_seed0,base_seed1", rows)
    assert "--gold COLUMN" in asked(path)
    assert means(judged(path, "--gold", "label")) == [("gpt4", 1, 1), ("base", 2, 4.5 / 8)]


def test_probabilities_are_no_scores(judged, asked):
    rows = "1,1,.8,.9/2,0,.1,.9/3,1,.7,.8/4,0,.2,.95/5,0,.1,.85/6,1,.6,.7/7,0,5e-152,.9"
    path = csv(f"id,label,prob_a,prob_b/{rows}")
    for flags in ([], ["--gold", "label"], ["--unpaired"]):
        assert "roc_auc for probabilities" in asked(path, *flags)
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
    assert "--example-column COLUMN" in asked("a.csv", "b.csv", "--gold", "gold")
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
        ("--gold label --positive 1", "is for a metric of one class"),
        ("--gold label --scoring f1_macro --lower-is-better", "direction of its own"),
    ],
)
def test_flags_that_do_not_fit(asked, flags, words):
    assert words in asked(predictions()[0], *flags.split())
