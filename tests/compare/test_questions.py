"""Ask, and lose nothing: each doubt gets the right answer, a smaller claim, or a question."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import csv, dump, means, refusal, table, write
from pytest import approx
from scipy import stats

from compare_runs import main, verdict

BASE = [0.851, 0.842, 0.860, 0.855, 0.846, 0.859]
OURS = [0.869, 0.866, 0.873, 0.876, 0.857, 0.878]
SCORES = {"base": BASE, "ours": OURS}
PAIRED = approx(0.0003048, abs=1e-7)


def records(scores, **fields):
    return [{"seed": seed, "acc": score, **fields} for seed, score in enumerate(scores)]


def long_records(**settings):
    return [row for name, scores in settings.items() for row in records(scores, model=name)]


def p(results, **keywords):
    return verdict(results, **keywords).comparisons[-1]["p"]


def question(results, **keywords):
    with pytest.raises(ValueError) as error:
        verdict(results, **keywords)
    return " ".join(str(error.value).split())


def saved(rows):
    pd.DataFrame(rows).to_csv("runs.csv", index=False)
    return "runs.csv"


# ---- What a question looks like ----

SWEEP = [
    {"classifier": classifier, "criterion": criterion, "method": method, "seed": seed}
    for classifier in ("knn", "svm")
    for criterion in ("gini", "entropy")
    for method in ("base", "ours")
    for seed in range(3)
]
SWEEP = [row | {"accuracy": 0.8 + i / 1000, "time_sec": i / 10} for i, row in enumerate(SWEEP)]


def test_one_question_shows_the_whole_reading_and_all_that_is_missing(capsys):
    assert refusal(capsys, main, saved(SWEEP)) == [
        "Error: say which column holds the scores. Say what tells the rows of a setting apart: "
        "4 look alike (runs.csv, line 2, 8, 14, 20).",
        "",
        "  column      read as      values",
        "  method      setting   2  base, ours",
        "  seed        seed      3  0, 1, 2",
        "  accuracy             24  0.8, 0.801, 0.802, 0.803 ...",
        "  time_sec             24  0.0, 0.1, 0.2, 0.3 ...",
        "  classifier            2  knn, svm",
        "  criterion             2  gini, entropy",
        "",
        '  --metric COLUMN          the scores, or a pattern such as "{setting}_acc"',
        "  --gold COLUMN            the true labels, if the rest are predictions",
        "  --by COLUMN              the setting; repeat it to join columns",
        "  --step-column COLUMN     the epoch or step; for curves, add --at last",
        "  --example-column COLUMN  the test example, or row; repeat it to join columns",
        "  --per COLUMN             the dataset, or another condition that all share",
        "  --where COLUMN=VALUE     keep only these rows; != drops them",
        "  --ignore COLUMN          it is no part of the experiment's design",
        "  Or use pandas to make one row for each score: setting, seed, score.",
    ]


def test_in_python_it_names_the_keywords():
    text = question(SWEEP)
    assert "where={COLUMN: VALUE} keep" in text
    assert "per=COLUMN" in text
    assert "--" not in text
    assert p(SWEEP, metric="accuracy", where=["classifier=knn", "criterion=gini"]) == 0.25


def test_a_question_in_chinese_has_the_same_columns_and_flags(asked):
    text = asked(saved(SWEEP), "--lang", "zh")
    assert "classifier 2 knn、svm" in text
    assert "--per COLUMN 表示数据集" in text


# ---- Every way in keeps every field ----

WAYS = {
    "records by setting": lambda by_setting: by_setting,
    "tuples of records": lambda by_setting: {x: tuple(rows) for x, rows in by_setting.items()},
    "DataFrames": lambda by_setting: {x: pd.DataFrame(rows) for x, rows in by_setting.items()},
    "columns": lambda by_setting: {
        x: pd.DataFrame(rows).to_dict("list") for x, rows in by_setting.items()
    },
    "a JSON file": dump,
    "one tuple": lambda by_setting: tuple(
        row | {"model": x} for x, rows in by_setting.items() for row in rows
    ),
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)


def by(way, by_setting, **keywords):
    """A file has no types to say that its keys are the settings."""
    return verdict(way(by_setting), metric="{setting}.acc" if way is dump else None, **keywords)


@every_way
def test_records_keep_their_seeds(way):
    assert (
        by(way, {"base": records(BASE), "ours": records(OURS)[::-1]}).comparisons[0]["p"] == PAIRED
    )


@every_way
def test_records_keep_their_epochs(way):
    curves = {
        name: records([0.5] * 6, epoch=1) + records(scores, epoch=2)
        for name, scores in SCORES.items()
    }
    assert by(way, curves, at="last").comparisons[0]["p"] == PAIRED


@every_way
def test_records_keep_their_folds(way):
    folds = {x: [{"fold": i, "acc": y} for i, y in enumerate(SCORES[x])] for x in SCORES}
    gaps = np.subtract(OURS, BASE)
    t = gaps.mean() / np.sqrt(gaps.var(ddof=1) * (1 / 6 + 1 / 5))
    assert by(way, folds).comparisons[0]["p"] == approx(2 * stats.t.sf(t, 5))


@every_way
def test_records_keep_their_datasets(way):
    both = {x: records(SCORES[x], dataset="a") + records(BASE, dataset="b") for x in SCORES}
    assert [each["task"] for each in by(way, both).comparisons] == ["a", "b", None]


@every_way
def test_records_keep_their_state(way):
    ours = records(OURS, state="finished")
    ours[0]["state"] = "crashed"
    result = by(way, {"base": records(BASE, state="finished"), "ours": ours})
    assert result.comparisons[0]["p"] < 0.01
    assert result.comparisons[0]["winner"] is None


def test_a_run_s_metrics_keep_their_state():
    runs = {
        x: {i: {"acc": y, "state": "finished"} for i, y in enumerate(SCORES[x])} for x in SCORES
    }
    runs["ours"][0]["state"] = "crashed"
    runs["ours"][1] = None
    assert "0 runs of base failed or left no score, and 2 of ours" in " ".join(verdict(runs).notes)


def test_a_dict_of_numeric_columns_is_a_table():
    columns = {"lr": [0.1] * 6 + [0.2] * 6, "acc": BASE + OURS}
    assert "by=COLUMN" in question(columns)
    settings = verdict(columns, by="lr", unpaired=True).settings
    assert [(each["name"], each["runs"]) for each in settings] == [("0.1", 6), ("0.2", 6)]


def test_a_dict_of_columns_may_end_in_a_summary():
    scores = {"base": [*BASE, 0.85], "ours": [*OURS, 0.87]}
    assert p({"seed": [*map(float, range(6)), "Mean"], **scores}) == PAIRED
    assert "rows with '' in 'seed'" in question({"seed": [*range(6), None], **scores})


def test_a_seed_s_hole_takes_the_number_and_leaves_the_name_whole(judged):
    for row in long_records(bert_base=BASE, bert_large=OURS):
        dump({"acc": row["acc"]}, f"{row['model']}_{40 + row['seed']}.json")
    assert judged("{setting}_{seed}.json")["p"] == PAIRED


def test_fractions_are_numbers():
    exact = {x: {i: Fraction(str(y)) for i, y in enumerate(SCORES[x])} for x in SCORES}
    assert p(exact) == PAIRED


@pytest.mark.parametrize("names", [range(6), [f"2026-01-0{i}_10-00" for i in range(1, 7)]])
def test_run_folders_that_are_only_a_number_or_a_date(judged, asked, names):
    for setting, scores in SCORES.items():
        for name, score in zip(names, scores, strict=True):
            table("epoch,acc", [(1, 0.5), (2, score)], f"logs/{setting}/{name}/log.csv")
    welch = approx(stats.ttest_ind(BASE, OURS, equal_var=False).pvalue)
    assert "folder 2 6" in asked("logs", "--at", "last")
    assert judged("logs/{setting}/{run}", "--at", "last")["p"] == welch
    assert judged("logs/{setting}/{seed}", "--at", "last")["p"] == PAIRED


def test_a_pattern_keeps_what_the_rest_of_the_path_says(judged):
    for row in long_records(**SCORES):
        dump({"acc": row["acc"]}, f"exp_{row['model']}/seed{row['seed']}/final.json")
    assert judged("exp_{setting}")["p"] == PAIRED


def test_pandas_default_json(asked):
    pd.DataFrame(long_records(**SCORES)).to_json("runs.json")
    assert "which column holds the scores" in asked("runs.json")
    assert p(pd.read_json("runs.json")) == PAIRED


# ---- Could a column or a key be a setting? ----


@pytest.mark.parametrize("way", [dict, dump, saved, pd.DataFrame])
def test_seeds_are_never_a_setting(way):
    assert p(way({"seeds": list(range(6)), **SCORES})) == PAIRED


@pytest.mark.parametrize("way", [dict, dump, saved, pd.DataFrame])
@pytest.mark.parametrize("name", ["gap", "params", "mean", "epochs"])
def test_a_column_that_may_be_no_setting_is_asked_about(way, name):
    third = np.subtract(OURS, BASE).round(3) if name == "gap" else np.add(BASE, 0.1)
    given = way({"seed": list(range(6)), **SCORES, name: third.tolist()})
    assert "only=[NAME, NAME]" in question(given)
    assert p(given, only=["base", "ours"]) == PAIRED
    assert len(verdict(given, only=["base", "ours", name]).settings) == 3


@pytest.mark.parametrize("names", [("1.1", "1.10"), ("version1", "version2")])
def test_a_setting_s_name_is_text_as_written(names):
    settings = dict(zip(names, SCORES.values(), strict=True))
    for name, scores in settings.items():
        for row in records(scores):
            dump({"acc": row["acc"]}, f"all/{name}/seed_{row['seed']}/out.json")
    keyed = {name: dict(enumerate(scores)) for name, scores in settings.items()}
    wide = pd.DataFrame({"seed": range(6), **settings})
    for given in (saved(long_records(**settings)), long_records(**settings), keyed, wide, "all"):
        result = verdict(given)
        assert [each["name"] for each in result.settings] == list(names)
        assert result.comparisons[0]["p"] == PAIRED


def test_names_that_differ_only_in_case_are_asked_about(judged, asked):
    path = saved(long_records(Ours=BASE, ours=OURS))
    assert "rows with 'Ours', 'ours' in 'model'" in asked(path)
    assert judged(path, "--only", "Ours", "ours")["p"] == PAIRED


@pytest.mark.parametrize("slip", ["base.", "ｂａｓｅ", "BASE"])
def test_a_slip_in_a_setting_s_name_is_asked_about(asked, slip):
    rows = long_records(**SCORES)
    rows[0]["model"] = slip
    assert f"rows with '{slip}', 'base'" in asked(saved(rows))


@pytest.mark.parametrize("name", [None, np.nan])
def test_a_baseline_without_a_name_is_never_dropped(name):
    rows = records(BASE, model=name) + long_records(a=OURS, b=OURS[::-1])
    for given in (rows, pd.DataFrame(rows), saved(rows)):
        assert "in 'model' count as they stand" in question(given)
    assert "Give it a name" in question({name: BASE, "a": OURS, "b": OURS})


def test_a_baseline_without_runs_is_never_dropped():
    assert "base holds no scores" in question({"base": {}, "a": OURS, "b": BASE})


def test_a_count_can_name_the_setting(judged, asked):
    path = csv("n_heads,seed,accuracy/2,0,.71/2,1,.72/2,2,.70/8,0,.80/8,1,.82/8,2,.79")
    assert "n_heads 2 2, 8" in asked(path)
    assert "--by COLUMN" in asked(path)
    assert "--metric COLUMN" in asked(path)
    assert judged(path, "--by", "n_heads")["p"] == approx(0.001273, abs=1e-6)


def test_a_task_beside_a_finer_dataset_is_asked_about(asked):
    tasks = {"a": "ner", "b": "ner", "c": "qa"}
    rows = [row | {"task": tasks[x], "dataset": x} for x in tasks for row in long_records(**SCORES)]
    assert "--per COLUMN" in asked(saved(rows))


def test_a_setting_whose_column_is_empty_is_never_dropped(asked):
    assert "ours has no score at all" in asked(
        saved({"seed": range(6), "base": BASE, "ours": None})
    )
    path = saved({"seed": range(6), "base": [None] * 6, "a": BASE, "b": OURS})
    assert "base has no score at all" in asked(path, "--metric", "{setting}")


def test_one_name_in_two_forms_of_unicode_is_one_setting(judged):
    rows = long_records(base=BASE, é=OURS)
    rows[-1]["model"] = "e\u0301"
    assert judged(saved(rows))["p"] == PAIRED


def test_seeds_that_do_not_pair_are_mentioned():
    result = verdict({"base": dict(enumerate(BASE)), "ours": dict(enumerate(OURS, start=9))})
    assert "Too few runs of base and ours have a partner, so none is paired." in result.notes


def test_predictions_in_files_whose_columns_differ(judged, asked):
    csv("id,label,said_a/0,x,x/1,y,x", "a.csv")
    csv("id,truth,said_b/0,x,x/1,y,y", "b.csv")
    given = "a.csv", "b.csv", "--gold", "label", "--only", "said_a", "said_b"
    assert "said_b has no score at all" in asked(*given)
    csv("id,label,said_b/0,x,x/1,y,y", "b.csv")
    assert means(judged(*given)) == [("said_a", 1, 0.5), ("said_b", 1, 1)]


# ---- Folds ----


def test_fold_1_pairs_with_fold_01(judged):
    for i, (base, ours) in enumerate(zip(BASE, OURS, strict=True), start=1):
        dump({"acc": base}, f"all/base/fold_{i}/out.json")
        dump({"acc": ours}, f"all/ours/fold_{i:02}/out.json")
    assert judged("all")["paired"]


def test_folds_pair_although_each_has_a_seed_of_its_own(judged):
    rows = long_records(**SCORES)
    rows = [row | {"fold": row["seed"], "seed": 100 + i} for i, row in enumerate(rows)]
    gaps = np.subtract(OURS, BASE)
    t = gaps.mean() / np.sqrt(gaps.var(ddof=1) * (1 / 6 + 1 / 5))
    assert judged(saved(rows))["p"] == approx(2 * stats.t.sf(t, 5))


def test_repeated_folds_whose_seeds_name_no_round_are_asked_about(asked):
    rows = long_records(**SCORES)
    rows = [row | {"fold": row["seed"] % 3, "seed": 100 + i} for i, row in enumerate(rows)]
    assert "--folds K" in asked(saved(rows))


def test_rows_that_may_be_folds(judged, asked):
    path = csv("tree,knn/.80,.83/.82,.83/.79,.82/.81,.81/.78,.80")
    assert "--folds K" in asked(path)
    assert judged(path, "--folds", 5)["p"] == approx(0.1087, abs=1e-4)


def test_a_list_under_another_name_is_never_a_curve(judged, asked):
    path = dump(
        {
            "tree": {"mean": 0.62, "folds": [0.60, 0.62, 0.64]},
            "lasso": {"mean": 0.71, "folds": [0.70, 0.70, 0.73]},
        }
    )
    assert judged(path, "--metric", "{setting}.folds.{fold}")["p"] == approx(0.01013, abs=1e-5)
    assert "--folds K" in asked(path, "--metric", "{setting}.folds")


@pytest.mark.parametrize("name", ["scores", "accuracy"])
def test_a_list_of_no_known_run_is_never_a_curve(asked, name):
    path = dump([{"model": x, name: SCORES[x], "mean": 0.85} for x in SCORES])
    assert "--unpaired" in asked(path, "--metric", name)


# ---- Which way is better? ----


@pytest.mark.parametrize(
    "name", ["1-acc", "val_1-acc", "drop_in_acc", "time_to_accuracy", "acc_std", "accuracy_loss"]
)
def test_a_measure_among_other_words_has_no_direction(judged, name):
    result = judged(renamed(name))
    assert result["winner"] is None
    assert "ours scores higher" in result["notes"]


def renamed(name):
    return saved(pd.DataFrame(long_records(**SCORES)).rename(columns={"acc": name}))


@pytest.mark.parametrize(
    "name, winner",
    [("val_macro_f1", "ours"), ("recall@10", "ours"), ("top-5 error", "base"), ("roc_auc", "ours")],
)
def test_a_measure_and_nothing_else_has_one(judged, name, winner):
    assert judged(renamed(name))["winner"] == winner


@pytest.mark.parametrize(
    "keywords, winner",
    [
        ({"higher_is_better": False}, "base"),
        ({"lower_is_better": False}, "ours"),
        ({"higher_is_better": False, "lower_is_better": False}, None),
    ],
)
def test_false_means_the_other_direction(keywords, winner):
    assert verdict(SCORES, **keywords).comparisons[0]["winner"] == winner


# ---- Are 0s and 1s marks? ----

TRUTH = [0, 0, 0, 1] * 10
NEVER, OFTEN = [0] * 40, [1, 1, 0, 1] * 10


def test_0s_and_1s_are_marks_only_if_their_name_says_so_or_they_have_none():
    runs = {"base": {0: NEVER}, "ours": {0: OFTEN}}
    rows = [
        {"model": name, "example": i, "hallucinated": x}
        for name in runs
        for i, x in enumerate(runs[name][0])
    ]
    assert verdict(runs).comparisons[0]["winner"] == "ours"
    assert verdict(runs, metric="correct").comparisons[0]["winner"] == "ours"
    for result in (verdict(runs, metric="hallucinated"), verdict(rows), verdict(saved(rows))):
        assert result.comparisons[0]["winner"] is None
        assert "ours scores higher" in " ".join(result.notes)


@pytest.mark.parametrize("way", [dict, saved, pd.DataFrame])
@pytest.mark.parametrize("name", ["truth_label", "y_test", "zork"])
def test_bare_columns_of_them_may_be_predictions(way, name):
    texts = [f"review {chr(65 + i)}" for i in range(40)]
    given = way({"text": texts, "good": TRUTH, "lazy": [1] * 40, name: TRUTH})
    assert "gold=COLUMN" in question(given)
    assert verdict(given, gold=name).comparisons[0]["winner"] == "good"


def test_bare_lists_of_them_may_be_predictions_too():
    lists = {"good": TRUTH, "lazy": [1] * 40, "sentiment": TRUTH}
    assert "gold=COLUMN" in question(lists)
    assert verdict(lists, gold="sentiment").comparisons[0]["winner"] == "good"


def test_a_name_for_the_scores_does_not_make_the_truth_a_setting(asked):
    path = saved({"id": range(40), "lazy": [1] * 40, "truth_label": TRUTH})
    assert "--gold COLUMN" in asked(path, "--metric", "accuracy")


@pytest.mark.parametrize("labels", [(0, 1), ("neg", "pos")])
def test_a_total_under_predictions_is_left_out(judged, asked, labels):
    rows = [(i, labels[x], labels[x], labels[1]) for i, x in enumerate(TRUTH)]
    result = judged(table("id,label,a,b", [*rows, ("Total", 10, 10, 40)]), "--gold", "label")
    assert means(result) == [("a", 1, 1), ("b", 1, 0.25)]
    assert "line 42: a summary" in result["notes"]
    without_ids = table("label,a,b", [*(row[1:] for row in rows), ("Total", 10, 40)])
    assert "rows with 'Total' in 'label'" in asked(without_ids, "--gold", "label")


# ---- Which step counts? ----


def curves(change=lambda rows: rows):
    """Ten epochs that rise to the runs' scores. `change` is applied to the rows of ours."""
    rows = {
        name: [
            (name, seed, epoch, round(score * epoch / 10, 5))
            for seed, score in enumerate(scores)
            for epoch in range(1, 11)
        ]
        for name, scores in SCORES.items()
    }
    return table("model,seed,epoch,acc", rows["base"] + change(rows["ours"]))


