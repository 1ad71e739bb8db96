"""Each step in CHANGELOG.md for compare_runs.py, on a small input of the kind that it names."""

import json
import shlex

import pandas as pd
import pytest
from helpers import ROOT, csv, dump, write
from pytest import approx

from compare_runs import verdict

CHANGELOG = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
SCORES = {"a": [0.1, 0.3], "b": [0.6, 0.8]}  # so in every case, b minus a is 0.5
RUNS = [(name, seed, score) for name in SCORES for seed, score in enumerate(SCORES[name])]


def shuffled_samples():
    for name, marks in (("a", {"x": 0, "y": 1}), ("b", {"y": 1, "x": 1})):
        rows = [{"doc_id": i, "doc_hash": key, "acc": marks[key]} for i, key in enumerate(marks)]
        write("\n".join(map(json.dumps, rows)), f"logs/{name}.jsonl")
    return "logs --metric acc"


# The input, as CSV or as what JSON holds; any flags that it had before; and the changelog's step.
STEPS = [
    ("model,seed,epoch,acc/a,0,1,.0/a,0,2,.2/b,0,1,.7", "", "--at last"),
    ("model,epoch,step,acc/a,1,5,0/a,1,9,.2/b,1,5,0/b,2,9,.7", "--at last", "--step-column step"),
    ("model,epoch,acc/a,1,0/a,2,0/a,2,.2/b,2,.7", "", "--step-column row --at last"),
    ("model,acc/a,.1/a,.3/b,.6/b,.8", "", "--unpaired"),
    ("model,acc/a,.1/a,.3/b,.6/b,.8", "", "--folds 5"),
    ("split,a,b/0,.1,.6/1,.3,.8", "", "--seed-column split --folds 5"),
    ("arch,seed,acc/a,0,.1/a,1,.3/b,0,.6/b,1,.8", "", "--by arch"),
    ("model,seed,acc,lr/a,0,.2,1/b,0,.7,1", "", "--metric acc"),
    ("seed,a,c,b/0,.1,.4,.6/1,.3,.2,.8", "", '--metric "{setting}"'),
    ("seed,a,b,c/0,.1,.4,.6/1,.3,.2,.8", "", "--only a b c"),
    ("model,seed,acc/mean,0,.2/max,0,.7", "", "--only mean max"),
    ("model,run,gpu,acc/a,0,x,.1/a,1,y,.3/b,0,y,.6/b,1,x,.8", "", "--ignore gpu"),
    ("dataset,a,b/x,.1,.6/y,.3,.8/Average,.2,.1", "", '--where "dataset!=Average"'),
    ({x: [{"seed": 0, "acc": y[0]}] for x, y in SCORES.items()}, "", '--metric "{setting}.acc"'),
    ("label,a,b/c,c,c/C,c,C", "--gold label", "--exact-labels"),
    ("model,seed_id,acc/a,0,.1/a,1,.3/b,0,.6/b,1,.8", "", "--seed-column seed_id"),
    ("model,fold_idx,acc/a,0,.1/a,1,.3/b,0,.6/b,1,.8", "", "--seed-column fold_idx --folds 5"),
    ("model,version,acc/a,0,.1/a,1,.3/b,0,.6/b,1,.8", "", "--seed-column version --unpaired"),
    ("version,seed,acc/v1,0,.1/v1,1,.3/v2,0,.6/v2,1,.8", "", "--by version"),
    ("corpus,a,b/x,.1,.6/y,.3,.8", "", "--per corpus"),
    (
        "model,seed,acc/a_run1,0,.1/a_run1,1,.3/a_run2,0,.6/a_run2,1,.8",
        "--by model",
        '--by "run in name"',
    ),
    ("y,a,b/1,1,1/2,2.5,2", "--gold y", "--scoring accuracy"),
    ("model,seed,acc/#a,0,.2/#b,0,.7/c,0,.7", "", "--as-written"),
    ("model,epoch,acc/a,9,.1/a,7,.3/b,8,.6/b,5,.8", "", "--seed-column row --unpaired"),
    ("id,a,b/1,0,1/2,1,1", "", "--metric correct"),
    (shuffled_samples, "", "--example-column doc_hash"),
    (
        {x: {"mean": 0.5, "per_seed": dict(enumerate(y))} for x, y in SCORES.items()},
        "",
        '--metric "{setting}.per_seed.{seed}"',
    ),
    ("seed,a_acc,b_acc/0,.1,.6/1,.3,.8", "", '--metric "{setting}_acc"'),
    ("a,b/.1,.6/.3,.8", "", "--seed-column row"),
    (SCORES, "", "--unpaired"),
    (SCORES, "--at last", "--step-column position"),
    (SCORES, "", "--example-column position"),
]


@pytest.mark.parametrize("content, before, step", STEPS, ids=[step for *_, step in STEPS])
def test_it_asks_and_the_step_answers(judged, asked, content, before, step):
    if callable(content):
        given = content().split()
    else:
        given = [csv(content) if isinstance(content, str) else dump(content)]
    assert f"`{step}`" in CHANGELOG
    assert asked(*given).startswith("Error: ")
    assert judged(*given, *before.split(), *shlex.split(step))["difference"] == approx(0.5)


def test_the_pattern_for_paths(judged, asked):
    for name, seed, score in RUNS:
        dump({"acc": score}, f"logs/{name}_{seed}/out.json")
    assert '`"logs/{setting}_{run}"`' in CHANGELOG
    assert "pattern" in asked("logs")
    assert judged("logs/{setting}_{run}")["difference"] == approx(0.5)


def test_the_steps_in_python():
    frame = pd.DataFrame(RUNS, columns=["model", "seed", "acc"])
    frame.to_json("default.json")
    frame.to_json("records.json", orient="records")
    arrays = {name: {0: [score] * 3} for name, _, score in RUNS}
    for result in (
        verdict(pd.read_json("default.json")),
        verdict("records.json"),
        verdict(arrays, step_column="position", at="last"),
        verdict(arrays, example_column="position"),
    ):
        assert result.comparisons[0]["difference"] == approx(0.5)


def test_where_leaves_out_the_runs_that_did_not_finish(judged):
    rows = "a,0,finished,.1/a,1,finished,.3/b,0,finished,.6/b,1,finished,.8/b,2,crashed,.1"
    result = judged(csv(f"model,seed,state,acc/{rows}"), "--where", "state=finished")
    assert "failed" not in result["notes"]
