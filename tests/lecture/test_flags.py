"""Bad settings are refused before any training, and saved files are never lost."""

import os
from pathlib import Path

import pytest
from helpers import SMALL, Screen, edit, figures, options, output, refusal, write
from pytest import approx

import seeds_and_significance as lecture


@pytest.mark.parametrize(
    "flags, words",
    [
        ("--b dropout=1.5", "B: dropout must be a number (>= 0, < 1)"),
        ("--a hidden=0", "a whole number (>= 1, <= 1024)"),
        ("--a hidden=1.5", "a whole number"),
        ("--b lr=nan", "lr must be"),
        ("--b dropuot=0.1", "one of hidden, dropout"),
        ("--b cell=cnn", "one of gru, lstm, rnn"),
        ("--b dropout=0.1 dropout=0.5", "two values"),
        ("--seeds 0", "from 1 to 1,000"),
        ("--first-seed 4294967295", "first-seed"),
        ("--seeds 1000 --test-size 20000", "seeds × test size"),
        ("--train-seed -1", "train-seed"),
        ("--train-seed 1 --data x.csv", "only one training set"),
        ("--alpha 0.9", "0.001 to 0.5"),
        ("--demo 5", "invalid choice"),
        ("--see 3", "unrecognized"),
        ("--text-column 1", "--data"),
        ("--data nowhere.csv", "cannot read"),
        ("--save no/where.csv", "cannot write"),
        ("--save x.csv --save-marks ./x.csv", "same path"),
        ("--save .", "stays"),
    ],
)
def test_bad_flags(capsys, flags, words):
    (line,) = refusal(capsys, lecture.main, *flags.split())
    assert words in line
    assert os.listdir() == []


def test_the_script_s_settings_get_the_same_checks_and_a_flag_wins(capsys, monkeypatch):
    monkeypatch.setattr(lecture, "B", lecture.B | {"dropout": 2})
    assert "B：" not in (line := refusal(capsys, lecture.main, "--lang", "zh")[0])
    assert "须为" in line
    assert options("--b", "dropout=0.2", "--b", "dropout=0.4").b["dropout"] == 0.4


@pytest.mark.parametrize("flag", ["--save", "--save-marks"])
@pytest.mark.parametrize("text", ["text,label\ngood,1\n", "import numpy\n"])
def test_only_an_earlier_save_may_be_in_the_way(capsys, flag, text):
    assert "stays" in refusal(capsys, lecture.main, flag, write(text))[0]
    assert Path("runs.csv").read_text() == text


def test_an_earlier_save_that_differs_is_kept(script):
    flags, path = [*SMALL, "--demo", 2, "--save", "runs.csv"], Path("runs.csv")
    output(script, *flags)
    assert "kept" not in output(script, *flags)
    for n in (1, 2):
        edit(path, "A,0,0.", f"A,0,0.{n}")
        edited = path.read_bytes()
        assert f"kept as runs.{n}.csv" in output(script, *flags)
        assert Path(f"runs.{n}.csv").read_bytes() == edited != path.read_bytes()


def test_the_saved_marks_give_the_lecture_s_own_verdict(script, judged):
    shown = Screen(output(script, *SMALL, "--save", "runs.csv", "--save-marks", "marks.csv"))
    gap, low, high, p = figures(judged("marks.csv"))
    assert shown.says(f"[{100 * low:+.2f}, {100 * high:+.2f}]")
    assert shown.says(f"p = {p:.3g})")
    assert judged("runs.csv")["difference"] == approx(gap)
    headers = [Path(x).read_text().partition("\n")[0] for x in ("runs.csv", "marks.csv")]
    assert headers == [
        "setting,seed,accuracy,fingerprint,hidden,dropout,lr,epochs,"
        "cell,layers,embedding,batch_size,optimizer,weight_decay",
        "setting,seed,example,correct,marks_version",
    ]