def five_stop_at_2(rows):
    return [row for row in rows if row[1] == 0 or row[2] <= 2]


def all_stop_at_7(rows):
    return [row for row in rows if row[2] <= 7]


def three_become(cell):
    return lambda rows: [(*row[:3], cell) if row[1] < 3 and row[2] >= 7 else row for row in rows]


@pytest.mark.parametrize(
    "change", [five_stop_at_2, all_stop_at_7, three_become(""), three_become("nan")]
)
def test_curves_that_end_unevenly_are_asked_about(judged, asked, change):
    assert "Say which count" in asked(curves(change))
    assert judged("runs.csv", "--at", 2)["p"] == PAIRED


@pytest.mark.parametrize("cell", ["", "nan"])
@pytest.mark.parametrize("at", ["last", "mean", "10", "8-10"])
def test_a_run_that_went_blank_has_failed(judged, cell, at):
    result = judged(curves(three_become(cell)), "--at", at)
    assert "0 runs of base failed or left no score, and 3 of ours" in result["notes"]
    assert result["winner"] is None


def test_runs_that_end_very_early_are_counted_in_a_note(judged):
    assert "still count: 5 (runs.csv" in judged(curves(five_stop_at_2), "--at", "last")["notes"]
    assert "still count" not in judged(curves(all_stop_at_7), "--at", "last")["notes"]


