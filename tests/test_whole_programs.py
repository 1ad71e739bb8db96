"""The programs as a lecturer starts them, training real (but tiny) models."""

import csv
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT, Screen, output

import classifiers
import compare_runs
import more_demos
from lecture_support.record import commit
from toy_reviews import Vocab, make_dataset

LECTURE = ROOT / "seeds_and_significance.py"
TINY = shlex.split("--seeds 2 --train-size 64 --test-size 50 --a epochs=1 hidden=8 --b epochs=2")


def saved(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def test_a_lecture_its_record_and_what_it_leaves_behind(capsys):
    shown = output(LECTURE, *TINY, "--jobs", "2", "--save", "first.csv", PYTHONHASHSEED="1")
    assert re.findall(r"^Demo (\d)\.", shown, re.M) == list("1234")
    assert "6 runs trained" in shown and "same weights, bit for bit" in shown
    rows = saved("first.csv")
    assert list(rows[0]) == [
        "setting",
        "seed",
        "accuracy",
        "fingerprint",
        "hidden",
        "dropout",
        "lr",
        "epochs",
    ]
    assert [row["setting"] + row["seed"] for row in rows] == ["A0", "A1", "B0", "B1"]

    # The workers do what a student gets by calling the functions, and demo 4 follows A.
    cfg, train = {"hidden": 8, "dropout": 0.0, "lr": 0.003, "epochs": 1}, make_dataset(64, 0)
    model = classifiers.train_one(cfg, train, Vocab(), 0)
    assert rows[0]["fingerprint"] == classifiers.fingerprint(model)
    assert (
        float(rows[0]["accuracy"])
        == classifiers.predictions(model, make_dataset(50, 2), Vocab()).mean()
    )
    assert shown.count(rows[0]["fingerprint"][:16]) == 2
    assert (
        classifiers.fingerprint(classifiers.train_one(cfg, train, Vocab(), 0, order_seed=123))[:16]
        in shown
    )

    # The printed command repeats it, whatever the job count and the hash seed.
    command = shlex.split(re.search(r"    python (.*?)\n\n", shown, re.S)[1].replace("\\\n", ""))
    again = output(*command, "--jobs", "1", "--save", "again.csv", PYTHONHASHSEED="2")
    assert "6 runs trained" in again and saved("again.csv") == rows

    compare_runs.main(["first.csv", "--json"])
    assert json.loads(capsys.readouterr().out)["comparisons"][0]["paired"]

    more_demos.main([*TINY, "--lang", "zh"])
    second_hour = Screen(capsys.readouterr().out)
    assert second_hour.says("4 次已有记录") and second_hour.says("演示 8")


def test_editing_the_model_retrains_and_rewording_does_not(project):
    def lecture():
        text = output(
            project / LECTURE.name, *TINY, "--seeds", "1", "--demo", "1", "--save", "runs.csv"
        )
        return "1 run trained" in text, saved("runs.csv")[0]["fingerprint"]

    def edit(name, old, new):
        text = (project / name).read_text(encoding="utf-8")
        assert old in text
        (project / name).write_text(text.replace(old, new), encoding="utf-8")

    trained, first = lecture()
    edit(LECTURE.name, "Report mean", "Always report mean")
    assert trained and lecture() == (False, first)
    edit("classifiers.py", "EMBEDDING = 32", "EMBEDDING = 16")
    trained, second = lecture()
    assert trained and second != first


def test_importing_the_scripts_prints_nothing_and_loads_no_torch():
    Path("probe.py").write_text(
        "import sys, compare_runs, more_demos, seeds_and_significance\n"
        "print('torch' in sys.modules)"
    )
    assert output("probe.py", PYTHONPATH=str(ROOT)).strip() == "False"


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_record_names_only_the_script_s_own_commit(tmp_path):
    def git(*words):
        who = [
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        ]
        return subprocess.check_output(["git", *who, *words], text=True)

    script = tmp_path / "lecture.py"
    script.write_text("one")
    git("init", "-q")
    git("commit", "-q", "--allow-empty", "-m", "Another project")
    assert commit(script).startswith("none")
    git("add", ".")
    git("commit", "-q", "-m", "The lecture")
    assert commit(script) == git("rev-parse", "HEAD")[:12] + " (clean)"
    script.write_text("two")
    assert commit(script).endswith("(modified)")
