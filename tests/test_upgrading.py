"""Each step in CHANGELOG.md for compare_runs.py, on a small input of the kind that it names."""

import json
import shlex

import pytest
from helpers import ROOT, csv, dump, write
from pytest import approx

from compare_runs import verdict

pd = pytest.importorskip("pandas")

CHANGELOG = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
SCORES = {"a": [0.1, 0.3], "b": [0.6, 0.8]}  # so in every case, b minus a is 0.5
RUNS = [(name, seed, score) for name in SCORES for seed, score in enumerate(SCORES[name])]


def folders(pattern, value=lambda score: {"acc": score}):
    for name, seed, score in RUNS:
        dump(value(score), pattern.format(name=name, seed=seed))
    return "logs"


def rounds():
    for name, _, score in RUNS[1::2]:
        dump({"acc": 0.0}, f"{name}/round_1.json")
        dump({"acc": score}, f"{name}/round_2.json")


def shuffled_samples():
    for name, marks in (("a", {"x": 0, "y": 1}), ("b", {"y": 1, "x": 1})):
        rows = [{"doc_id": i, "doc_hash": key, "acc": marks[key]} for i, key in enumerate(marks)]
        write("\n".join(map(json.dumps, rows)), f"logs/{name}.jsonl")
    return "logs"


# What makes the input, and the step that the changelog gives for it.
STEPS = [
    (lambda: csv("model,seed,epoch,acc/a,0,1,.0/a,0,2,.2/b,0,1,.7"), "--at last"),
    (lambda: csv("model,epoch,acc/a,1,0/a,2,0/a,1,.2/b,1,.1/b,2,.1/b,2,.7"), "--step-column row"),
    (lambda: csv("model,epoch,acc/a,9,.1/a,7,.3/b,8,.6/b,5,.8"), "--seed-column row --unpaired"),
    (lambda: csv("id,a,b/1,0,1/2,1,1"), "--metric correct"),
    (lambda: csv("seed,a,b,gap/0,.1,.6,.5/1,.3,.8,.5"), "--only a b"),
    (lambda: csv("model,seed,acc/,0,.5/a,0,.2/b,0,.7/a,1,.2/b,1,.7"), "--only a b"),
    (
        lambda: csv("model,seed,split,acc/a,0,x,.1/a,1,y,.3/b,0,x,.6/b,1,y,.8"),
        "--seed-column seed",
    ),
    (
        lambda: folders("logs/{name}_seed{seed}.json", lambda score: {"zork": [0, 0, score]}),
        "--step-column position",
    ),
    (
        lambda: dump({x: {"folds": [{"acc": y} for y in SCORES[x]]} for x in SCORES}),
        '--folds 2 --metric "{setting}.folds.acc"',
    ),
    (shuffled_samples, "--example-column doc_hash"),
    (
        lambda: dump({x: {"mean": 0.5, "per_seed": dict(enumerate(y))} for x, y in SCORES.items()}),
        '--metric "{setting}.per_seed.{seed}"',
    ),
    (lambda: csv("seed,a_acc,b_acc/0,.1,.6/1,.3,.8"), '--metric "{setting}_acc"'),
    (
        lambda: csv(
            "params,split0_test_score,split1_test_score,mean_test_score,std_test_score/a,.1,.3,.2,.1/b,.6,.8,.7,.1"
        ),
        '--by params --metric "split{fold}_test_score"',
    ),
    (lambda: csv("a,b/.1,.6/.3,.8"), "--unpaired"),
    (lambda: csv("a,b/.1,.6/.3,.8"), "--seed-column row"),
    (lambda: dump(SCORES), "--unpaired"),
    (lambda: dump(SCORES), "--step-column position"),
    (lambda: dump(SCORES), "--example-column position"),
    (lambda: csv("split,a,b/0,.1,.6/1,.3,.8"), "--folds 2"),
    (lambda: csv("seed,kind,acc/1,a,.1/2,a,.3/3,b,.6/4,b,.8"), "--by kind"),
    (
        lambda: folders("logs/{name}/seed{seed}.json", lambda x: {"zork": x, "lr": 1}),
        "--metric zork",
    ),
]


@pytest.mark.parametrize("make, step", STEPS, ids=[step for _, step in STEPS])
def test_it_asks_and_the_step_answers(judged, asked, make, step):
    path = make()
    assert f"`{step.split()[0]}" in CHANGELOG
    assert asked(path).startswith("Error: ")
    assert judged(path, *shlex.split(step))["difference"] == approx(0.5)


def test_the_patterns_for_paths(judged):
    folders("logs/{name}/{seed}/out.json")
    rounds()
    for pattern in ("logs/{setting}/{run}", "{setting}/round_{step}.json"):
        assert f'`"{pattern}"`' in CHANGELOG
        assert judged(pattern)["difference"] == approx(0.5)


def test_the_steps_in_python():
    frame = pd.DataFrame(RUNS, columns=["model", "seed", "acc"])
    frame.to_json("default.json")
    frame.to_json("records.json", orient="records")
    arrays = {name: {0: [score] * 3} for name, _, score in RUNS}
    for result in (
        verdict(pd.read_json("default.json")),
        verdict("records.json"),
        verdict(arrays, step_column="position"),
        verdict(arrays, example_column="position"),
    ):
        assert result.comparisons[0]["difference"] == approx(0.5)


def test_where_leaves_out_the_runs_that_did_not_finish(judged):
    rows = "a,0,finished,.1/a,1,finished,.3/b,0,finished,.6/b,1,finished,.8/b,2,crashed,.1"
    result = judged(csv(f"model,seed,state,acc/{rows}"), "--where", "state=finished")
    assert "failed" not in result["notes"]