def test_at_last_takes_each_run_s_own_end(judged):
    result = judged(curves(all_stop_at_7), "--at", "last")
    assert result["settings"][1]["mean"] == approx(0.7 * np.mean(OURS))


def test_each_dataset_has_an_end_of_its_own(judged):
    rows = [
        (task, name, seed, epoch, score * epoch)
        for task, epochs in (("short", 2), ("long", 5))
        for name in SCORES
        for seed, score in enumerate(SCORES[name])
        for epoch in range(1, epochs + 1)
    ]
    result = judged(table("dataset,model,seed,epoch,acc", rows), "--at", "last")
    assert [each["p"] for each in result["comparisons"][:2]] == [PAIRED, PAIRED]


def test_steps_that_go_back_are_asked_about(judged, asked):
    for row in long_records(**SCORES):
        first_fit = [(epoch, 0.1 * epoch) for epoch in range(5)]
        second_fit = [(0, 0.6), (1, 0.7), (2, row["acc"])]
        table("epoch,acc", first_fit + second_fit, f"logs/{row['model']}_seed{row['seed']}.csv")
    assert "--at last" in asked("logs")
    assert judged("logs", "--at", "last")["p"] == PAIRED


def test_rows_in_another_order_are_asked_about_and_then_give_the_highest_step(judged, asked):
    path = curves(lambda rows: rows[::-1])
    assert "--at last" in asked(path)
    assert judged(path, "--at", "last")["p"] == PAIRED


