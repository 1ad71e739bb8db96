"""Where the scores are: names, patterns, and the folders that well-known tools leave."""

from pathlib import Path

import numpy as np
import pytest
from helpers import DATA, csv, dump, figures, linux_only, means, needs_data, table, write
from pytest import approx
from scipy import stats

from backstage.compare.reading import paths
from significance import compare

SCORES = {"cnn": [0.61, 0.63, 0.62], "vit": [0.66, 0.69, 0.66]}
RUNS = [(name, i + 1, x) for name in SCORES for i, x in enumerate(SCORES[name])]
KEYED = {name: dict(enumerate(SCORES[name], start=1)) for name in SCORES}
BY_SEED = list(zip((1, 2, 3), *SCORES.values(), strict=True))
PAIRED, WELCH = 0.01307, stats.ttest_ind(*SCORES.values(), equal_var=False).pvalue


def in_files(pattern, value=lambda x: {"acc": x}):
    for name, seed, x in RUNS:
        dump(value(x), pattern.format(name, seed))
    return "all"


def as_runs(name):
    runs = [{"seed": i, "acc": x, "f1": 0.5} for i, x in KEYED[name].items()]
    return {"runs": runs[:: -1 if name == "vit" else 1]}


LAYOUTS = {
    "long": lambda: table("model,seed,acc", RUNS),
    "wide": lambda: table("seed,cnn,vit", BY_SEED),
    "one row": lambda: table(",".join(f"{x}_seed{i}" for x, i, _ in RUNS), [[x[2] for x in RUNS]]),
    "seeds across": lambda: table("model,seed1,seed2,seed3", [[x, *SCORES[x]] for x in SCORES]),
    "in a cell": lambda: table("model,acc", [(f"{x} (Seed {i})", y) for x, i, y in RUNS]),
    "folders": lambda: in_files("all/{}/seed_{}/out.json"),
    "seeds first": lambda: in_files("all/random_seed={1}/{0}.json"),
    "Chinese": lambda: in_files("all/{}_种子{}.json"),
    "Mean": lambda: table("seed,cnn,vit", [*BY_SEED, ("Mean", 0.62, 0.67)]),
    "All": lambda: table("model,seed,acc", [*RUNS, ("All", "", 0.645)]),
    "All, wide": lambda: table("seed,cnn,vit", [*BY_SEED, ("All", 1, 1)]),
    "comment": lambda: table("model,seed,acc", [*RUNS, ["# a comment, and more"]]),
    "1.0": lambda: table(
        "model,seed,acc", [(x, i * 1.0 if x == "vit" else i, y) for x, i, y in RUNS]
    ),
    "records": lambda: dump([{"config": {"model": x, "seed": i}, "acc": y} for x, i, y in RUNS]),
    "columns": lambda: dump({"seed": [1, 2, 3], **SCORES}),
    "keys": lambda: dump({x: {f"seed_{i}": y for i, y in KEYED[x].items()} for x in SCORES}),
}
PATTERNS = {
    "{setting}.per_seed.{seed}": {
        x: {"mean": 0.6, "std": 0.01, "per_seed": KEYED[x]} for x in KEYED
    },
    "per_seed.{seed}.{setting}": {
        "per_seed": {i: {"cnn": x, "vit": y} for i, x, y in BY_SEED},
        "summary": {"cnn": 0.62, "vit": 0.67},
    },
    "{setting}.runs.{run}.acc": {name: as_runs(name) for name in SCORES},
    "{setting}.{seed}": KEYED,
}


def is_the_verdict(result, p=PAIRED):
    assert means(result) == [("cnn", 3, 0.62), ("vit", 3, 0.67)]
    return (result["difference"], result["p"]) == approx((0.05, p), abs=1e-5)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_that_need_no_flag(judged, layout):
    assert is_the_verdict(judged(LAYOUTS[layout]()))


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_reaches_nested_keys_and_the_question_shows_one(judged, asked, pattern):
    assert is_the_verdict(judged(dump(PATTERNS[pattern]), "--metric", pattern))
    assert "{setting}" in asked("runs.json")


def test_a_pattern_in_a_header(judged, asked):
    rows = [(i, 100 + i, x, 0.5, y, 0.4) for i, x, y in BY_SEED]
    path = table("seed,n_test,cnn_acc,cnn_f1,vit_acc,vit_f1", rows)
    assert "{setting}_acc" in asked(path)
    assert is_the_verdict(judged(path, "--metric", "{setting}_acc"))


def test_a_pattern_in_a_path(judged):
    in_files("exp_{}/try{}/final.json", lambda x: {"test": {"auc": x}})
    assert is_the_verdict(judged("exp_{setting}/try{seed}/final.json", "--metric", "test.auc"))


def test_a_hole_must_be_a_role(asked):
    assert "not '{model}'" in asked(dump(KEYED), "--metric", "{model}.{seed}")


@pytest.mark.parametrize("pattern", ["all/{}/{word}_{}/x.json", "all/{}_{word}{}.json"])
def test_a_fold_in_a_path_says_its_role(judged, pattern):
    folds = compare(*SCORES.values(), paired=True, folds=3).p
    assert is_the_verdict(judged(in_files(pattern.replace("{word}", "fold"))), folds)


