"""Each command in the manual's table of tools, on files as that tool leaves them."""

import json
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from helpers import DATA, ROOT, csv, dump, needs_data, table, write
from pytest import approx
from scipy import stats

MANUAL = (ROOT / "docs" / "your-results.md").read_text(encoding="utf-8")
TOOLS = MANUAL.partition("## A command for each tool")[2].partition("\n## ")[0]
COMMANDS = dict(re.findall(r"^\| (.*) \| `(.*)` \|$", TOOLS, re.M))

CURVES = {
    "base": [[0.70, 0.80, 0.78], [0.71, 0.82, 0.81], [0.69, 0.79, 0.79]],
    "ours": [[0.72, 0.85, 0.80], [0.73, 0.86, 0.79], [0.70, 0.84, 0.80]],
}
LOGS = [(name, seed, curve) for name in CURVES for seed, curve in enumerate(CURVES[name])]
BASE, OURS = (np.array(curves)[:, -1] for curves in CURVES.values())
PAIRED = stats.ttest_rel(BASE, OURS).pvalue
WELCH = stats.ttest_ind(BASE, OURS, equal_var=False).pvalue
GOLD, SAID = [0, 0, 0, 1, 1, 1], {"base": [1] * 6, "ours": [0, 0, 0, 1, 1, 0]}
SIGN_TEST = stats.binomtest(1, 4).pvalue


def corrected_p(gaps):
    k = len(gaps)
    return 2 * stats.t.sf(
        abs(gaps.mean()) / np.sqrt(gaps.var(ddof=1) * (1 / k + 1 / (k - 1))), k - 1
    )


# Each of these writes the files, and returns figures that the last comparison must have.


def columns():
    table("seed,base,ours", zip(range(3), BASE, OURS, strict=True))
    return {"p": PAIRED}


def seeds_across():
    table("model,0,1,2", [("base", *BASE), ("ours", *OURS)])
    return {"p": PAIRED}


def files():
    table("acc", BASE[:, None], "base.csv")
    table("acc", OURS[:, None], "ours.csv")
    return {"p": WELCH}


def export():
    rows = [
        (f"run-{name}{seed}", "finished", "gcn", 4 + (name == "ours"), seed, 90 + seed, curve[-1])
        for name, seed, curve in LOGS
    ]
    rows.append(("other", "crashed", "gcn", 6, 0, 3, ""))
    table("Name,State,model,depth,training_seed,epoch,test_acc", rows, "export.csv")
    return {"p": PAIRED}


def folders(pattern="logs/{}/seed_{}/log.csv", p=PAIRED):
    for name, seed, curve in LOGS:
        table("epoch,val_acc", enumerate(curve), pattern.format(name, seed))
    return {"p": p}


def dated_folders():
    return folders("logs/{}/2026-01-1{}_10-00/log.csv", WELCH)


def trainer():
    for name, seed, curve in LOGS:
        folder = f"out/{name}_seed{seed}"
        log = []
        for epoch, accuracy in enumerate(curve, start=1):
            step = 500 * epoch
            log.append({"epoch": epoch, "grad_norm": accuracy, "loss": 1 / epoch, "step": step})
            log.append({"epoch": epoch, "eval_accuracy": accuracy, "eval_runtime": 2, "step": step})
            state = {
                "best_metric": accuracy,
                "epoch": epoch,
                "global_step": step,
                "log_history": log,
            }
            dump(state, f"{folder}/checkpoint-{step}/trainer_state.json")
            dump({"hidden_size": 8}, f"{folder}/checkpoint-{step}/config.json")
        best = {"epoch": 3, "eval_accuracy": max(curve), "step": step}  # load_best_model_at_end
        dump(state | {"log_history": [*log, best]}, f"{folder}/trainer_state.json")
        dump({f"w{i}": i for i in range(10_001 * (seed == 0))}, f"{folder}/vocab.json")
        for kind in ("all", "eval"):
            dump({"epoch": 3.0, "eval_accuracy": curve[-1]}, f"{folder}/{kind}_results.json")
    return {"p": PAIRED}


def keras_csv():
    for name, seed, curve in LOGS:
        rows = [f"{2 * i},.5,NA/{2 * i + 1},.6,{x}" for i, x in enumerate(curve)]
        rows.append("6,.7,NA")  # with validation_freq=2, the last epoch may have no validation
        csv("/".join(["epoch,accuracy,val_accuracy", *rows]), f"logs/{name}-seed{seed}.csv")
    return {"p": PAIRED}


def keras_json():
    for name, seed, curve in LOGS:
        dump({"loss": [3, 2, 1], "val_accuracy": curve}, f"logs/{name}-seed{seed}.json")
    return {"p": PAIRED}