def test_several_scores_at_each_step_are_never_cut_to_the_last(asked):
    for name in SCORES:
        csv("step,return/1,3/1,4/2,5/2,9", f"logs/{name}_seed0.csv")
    assert "2 look alike" in asked("logs", "--at", "last")


@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1)])
def test_a_sweep_of_curves_is_no_restart(asked, order):
    rows = [
        row | {"lr": lr, "epoch": epoch}
        for lr in (0.1, 0.2)
        for row in long_records(**SCORES)
        for epoch in (1, 2)
    ]
    assert "lr 2" in asked(saved(rows[order]), "--metric", "acc", "--at", "last")


def test_curves_that_nothing_names_are_no_restart(asked):
    path = csv("model,epoch,acc/a,1,.5/a,2,.6/a,1,.4/a,2,.7/b,1,.5/b,2,.8")
    assert "2 look alike" in asked(path, "--at", "last")
    assert "also differ in 'epoch'" in asked(
        csv("model,epoch,acc/a,1,.5/a,2,.6/b,1,.4/b,2,.7"), "--seed-column", "row"
    )


@pytest.mark.parametrize("end, is_near", [(981, True), (979, False)])
def test_a_run_reaches_a_range_if_it_ends_within_2_percent(judged, asked, end, is_near):
    rows = [("a", 0, 1000, 1), ("a", 1, 990, 2), ("b", 0, end, 4), ("b", 1, 999, 7)]
    path = table("model,seed,step,reward", [(x, i, 5, 0) for x, i, _, _ in rows] + rows)
    if is_near:
        assert judged(path, "--at", "900-1000")["difference"] == 4
    else:
        assert "nearest steps are 5, 979" in asked(path, "--at", "900-1000")


