"""Files as people save them, and the role of each field: it is known, or the user is asked."""

import json
import random
import re
from pathlib import Path

import numpy as np
import pytest
from helpers import csv, dump, figures, means, table, write
from pytest import approx
from scipy import stats

from backstage.common import input_files
from compare_runs import main

A, B = [0.851, 0.843, 0.86, 0.848], [0.862, 0.859, 0.871, 0.85]
ROWS = [f"{name},{seed},{x}" for name, xs in (("A", A), ("B", B)) for seed, x in enumerate(xs)]
LONG = "\n".join(["setting,seed,accuracy", *ROWS]) + "\n"
WIDE = "seed,A,B\n" + "".join(f"{i},{A[i]},{B[i]}\n" for i in range(4))
PAIRED = approx(stats.ttest_rel(B, A).pvalue)
SAVED = "setting,seed,accuracy,fingerprint,hidden,dropout,lr,epochs\r\n" + "".join(
    f"{row},{'e' * 63}{i},64,{0.3 * (i > 3)},0.003,10\r\n" for i, row in enumerate(ROWS)
)
KNOBS = "epochs,cell,layers,embedding,batch_size,optimizer,weight_decay\r"
FORMS = {
    "clean": LONG,
    "a column per setting": WIDE,
    "BOM and CRLF": "\ufeff" + LONG.replace("\n", "\r\n"),
    "CR": LONG.replace("\n", "\r"),
    "tabs": LONG.replace(",", "\t"),
    "decimal commas": LONG.replace(",", ";").replace(".", ","),
    "Excel's sep line": "sep=;\n" + LONG.replace(",", ";"),
    "case and spaces": LONG.replace("seed,accuracy", "SEED ,Accuracy").replace(",", ", "),
    "empty rows": "\n" + LONG.replace("\n", "\n,,\n\n"),
    "trailing commas": LONG.replace("\n", ",,\n"),
    "title": "My results,,\n\n" + LONG,
    "title with a comma": "Results, week two\n" + WIDE,
    "rows in another order": "\n".join(["setting,seed,accuracy", *ROWS[:4], *ROWS[:3:-1]]),
    "header again": LONG.replace("B,0", "\ufeffsetting,seed,accuracy\nB,0"),
    "summary rows": LONG + "A,mean,0.85\nAll,,0.86\nB,SD,0.01\n",
    "a title in JSON": '#{"t_start": 1, "env_id": "Pong"}\n' + LONG,
    "footer": LONG + "# Exported on Friday\n",
    "MLflow": "run_id,status,params.model,params.seed,metrics.accuracy\n"
    + "".join(f"r{i},FINISHED,{row}\n" for i, row in enumerate(ROWS)),
    "W&B": '"Name","State","seed","model","training_seed","test/acc"\n'
    + "".join(f'"run-{i}","finished","",{row}\n' for i, row in enumerate(ROWS)),
    "version 1 of --save": SAVED,
    "version 2 of --save": SAVED.replace("epochs\r", KNOBS).replace(
        ",10\r", ",10,gru,1,32,32,adam,0.0\r"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_files_as_people_save_them(judged, form):
    result = judged(write(FORMS[form]))
    assert means(result) == [("A", 4, 0.8505), ("B", 4, 0.8605)]
    assert (result["p"], result["winner"] is None) == (PAIRED, "seed,A,B" in FORMS[form])
    assert Path("runs.csv").read_bytes() == FORMS[form].encode()


def test_version_1_of_save_marks(judged):
    marks = {"A": ["110010", "100010", "110000"], "B": ["111010", "111110", "111011"]}
    rows = [(x, i, j, y, 1) for x in marks for i in range(3) for j, y in enumerate(marks[x][i])]
    random.Random(0).shuffle(rows := rows[1:] + rows[:1])
    result = judged(
        table("setting,seed,example,correct,marks_version", sorted(rows, key=lambda x: x[0]))
    )
    assert figures(result) == approx([0.38889, -0.12615, 0.90393, 0.08567], abs=1e-5)
    assert judged("runs.csv", "--unpaired")["p"] == approx(0.01659, abs=1e-5)


@pytest.mark.parametrize(
    "text, flags, words",
    [
        ("", "", "no scores"),
        ("setting,seed,accuracy\n", "", "no scores"),
        (b"PK\x03\x04", "", "Save it as CSV"),
        (LONG.replace("A", "基线").encode("gbk"), "", "--encoding"),
        (LONG.encode("utf-16-le"), "", "--encoding"),
        (LONG, "--encoding klingon", "klingon"),
        (LONG.replace(".", ","), "", "line 2: too many cells"),
        (
            LONG.replace("0.86\n", "0.8.6\n"),
            "",
            "'0.8.6' (runs.csv, line 4) is not a number",
        ),
        (LONG.replace("0.86\n", "86%\n"), "", "% sign"),
        (LONG.replace("0.86\n", "1e999\n"), "", "too large"),
        (LONG.replace("A,1", '"A,1'), "", "line 3: a quote"),
        ("seed;A;B\n0;1,234;1,250\n1;1,240;1,260\n", "", "thousands"),
        ("model;seed;reward\nbase;0;1.210\nbase;1;1.105\nours;0;950\nours;1;990", "", "thousands"),
        ("seed,acc,acc\n0,0.8,0.3\n1,0.9,0.2\n", "", "one name"),
        ("seed,base,ours\n0,80,85\n1,81,87\nseed,ours,base\n2,86,80\n3,85,81", "", "line 4"),
        ("seed,base,ours\n0,80,85\n1,81,87\nid,x,y\n2,86,80\n3,85,81", "", "'id' in 'seed'"),
        ("arch,optim,acc\nx,p,1\nx,q,2\ny,p,3\ny,q,4\n", "", "--by COLUMN"),
        ("model,seed,acc,time\nA,0,tensor(0.85),100.1\nA,1,tensor(0.8),9", "", "--metric COLUMN"),
        ("model,seed,acc\nA,0,tensor(0.85)\nA,1,tensor(0.8)", "", "not a number"),
        ("Metric,cnn,vit\naccuracy,.8,.9\nprecision,.7,.85\nf1,.72,.83", "", "--where COLUMN"),
        ("a_seed,a,b_seed,b\n0,.7,7,.71\n1,.8,8,.811", "", "which of 'a_seed', 'b_seed'"),
        ("0\n0.8\n0.9\n", "", "the columns' numbers"),
        ("model,seed,train_acc,test\nA,0,.9,.8\nA,1,.95,.7\n", "", "--metric COLUMN"),
        ("seed,a,b,All\n0,.5,.7,.75\n1,.6,.8,.7", "", "--only NAME"),
        ("seed,a,b,All\n0,.5,.7,.75\n1,.6,.8,.7", "--metric {setting}", "rows with 'All'"),
        ("k,a,b\n1,.5,.7\n2,.6,.8\n3,.6,.7", "--unpaired", "--only NAME"),
        ('{"doc_id": 0, "f1": [0, 1]}\n{"doc_id": 1, "f1": [1, 1]}', "", "position 2 0, 1"),
        ("seed,acc,primary\n1,.8,yes\n2,.9,no\n3,.7,no", "--metric acc", "--by COLUMN"),
        ("run,acc\ncnn-1,.8\ncnn-2,.9\nvit-1,.7", "", "what names the settings"),
        ("model,seed,acc\nA,0,.8\n,1,.9\nB,0,.7\n,1,.6", "", "rows with '' in 'model'"),
        ("model,42,43\nA,.8,.9\nB,.7,.6", "", "--metric COLUMN"),
        ("model seed acc\nA 0 0.85\nA 1 0.86\n", "", "commas"),
        (LONG + "Total,12,6.8\n", "", "rows with 'Total' in 'setting'"),
        (WIDE + ",0.85,0.86\n", "", "rows with '' in 'seed'"),
        (WIDE + "best,0.86,0.87\n95% CI,0.01,0.01\n", "", "rows with 'best', '95% CI' in 'seed'"),
        (LONG, "--metric accuracy --metric f1", "--metric takes one value"),
        (LONG, "--by setting --per setting", "the same column"),
        (LONG, "--where seed", "COLUMN=VALUE"),
        ('{"seed": 0, "acc": 0.8}\n{"seed": 1, "acc"', "", "line 2: this is not valid JSON"),
        ('{"acc": 0.8, "acc": 0.9}', "", "same key twice"),
        ('{"a":' * 40 + "1" + "}" * 40, "", "nested"),
        ("| model | acc |\n|---|---|\n| A | 0.8 |\n| B | 0.9 |", "", "Markdown"),
        (LONG.replace(",", "，"), "", "commas"),
        (LONG.replace("A,1,", "A，1，"), "", "line 3: full-width"),
        (LONG + "A,0,0.9\n", "", "line 2, 10"),
        (LONG, "--at best", "needs a curve"),
        (LONG, "--runs 5", "mean ± SD"),
        (LONG, "--metric f1", "'f1'"),
        ("model,seed,lr\nA,0,.1\nA,1,.2", "--metric acc", "'acc'"),
        (LONG, "--only A C", "'C'"),
        (LONG, "--where seed=9", "'9'"),
        (LONG, "--difference 0", "--difference"),
        (LONG, "--json --table latex", "not both"),
        (LONG, "runs.csv", "twice"),
        ("setting,accuracy\nA,0.8\nA,0.9\nB,\nB,nan\n", "--unpaired", "B has no score at all"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_is_ambiguous_or_wrong_is_refused(asked, text, flags, words):
    assert words in asked(write(text), *flags.split())


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_LINES", "MAX_CELLS"])
def test_size_limits(asked, monkeypatch, limit):
    monkeypatch.setattr(input_files, limit, 5)
    assert re.search(r"too large: the limits are .*\b(5|0) (MB|lines|cells)", asked(write(LONG)))


def test_other_encodings(judged):
    assert (
        judged(write(LONG.replace("A", "基线").encode("gbk")), "--encoding", "gbk")["a"] == "基线"
    )


@pytest.mark.parametrize(
    "text, mean",
    [
        ("0.8\n0.9\n", 0.85),
        ("accuracy\n0,8\n0,9\n", 0.85),
        ("My runs\naccuracy\n0.8\ncrashed\n0.9\n", 0.85),
        ("run;reward\n1;1.234,5\n2;−234,5\n", 500),
        ('run,reward\n1,"1,234.5"\n2,\'-234.5\n', 500),
        ("run,accuracy\n1,80 %\n2,90%\n", 85),
    ],
)
def test_numbers_as_people_write_them(judged, text, mean):
    assert means(judged(write(text), "--unpaired")) == [("runs", 2, mean)]


def test_a_mangled_file_gives_valid_json_or_a_refusal(capsys):
    for rng in map(random.Random, range(300)):
        text = list(rng.choice(list(FORMS.values())))
        for _ in range(rng.randint(1, 8)):
            at = rng.randrange(len(text))
            text[at : at + rng.randint(0, 6)] = rng.choice(
                [*',;\t\n\r"%.-e0 \x85', "nan", "mean", ""]
            )
        try:
            main([write("".join(text)), "--json"])
        except SystemExit as stop:
            assert stop.code == 2
            assert capsys.readouterr().err.startswith("Error: ")
        else:
            assert json.loads(capsys.readouterr().out, parse_constant=pytest.fail)["settings"]


# ---- What a row is ----


def test_a_file_per_setting(judged):
    table("seed,acc", enumerate(A), "old.csv")
    write("Acc;Seed\n" + "".join(f"{B[i]};{i}.0\n" for i in (3, 1, 0, 2)), "new.csv")
    assert [judged("old.csv", "new.csv")[x] for x in "abp"] == ["old", "new", PAIRED]
    result = judged("old.csv", "new.csv", "--unpaired", "--only", "new", "old")
    welch = stats.ttest_ind(A, B, equal_var=False).pvalue
    assert (result["difference"], result["p"]) == approx((-0.01, welch))


@pytest.mark.parametrize("third", [False, True])
def test_rows_may_or_may_not_pair(judged, asked, third):
    rows = [
        ("ridge", "forest"),
        (0.61, 0.63),
        (0.92, 0.95),
        (0.75, 0.76),
        (0.83, 0.86),
        (0.55, 0.57),
    ]
    header, *rows = [(*x, i / 7 or "svm") if third else x for i, x in enumerate(rows)]
    given = table(",".join(header), rows), *["--only", "ridge", "forest"] * third
    assert "--unpaired" in asked(*given)
    assert "row is a row's place" in asked(*given)
    assert judged(*given, "--seed-column", "row")["p"] == approx(0.004181, abs=1e-6)
    assert judged(*given, "--unpaired")["p"] == approx(0.8281, abs=1e-4)


@pytest.mark.parametrize("name", ["episode", "train/global_step", "_step", "zork", "iteration"])
def test_the_steps_of_one_run_are_no_runs(judged, asked, name):
    files = [table(f"{name},acc", [(i + 1, x + i) for i in range(3)], f"{x}.csv") for x in (70, 74)]
    if name in ("zork", "iteration"):
        assert f"{name} 3 1, 2, 3" in asked(*files)
        files += ["--step-column", name]
    result = judged(*files, "--unpaired", "--at", "last")
    assert (means(result), result["p"]) == ([("70", 1, 72), ("74", 1, 76)], None)


def test_fifty_bare_numbers_are_runs_or_examples(judged, asked):
    a, b = np.random.default_rng(0).normal(size=(2, 50)).round(4)
    files = [csv("/".join(map(str, x)), name) for x, name in ((a, "a.txt"), (a + b / 9, "b.txt"))]
    assert "--unpaired" in asked(*files)
    assert "--example-column COLUMN" in asked(*files)
    assert judged(*files, "--example-column", "row")["difference"] == approx(b.mean() / 9)


def test_lists_in_json_may_be_runs_steps_or_examples(judged, asked):
    path = dump({"base": [1, 2, 4], "ours": [5, 6, 9]})
    assert "--step-column COLUMN" in asked(path)
    welch = stats.ttest_ind([1, 2, 4], [5, 6, 9], equal_var=False).pvalue
    assert judged(path, "--unpaired")["p"] == approx(welch)
    marks = dump({"base": [1, 0, 0, 1], "ours": [1, 1, 1, 0]})
    assert means(judged(marks, "--metric", "correct")) == [("base", 1, 0.5), ("ours", 1, 0.75)]


def test_settings_called_mean_and_max(judged, asked):
    path = write(LONG.replace("A", "mean").replace("B", "max"))
    assert "rows with 'mean', 'max'" in asked(path)
    assert means(judged(path, "--only", "mean", "max")) == [("mean", 4, 0.8505), ("max", 4, 0.8605)]


@pytest.mark.parametrize("name", ["dataset", "corp"])
def test_datasets_are_never_pooled(judged, asked, name):
    scores = np.random.default_rng(0).normal([[60], [90]], size=(2, 2, 3)).round(2)
    rows = [("AB"[m], "xy"[t], f"{m}{t}{s}", x) for (m, t, s), x in np.ndenumerate(scores)]
    path = table(f"model,{name},seed,acc", rows)
    assert name == "dataset" or "corp 2 x, y" in asked(path)
    result = judged(path, *["--per", name] * (name != "dataset"))
    assert [x["task"] for x in result["comparisons"]] == ["x", "y", None]


# ---- Folds ----

GAPS = [1.0, 0.4, 1.6, 0.2, 0.9, 0.7]


@pytest.mark.parametrize("repeat", ["repeat", "seed"])
def test_repeated_folds(judged, repeat):
    rows = [(x, i // 3, i % 3, 80.5 + i + GAPS[i] * (x == "B")) for x in "AB" for i in range(6)]
    result = judged(table(f"model,{repeat},fold,accuracy", rows))
    assert (result["high"], result["p"]) == approx((1.83677, 0.1041), abs=5e-5)
    assert result["permutation_p"] is None


def test_folds_of_unknown_size(judged, asked):
    path = table("split,A,B", [(i, 80.5, 80.5 + x) for i, x in enumerate(GAPS)])
    assert "--folds" in asked(path, "--only", "A", "B")
    assert judged(path, "--only", "A", "B", "--folds", 3)["p"] == approx(0.1041, abs=5e-5)
    assert "there are 15 folds" in asked(table("fold,A,B", [(i, i % 3, i % 4) for i in range(15)]))
    rows = [(x, i, 0.5 + i / 50) for x, n in (("A", 10), ("B", 4)) for i in range(n)]
    assert "4, 10 folds" in asked(table("model,fold,acc", rows))


# ---- A paper's table ----

PAPERS = {
    "model,acc/base,85.1 ± 0.6/ours,85.9 ± 0.7": "--runs 5",
    "system,top/base,85.1(0.6)/ours,85.9 (0.7)": "--runs 5",
    "base,ours/85.1% +\\- 0.6%,85.9%+-0.7": "--runs 5",
    "model,acc,n/base,85.1 ± 0.6,5/ours,**85.9** ± 0.7,5": "",
    "model,mean,SD,n/base,85.1,0.6,5/ours,85.9,0.7,5": "",
    "model,acc_mean,acc_std,n_seeds/base,85.1,0.6,5/ours,85.9,0.7,5": "",
    "model;acc/base;85,1 ± 0,6/ours;85,9 ± 0,7": "--runs 5",
}


@pytest.mark.parametrize("text", PAPERS)
def test_a_paper_s_table(judged, asked, text):
    result = judged(csv(text), *PAPERS[text].split())
    summary = [x[key] for x in result["settings"] for key in ("runs", "mean", "sd")]
    assert summary == approx([5, 85.1, 0.6, 5, 85.9, 0.7])
    assert (result["p"], result["permutation_p"]) == (approx(0.08916, abs=1e-5), None)
    assert not PAPERS[text] or "--runs" in asked("runs.csv")


def test_other_spreads(judged, asked):
    expected = stats.ttest_ind_from_stats(85.1, 0.6, 9, 85.9, 0.6, 36, False).pvalue
    assert judged(csv("model,mean,sem,n/base,85.1,0.2,9/ours,85.9,0.1,36"))["p"] == approx(expected)
    text = "model,acc (mean ± {})/A,80 ± 1/B,82 ± 1"
    assert judged(csv(text.format("SE")), "--runs", 4)["settings"][0]["sd"] == approx(2)
    assert "standard deviation" in asked(csv(text.format("95% CI")), "--runs", 4)
    assert "85.1(6)" in asked(csv("model,acc/a,85.1(6)/b,85.9(7)"), "--runs", 5)


@pytest.mark.parametrize("form", FORMS)
def test_a_large_file_is_read_as_a_small_one_is(judged, monkeypatch, form):
    usual = judged(write(FORMS[form]))
    monkeypatch.setattr("backstage.compare.reading.files.ROWS_OF_A_LARGE_FILE", 0)
    assert judged("runs.csv") == usual


def test_a_message_counts_the_lines_of_a_quoted_cell(asked):
    text = 'model,seed,note,acc\nA,0,"two\r\nlines",.8\n\nA,1,x,{}\nB,0,y,.7\n'
    assert "'0.8.6' (runs.csv, line 5)" in asked(write(text.format("0.8.6")))
    assert "line 5: a quote" in asked(write(text.format('"0.8')))