@pytest.mark.parametrize(
    "layout, form, pattern",
    [
        ("all/{}/try_{}/x.json", "all/*/*/x.json", "all/{setting}/try_{run}/x.json"),
        ("all/{}_s{}.json", "all/*", "all/{setting}_s{run}.json"),
    ],
)
def test_any_other_number_in_a_path_needs_a_pattern(judged, asked, layout, form, pattern):
    question = asked(in_files(layout)).replace("\\", "/")
    assert layout.format("cnn", 1) in question
    assert f'"{form}"' in question
    assert is_the_verdict(judged(pattern), WELCH)


def test_three_scores_are_never_three_runs(asked):
    path = dump({"plain": {"bleu": 0.2}, "tuned": {"bleu": 0.3}, "big": {"bleu": 0.6}})
    assert "plain.bleu 1 0.2" in asked(path)


@pytest.mark.parametrize("names", ["scratch,sweep", "0.1,0.3", "run1,run2"])
def test_every_column_of_scores_is_a_setting(judged, names):
    scores = np.random.default_rng(0).uniform(80, 90, (4, names.count(",") + 1)).round(2)
    result = judged(table(f"seed,{names}", [(i, *row) for i, row in enumerate(scores)]))
    assert [(x["name"], x["runs"]) for x in result["settings"]] == [
        (x, 4) for x in names.split(",")
    ]


def test_a_setting_called_step_is_asked_about(judged, asked):
    path = csv("seed,constant,cosine,step/0,80,85,83/1,81,87,82")
    assert "whether 'step' is a setting" in asked(path)
    assert len(judged(path, "--only", "constant", "cosine", "step")["settings"]) == 3


def test_measures_are_no_settings(judged, asked):
    path = table("seed,accuracy,f1", BY_SEED)
    assert "accuracy 3 0.61" in asked(path)
    assert means(judged(path, "--metric", "f1")) == [("runs", 3, 0.67)]


def test_the_odd_file_never_answers(asked):
    for name, seed, x in RUNS:
        csv(f"time,load,delay/1,{x},4/2,{x},5", f"all/{name}_seed{seed}.csv")
    csv("episode,reward/1,3/2,4", "all/train_log.csv")
    assert "--metric" in asked("all")


# ---- Curves. test_tools.py has the tools that write them ----

CURVES = {
    "base": [[0.70, 0.80, 0.78], [0.71, 0.82, 0.81], [0.69, 0.79, 0.79]],
    "ours": [[0.72, 0.85, 0.80], [0.73, 0.86, 0.79], [0.70, 0.84, 0.80]],
}
LOGS = [(name, seed, curve) for name in CURVES for seed, curve in enumerate(CURVES[name])]
LAST, BEST = approx(0.8075, abs=5e-5), approx(0.005063, abs=1e-6)


def logs():
    return [
        table("epoch,val_acc", enumerate(z, 1), f"logs/{x}/seed_{y}/log.csv") for x, y, z in LOGS
    ]


def test_a_folder_for_each_run(judged, asked):
    for where in (logs(), ["logs"], ["logs/*/*/*.csv"], ["logs/base", "logs/ours"]):
        assert "--at last" in asked(*where)
        last, best = judged(*where, "--at", "last"), judged(*where, "--at", "best")
        assert (last["a"], last["b"], last["p"], best["p"]) == ("base", "ours", LAST, BEST)
        assert "overstates" in best["notes"]
        assert "overstates" not in last["notes"]
    assert judged("logs", "--at", 2)["difference"] == approx(0.14 / 3)
    assert judged("logs", "--at", "mean")["difference"] == approx(0.2 / 9)
    assert judged("logs", "--at", "best", "--lower-is-better")["difference"] == approx(0.05 / 3)
    assert "6 runs lack the steps" in asked("logs", "--at", 7)


def test_run_folders_that_hold_two_files_with_the_score(judged, asked):
    for name, seed, x in RUNS:
        table("acc", [[0.99]], f"all/{name}/seed_{seed}/train.csv")
        table("acc", [[x]], f"all/{name}/seed_{seed}/eval.csv")
    question = asked("all").replace("\\", "/")
    assert "all/cnn/seed_1/eval.csv" in question
    assert '"all/*/*/*"' in question
    assert is_the_verdict(judged("all/{setting}/seed_{seed}/eval.csv"))


def test_a_run_that_diverges_or_never_scores_has_failed(judged):
    logs()
    csv("epoch,val_acc/1,.7/2,.8/3,nan", "logs/ours/seed_3/log.csv")
    csv("epoch,val_acc/1,/2,", "logs/ours/seed_4/log.csv")
    write("", "logs/ours/seed_5/log.csv")
    result = judged("logs", "--at", "last")
    assert result["p"] == LAST
    assert "and 3 of ours" in result["notes"]