def test_a_range_gives_each_run_s_mean(judged, asked):
    result = judged(curves(), "--at", "3-5")
    assert means(result) == [("base", 6, 0.4 * np.mean(BASE)), ("ours", 6, 0.4 * np.mean(OURS))]
    assert "mean over epoch 3-5" in result["notes"]
    assert "end before them" in asked(curves(all_stop_at_7), "--at", "5-9")
    assert "end before them" in asked(curves(), "--at", "5-100")
    assert "a range such as" in asked("runs.csv", "--at", "5-3")


# ---- Do two examples with one id match? ----


def samples(model, task, marks, first_hash=0):
    lines = [
        {"doc_id": i, "doc_hash": f"{task}{first_hash + i}", "prompt_hash": model, "acc": mark}
        for i, mark in enumerate(marks)
    ]
    name = f"{model}/samples_{task}_2026-01-02T03-04-0{len(model)}.5.jsonl"
    write("\n".join(map(json.dumps, lines)), f"out/{name}")


def test_examples_whose_hashes_disagree_are_refused(asked):
    samples("base", "arc", NEVER)
    samples("tuned", "arc", OFTEN, first_hash=1)
    assert "differ in 'doc_hash'" in asked("out", "--metric", "acc")


def test_samples_of_two_tasks(judged):
    for task in ("arc_easy", "arc_challenge"):
        samples("base", task, NEVER)
        samples("tuned", task, OFTEN)
    result = judged("out/{setting}/samples_{task}_20*.jsonl", "--metric", "acc")
    assert [each["task"] for each in result["comparisons"]] == ["arc_challenge", "arc_easy", None]
    assert means(result) == [("base", 2, 0), ("tuned", 2, 0.75)]


