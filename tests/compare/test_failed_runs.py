"""However a run's failure was saved, it is counted, and a setting that lost more never wins."""

import pytest
from helpers import csv, dump, table, write

from compare_runs import verdict

SCORES = {"base": [0.61, 0.63, 0.62, 0.62], "ours": [0.66, 0.69, 0.67]}
RUNS = [(name, seed, score) for name in SCORES for seed, score in enumerate(SCORES[name])]
CRASHED = {"seed": 3, "state": "crashed"}


def seeds_inside_the_files():
    for name, seed, score in RUNS:
        dump({"seed": seed, "acc": score}, f"logs/{name}/{seed}.json")
    dump(CRASHED, "logs/ours/3.json")
    return "logs/{setting}", "--metric", "acc"


def settings_inside_the_files():
    for i, (name, seed, score) in enumerate(RUNS):
        dump({"model": name, "seed": seed, "acc": score}, f"logs/{i}.json")
    dump({"model": "ours"} | CRASHED, "logs/9.json")
    return "logs", "--metric", "acc"


def an_object_without_the_key():
    runs = {x: [{"seed": i, "test": {"acc": y}} for i, y in enumerate(SCORES[x])] for x in SCORES}
    runs["ours"].append(CRASHED)
    given = {name: {"runs": runs[name]} for name in runs} | {"config": {"lr": 0.1}}
    return dump(given), "--metric", "{setting}.runs.{run}.test.acc"


def a_folder_with_only_a_log():
    for name, seed, score in RUNS:
        dump({"acc": score}, f"logs/{name}/seed_{seed}/result.json")
        write("weights", f"logs/{name}/seed_{seed}/checkpoints/last.pt")
    write("out of memory", "logs/ours/seed_3/train.log")
    return ("logs",)


def the_same_with_a_pattern():
    a_folder_with_only_a_log()
    return ("logs/{setting}/seed_{seed}",)


def the_same_with_a_pattern_that_names_the_file():
    a_folder_with_only_a_log()
    dump({"acc": 0.9}, "logs/ours/seed_3/half_way.json")
    write("a figure", "logs/ours/seed_plots/all.png")
    return ("logs/{setting}/seed_{seed}/result.json",)


def folders_named_by_words():
    for name, seed, score in RUNS:
        dump({"acc": score}, f"logs/{name}/{'abcd'[seed]}/result.json")
    dump({"state": "crashed"}, "logs/ours/d/result.json")
    return "logs/{setting}/{run}", "--metric", "acc"


def a_column_of_nan():
    header = ",".join([*(f"{name}_seed{seed}" for name, seed, _ in RUNS), "ours_seed3"])
    return table(header, [[*(score for _, _, score in RUNS), "NaN"]]), "--higher-is-better"


def a_whole_dataset():
    return csv("dataset,base,ours/a,80,85/b,70,76/c,60,65.5/d,50,crashed"), "--higher-is-better"


@pytest.mark.parametrize(
    "make",
    [
        seeds_inside_the_files,
        settings_inside_the_files,
        an_object_without_the_key,
        a_folder_with_only_a_log,
        the_same_with_a_pattern,
        the_same_with_a_pattern_that_names_the_file,
        folders_named_by_words,
        a_column_of_nan,
        a_whole_dataset,
    ],
)
def test_the_failure_is_counted(judged, make):
    result = judged(*make())
    assert result["p"] < 0.05
    assert result["winner"] is None
    assert "0 runs of base failed or left no score, and 1 of ours" in result["notes"]


@pytest.mark.parametrize("in_its_place", [None, "crashed", float("nan"), [], {"error": "memory"}])
@pytest.mark.parametrize("pattern", ["{setting}.{seed}.acc", "{setting}.{seed}.{step}"])
def test_whatever_stands_in_place_of_a_run_is_a_failure(judged, in_its_place, pattern):
    key = "acc" if "acc" in pattern else "100"
    runs = {name: {"f1_mean": 0.5} for name in SCORES}  # which is no run, in spite of its digit
    for name, seed, score in RUNS:
        runs[name][seed] = {key: score}
    runs["ours"][3] = in_its_place
    result = judged(dump(runs), "--metric", pattern, "--higher-is-better")
    assert result["winner"] is None
    assert "0 runs of base failed or left no score, and 1 of ours" in result["notes"]


@pytest.mark.parametrize("scoring", ["rmse", "roc_auc"])
def test_a_run_that_predicts_nan_has_failed(scoring):
    gold = [0, 1] * 4
    runs = {"base": [0.4, 0.6] * 4, "ours": [0, 1] * 3 + [float("nan"), float("inf")]}
    with pytest.raises(ValueError, match="ours has no score at all"):
        verdict(runs, gold=gold, scoring=scoring)


@pytest.mark.parametrize("state", ["PRUNED", "FAIL", "timeout", "running", "zork"])
@pytest.mark.parametrize("finished", ["COMPLETE", "finished", ""])
def test_any_state_but_finished_is_a_failure(judged, state, finished):
    rows = [(*run, finished) for run in RUNS] + [("ours", 3, 0.9, state)]
    result = judged(table("model,seed,acc,state", rows))
    assert (result["difference"], result["winner"]) == (pytest.approx(0.16 / 3), None)
    assert "0 runs of base failed or left no score, and 1 of ours" in result["notes"]


def test_a_state_that_means_something_else_is_asked_about(judged, asked):
    path = table("model,seed,acc,state", [(*run, "Ohio") for run in RUNS])
    assert "--ignore COLUMN" in asked(path)
    assert judged(path, "--ignore", "state")["winner"] == "ours"


@pytest.mark.parametrize("how", ["blank", "absent", "in folds"])
def test_a_setting_that_lost_more_examples_never_wins(judged, how):
    rows = [("base", i, i % 5, int(i % 7 < 3)) for i in range(100)]
    rows += [("ours", i, i % 5, 1 if i >= 40 else "") for i in range(100)]
    if how == "absent":
        rows = [row for row in rows if row[-1] != ""]
    flags = [] if how == "in folds" else ["--ignore", "fold"]
    result = judged(table("model,example,fold,correct", rows), *flags)
    assert result["p"] < 0.01
    assert result["winner"] is None
    assert "base has no score on 0 examples, and ours on 40." in result["notes"]
    assert judged("runs.csv", *flags, "--lower-is-better")["winner"] == "base"


@pytest.mark.parametrize("nothing", [{}, [], {"0": None}, {"0": {"error": "memory"}}])
def test_a_baseline_without_any_score_is_never_dropped(asked, nothing):
    runs = {name: {i: {"acc": x} for i, x in enumerate(SCORES[name])} for name in SCORES}
    path = dump({"old": nothing, **runs})
    assert "old has no score at all" in asked(path, "--metric", "{setting}.{seed}.acc")


def test_a_key_that_is_no_setting_is_passed_over_and_named(judged):
    records = [
        {"seed": i, "config": {"lr": 0.1}, **{x: {"acc": SCORES[x][i]} for x in SCORES}}
        for i in range(3)
    ]
    result = judged(dump(records), "--metric", "{setting}.acc")
    assert (result["paired"], result["winner"]) == (True, "ours")
    assert "Passed over, for lack of the score: 'config'." in result["notes"]