@pytest.mark.parametrize("footer", ["mean", "best", ""])
def test_a_curve_s_summary_is_not_its_last_step(judged, asked, footer):
    for name, seed, curve in LOGS:
        table("epoch,acc", [*enumerate(curve), (footer, 0.5)], f"logs/{name}/seed{seed}.csv")
    flags = ["--at", "last"]
    if footer != "mean":
        assert f"step '{footer}' is not a number" in asked("logs", *flags)
        flags += ["--where", f"epoch!={footer}"]
    assert judged("logs", *flags)["p"] == LAST


def test_a_chart_export_is_one_run_a_side(judged, asked):
    header = ",".join(["Step", *(f"{x} - acc{y}" for x in "xy" for y in ("", "__MIN", "__MAX"))])
    path = table(header, [(i, *[i / 10] * 3, *[i / 8] * 3) for i in range(1, 6)])
    assert "--metric" in asked(path)
    result = judged(path, "--metric", "{setting} - acc", "--at", "last")
    assert (means(result), result["p"]) == ([("x", 1, 0.5), ("y", 1, 0.625)], None)


def test_folders_that_only_name_a_run(judged):
    for i, (name, seed, curve) in enumerate(LOGS):
        record = {"config": {"model": name, "seed": seed}, "acc": curve[-1]}
        dump(record, f"runs/{'abcdef'[i] * 4}/result.json")
    assert judged("runs")["p"] == LAST


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_FOLDERS", "MAX_DEPTH"])
def test_limits_of_folders(asked, monkeypatch, limit):
    logs()
    monkeypatch.setattr(paths, limit, 1)
    assert "too many" in asked("logs")


@linux_only
def test_links_count_no_run_twice(judged):
    logs()
    Path("logs/ours/latest").symlink_to("seed_2")
    Path("logs/base/up").symlink_to("..")
    assert judged("logs", "--at", "last")["p"] == LAST


# ---- Public files ----

RESULTS = DATA / "results"


@needs_data
def test_bert(judged):
    flags = (
        RESULTS / "bert_base_cased.csv",
        RESULTS / "bert_base_uncased.csv",
        "--metric",
        "accuracy",
        *("--ignore", "stage", "dir"),  # both number the runs
    )
    result = judged(*flags, "--where", "dataset name=sst2", "--unpaired")
    summary = [x[key] for x in result["settings"] for key in ("runs", "mean", "sd")]
    assert summary == approx([20, 0.914908, 0.004170, 20, 0.919725, 0.004160], abs=1e-6)
    assert figures(result) == approx([0.004817, 0.002150, 0.007483, 0.0007697], abs=1e-6)
    each = judged(*flags, "--per", "dataset name", "--unpaired")["comparisons"]
    assert [x["p"] for x in each if x["task"] == "sst2"] == [result["p"]]


@needs_data
def test_wandb_exports(judged, asked):
    flags = ["--by", "depth", "--metric", "test_acc", "--only"]
    tied = ["--ignore", "train_acc_epoch", "train_acc_step"]  # eight runs have three values
    result = judged(RESULTS / "wandb_mnist_gcn.csv", *flags, "4", "5", *tied)
    assert figures(result) == approx([0.014075, 0.011189, 0.016961, 0.000581], abs=1e-6)
    assert result["permutation_p"] == 0.125
    assert "cannot go below 0.125" in result["notes"]
    assert "min_cycle 2 4, 3" in asked(
        RESULTS / "wandb_cycles_gcn.csv", *flags, "7", "8", "--seed-column", "seed"
    )


@needs_data
def test_walker(judged):
    each = judged(RESULTS / "walker.csv", "--unpaired", "--metric", "{setting}")["comparisons"]
    assert [x["p"] for x in each] == approx([0.03681, 0.1458, 0.04868], abs=5e-5)
    assert [x["p_adjusted"] for x in each] == approx([0.1104, 0.1458, 0.1104], abs=5e-5)
    assert [x["winner"] for x in each] == [None] * 3


@needs_data
def test_berts_of_a_feather(judged):
    result = judged(RESULTS / "berts_of_a_feather.csv", "--metric", "MNLI dev acc.")
    (only,) = result["settings"]
    assert (only["runs"], only["mean"], only["sd"]) == approx((100, 0.843393, 0.002420), abs=1e-6)
    assert "line 102-105: a summary" in result["notes"]


@needs_data
def test_deepobs(judged):
    for at, mean, p in (("last", 87.0442, 0.001604), ("best", 87.0305, 0.0001455)):
        result = judged(RESULTS / "deepobs" / "{setting}", "--metric", "test_losses", "--at", at)
        assert means(result) == [("AdamOptimizer", 8, 87.1118), ("MomentumOptimizer", 8, mean)]
        assert (result["winner"], result["p"]) == ("MomentumOptimizer", approx(p, rel=1e-3))


@needs_data
def test_public_samples_and_rows_without_names(judged):
    result = judged(RESULTS / "lm_eval", "--metric", "exact_match")
    assert [x["mean"] for x in result["settings"]] == approx([1 / 3, 2 / 3])
    assert result["p"] == 1
    result = judged(RESULTS / "ner_random_seeds.json", "--metric", 2, "--by", 3, "--unpaired")
    assert sorted(x["runs"] for x in result["settings"]) == [127, 194]
    assert result["p"] == approx(0.008062, abs=1e-6)