# ---- Nested keys -------------------------------------------------------------------------------


def test_a_seed_beside_the_settings_keys_pairs_them(judged):
    records = [
        {"seed": seed, "base": {"acc": BASE[seed]}, "ours": {"acc": OURS[seed]}}
        for seed in range(6)
    ]
    assert judged(dump(records), "--metric", "{setting}.acc")["p"] == PAIRED


@pytest.mark.parametrize(
    "pattern, answer",
    [
        ("{setting}.fold_metrics.auc", ["--folds", "6"]),
        ("{setting}.fold_metrics.{seed}.auc", ["--folds", "6"]),
        ("{setting}.fold_metrics.{run}.auc", ["--metric", "{setting}.fold_metrics.{fold}.auc"]),
    ],
)
def test_a_pattern_that_speaks_of_folds_asks(asked, judged, pattern, answer):
    path = dump({x: {"fold_metrics": [{"auc": y} for y in SCORES[x]]} for x in SCORES})
    assert "--folds K" in asked(path, "--metric", pattern)
    corrected_t = stats.ttest_rel(OURS, BASE).statistic / np.sqrt(1 + 6 / 5)
    flags = answer if "--metric" in answer else ["--metric", pattern, *answer]
    assert judged(path, *flags)["p"] == approx(2 * stats.t.sf(corrected_t, 5))


