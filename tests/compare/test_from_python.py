"""`verdict`, on mappings, records and DataFrames."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import csv, table
from pytest import approx
from scipy import stats

from backstage.common.words import spoken
from compare_runs import main, verdict
from significance import compare, compare_metric

A, B = [0.61, 0.63, 0.62], [0.66, 0.69, 0.66]
KEYED = {"cnn": dict(enumerate(A)), "vit": dict(enumerate(B))}
RECORDS = [{"model": x, "seed": i, "acc": KEYED[x][i]} for x in KEYED for i in range(3)]
PAIRED, WELCH = stats.ttest_rel(A, B).pvalue, stats.ttest_ind(A, B, equal_var=False).pvalue


def p(results, **flags):
    (only,) = verdict(results, **flags).comparisons
    return only["p"]


def test_it_is_the_command_line_s_report_and_prints_nothing(capsys, lang):
    path = table("model,seed,acc", [x.values() for x in RECORDS])
    result = verdict(Path(path), lang=lang, alpha=0.1)
    assert capsys.readouterr() == ("", "")
    assert spoken() == lang
    main([path, "--lang", lang, "--alpha", "0.1"])
    assert capsys.readouterr().out == f"{result}\n"
    main([path, "--lang", lang, "--alpha", "0.1", "--json"])
    lists = {"settings": result.settings, "comparisons": result.comparisons, "notes": result.notes}
    assert json.loads(capsys.readouterr().out) == lists


def test_in_a_notebook_it_has_its_figure():
    html = verdict({"<b>": A, "vit": B})._repr_html_()
    assert "data:image/svg+xml" in html
    assert "&lt;b&gt;" in html
    assert "<b>" not in html


def test_keys_pair_runs_and_a_list_does_not():
    assert p({"cnn": KEYED["cnn"], "vit": {"seed_2": B[2], 1.0: B[1], "0": B[0]}}) == approx(PAIRED)
    assert p({"cnn": A, "vit": np.array(B)}) == approx(WELCH) == p(KEYED, unpaired=True)
    folds = approx(compare(A, B, paired=True, folds=3).p)
    assert p({"cnn": A, "vit": B}, folds=3) == folds
    assert p({x: {f"fold{i}": y for i, y in KEYED[x].items()} for x in KEYED}) == folds
    metrics = {x: {i: {"loss": 1 - y, "acc": y} for i, y in KEYED[x].items()} for x in KEYED}
    for given in (metrics, {"seed": [0, 1, 2], "cnn": A, "vit": B}):
        (only,) = verdict(given, metric="acc").comparisons
        assert (only["difference"], only["p"], only["winner"]) == approx((0.05, PAIRED, "vit"))
    assert p({"seed": [0, 1, 2], "cnn": A, "vit": B}) == approx(PAIRED)


def test_no_name_is_guessed_at():
    names = ["ours", "Ours", "seed_1", "--alpha 0.1"]
    assert [x["name"] for x in verdict(dict.fromkeys(names, A), only=names).settings] == names
    result = verdict({"max": 0.5, "sum": A}, only=["max", "sum"])
    assert [x["name"] for x in result.settings] == ["max", "sum"]


def test_numpy_s_and_torch_s_numbers():
    import torch

    cnn = {np.int64(i): np.float32(x) for i, x in enumerate(A)}
    vit = {i: torch.tensor(x, requires_grad=True) for i, x in enumerate(B)}
    assert p({"cnn": cnn, "vit": vit}) == approx(PAIRED, rel=1e-4)
    marks = torch.tensor(np.random.default_rng(0).random((2, 3, 40)) < 0.7)
    expected = approx(compare(*marks.numpy(), paired=True).p)
    assert p({"a": dict(enumerate(marks[0])), "b": dict(enumerate(marks[1]))}) == expected
    rows = [{"model": "ab"[m], "seed": s, "correct": marks[m, s]} for m, s in np.ndindex(2, 3)]
    assert p(rows) == expected


def test_pandas():
    long = pd.DataFrame(RECORDS)
    wide = long.pivot(index="seed", columns="model", values="acc")
    each = long.groupby(["model", "seed"]).acc.mean()
    for given in (long, long.set_index(["model", "seed"]), long.iloc[::-1], wide, dict(wide), each):
        assert p(given) == approx(PAIRED)
    assert p(long.groupby("model")["acc"].apply(list)) == approx(WELCH)
    assert p(long.groupby("model").agg({"acc": ["mean", "std", "count"]})) == approx(WELCH)
    for repeating in (long.set_index("model").acc, pd.Series(A + B, index=[*"aaabbb"])):
        assert p(repeating, unpaired=True) == approx(WELCH)
        with pytest.raises(ValueError, match="unpaired=True"):
            verdict(repeating)


def test_series_by_fold():
    a = pd.Series([0.80, 0.83, 0.78, 0.81, 0.79]).rename_axis("fold")
    b = (a + np.array([0.02, 0.005, 0.025, 0.01, 0.03]))[::-1]
    (only,) = verdict({"a": a, "b": b}, metric="acc").comparisons
    assert (only["p"], only["winner"]) == (approx(0.06081, abs=1e-5), None)
    low, high = stats.t.interval(0.95, 4, a.mean(), a.std() * (1 / 5 + 1 / 4) ** 0.5)
    assert f"[{low:.4f}, {high:.4f}]" in " ".join(verdict({"a": a}).notes)
    gold = pd.Series([0, 1] * 10)
    with pytest.raises(ValueError, match="two orders"):
        verdict({"cnn": gold, "vit": {0: gold[::-1]}}, gold=gold)


def test_the_flags_are_keywords():
    rows = [x | {"dataset": name, "f1": 0.5} for x in RECORDS for name in ("x", "y")]
    for where in ({"dataset": "x"}, "dataset!=x", {"dataset": ["y"]}):
        (only,) = verdict(rows, metric="acc", where=where, only=["vit", "cnn"]).comparisons
        assert (only["difference"], only["p"]) == approx((-0.05, PAIRED))
    assert len(verdict(rows, metric="acc", per="dataset").comparisons) == 3
    group = {"x": csv("acc/.61/.63/.62", "a.csv"), "y": [Path(csv("acc/.66/.69/.66", "b.csv"))]}
    assert p([], group=group, unpaired=True) == approx(WELCH)


@pytest.mark.parametrize("failed", [None, np.nan, np.ma.masked])
def test_a_failed_run_is_named(failed):
    result = verdict({"cnn": {**KEYED["cnn"], 7: failed}, "vit": KEYED["vit"]})
    assert "Left out cnn[7]" in result.notes[1]
    assert result.comparisons[0]["p"] == approx(PAIRED)


def test_any_function_of_gold_and_predicted():
    def tags_right(gold, predicted):
        return np.mean(np.concatenate(gold) == np.concatenate(predicted))

    rng = np.random.default_rng(0)
    gold, *runs = ([rng.choice([*"BO"], 1 + i % 3).tolist() for i in range(30)] for _ in range(5))
    given, groups = {"a": runs[:2], "b": runs[2:]}, np.arange(30) // 2
    expected = compare_metric(tags_right, gold, *given.values(), paired=False, groups=groups)
    result = verdict(given, gold=gold, scoring=tags_right, cluster=groups)
    assert result.comparisons[0]["p"] == approx(expected.p)
    assert "The tags_right is" in str(result)


def test_predictions_in_a_mapping_or_in_records():
    sk = pytest.importorskip("sklearn.metrics")
    gold, a, b = np.random.default_rng(0).integers(2, size=(3, 20))
    expected = approx(compare_metric(sk.f1_score, gold, [a], [b], paired=True).p)
    rows = [dict(zip(["y", "a", "b"], x, strict=True)) for x in zip(gold, a, b, strict=True)]
    for scoring in ("f1", sk.f1_score):
        assert p({"a": a, "b": [b]}, gold=gold, scoring=scoring) == expected
        assert p(rows, gold="y", scoring=scoring) == expected


def test_a_function_s_direction_comes_from_its_name_alone():
    def zork(gold, said):
        return np.mean(abs(said - gold))

    gold = np.arange(20.0)
    runs = {"base": gold + 1 + gold % 2, "ours": gold + 0.1}
    result = verdict(runs, gold=gold, scoring=zork)
    assert result.comparisons[0]["winner"] is None
    assert "base scores higher" in " ".join(result.notes)
    zork.__name__ = "mean_absolute_error"
    assert verdict(runs, gold=gold, scoring=zork).comparisons[0]["winner"] == "ours"


@pytest.mark.parametrize(
    "results, flags, words",
    [
        ({}, {}, "give a mapping"),
        ([A, B], {}, "give a mapping"),
        ("nowhere.csv", {}, "cannot read"),
        ({"a": []}, {}, "a holds no scores"),
        ({"a": [[1, 0, 1], [1]]}, {}, "examples"),
        ({"a": {0: {"acc": 0.5, "f1": 0.4}}}, {}, "metric=COLUMN"),
        ({0: {"cnn": 0.9, "vit": 0.6}}, {}, "'cnn' is not a seed(?s:.*)metric=PATTERN"),
        ({"a": {0.1: 0.9}}, {}, "not a seed"),
        ({"a": {1: 0.9, "1": 0.8, 2: 0.7}}, {}, "2 look alike"),
        ({"a": {0: {100: 0.7, 200: 0.8}}, "b": {0: {100: 0.7, 200: 0.9}}}, {}, "step_column="),
        ({"a": {0: [0.5, 0.7, 0.9]}, "b": {0: [0.6, 0.7, 0.8]}}, {}, "step_column=COLUMN"),
        ({"a": zip(range(3), A, strict=True), "b": list(enumerate(B))}, {}, "a tuple"),
        ({"a": np.c_[[1, 2, 3], A], "b": np.c_[[1, 2, 3], B]}, {}, "or a pair"),
        ({"a": (0.62, 0.01), "b": (0.67, 0.02)}, {}, "a tuple"),
        ({"a": np.linspace(0, 1, 50), "b": np.linspace(0, 2, 50)}, {}, "unpaired=True"),
        ({"a": [0.2, 0.9, 0.3, 0.4]}, {"gold": [0, 1, 0, 1]}, "roc_auc for probabilities"),
        ({"a": ["x", "y"]}, {"gold": ["x", "y"], "scoring": "f1"}, "positive="),
        ({"a": [0, 1, 1]}, {"gold": [0, 1, 1], "metric": "f1"}, "scoring="),
        (KEYED, {"paired": True}, "no keyword paired"),
        (KEYED, {"alpha": 2}, "alpha must be"),
        (KEYED, {"only": "mlp"}, "'mlp'"),
        (KEYED, {"scoring": "f1"}, "gold=COLUMN"),
        (RECORDS, {"gold": [0, 1]}, "gold="),
        ([x | {"f1": 0.5} for x in RECORDS], {}, "metric=COLUMN"),
    ],
)
def test_bad_input_raises_and_speaks_of_keywords(capsys, results, flags, words):
    with pytest.raises(ValueError, match=words) as error:
        verdict(results, **flags)
    assert "--" not in str(error.value)
    assert capsys.readouterr() == ("", "")