def stable_baselines():
    for name, seed, curve in LOGS:
        # EvalCallback adds rows without a reward, at steps at which another run may have one.
        steps = [2 * i + seed % 2 for i in range(1, 4)]
        rows = [
            row for x, i in zip(curve, steps, strict=True) for row in ((i, x, i), ("", "", i + 1))
        ]
        header = "time/iterations,rollout/ep_rew_mean,time/total_timesteps"
        table(header, rows, f"logs/{name}_{seed + 1}/progress.csv")
    return {"p": WELCH}


def lightning():
    for i, (_, _, curve) in enumerate(LOGS):
        rows = [f"{e},{10 * e + 4},,0.5,/{e},{10 * e + 9},,,{x}" for e, x in enumerate(curve)]
        text = ["epoch,step,test_acc,train_loss,val_acc", *rows, "3,30,0.1,,/3,30,0.2,,"]
        csv("/".join(text), f"logs/version_{i}/metrics.csv")
        write("lr: 0.1\n", f"logs/version_{i}/hparams.yaml")
    return {"p": WELCH}


def scikit_learn():
    selection = pytest.importorskip("sklearn.model_selection")
    from sklearn.datasets import make_classification
    from sklearn.neighbors import KNeighborsClassifier as Model

    data = make_classification(103, random_state=0)
    each = [selection.cross_validate(Model(k), *data) for k in (3, 15)]
    for name, result in zip(("base", "ours"), each, strict=True):
        pd.DataFrame(result).to_csv(f"{name}.csv")
    search = selection.GridSearchCV(Model(), {"n_neighbors": [3, 15]}).fit(*data)
    pd.DataFrame(search.cv_results_).to_csv("grid.csv")
    return {"p": corrected_p(each[1]["test_score"] - each[0]["test_score"])}


def samples(tasks=("arc_easy", "gsm8k"), has_filters=False):
    for name, said in SAID.items():
        rows = [
            {"doc_id": i, "doc_hash": f"h{i}", "target": x, "f1": [x, y], "exact_match": x == y}
            for i, (x, y) in enumerate(zip(GOLD, said, strict=True))
        ]
        for task in tasks:
            path = f"out/{name}/samples_{task}_2026-01-0{sum(said)}T03-04.5.jsonl"
            own = [row | {"filter": "strict-match" if task == "gsm8k" else "none"} for row in rows]
            if has_filters and task == "gsm8k":
                own += [row | {"filter": "flexible-extract", "exact_match": 0} for row in rows]
            write("\n".join(map(json.dumps, own)), path)
    return {"difference": 1 / 3, "task": None}


def samples_with_two_filters():
    return samples(has_filters=True)


def optuna():
    rows = [
        (i, i, curve[-1], name, seed, i, "COMPLETE") for i, (name, seed, curve) in enumerate(LOGS)
    ]
    table(",number,value,params_model,params_seed,system_attrs_grid_id,state", rows, "trials.csv")
    return {"p": PAIRED}


def samples_of_f1():
    samples(["mrpc"])
    return {"difference": 0.8 - 2 / 3}


def nested():
    runs = {"base": BASE, "ours": OURS}
    dump({x: {"mean": 0.8, "folds": [{"auc": y} for y in runs[x]]} for x in runs}, "results.json")
    return {"p": corrected_p(OURS - BASE)}


def predictions():
    table("id,label,base,ours", zip(range(6), GOLD, *SAID.values(), strict=True), "predictions.csv")
    return {"p": SIGN_TEST}


def marks():
    right = np.equal(list(SAID.values()), GOLD).astype(int)
    table("id,base,ours", zip(range(6), *right, strict=True), "marks.csv")
    return {"p": SIGN_TEST}


def grid():
    rows = [
        (name, optimizer, corpus, size, seed, curve[-1] + (size == "small") * len(optimizer))
        for name, seed, curve in LOGS
        for optimizer in ("adam", "sgd")
        for corpus in "xy"
        for size in ("small", "large")
    ]
    table("method,optimizer,corpus,size,seed,acc", rows)
    return {"a": "base, adam", "b": "ours, sgd", "difference": np.mean(OURS - BASE), "task": None}


def paper():
    csv("model,acc/base,85.1 ± 0.6/ours,85.9 ± 0.7", "table.csv")
    return {"p": stats.ttest_ind_from_stats(85.1, 0.6, 5, 85.9, 0.7, 5, False).pvalue}