def test_a_question_gives_a_long_name_whole(asked):
    name = "a_run - " + "statistics." * 6
    path = table(f"{name}mean,{name}mean__MIN", [[0.5, 0.4]])
    question = asked(path, "--metric", "gap")
    assert f"{name}mean__MIN" in question
    assert "no single column 'gap'" in question


def test_a_question_shows_that_rows_differ_in_an_empty_cell(asked):
    rows = long_records(**SCORES) + [row | {"amp": "on"} for row in long_records(**SCORES)]
    assert "amp 2 (empty), on" in asked(saved(rows))


def summaries(**lists):
    """Each setting's mean and SD, beside lists that the given functions make from its scores."""
    found = {}
    for setting, scores in SCORES.items():
        found[setting] = {"mean": round(np.mean(scores), 3), "std": np.std(scores, ddof=1)}
        found[setting] |= {name: make(scores) for name, make in lists.items()}
    return dump(found)


def test_other_lists_beside_a_mean_are_not_runs(judged):
    path = summaries(layers=lambda _: [64] * 6, ends=lambda scores: [min(scores), max(scores)])
    result = judged(path, "--metric", "{setting}.mean", "--runs", 6)
    assert result["difference"] == approx(0.018)
    assert "Not used: 'ends', 'layers'." in result["notes"]


