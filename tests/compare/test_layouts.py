"""Where the scores are: names, patterns, and the folders that well-known tools leave."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from helpers import DATA, csv, dump, figures, linux_only, means, needs_data, table, write
from pytest import approx
from scipy import stats

from compare_support import paths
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
    "and their mean": lambda: table(
        "model,seed 1,seed 2,seed 3,Average", [[x, *SCORES[x], 0.6] for x in SCORES]
    ),
    "in a cell": lambda: table("name,acc", [(f"{x} (Seed {i})", y) for x, i, y in RUNS]),
    "in a run's name": lambda: table("run,acc", [(f"seed{i}-{x}", y) for x, i, y in RUNS]),
    "folders": lambda: in_files("all/{}/seed_{}/out.json"),
    "seeds first": lambda: in_files("all/random_state={1}/{0}.json"),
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
    assert "not 'model'" in asked(dump(KEYED), "--metric", "{model}.{seed}")


@pytest.mark.parametrize("pattern", ["all/{}/{word}_{}/x.json", "all/{}_{word}{}.json"])
def test_what_a_numbered_word_means(judged, pattern, tmp_path, monkeypatch):
    folds = compare(*SCORES.values(), paired=True, folds=3).p
    for word, p in {"fold": folds, "trial": WELCH, "epoch": None}.items():
        (tmp_path / word).mkdir()
        monkeypatch.chdir(tmp_path / word)
        result = judged(in_files(pattern.replace("{word}", word)))
        assert is_the_verdict(result, p) if p else result["p"] is None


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
    assert "--only constant cosine step" in asked(path)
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


# ---- Curves, and the tools that write them ----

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
        last, best = judged(*where), judged(*where, "--at", "best")
        assert (last["a"], last["b"], last["p"], best["p"]) == ("base", "ours", LAST, BEST)
        assert "overstates" in best["notes"]
        assert "overstates" not in last["notes"]
    assert judged("logs", "--at", 2)["difference"] == approx(0.14 / 3)
    assert judged("logs", "--at", "best", "--lower-is-better")["difference"] == approx(0.05 / 3)
    assert "no such step" in asked("logs", "--at", 7)


def test_a_setting_that_stopped_far_sooner(judged, asked):
    for name, seed, curve in LOGS:
        rows = enumerate(curve[: 2 if name == "ours" else 3], 1)
        table("epoch,acc", rows, f"logs/{name}_{seed}.csv")
    assert "--at N" in asked("logs")
    assert judged("logs", "--at", 2)["difference"] == approx(0.14 / 3)


def test_many_settings_of_one_run_get_a_pattern(judged):
    result = judged(in_files("all/{}_s{}.json"))
    assert "{setting}_{seed}" in result["notes"]
    assert "better" not in result["notes"]


def test_a_run_that_diverges_or_never_scores_has_failed(judged):
    logs()
    csv("epoch,val_acc/1,.7/2,.8/3,nan", "logs/ours/seed_3/log.csv")
    csv("epoch,val_acc/1,/2,", "logs/ours/seed_4/log.csv")
    write("", "logs/ours/seed_5/log.csv")
    result = judged("logs", "--at", "last")
    assert result["p"] == LAST
    assert "and 3 of ours" in result["notes"]


@pytest.mark.parametrize("footer", ["mean", "best", ""])
def test_a_curve_s_summary_is_not_its_last_step(judged, footer):
    for name, seed, curve in LOGS:
        table("epoch,acc", [*enumerate(curve), (footer, 0.5)], f"logs/{name}/seed{seed}.csv")
    assert judged("logs")["p"] == LAST


def test_lightning(judged):
    for i, (_, _, curve) in enumerate(LOGS):
        rows = [f"{e},{10 * e + 4},,0.5,/{e},{10 * e + 9},,,{x}" for e, x in enumerate(curve)]
        text = ["epoch,step,test_acc,train_loss,val_acc", *rows, f"3,30,0.1,,/3,30,{curve[1]},,"]
        csv("/".join(text), f"logs/version_{i}/metrics.csv")
        write("lr: 0.1\n", f"logs/version_{i}/hparams.yaml")
    groups = ["--group", "base", "logs/*[012]", "--group", "ours", "logs/*[345]"]
    for metric, epoch in (("val_acc", 2), ("test_acc", 1)):
        result = judged(*groups, "--metric", metric)
        a, b = (np.array(each)[:, epoch] for each in CURVES.values())
        assert result["p"] == approx(stats.ttest_ind(a, b, equal_var=False).pvalue)
        assert "failed" not in result["notes"]
        assert (result["a"], result["b"]) == ("base", "ours")


def trainer_state(curve):
    log = []
    for epoch, x in enumerate(curve, start=1):
        log += [{"epoch": epoch - 0.5, "loss": 1 / epoch, "step": 100 * epoch - 50}]
        log += [{"epoch": 1.0 * epoch, "eval_accuracy": x, "eval_loss": 1 - x, "step": 100 * epoch}]
    return {"epoch": len(curve), "global_step": 100 * len(curve), "log_history": log}


@pytest.mark.parametrize("kinds", ["results", "checkpoints", "results checkpoints state"])
def test_hugging_face(judged, asked, kinds):
    """Its results are those of the model that it kept, which here is the best."""
    for name, seed, curve in LOGS:
        folder = f"out/{name}_seed{seed}"
        dump({"hidden_size": 8, "id2label": {"0": "a", "1": "b"}}, f"{folder}/config.json")
        final = {"epoch": 3.0, "eval_accuracy": max(curve), "eval_loss": 0.3, "eval_runtime": seed}
        for kind in ("all", "eval") * ("results" in kinds):
            dump(final, f"{folder}/{kind}_results.json")
        for n in (2, 3) * ("checkpoints" in kinds):
            dump(trainer_state(curve[:n]), f"{folder}/checkpoint-{n}00/trainer_state.json")
        if "state" in kinds:
            dump(trainer_state(curve), f"{folder}/trainer_state.json")
    dump({f"w{i}": i for i in range(10_001)} | {"loss": 1}, "out/base_seed0/vocab.json")
    flags = "out", "--metric", "eval_accuracy"
    assert judged(*flags)["p"] == (BEST if "results" in kinds else LAST)
    if "checkpoints" in kinds:
        assert (judged(*flags, "--at", "last")["p"], judged(*flags, "--at", "best")["p"]) == (
            LAST,
            BEST,
        )


def test_keras(judged):
    for name, seed, curve in LOGS:
        rows = [f"{2 * i},.5,NA/{2 * i + 1},.6,{x}" for i, x in enumerate(curve)]
        csv(
            "/".join(["epoch,accuracy,val_accuracy", *rows, "6,.7,NA"]),
            f"csv/{name}-seed{seed}.csv",
        )
        dump({"loss": [3, 2, 1], "val_accuracy": curve}, f"json/{name}-seed{seed}.json")
    for folder in ("csv", "json"):
        assert judged(folder, "--metric", "val_accuracy")["p"] == LAST


def test_stable_baselines(judged, asked):
    for name, seed, curve in LOGS:
        header, folder = (
            "time/iterations,rollout/ep_rew_mean,time/total_timesteps",
            f"{name}_{seed + 1}",
        )
        table(
            header, [(i, x, 2048 * i) for i, x in enumerate(curve, 1)], f"sb3/{folder}/progress.csv"
        )
        rows = [(x, 9 + i % 2, f"{i + seed / 7:.3f}") for i, x in enumerate(curve)]
        table('#{"t_start": 1.5, "env_id": "Pong"}\nr,l,t', rows, f"sb3/{folder}/0.monitor.csv")
    result = judged("sb3", "--metric", "rollout/ep_rew_mean")
    assert means(result) == [("base", 3, 2.38 / 3), ("ours", 3, 2.39 / 3)]
    assert "--step-column COLUMN" in asked("sb3", "--metric", "r")


def test_a_chart_export_is_one_run_a_side(judged, asked):
    header = ",".join(["Step", *(f"{x} - acc{y}" for x in "xy" for y in ("", "__MIN", "__MAX"))])
    path = table(header, [(i, *[i / 10] * 3, *[i / 8] * 3) for i in range(1, 6)])
    assert "--metric" in asked(path)
    result = judged(path, "--metric", "{setting} - acc")
    assert (means(result), result["p"]) == ([("x", 1, 0.5), ("y", 1, 0.625)], None)


def test_scikit_learn(judged):
    pd, selection = pytest.importorskip("pandas"), pytest.importorskip("sklearn.model_selection")
    from sklearn.datasets import make_classification
    from sklearn.neighbors import KNeighborsClassifier as Model

    data = make_classification(103, random_state=0)
    each = [selection.cross_validate(Model(k), *data) for k in (3, 15)]
    gaps = each[1]["test_score"] - each[0]["test_score"]
    p = 2 * stats.t.sf(abs(gaps.mean()) / np.sqrt(gaps.var(ddof=1) * (1 / 5 + 1 / 4)), 4)
    for name, result in zip(("base", "ours"), each, strict=True):
        pd.DataFrame(result).to_csv(f"{name}.csv")
    assert judged("base.csv", "ours.csv", "--metric", "test_score")["p"] == approx(p)
    search = selection.GridSearchCV(Model(), {"n_neighbors": [3, 15]}).fit(*data)
    pd.DataFrame(search.cv_results_).to_csv("grid.csv")
    assert judged("grid.csv", "--by", "params", "--metric", "split{fold}_test_score")[
        "p"
    ] == approx(p)


def test_lm_eval(judged):
    gold = [0, 0, 0, 1, 1, 1]
    for name, said in (("base", [1] * 6), ("ours", [0, 0, 0, 1, 1, 0])):
        rows = (
            {"doc_id": i, "target": str(x), "f1": [x, y], "exact_match": float(x == y)}
            for i, (x, y) in enumerate(zip(gold, said, strict=True))
        )
        write("\n".join(map(json.dumps, rows)), f"{name}/samples_{len(set(said))}.jsonl")
        dump({"results": {"task": {"exact_match,none": 0.5}}}, f"{name}/results.json")
    result = judged("base", "ours", "--metric", "exact_match")
    assert means(result) == [("base", 1, 0.5), ("ours", 1, 5 / 6)]
    result = judged(*shlex.split("base ours --gold f1.1 --metric f1.2 --scoring f1"))
    assert means(result) == [("base", 1, 2 / 3), ("ours", 1, 0.8)]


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
    assert judged("logs")["p"] == LAST


# ---- Public files ----

RESULTS = DATA / "results"


@needs_data
def test_bert(judged):
    flags = (
        RESULTS / "bert_base_cased.csv",
        RESULTS / "bert_base_uncased.csv",
        "--metric",
        "accuracy",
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
    result = judged(RESULTS / "wandb_mnist_gcn.csv", *flags, "4", "5")
    assert figures(result) == approx([0.014075, 0.011189, 0.016961, 0.000581], abs=1e-6)
    assert result["permutation_p"] == 0.125
    assert "cannot go below 0.125" in result["notes"]
    assert "--where min_cycle=" in asked(RESULTS / "wandb_cycles_gcn.csv", *flags, "7", "8")


@needs_data
def test_walker(judged):
    each = judged(RESULTS / "walker.csv", "--unpaired")["comparisons"]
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
        result = judged(RESULTS / "deepobs", "--metric", "test_losses", "--at", at)
        assert means(result) == [("AdamOptimizer", 8, 87.1118), ("MomentumOptimizer", 8, mean)]
        assert (result["winner"], result["p"]) == ("MomentumOptimizer", approx(p, rel=1e-3))


@needs_data
def test_public_samples_and_rows_without_names(judged):
    result = judged(RESULTS / "lm_eval", "--metric", "exact_match")
    assert [x["mean"] for x in result["settings"]] == approx([1 / 3, 2 / 3])
    assert result["p"] == 1
    result = judged(RESULTS / "ner_random_seeds.json", "--metric", 2, "--unpaired")
    assert sorted(x["runs"] for x in result["settings"]) == [127, 194]
    assert result["p"] == approx(0.008062, abs=1e-6)