CASES = [  # how a row of the table begins, and what writes its files
    ("A column for each setting", columns),
    ("A column for each seed", seeds_across),
    ("A file for each", files),
    ("A table of runs", export),
    ("A folder for each", folders),
    ("Run folders", dated_folders),
    ("Hugging Face's Trainer, its", trainer),
    ("Hugging Face's Trainer, the", trainer),
    ("Keras", keras_csv),
    ("Keras", keras_json),
    ("Stable", stable_baselines),
    ("Lightning", lightning),
    ("scikit-learn's `cross", scikit_learn),
    ("scikit-learn's `Grid", scikit_learn),
    ("Optuna", optuna),
    ("lm-eval", samples),
    ("The same, with", samples_with_two_filters),
    ("The same, where", samples_of_f1),
    ("Nested", nested),
    ("Predictions", predictions),
    ("Right-or-wrong", marks),
    ("A grid", grid),
    ("A paper", paper),
]


@pytest.mark.parametrize("start, make", CASES, ids=[start for start, _ in CASES])
def test_the_manual_s_command_gives_the_right_answer(judged, start, make):
    (command,) = [COMMANDS[row] for row in COMMANDS if row.startswith(start)]
    expected = make()
    result = judged(*shlex.split(command))
    assert {key: result[key] for key in expected} == approx(expected)
    assert "failed" not in result["notes"]


@needs_data
@pytest.mark.parametrize(
    "start, folder, p_values, has_a_winner",
    [
        ("Keras", "keras", [0.03349], True),
        ("Stable", "stable_baselines3", [0.1691], False),
        ("Hugging Face's Trainer, its", "trainer", [0.006157], True),
        ("Hugging Face's Trainer, the", "trainer", [0.005811], True),
        ("Lightning", "lightning", [0.008402], True),
        ("The same, with", "lm_eval", [0.01916, 0.07552], True),
        ("A table of runs", "mlflow", [0.001366], True),
        ("Optuna", "optuna", [0.001366], True),
        ("scikit-learn's `cross", "scikit_learn", [0.04827], True),
    ],
)
def test_and_on_the_files_that_the_tools_wrote(
    judged, monkeypatch, start, folder, p_values, has_a_winner
):
    (command,) = [COMMANDS[row] for row in COMMANDS if row.startswith(start)]
    monkeypatch.chdir(DATA / "tools" / folder)
    result = judged(*shlex.split(command.replace("export.csv", "runs.csv")))
    comparisons = result["comparisons"][: len(p_values)]
    assert [each["p"] for each in comparisons] == approx(p_values, rel=5e-4)
    assert (comparisons[0]["winner"] is not None) == has_a_winner
    assert "failed" not in result["notes"]


@needs_data
def test_the_means_of_the_real_curves_and_the_real_grid(judged):
    keras = DATA / "tools" / "keras" / "logs", "--metric", "val_accuracy", "--at"
    assert [x["mean"] for x in judged(*keras, "last")["settings"]] == approx(
        [0.385, 0.7933], abs=1e-4
    )
    assert judged(*keras, "mean")["p"] == approx(0.05464, rel=5e-4)
    logs = DATA / "tools" / "stable_baselines3" / "logs" / "{setting}_{run}" / "progress.csv"
    result = judged(logs, "--metric", "rollout/ep_rew_mean", "--at", "last")
    assert [x["mean"] for x in result["settings"]] == approx([40.97, 9.61], abs=0.005)
    (command,) = [COMMANDS[row] for row in COMMANDS if row.startswith("scikit-learn's `Grid")]
    grid = DATA / "tools" / "scikit_learn" / "grid.csv"
    result = judged(grid, *shlex.split(command)[1:])
    assert [x["mean"] for x in result["settings"]] == approx(
        list(pd.read_csv(grid)["mean_test_score"])
    )


def test_every_row_of_the_table_has_a_case():
    assert len(COMMANDS) == len({start for start, _ in CASES})


def test_lightning_s_two_test_rows_are_not_two_runs(judged, asked):
    lightning()
    groups = "--group", "base", "logs/*[012]", "--group", "ours", "logs/*[345]"
    given = "--metric", "test_acc", *groups
    assert "2 look alike" in asked(*given, "--step-column", "step", "--at", "last")
    result = judged(*given, "--step-column", "row", "--at", "last")
    assert [(each["runs"], each["mean"]) for each in result["settings"]] == [(3, approx(0.2))] * 2


def test_the_episodes_in_a_monitor_file_are_no_runs(asked):
    for name, shift in (("base", 0), ("ours", 5)):
        rows = [(shift + i % 3, 9 + i, i / 7) for i in range(8)]
        table('#{"t_start": 1.5, "env_id": "Pong"}\nr,l,t', rows, f"{name}/0.monitor.csv")
    assert "--step-column COLUMN" in asked("base", "ours", "--metric", "r")