def test_the_report_names_the_columns_of_spreads_and_counts_as_used(judged):
    path = table("model,mean,sd,n", [["base", 85.1, 0.6, 5], ["ours", 86.4, 0.5, 5]])
    assert "score = 'mean'; setting = 'model'; SD = 'sd'; runs = 'n'. " in judged(path)["notes"]
    assert "Not used" not in judged(path)["notes"]
    assert "Not used: 'n'" in judged(path, "--runs", 3)["notes"]


def test_the_report_counts_the_examples_that_it_leaves_out(judged):
    rows = [[i, i % 2, "" if i % 3 == 0 else 1] for i in range(90)]
    notes = judged(table("example,base,ours", rows), "--metric", "correct")["notes"]
    assert "30 examples without" in notes


def test_the_report_tells_the_size_of_a_fold_from_the_number_of_folds(judged):
    notes = judged(saved(long_records(**SCORES)), "--folds", 3)["notes"]
    assert "6 folds, paired" in notes
    assert "each test on 1/3 of the data" in notes


def test_a_t_test_with_fewer_degrees_of_freedom_is_not_called_the_plain_one(judged):
    rows = [[i, 1.0, 1.5 if i else 9.0] for i in range(20)]
    result = judged(table("example,base,ours", rows), "--metric", "loss")
    assert result["p"] > stats.ttest_1samp([8.0] + [0.5] * 19, 0).pvalue
    assert "allows for outliers" in result["notes"]


def test_files_that_are_passed_over_are_named_in_full(judged):
    folder = "a_folder_with_a_name_of_over_forty_letters"
    dump({"lr": 0.1}, f"{folder}/config.json")
    table("seed,model,acc", [[0, "base", 0.5]], f"{folder}/a.csv")
    assert "config.json." in judged(folder, "--metric", "acc")["notes"]


def test_logs_and_arrays_are_told_what_to_save(asked):
    write("epoch 1: loss 0.5", "logs/base_seed0.log")
    Path("arrays").mkdir()
    np.save("arrays/base_seed0.npy", np.ones(3))
    for folder in ("logs", "arrays"):
        assert "Save one CSV file with the columns model,seed,accuracy" in asked(folder)
    assert "NumPy array. Save it as CSV" in asked("arrays/*.npy")
